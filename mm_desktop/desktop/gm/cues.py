"""The panel of cues: reminders of what the GM should act on."""

from functools import partial

from PySide6.QtWidgets import QApplication

from mm_desktop.campaign import actions
from mm_desktop.campaign.presenter import Cue
from mm_desktop.desktop.gm.call_cards import CallCards
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.deciding import DecidingCards
from mm_desktop.desktop.gm.fight_cards import FightCards
from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, row
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon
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
    """A scrolling list of the players' open questions, and of the open cues."""

    def __init__(self, controller: CampaignController, deciding: DecidingCards) -> None:
        super().__init__()
        self.controller, self.deciding = controller, deciding
        self._offered = {cue.entry for cue in self._cues()}
        self.cards: list[_Card] = []
        self.empty_label = Label("Nothing presses.", tone=Tone.QUIET)
        self.calls, self._box = CallCards(controller), column(gap=5)
        self.fight = FightCards(controller)
        self._scroll = ScrollArea(
            column(self.fight, self.calls, deciding, self.empty_label, self._box, None, gap=5)
        )
        self._calls_seen = {call.id for call in controller.opened.value.calls}
        self.setLayout(column(Label("Cues", "heading"), (self._scroll, 1), margin=10))

    def open_new_offers(self) -> None:
        """Open the form of each cue that has appeared since the window opened, once only."""
        for card in self.cards:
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
        if self._calls_seen - seen and not self.calls.isHidden():
            card = self.calls.cards[0]
            soon(self, partial(self._scroll.ensureWidgetVisible, card, 0, 0), AFTER_PAINT_MS)
        elif has_new_fight_card:
            self._scroll.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        cues = self._cues()[:MAX_CUES]
        self.calls.refresh()
        self.deciding.refresh()
        waiting = self.fight.count
        self.fight.refresh()
        self._bring_news_into_view(self.fight.count > waiting)
        others = (self.fight, self.calls, self.deciding)
        self.empty_label.setVisible(not cues and all(each.isHidden() for each in others))
        while len(self.cards) < len(cues):
            self.cards.append(_Card(self.controller))
            self._box.addWidget(self.cards[-1])
        for at, card in enumerate(self.cards):
            if at < len(cues):
                card.display(cues[at])
            card.setVisible(at < len(cues))
