"""The cues, as cards."""

from functools import partial

from PySide6.QtWidgets import QApplication

from mm_desktop.desktop.gm.controller import CampaignController, HitDefaults, parts_of
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, row
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import Cue, Tone, gm_presenter_of

MOST_CUES = 40


class _Card(Panel):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(role="raised")
        self.controller = controller
        self.cue: Cue | None = None
        self.title, self.text = Label(role="bold", wrap=True), Label(role="muted", wrap=True)
        self.offer, self.dismiss = (
            Button("Choose who…", role="small"),
            Button("Nobody is near", role="link"),
        )
        self.setLayout(
            column(
                self.title, self.text, row(self.offer, self.dismiss, None), gap=2, margin=(10, 6)
            )
        )

    def display(self, cue: Cue) -> None:
        if cue == self.cue:
            return
        self.cue, table = cue, self.controller.opened
        self.title.display(cue.title, cue.tone)
        self.text.display(one_line(cue.text, 400))
        defaults = HitDefaults(
            cause=cue.title, command=cue.offer, source=cue.source, entry=cue.entry
        )
        self.offer.action = partial(parts_of(table.game).hit, self.controller, defaults)
        self.dismiss.action = lambda: table.change(
            "dismissing a cue", handled=table.mark_handled(cue.entry)
        )
        for button in (self.offer, self.dismiss):
            button.setVisible(cue.offer is not None)


class CuesPanel(Panel):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller = controller
        self._offered = {
            cue.entry for cue in gm_presenter_of(controller.opened.game).cues(controller.members)
        }
        self.cards: list[_Card] = []
        self.none = Label("Nothing presses.", tone=Tone.QUIET)
        self._box = column(gap=5)
        self.setLayout(
            column(
                Label("Cues", "heading"),
                (ScrollArea(column(self.none, self._box, None, gap=0)), 1),
                margin=10,
            )
        )

    def offer_news(self) -> None:
        """Open the form of an offer that has come since the window opened, once."""
        for card in self.cards:
            cue = card.cue
            fresh = cue and cue.offer and card.isVisible() and cue.entry not in self._offered
            if cue and fresh and not QApplication.activeModalWidget():
                self._offered.add(cue.entry)
                card.offer.click()

    def refresh(self) -> None:
        table = self.controller.opened
        cues = gm_presenter_of(table.game).cues(self.controller.members)
        cues = [cue for cue in cues if cue.entry not in table.value.handled][:MOST_CUES]
        self.none.setVisible(not cues)
        while len(self.cards) < len(cues):
            self.cards.append(_Card(self.controller))
            self._box.addWidget(self.cards[-1])
        for at, card in enumerate(self.cards):
            if at < len(cues):
                card.display(cues[at])
            card.setVisible(at < len(cues))
