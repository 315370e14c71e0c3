"""Every number on the sheet, typed as it should stand: for the GM's word, or a paper sheet."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit, NumberBox
from mm_desktop.desktop.widgets.layout import LayoutPart, as_widget, column, labelled, table, tiles
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules import tables as rules
from mm_desktop.games.machines.rules.character import Character, Experience
from mm_desktop.games.machines.rules.creation import COSTS
from mm_desktop.games.machines.views.names import LEVELS, affliction_name
from mm_desktop.views.presenter import Tone

# Each field of the character: its heading, and the least and most that it may be.
_BY_ABILITY = {
    "bought": ("Base", 0, 99),
    "advances": ("Times raised", 0, rules.ADVANCE_CAP),
    "adjustments": ("GM’s change", -99, 99),
    "spent": ("Points spent", 0, 99),
}
_BY_TRACK = {
    "scores": ("Score", 0, rules.REMOVAL),
    "points": ("Points", 0, 99),
    "soak": ("Own soak", 0, 99),
    "reductions": ("Times lowered", 0, rules.ADVANCE_CAP),
    "highest": ("Highest before", 0, rules.REMOVAL),
}
_SINGLE = {
    "fate": ("Fate, before bonuses", 0, 99),
    "rank": ("Rank", min(rules.RANK_BONUS), max(rules.RANK_BONUS)),
    "money": ("Money", -99_999, 99_999_999),
    "low_rolls": ("Low rolls so far", 0, rules.LOW_ROLLS_NEEDED - 1),
    "out_of_body": ("Rounds out of body", 0, 99),
}
_SWITCHES = {
    "stabilised": "Stabilised",
    "persona_in_control": "The other self is in control",
    "keepsake_away": "The keepsake is away",
    "rehearsed": "Rehearsed since the last long rest",
}


class SheetForm(FormDialog):
    def __init__(self, parent: QWidget, title: str, intro: str, character: Character) -> None:
        super().__init__(parent, title, intro, 780)
        self.was = character
        self.numbers: dict[tuple[str, str], NumberBox] = {}
        self.now = {ability: Label(role="strong", tone=Tone.ACCENT) for ability in rules.ABILITIES}
        self.causes = {t: CheckBox(f"to {t.title()}", t in character.causes) for t in rules.TRACKS}
        pages = {
            "Abilities": self._table(_BY_ABILITY, "Now", self.now),
            "Damage": self._table(_BY_TRACK, "Succumbing", self.causes),
            "Afflictions": self._afflictions(),
            "Fate and the rest": self._rest(),
        }
        self.tabs = Tabs.of("Parts of the sheet", pages)
        self.add(self.tabs.bar, self.tabs)
        self._recount()

    def _stepper(self, field: str, key: str, name: str, low: int, high: int) -> NumberBox:
        value = getattr(self.was, field)
        stepper = NumberBox(name, value[key] if key else value, low, high, self._recount)
        self.numbers[field, key] = stepper
        return stepper

    def _table(
        self, fields: dict[str, tuple[str, int, int]], last: str, ends: dict[Any, Any]
    ) -> QWidget:
        heads = ("", *(head for head, _, _ in fields.values()), last)
        rows: list[list[LayoutPart]] = [[Label(head, "muted") for head in heads]]
        for key, end in ends.items():
            steppers = [
                self._stepper(field, key, f"{key.title()}: {head}", low, high)
                for field, (head, low, high) in fields.items()
            ]
            rows.append([Label(key.title(), "strong"), *steppers, end])
        grid = table(rows, (*[0] * (len(heads) - 1), 1), gap=5)
        grid.setHorizontalSpacing(px(22))
        return as_widget(column(grid, None))

    def _afflictions(self) -> QWidget:
        was, self.levels = self.was, {}
        for each in rules.AFFLICTIONS:
            names = [f"{LEVELS[n]}: {affliction_name(was, each, n)}" for n in rules.CHECK_BY_LEVEL]
            picker = ComboBox(
                affliction_name(was, each), enumerate(["Not held", *names]), self._recount
            )
            self.levels[each] = picker.choose(was.afflictions[each])
        rows = [
            (Label(picker.accessibleName()[:40], "strong"), picker)
            for picker in self.levels.values()
        ]
        return as_widget(column(table(rows, (1, 3)), None))

    def _rest(self) -> QWidget:
        steppers = [self._stepper(field, "", *about) for field, about in _SINGLE.items()]
        steppers.insert(1, self._stepper("spent", "fate", "Fate points spent", 0, 99))
        self.experience = NumberBox("Experience", self.was.experience, 0, 999_999)
        self.switches = {
            key: CheckBox(said, getattr(self.was, key)) for key, said in _SWITCHES.items()
        }
        numbers = tiles([labelled(each) for each in (*steppers, self.experience)], 2)
        return as_widget(column(numbers, tiles(list(self.switches.values()), 2), None, gap=14))

    @property
    def character(self) -> Character:
        typed = self.was.but(**{key: tick.isChecked() for key, tick in self.switches.items()})
        for (field, key), stepper in self.numbers.items():
            value = getattr(typed, field).set(key, stepper.value()) if key else stepper.value()
            typed = typed.but(**{field: value})
        causes = tuple(track for track, tick in self.causes.items() if tick.isChecked())
        more = self.experience.value() - typed.experience
        return typed.but(
            afflictions=rules.ByAffliction(*(picker.value for picker in self.levels.values())),
            causes=causes,
            stabilised=typed.stabilised and not causes,
            low_rolls=typed.low_rolls * bool(causes),
            ledger=(*typed.ledger, *[Experience(more, "Set by hand")] * bool(more)),
        )

    def _recount(self) -> None:
        character = self.character
        for ability, label in self.now.items():
            label.setText(str(derived.current(character, ability)))


def override(controller: CharacterController) -> None:
    intro = "The GM has the last word. No threshold fires, and the chronicle records each change."
    form = SheetForm(controller.host, "Override", intro, controller.character)
    reason = form.field("Reason", LineEdit("Reason", hint="if you like"))

    def save() -> None:
        if controller.character != form.was:
            raise Refused("The character has changed since this opened. Cancel, and open it again.")
        controller.run(commands.Override(form.character), reason.text())

    form.ask("Override", save, height=560)


def from_paper(parent: QWidget, name: str, then: Callable[[str, Character], object]) -> None:
    intro = (
        "Type it in as it stands: no threshold fires. Base is the ability before damage lowered "
        "it, and Now shows what that comes to. Add affinities and gear afterwards, on the sheet."
    )
    blank = Character(rules.ByAbility(*[min(COSTS) + 1] * len(rules.ABILITIES)), fate=4)
    form = SheetForm(parent, "A character from paper", intro, blank)
    field = form.field("Name", LineEdit("Name", name))
    form.ask("Create", lambda: then(field.text(), form.character), height=570)
    field.setFocus()
