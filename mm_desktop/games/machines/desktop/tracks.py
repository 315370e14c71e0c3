"""The table of abilities and damage tracks, and what a click or a key does in it."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF, Qt

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import (
    Panel,
    as_widget,
    chain_focus,
    column,
    discard,
    grid_layout,
    reveal,
    start_focus_at,
)
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import ElidedLabel
from mm_desktop.desktop.widgets.theme import clear_style_caches
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.games.machines.desktop import cells
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.desktop.hit_bar import HitBar
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import ABILITIES, REMOVAL, TRACKS, Pool
from mm_desktop.games.machines.views import actions, rows
from mm_desktop.games.machines.views.prices import HitPreview
from mm_desktop.games.machines.views.rows import TrackRow
from mm_desktop.views.form_builder import FormOf

TABLE_NAME = "Abilities and damage tracks"
ABILITY, POOL, POINTS, HIT, SCORE, LEVELS = range(6)
_COLUMNS = [
    Column("Ability", 134, 1),
    Column("To spend", 78, 0.5),
    Column("Damage points", 100, 2),
    Column("", 56, 0.3),
    Column("Score", 34, 0.3),
    Column("", 222, 8),
]
_HINT = "Click an ability to roll it, a dot to spend it, or Take to take damage."


def click_pool(controller: Controller, cell: cells.PoolCell, rect: QRectF, x: float) -> None:
    """Spend a point, or get one back if the click was on a spent pip."""
    offered = actions.pool_actions(cell.pool)
    controller.perform(offered.regain if cell.refills_at(rect, x) else offered.spend)


def pool_key(controller: Controller, pool: Pool, key: str) -> None:
    """Spend a point for −, or get one back for +."""
    offered = actions.pool_actions(pool)
    if key in "+=-":
        controller.perform(offered.cross_off if key == "-" else offered.regain)


@lru_cache(maxsize=64)
def _cells(
    row: TrackRow,
    preview_points: int = 0,
    chances: tuple[float, ...] = (0.0,) * REMOVAL,
    read_only: bool = False,
) -> list[Cell]:
    """One row's cells. A hit is previewed by its points, and by each level's chance."""
    levels = tuple(
        cells.Level(
            marks,
            reached=level <= row.score,
            is_next=level == row.next_level,
            if_refreshed=level <= row.if_refreshed,
            chance=chance,
        )
        for level, (marks, chance) in enumerate(zip(row.marks, chances, strict=True), 1)
    )
    return [
        cells.AbilityCell(row.ability, row.current, row.unharmed),
        cells.PoolCell(Pool(row.ability), row.pool_left, row.pool_size),
        cells.PointsCell(row.track, row.points, row.current, row.soak, preview_points),
        cells.TakeCell(row.track, row.soak, not read_only),
        cells.ScoreCell(row.track, row.score),
        cells.LevelsCell(row.track, levels, row.next),
    ]


class TracksPanel(LiveWidget[Controller]):
    """A row for each ability and its damage track, with the hit bar under them when in use."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        grid = self.grid = Grid(TABLE_NAME, _COLUMNS, (42, 108))
        grid.magnifies_above, grid.outlines_current_row = 56, False
        grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setMinimumHeight(grid.height_for(len(TRACKS)))
        grid.setMaximumHeight(grid.height_for(len(TRACKS), tall=True))
        grid.cells.explain, grid.explain_at = self._explain, self._explain_level
        grid.on_click, grid.on_enter, grid.on_key = self._click, self._enter, self._key
        grid.menu_for = self._menu
        grid.moved.connect(self._show_explanation)
        self.explanation = ElidedLabel(role="muted")
        self._under = as_widget(column(self.explanation, margin=(8, 0)))
        self.bar: HitBar | None = None
        self._preview: HitPreview | None = None
        key = Button("What do the marks mean?", self._show_key, "link")
        table = grid_layout([[grid]])
        corner = as_widget(column(key, margin=(0, 3)))
        table.addWidget(corner, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._box = column((table, 1), self._under, gap=2, margin=6)
        self.setLayout(column(Panel(self._box)))
        start_focus_at(self, grid)
        controller.show_inline = self._open_bar

    def refresh(self) -> None:
        if self.bar:
            self.bar.view.enter({})
        self._show()

    def _show(self) -> None:
        shown, preview = rows.rows_of(self.controller.character), self._preview
        if preview:
            levels = range(1, REMOVAL + 1)
            self.grid.show_rows(
                [
                    _cells(
                        row,
                        preview.points.get(row.track, 0),
                        tuple(float(preview.levels.get((row.track, level), 0)) for level in levels),
                    )
                    for row in shown
                ]
            )
        else:
            self.grid.show_rows([_cells(row, read_only=self.controller.read_only) for row in shown])
        self._show_explanation()

    def _show_explanation(self) -> None:
        at = self.grid.currentIndex()
        hint = "" if self.controller.read_only else _HINT
        self.explanation.setText(self._explain(at.row(), at.column())[0] if at.isValid() else hint)

    def _explain(self, row_index: int, column_index: int) -> tuple[str, str]:
        character, track, ability = (
            self.controller.character,
            TRACKS[row_index],
            ABILITIES[row_index],
        )
        if column_index == ABILITY:
            return rows.explain_ability(character, ability), "abilities"
        if column_index == POOL:
            return rows.explain_pool(character, Pool(ability)), "pools"
        if column_index in (POINTS, HIT):
            return rows.explain_points(character, track), "damage"
        return rows.explain_score(character, track), "thresholds"

    def _explain_level(self, row_index: int, column_index: int, rect: QRectF, x: float) -> str:
        cell = self.grid.cells.rows[row_index][column_index]
        if not isinstance(cell, cells.LevelsCell):
            return ""
        return rows.explain_level(self.controller.character, cell.track, cell.level_at(rect, x))

    def _show_key(self) -> None:
        from mm_desktop.games.machines.desktop.marks_key import show_marks_key

        show_marks_key(self, TRACKS[self.grid.current_row or 0])

    def _click(self, row_index: int, column_index: int, rect: QRectF, x: float) -> None:
        cell = self.grid.cells.rows[row_index][column_index]
        if column_index == ABILITY:
            self.controller.perform(actions.ability_action(ABILITIES[row_index]))
        elif isinstance(cell, cells.PoolCell):
            click_pool(self.controller, cell, rect, x)
        elif column_index in (POINTS, HIT):
            self.controller.perform(actions.hit_action())
        elif level := self._explain_level(row_index, column_index, rect, x):
            self.explanation.setText(level)

    def _enter(self, row_index: int, column_index: int) -> None:
        if column_index == ABILITY:
            self.controller.perform(actions.ability_action(ABILITIES[row_index]))
        elif column_index == POOL:
            self.controller.perform(actions.pool_actions(Pool(ABILITIES[row_index])).spend)
        else:
            self.controller.perform(actions.hit_action())

    def _key(self, row_index: int, column_index: int, text: str) -> None:
        if text.isdecimal() or text in "dD":
            self.controller.perform(actions.hit_action(text))
        else:
            pool_key(self.controller, Pool(ABILITIES[row_index]), text)

    def _menu(self, row_index: int, column_index: int) -> list[MenuItem | None]:
        offered = actions.track_actions(self.controller.character, TRACKS[row_index])
        return self.controller.menu_items(offered)

    def _open_bar(self, form: FormOf[Character, commands.AnyCommand]) -> None:
        """Show the hit bar for the current row's track."""
        if self.bar:
            discard(self.bar)
        clear_style_caches(self)
        if self.grid.current_row is None:
            self.grid.set_current(0, HIT)
        bar = self.bar = HitBar(self.controller, form, TRACKS[self.grid.current_row or 0])
        bar.view.forecast_shown.connect(self._show_preview)
        bar.ended.connect(self._close_bar)
        self._under.hide()
        self._box.addWidget(bar)
        bar.show()
        chain_focus(self.grid, bar)
        bar.view.focus_on(bar.view.form.shown.focus)
        soon(bar, partial(reveal, bar))

    def _show_preview(self) -> None:
        self._preview = self.bar.preview() if self.bar else None
        self._show()

    def _close_bar(self) -> None:
        self.grid.setFocus()
        if self.bar:
            discard(self.bar)
        self.bar = None
        self._under.show()
        self._show_preview()
