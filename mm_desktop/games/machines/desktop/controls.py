"""Beside the name: Fate, and the passing of time."""

from PySide6.QtCore import QRectF

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import column, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label, explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.games.machines.desktop.cells import PoolCell
from mm_desktop.games.machines.desktop.forms import opening
from mm_desktop.games.machines.desktop.tracks import change_pool, pool_acts, pool_key
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.tables import Pool
from mm_desktop.games.machines.views.rows import explain_pool


def time_acts(controller: CharacterController) -> list[MenuItem]:
    return [
        MenuItem("Next turn", controller.doing(commands.NextTurn()), "Ctrl+T"),
        MenuItem("Short rest", opening(controller, "rest", "RestForm", False), "Ctrl+R"),
        MenuItem("Long rest", opening(controller, "rest", "RestForm", True), "Ctrl+Shift+R"),
    ]


class HeaderControls(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        self.fate = Label(role="muted")
        self.fate.setIndent(px(10))
        pips = self.pips = Grid("Fate points", [Column("", 76, 1)], (24, 24))
        pips.outlined = False
        pips.setFixedSize(px(78), px(24))
        pips.cells.explain = lambda *_: (explain_pool(controller.character, Pool.FATE), "fate")
        pips.on_click = self._click
        pips.on_enter = lambda *_: change_pool(controller, Pool.FATE, refill=False)
        pips.on_key = lambda _, __, key: pool_key(controller, Pool.FATE, key)
        pips.menu_for = lambda *_: pool_acts(controller, Pool.FATE)
        self.buttons = [Button(act.label, act.run) for act in time_acts(controller)]
        explain(
            self.buttons[0], "Refills Reaction and Influence, and asks for any rolls due.", "turns"
        )
        self.setLayout(row(column(None, self.fate, pips, None, gap=0), *self.buttons, gap=6))

    def refresh(self) -> None:
        character, pool = self.controller.character, Pool.FATE
        self.fate.setText(f"Fate {derived.fate(character)}")
        explain(self.fate, explain_pool(character, pool), "fate")
        self.cell = PoolCell(
            pool, derived.pool_left(character, pool), derived.pool_size(character, pool)
        )
        self.pips.show_rows([[self.cell]])
        for button in self.buttons:
            button.setEnabled(not character.removed)

    def _click(self, _: int, __: int, rect: QRectF, x: float) -> None:
        change_pool(self.controller, Pool.FATE, self.cell.refills_at(rect, x))
