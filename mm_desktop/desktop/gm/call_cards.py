"""The cards that gather the results of what the GM has called."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mm_desktop.campaign.hazard_commands import CloseCall
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.text import ElidedLabel, Label
from mm_desktop.play.call_results import CallResult, Gathered, gathered
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_MOST_ROWS = 30


class _ResultRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.result = ElidedLabel(), Label(role="small", wrap=True)
        self.result.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(row((self.name, 2), (self.result, 3), gap=6))

    def display(self, result: CallResult) -> None:
        self.name.setText(result.name)
        self.result.display(one_line(result.text, 200), result.tone)


class CallCard(Panel):
    """One call, with a row for each character who was asked."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(tone=Tone.ACCENT)
        self._controller = controller
        self.shown: Gathered | None = None
        self.title = ElidedLabel(role="heading")
        self._summary, self.close_button = (
            Label(role="muted", wrap=True),
            SingleClickButton("Close", role="link"),
        )
        self.rows: list[_ResultRow] = []
        self._box = column(gap=3)
        head = row((self.title, 1), self.close_button)
        self.setLayout(column(head, self._summary, self._box, gap=3, margin=(10, 6)))

    def display(self, shown: Gathered) -> None:
        if shown == self.shown:
            return
        self.shown, call, results = shown, shown.call, shown.results[:_MOST_ROWS]
        self.title.setText(call.name)
        self._summary.display(one_line(call.summary, 200))
        self._summary.setVisible(bool(call.summary))
        self.close_button.action = partial(self._controller.run, CloseCall(call.id))
        self.close_button.setAccessibleName(f"Close the results of {call.name}")
        while len(self.rows) < len(results):
            self.rows.append(_ResultRow())
            self._box.addWidget(self.rows[-1])
        for at, line in enumerate(self.rows):
            if at < len(results):
                line.display(results[at])
            line.setVisible(at < len(results))


class CallCards(QWidget):
    """A card for each call that is worth showing. It is hidden while there is none."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller, self._box = controller, column(gap=5)
        self.cards: list[CallCard] = []
        self.setLayout(self._box)

    def refresh(self) -> None:
        calls = gathered(self._controller.opened)
        while len(self.cards) < len(calls):
            self.cards.append(CallCard(self._controller))
            self._box.addWidget(self.cards[-1])
        for at, card in enumerate(self.cards):
            if at < len(calls):
                card.display(calls[at])
            card.setVisible(at < len(calls))
        self.setVisible(bool(calls))
