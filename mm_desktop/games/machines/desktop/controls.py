"""The controls beside the character's name."""

from PySide6.QtCore import QRectF

from mm_desktop.desktop.widgets.buttons import MenuButton
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import column, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.games.machines.desktop.cells import PoolCell
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.desktop.tracks import click_pool, pool_key
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.tables import Pool
from mm_desktop.games.machines.views import actions
from mm_desktop.games.machines.views.rows import explain_pool


class HeaderControls(LiveWidget[Controller]):
    """Fate with its points, and the buttons for the next turn and a rest."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.fate = Label(role="bold")
        self.fate.setIndent(px(10))
        pips = self.pips = Grid("Fate points", [Column("", 76, 1)], (24, 24))
        pips.outlines_current_row = False
        pips.setFixedSize(px(78), px(24))
        pips.cells.explain = lambda *_: (explain_pool(controller.character, Pool.FATE), "fate")
        pips.on_click = self._click
        offered = actions.pool_actions(Pool.FATE)
        pips.on_enter = lambda *_: controller.perform(offered.spend)
        pips.on_key = lambda _, __, key: pool_key(controller, Pool.FATE, key)
        pips.menu_for = lambda *_: controller.menu_items(offered)
        next_turn, *rests = actions.time_actions()
        self.buttons = [
            controller.button(next_turn),
            controller.unless_read_only(MenuButton("Rest", lambda: controller.menu_items(rests))),
        ]
        self.setLayout(row(column(None, self.fate, pips, None, gap=0), *self.buttons, gap=6))

    def refresh(self) -> None:
        character, pool = self.controller.character, Pool.FATE
        self.fate.setText(f"Fate {derived.fate(character)}")
        set_help(self.fate, explain_pool(character, pool), "fate")
        self.cell = PoolCell(
            pool, derived.pool_left(character, pool), derived.pool_size(character, pool)
        )
        self.pips.show_rows([[self.cell]])
        for button in self.buttons:
            button.setEnabled(not character.removed)

    def _click(self, _: int, __: int, rect: QRectF, x: float) -> None:
        click_pool(self.controller, self.cell, rect, x)
