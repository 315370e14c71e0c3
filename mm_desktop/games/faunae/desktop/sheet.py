"""The characteristics, the two counters and skills."""

from functools import partial

from mm_desktop.desktop.widgets.cells import ButtonCell, TextCell
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row, section, start_focus_at
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import ElidedLabel
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.games.faunae.desktop import cells
from mm_desktop.games.faunae.desktop.controller import Controller
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.faunae.views import actions, rows
from mm_desktop.games.faunae.views.sheet_types import SheetAction
from mm_desktop.views.english import signed

_CHARACTERISTICS, _COUNTERS = list(Characteristic), list(Counter)
VALUE, NAME, GRADE, LOWER, RAISE = range(5)
_STEP = Column("", 32)
_STEP_KEYS = {"-": -1, "+": 1, "=": 1}


class SheetTab(LiveWidget[Controller]):
    """The characteristics at the left, and the counters and short lists beside them."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.grid, self.counters = self._characteristics(), self._counters()
        self.explanation = ElidedLabel(role="muted")
        columns = [Column("", 120, 1), Column("", 50)]
        self.skills = Grid(rows.SKILLS, columns, (30, 30), "None yet")
        self.skills.on_enter = self._edit_skill
        self.skills.on_click = lambda row_index, *_: self._edit_skill(row_index)
        columns = [Column("", 150, 1), Column("", 66)]
        self.remembered = Grid("Immunities and hidings", columns, (42, 42), "None yet")
        self.remembered.on_enter = self._forget
        self.remembered.on_click = lambda row_index, column_index, *_: self._forget(
            row_index, column_index
        )
        add_skill = controller.button(actions.skill_action(), "link")
        add_immunity = controller.button(actions.immunity_action(), "link")
        side = column(
            Panel(column(self.counters, margin=6)),
            (section(rows.SKILLS, [add_skill], (self.skills, 1)), 1),
            (section(rows.REMEMBERED, [add_immunity], (self.remembered, 1)), 1),
        )
        main = Panel(column((self.grid, 1), row(self.explanation, margin=(8, 0)), gap=2, margin=8))
        self.setLayout(row((main, 3), (side, 2)))
        start_focus_at(self, self.grid)

    def _characteristics(self) -> Grid:
        columns = [Column("", 50), Column("", 140, 3), Column("", 96, 2), _STEP, _STEP]
        grid = Grid("Characteristics", columns, (32, 76))
        grid.row_lines, grid.magnifies_above = False, 48
        grid.cells.explain = lambda row_index, _: (
            rows.explain(self.controller.character, _CHARACTERISTICS[row_index]),
            "characteristics",
        )
        grid.on_click = lambda row_index, column_index, *_: self._activate_characteristic(
            row_index, column_index, roll=column_index == VALUE
        )
        grid.on_enter = partial(self._activate_characteristic, roll=True)
        grid.on_key = self._characteristic_key
        grid.moved.connect(self._show_explanation)
        return grid

    def _counters(self) -> Grid:
        grid = Grid("Counters", [Column("", 170, 1), _STEP, _STEP], (76, 76))
        grid.outlines_current_row = False
        grid.setFixedHeight(grid.height_for(len(_COUNTERS)))
        grid.cells.explain = lambda row_index, _: (
            rows.explain_counter(self.controller.character, _COUNTERS[row_index]),
            "characteristics",
        )
        grid.on_enter = self._activate_counter
        grid.on_click = lambda row_index, column_index, *_: self._activate_counter(
            row_index, column_index
        )
        grid.on_key = self._counter_key
        return grid

    def refresh(self) -> None:
        character, bold = self.controller.character, TextStyle(15, bold=True)
        self.grid.show_rows(
            [
                [
                    cells.ValueCell(each),
                    cells.CharacteristicNameCell(each),
                    cells.GradeCell(each),
                    *(
                        self._step_button(actions.characteristic_step(each.characteristic, by))
                        for by in (-1, 1)
                    ),
                ]
                for each in rows.rows_of(character)
            ]
        )
        self.counters.show_rows(
            [
                [
                    cells.CounterCell(
                        each,
                        character.left(each),
                        character.maximum(each),
                        rows.counter_sum(character, each),
                    ),
                    *(self._step_button(actions.counter_step(each, by)) for by in (-1, 1)),
                ]
                for each in _COUNTERS
            ]
        )
        self.skills.show_rows(
            [
                [TextCell(s.name), TextCell(signed(s.value), "", bold, RIGHT)]
                for s in character.skills
            ]
        )
        self.remembered.show_rows(
            [
                [TextCell(name, about), self._forget_button(forget, name)]
                for name, about, forget in actions.remembered(character)
            ]
        )
        self._show_explanation()

    def _show_explanation(self) -> None:
        at = self.grid.current_row
        if at is None:
            hint = "Click a number to roll it, or a name to set up a check."
            self.explanation.setText("" if self.controller.read_only else hint)
        else:
            self.explanation.setText(rows.explain(self.controller.character, _CHARACTERISTICS[at]))

    def _activate_characteristic(self, row_index: int, column_index: int, roll: bool) -> None:
        if column_index in (LOWER, RAISE):
            by = 1 if column_index == RAISE else -1
            self.controller.perform(actions.characteristic_step(_CHARACTERISTICS[row_index], by))
        else:
            self.controller.perform(
                actions.characteristic_action(_CHARACTERISTICS[row_index], roll)
            )

    def _characteristic_key(self, row_index: int, _: int, text: str) -> None:
        if text in _STEP_KEYS:
            self.controller.perform(
                actions.characteristic_step(_CHARACTERISTICS[row_index], _STEP_KEYS[text])
            )

    def _activate_counter(self, row_index: int, column_index: int) -> None:
        if column_index:
            self.controller.perform(
                actions.counter_step(_COUNTERS[row_index], -1 if column_index == 1 else 1)
            )
        else:
            self.controller.perform(actions.counter_action(_COUNTERS[row_index]))

    def _counter_key(self, row_index: int, _: int, text: str) -> None:
        if text in _STEP_KEYS:
            self.controller.perform(actions.counter_step(_COUNTERS[row_index], _STEP_KEYS[text]))
        elif text.isdecimal():
            self.controller.perform(actions.counter_action(_COUNTERS[row_index], text))

    def _edit_skill(self, row_index: int, _: int = 0) -> None:
        self.controller.perform(actions.skill_action(self.controller.character.skills[row_index]))

    def _forget(self, row_index: int, column_index: int) -> None:
        """Remove an immunity or a hiding, if its button was the cell chosen."""
        if column_index:
            _, _, forget = actions.remembered(self.controller.character)[row_index]
            self.controller.perform(forget)

    def _forget_button(self, forget: SheetAction, name: str) -> Cell:
        if self.controller.read_only:
            return TextCell("")
        return ButtonCell(forget.label, f"{forget.label} {name}")

    def _step_button(self, action: SheetAction) -> Cell:
        """A − or + button, left blank while it cannot be used."""
        is_usable = action.enabled and not self.controller.read_only
        return ButtonCell(action.label if is_usable else "", action.help)
