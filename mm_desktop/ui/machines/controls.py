"""Beside the name: Fate, and the passing of time."""

from PySide6.QtCore import QRectF

from mm_desktop.presentation.machines.rows import explain_pool
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines import derived
from mm_desktop.rules.machines.tables import Pool
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import column, row
from mm_desktop.ui.kit.live import Live
from mm_desktop.ui.kit.model import Column
from mm_desktop.ui.kit.text import Label, explain
from mm_desktop.ui.kit.theme import px
from mm_desktop.ui.machines.cells import PoolCell
from mm_desktop.ui.machines.forms import opening
from mm_desktop.ui.machines.tracks import change_pool, pool_acts, pool_key


def time_acts(seat: Seat) -> list[Act]:
    return [
        Act("Next turn", seat.doing(do.NextTurn()), "Ctrl+T"),
        Act("Short rest", opening(seat, "rest", "RestForm", False), "Ctrl+R"),
        Act("Long rest", opening(seat, "rest", "RestForm", True), "Ctrl+Shift+R"),
    ]


class Controls(Live[Seat]):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.fate = Label(role="muted")
        self.fate.setIndent(px(10))
        pips = self.pips = Grid("Fate points", [Column("", 76, 1)], (24, 24))
        pips.outlined = False
        pips.setFixedSize(px(78), px(24))
        pips.cells.explain = lambda *_: (explain_pool(seat.character, Pool.FATE), "fate")
        pips.on_click = self._click
        pips.on_enter = lambda *_: change_pool(seat, Pool.FATE, refill=False)
        pips.on_key = lambda _, __, key: pool_key(seat, Pool.FATE, key)
        pips.menu_for = lambda *_: pool_acts(seat, Pool.FATE)
        self.buttons = [Button(act.label, act.run) for act in time_acts(seat)]
        explain(
            self.buttons[0], "Refills Reaction and Influence, and asks for any rolls due.", "turns"
        )
        self.setLayout(row(column(None, self.fate, pips, None, gap=0), *self.buttons, gap=6))

    def refresh(self) -> None:
        character, pool = self.handle.character, Pool.FATE
        self.fate.setText(f"Fate {derived.fate(character)}")
        explain(self.fate, explain_pool(character, pool), "fate")
        self.cell = PoolCell(
            pool, derived.pool_left(character, pool), derived.pool_size(character, pool)
        )
        self.pips.show_rows([[self.cell]])
        for button in self.buttons:
            button.setEnabled(not character.removed)

    def _click(self, _: int, __: int, rect: QRectF, x: float) -> None:
        change_pool(self.handle, Pool.FATE, self.cell.refills_at(rect, x))
