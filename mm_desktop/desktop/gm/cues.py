"""The panel of cues: reminders of what the GM should act on."""

from functools import partial

from PySide6.QtWidgets import QApplication

from mm_desktop.campaign import actions
from mm_desktop.campaign.fight_cards import fight_cards
from mm_desktop.campaign.presenter import Cue
from mm_desktop.desktop.gm.call_cards import CallCard
from mm_desktop.desktop.gm.card_list import CardList
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.deciding import DecidingCard, deciding_members
from mm_desktop.desktop.gm.fight_cards import FightCardPanel
from mm_desktop.desktop.gm.live_table import LiveTable
from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, row
from mm_desktop.desktop.widgets.shield import shield
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon
from mm_desktop.play.call_results import gathered
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

MAX_CUES = 40


class _Card(Panel):
    """One cue, with a button to act on it and one to dismiss it."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(role="raised")
        self.controller = controller
        self.cue: Cue | None = None
        self.title, self.text = Label(role="bold", wrap=True), Label(role="muted", wrap=True)
        self.offer, self.dismiss = (
            SingleClickButton("", role="small"),
            SingleClickButton("", role="link"),
        )
        self.setLayout(
            column(
                self.title, self.text, row(self.offer, self.dismiss, None), gap=2, margin=(10, 6)
            )
        )

    def display(self, cue: Cue) -> None:
        if cue == self.cue:
            return
        self.cue = cue
        self.title.display(cue.title, cue.tone)
        self.text.display(one_line(cue.text, 400))
        offered = actions.cue_actions(self.controller.presenter, cue)
        for button, action in zip((self.offer, self.dismiss), offered, strict=False):
            button.set_label(action.label)
            button.action = partial(self.controller.perform, action)
        for button in (self.offer, self.dismiss):
            button.setVisible(bool(offered))


class CuesPanel(Panel):
    """A scrolling list of cards: the fight, calls, players' open questions and reminders."""

    def __init__(self, controller: CampaignController, live: LiveTable) -> None:
        super().__init__()
        self.controller = controller
        self._offered = {cue.entry for cue in self._cues()}
        self.fight = CardList(partial(FightCardPanel, controller), FightCardPanel.display)
        self.calls = CardList(partial(CallCard, controller), CallCard.display)
        self.deciding = CardList(partial(DecidingCard, live), DecidingCard.display)
        self.reminders = CardList(partial(_Card, controller), _Card.display)
        self.empty_label = Label("Nothing presses.", tone=Tone.QUIET)
        self._lists = self.fight, self.calls, self.deciding, self.reminders
        self._scroll = ScrollArea(column(*self._lists, self.empty_label, None, gap=5))
        self._calls_seen = {call.id for call in controller.opened.value.calls}
        self.setLayout(column(Label("Cues", "heading"), (self._scroll, 1), margin=10))

    def open_new_offers(self) -> None:
        """Open the form of each cue that has appeared since the window opened, once only."""
        for card in self.reminders.cards:
            cue = card.cue
            is_new = cue and cue.offer and card.isVisible() and cue.entry not in self._offered
            if cue and is_new and not QApplication.activeModalWidget():
                self._offered.add(cue.entry)
                card.offer.click()

    def _cues(self) -> list[Cue]:
        return actions.open_cues(self.controller.presenter, self.controller.state())

    def _bring_news_into_view(self, has_new_fight_card: bool) -> None:
        """Scroll to a new card, once it has been laid out."""
        seen, self._calls_seen = (
            self._calls_seen,
            {e.id for e in self.controller.opened.value.calls},
        )
        if self._calls_seen - seen and self.calls.count:
            card = self.calls.cards[0]
            soon(self, partial(self._scroll.ensureWidgetVisible, card, 0, 0), AFTER_PAINT_MS)
        elif has_new_fight_card:
            self._scroll.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        controller, waiting = self.controller, self.fight.count
        state = controller.state()
        if self.underMouse():  # A shield at every change would slow the board.
            shield(self)
        self.fight.display(fight_cards(controller.presenter, state, controller.selected_foe))
        self.calls.display(gathered(controller.opened))
        self.deciding.display(deciding_members(controller.members))
        self.reminders.display(self._cues()[:MAX_CUES])
        self.empty_label.setVisible(not any(each.count for each in self._lists))
        self._bring_news_into_view(self.fight.count > waiting)
