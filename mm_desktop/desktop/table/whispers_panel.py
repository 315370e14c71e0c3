"""A player's whispers with the GM, on the sheet's Table page."""

from mm_desktop.desktop.conversation import ConversationView
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.table.table_panels import TablePanel
from mm_desktop.desktop.widgets.layout import column, section
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.table.whispers import Conversation


class WhispersPanel(TablePanel):
    """The conversation with the GM of the table that the character comes back to."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self.view = ConversationView()
        self.setLayout(column(section("Whispers with the GM", [], (self.view, 1))))
        self._conversation: Conversation | None = None
        # Later, since reading changes the character, which may be in the midst of a change.
        self._read_timer = timer(self, 0, self._mark_read)

    def refresh(self) -> None:
        opened, campaign_id = self.controller.opened, self.controller.seat.campaign_id
        # After leaving a table, the last conversation can still be read.
        partner = campaign_id or next((e.partner for e in reversed(opened.value.whispers)), "")
        self._conversation = Conversation(opened, partner)
        obstacle = "" if campaign_id else "Join a live table to whisper with its GM."
        self.view.display(self._conversation, "The GM", obstacle)
        self._read_timer.start()

    def _mark_read(self) -> None:
        if self._conversation and self.isVisible():
            self._conversation.mark_read()
