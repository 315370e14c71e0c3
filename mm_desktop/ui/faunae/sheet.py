"""The characteristics, the two counters, skills and gear."""

from functools import partial

from mm_desktop.drawing.ink import RIGHT, Type
from mm_desktop.presentation.faunae import rows
from mm_desktop.presentation.words import numeral, signed
from mm_desktop.rules.faunae import commands as do
from mm_desktop.rules.faunae.character import Character
from mm_desktop.rules.faunae.tables import Characteristic, Counter
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.faunae import cells, forms
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.cells import Pill, Words
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, column, row, section
from mm_desktop.ui.kit.live import Live
from mm_desktop.ui.kit.model import Cell, Column, LazyRows
from mm_desktop.ui.kit.text import Elided

_ROLLED, _COUNTERS = list(Characteristic), list(Counter)
VALUE, NAME, GRADE, LOWER, RAISE = range(5)
_STEP = Column("", 32)


class Sheet(Live[Seat]):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        columns = [Column("", 50), Column("", 140, 3), Column("", 96, 2), _STEP, _STEP]
        grid = self.grid = Grid("Characteristics", columns, (34, 54))
        grid.ruled = False
        grid.cells.explain = lambda down, _: (
            rows.explain(seat.character, _ROLLED[down]),
            "characteristics",
        )
        grid.on_click = lambda down, across, *_: self._use(down, across, roll=across == VALUE)
        grid.on_enter = partial(self._use, roll=True)
        grid.on_key = self._key
        grid.moved.connect(self._describe)
        self.explanation = Elided(role="muted")
        counters = self.counters = Grid("Counters", [Column("", 170, 1), _STEP, _STEP], (76, 76))
        counters.outlined = False
        counters.setFixedHeight(counters.height_for(len(_COUNTERS)))
        counters.cells.explain = lambda down, _: (
            rows.explain_counter(seat.character, _COUNTERS[down]),
            "characteristics",
        )
        counters.on_enter = self._count
        counters.on_click = lambda down, across, *_: self._count(down, across)
        counters.on_key = self._count_key
        self.skills = Grid(
            "Special skills", [Column("", 120, 1), Column("", 50)], (30, 30), "None yet"
        )
        self.skills.on_enter = self._edit_skill
        self.skills.on_click = lambda down, *_: self._edit_skill(down)
        self.kept = Grid(
            "Immunities and hidings", [Column("", 150, 1), Column("", 66)], (42, 42), "None yet"
        )
        self.kept.on_enter = self._forget
        self.kept.on_click = lambda down, across, *_: self._forget(down, across)
        side = column(
            Panel(column(counters, margin=6)),
            (
                section(
                    "Special skills",
                    [Button("Add…", seat.when_free(forms.skill), "link")],
                    (self.skills, 1),
                ),
                1,
            ),
            (
                section(
                    "Immune, and hidden",
                    [Button("Add…", seat.when_free(forms.immunity), "link")],
                    (self.kept, 1),
                ),
                1,
            ),
        )
        main = Panel(column((grid, 1), row(self.explanation, margin=(8, 0)), gap=2, margin=8))
        self.setLayout(row((main, 3), (side, 2)))
        self.setFocusProxy(grid)

    def refresh(self) -> None:
        character: Character = self.handle.character
        self.grid.show_rows(
            [
                [
                    cells.ValueCell(each),
                    cells.NameCell(each),
                    cells.GradeCell(each),
                    *_steps(
                        each.characteristic.title(), each.characteristic is not Characteristic.AIM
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
                    *_steps(name),
                ]
                for each, name in rows.COUNTERS.items()
            ]
        )
        self.skills.show_rows(
            [
                [Words(s.name), Words(signed(s.value), "", Type(15, bold=True), RIGHT)]
                for s in character.skills
            ]
        )
        kept = [(each.name, f"Immune to this {each.to}") for each in character.immunities]
        kept += [
            (rows.hiding_name(each), f"Hidden: a Search must meet {each.value}")
            for each in character.hidings
        ]
        self.kept.show_rows(
            [[Words(*words), Pill("Forget", f"Forget {words[0]}")] for words in kept]
        )
        self._describe()

    def _describe(self) -> None:
        at = self.grid.current_row
        hint = "Click a number to roll it, or a name to set up a check."
        self.explanation.setText(
            hint if at is None else rows.explain(self.handle.character, _ROLLED[at])
        )

    def _use(self, down: int, across: int, roll: bool) -> None:
        which, held = _ROLLED[down], self.handle.character.characteristics
        if across not in (LOWER, RAISE):
            self.handle.pointed.emit((which, roll))
        elif which is Characteristic.AIM:
            raise Refused("AIM follows DEX and VIS.")
        else:
            changed = held.add(which, 1 if across == RAISE else -1)
            forms.amend(
                self.handle,
                f"{which.title()} to {numeral(changed[which])}",
                characteristics=changed,
            )

    def _key(self, down: int, _: int, text: str) -> None:
        if text in "-+=":
            self._use(down, LOWER if text == "-" else RAISE, roll=False)

    def _count(self, down: int, across: int) -> None:
        self.handle.require_free()
        if across:
            self.handle.do((do.Lose if across == 1 else do.Regain)(_COUNTERS[down], "1"))
        else:
            forms.counter(self.handle, _COUNTERS[down])

    def _count_key(self, down: int, _: int, text: str) -> None:
        if text in "-+=":
            self._count(down, 1 if text == "-" else 2)
        elif text.isdecimal():
            self.handle.require_free()
            forms.counter(self.handle, _COUNTERS[down], text)

    def _edit_skill(self, down: int, _: int = 0) -> None:
        self.handle.require_free()
        forms.skill(self.handle, self.handle.character.skills[down])

    def _forget(self, down: int, across: int) -> None:
        character = self.handle.character
        if across:
            gone = (*character.immunities, *character.hidings)[down]
            immunities = tuple(each for each in character.immunities if each is not gone)
            hidings = tuple(each for each in character.hidings if each is not gone)
            forms.amend(self.handle, f"Forgot: {gone.name}", immunities=immunities, hidings=hidings)


def _steps(name: str, shown: bool = True) -> list[Cell]:
    return [Pill("−" * shown, f"{name} down by 1"), Pill("+" * shown, f"{name} up by 1")]


class Gear(Live[Seat]):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.list = Grid("Gear", [Column("", 200, 1), Column("", 90)], (46, 46), "Nothing yet")
        self.list.on_enter = self._edit
        self.list.on_click = lambda down, *_: self._edit(down)
        self.setLayout(
            column(
                section(
                    "Gear", [Button("Add…", seat.when_free(forms.item), "small")], (self.list, 1)
                )
            )
        )

    def refresh(self) -> None:
        gear = self.handle.character.gear

        def item(at: int) -> list[Cell]:
            count = Words(f"×{numeral(gear[at].quantity)}", align=RIGHT)
            return [Words(gear[at].name, gear[at].text, Type(15, bold=True)), count]

        self.list.show_rows(LazyRows(len(gear), item))

    def _edit(self, down: int, _: int = 0) -> None:
        self.handle.require_free()
        forms.item(self.handle, self.handle.character.gear[down])
