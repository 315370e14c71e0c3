"""The characteristics, the two counters, skills and gear."""

from functools import partial

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import ButtonCell, TextCell
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row, section
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import ElidedLabel
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.desktop import cells, forms
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.faunae.views import rows
from mm_desktop.views.english import numeral, signed

_ROLLED, _COUNTERS = list(Characteristic), list(Counter)
VALUE, NAME, GRADE, LOWER, RAISE = range(5)
_STEP = Column("", 32)


class Sheet(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        columns = [Column("", 50), Column("", 140, 3), Column("", 96, 2), _STEP, _STEP]
        grid = self.grid = Grid("Characteristics", columns, (34, 54))
        grid.ruled = False
        grid.cells.explain = lambda down, _: (
            rows.explain(controller.character, _ROLLED[down]),
            "characteristics",
        )
        grid.on_click = lambda down, across, *_: self._use(down, across, roll=across == VALUE)
        grid.on_enter = partial(self._use, roll=True)
        grid.on_key = self._key
        grid.moved.connect(self._describe)
        self.explanation = ElidedLabel(role="muted")
        counters = self.counters = Grid("Counters", [Column("", 170, 1), _STEP, _STEP], (76, 76))
        counters.outlined = False
        counters.setFixedHeight(counters.height_for(len(_COUNTERS)))
        counters.cells.explain = lambda down, _: (
            rows.explain_counter(controller.character, _COUNTERS[down]),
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
                    [Button("Add…", controller.when_free(forms.skill), "link")],
                    (self.skills, 1),
                ),
                1,
            ),
            (
                section(
                    "Immune, and hidden",
                    [Button("Add…", controller.when_free(forms.immunity), "link")],
                    (self.kept, 1),
                ),
                1,
            ),
        )
        main = Panel(column((grid, 1), row(self.explanation, margin=(8, 0)), gap=2, margin=8))
        self.setLayout(row((main, 3), (side, 2)))
        self.setFocusProxy(grid)

    def refresh(self) -> None:
        character: Character = self.controller.character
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
                [TextCell(s.name), TextCell(signed(s.value), "", TextStyle(15, bold=True), RIGHT)]
                for s in character.skills
            ]
        )
        kept = [(each.name, f"Immune to this {each.to}") for each in character.immunities]
        kept += [
            (rows.hiding_name(each), f"Hidden: a Search must meet {each.value}")
            for each in character.hidings
        ]
        self.kept.show_rows(
            [[TextCell(*words), ButtonCell("Forget", f"Forget {words[0]}")] for words in kept]
        )
        self._describe()

    def _describe(self) -> None:
        at = self.grid.current_row
        hint = "Click a number to roll it, or a name to set up a check."
        self.explanation.setText(
            hint if at is None else rows.explain(self.controller.character, _ROLLED[at])
        )

    def _use(self, down: int, across: int, roll: bool) -> None:
        which, held = _ROLLED[down], self.controller.character.characteristics
        if across not in (LOWER, RAISE):
            self.controller.pointed.emit((which, roll))
        elif which is Characteristic.AIM:
            raise Refused("AIM follows DEX and VIS.")
        else:
            changed = held.add(which, 1 if across == RAISE else -1)
            forms.amend(
                self.controller,
                f"{which.title()} to {numeral(changed[which])}",
                characteristics=changed,
            )

    def _key(self, down: int, _: int, text: str) -> None:
        if text in "-+=":
            self._use(down, LOWER if text == "-" else RAISE, roll=False)

    def _count(self, down: int, across: int) -> None:
        self.controller.require_free()
        if across:
            self.controller.run(
                (commands.Lose if across == 1 else commands.Regain)(_COUNTERS[down], "1")
            )
        else:
            forms.counter(self.controller, _COUNTERS[down])

    def _count_key(self, down: int, _: int, text: str) -> None:
        if text in "-+=":
            self._count(down, 1 if text == "-" else 2)
        elif text.isdecimal():
            self.controller.require_free()
            forms.counter(self.controller, _COUNTERS[down], text)

    def _edit_skill(self, down: int, _: int = 0) -> None:
        self.controller.require_free()
        forms.skill(self.controller, self.controller.character.skills[down])

    def _forget(self, down: int, across: int) -> None:
        character = self.controller.character
        if across:
            gone = (*character.immunities, *character.hidings)[down]
            immunities = tuple(each for each in character.immunities if each is not gone)
            hidings = tuple(each for each in character.hidings if each is not gone)
            forms.amend(
                self.controller, f"Forgot: {gone.name}", immunities=immunities, hidings=hidings
            )


def _steps(name: str, shown: bool = True) -> list[Cell]:
    return [
        ButtonCell("−" * shown, f"{name} down by 1"),
        ButtonCell("+" * shown, f"{name} up by 1"),
    ]


class Gear(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        self.list = Grid("Gear", [Column("", 200, 1), Column("", 90)], (46, 46), "Nothing yet")
        self.list.on_enter = self._edit
        self.list.on_click = lambda down, *_: self._edit(down)
        self.setLayout(
            column(
                section(
                    "Gear",
                    [Button("Add…", controller.when_free(forms.item), "small")],
                    (self.list, 1),
                )
            )
        )

    def refresh(self) -> None:
        gear = self.controller.character.gear

        def item(at: int) -> list[Cell]:
            count = TextCell(f"×{numeral(gear[at].quantity)}", align=RIGHT)
            return [TextCell(gear[at].name, gear[at].text, TextStyle(15, bold=True)), count]

        self.list.show_rows(LazyRows(len(gear), item))

    def _edit(self, down: int, _: int = 0) -> None:
        self.controller.require_free()
        forms.item(self.controller, self.controller.character.gear[down])
