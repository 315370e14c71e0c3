"""The latest lines of the log, the campaign's notes, and dice for no rule."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout

from mm_desktop.campaign import actions
from mm_desktop.desktop.free_dice import Faces, FreeDiceField
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.sheet.notes import NotesTab
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.cells import LineCell, line_list
from mm_desktop.desktop.widgets.layout import Panel, as_widget, column, row
from mm_desktop.desktop.widgets.model import LazyRows
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.dice import LabelledDice
from mm_desktop.play.players_view import campaign_log
from mm_desktop.storage.stored import now
from mm_desktop.views.english import day
from mm_desktop.views.marks import Mark
from mm_desktop.views.results import ReceiptLine

LOG_LINES = 300


class TableLogPanel(Panel):
    """A strip under the scene, or where the window is wide, a column beside it."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller = controller
        self._shown: object = None
        self.lines = line_list("Table log", 22, "Rolls, damage and turns appear here.")
        self.undo = Button("Undo", controller.opened.undo, "small")
        self.public_roll = CheckBox("Roll in the open")
        hint = "Yours alone. They never reach the players."
        self.tabs = Tabs(
            "Log and notes",
            [("Table log", lambda: self.lines), ("GM notes", partial(NotesTab, controller, hint))],
        )
        field = FreeDiceField(controller.workspace.roller, self._rolled)
        dice = as_widget(column(None, field, self.public_roll, gap=2))
        dice.setFixedWidth(px(200))
        log = column(row(self.tabs.bar, None, self.undo), (self.tabs, 1), gap=3)
        self._box = row((log, 1), dice, gap=12, margin=(10, 5))
        self.setLayout(self._box)
        self.setMinimumHeight(px(96))

    def set_upright(self, upright: bool) -> None:
        ways = QBoxLayout.Direction
        self._box.setDirection(ways.TopToBottom if upright else ways.LeftToRight)

    def refresh(self) -> None:
        campaign = self.controller.opened
        self.undo.set_label(f"Undo {campaign.done[-1].label}" if campaign.done else "Undo", 30)
        self.undo.setEnabled(bool(campaign.done))
        log_lines = campaign_log(campaign, LOG_LINES)
        today = now().date()
        if (log_lines, today) == self._shown:
            return
        self._shown = log_lines, today

        def line(at: int) -> list[LineCell]:
            when = log_lines[at].when
            stamp = f"{when:%H:%M}" if when.date() == today else day(when)
            return [LineCell(ReceiptLine(Mark.NONE, log_lines[at].text, stamp), 13)]

        self.lines.show_rows(LazyRows(len(log_lines), line))

    def _rolled(self, roll: LabelledDice, faces: Faces) -> None:
        self.controller.perform(actions.dice_action(roll, faces, self.public_roll.isChecked()))
        self.tabs.show_page(0)
