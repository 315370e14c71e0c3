"""The cards that gather the results of what the GM has called."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mm_desktop.campaign.hazard_commands import CloseCall
from mm_desktop.desktop.gm.card_list import CardList
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.text import ElidedLabel, Label
from mm_desktop.play.call_results import CallResult, Gathered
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
        self.rows = CardList(_ResultRow, _ResultRow.display, gap=3)
        head = row((self.title, 1), self.close_button)
        self.setLayout(column(head, self._summary, self.rows, gap=3, margin=(10, 6)))

    def display(self, shown: Gathered) -> None:
        if shown == self.shown:
            return
        self.shown, call = shown, shown.call
        self.title.setText(call.name)
        self._summary.display(one_line(call.summary, 200))
        self.close_button.action = partial(self._controller.run, CloseCall(call.id))
        self.close_button.setAccessibleName(f"Close the results of {call.name}")
        self.rows.display(shown.results[:_MOST_ROWS])
