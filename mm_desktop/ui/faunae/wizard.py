"""The steps that make a fable animal."""

from functools import partial

from mm_desktop.drawing.ink import RIGHT, Type
from mm_desktop.presentation.faunae import rows
from mm_desktop.presentation.telling import Tone
from mm_desktop.presentation.words import signed
from mm_desktop.rules.faunae.character import Character, Skill
from mm_desktop.rules.faunae.tables import CHARACTERISTICS, Characteristic, Counter, grade_of
from mm_desktop.ui.faunae import forms
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.cells import Words
from mm_desktop.ui.kit.fields import Field, Stepper
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, column, row, section, tiles
from mm_desktop.ui.kit.live import Live
from mm_desktop.ui.kit.model import Column
from mm_desktop.ui.kit.text import Label
from mm_desktop.ui.wizard import Drafting, Step, WizardParts


class _Species(Live[Drafting]):
    def __init__(self, drafting: Drafting) -> None:
        super().__init__(drafting)
        self.species: Field = Field(
            "Species",
            hint="such as Badger",
            action=lambda: drafting.choose(species=self.species.words),
        )
        self.vision = forms.vision_picker(self._see)
        self.setLayout(
            column(section("Species", [], self.species), section("Vision", [], self.vision), None)
        )
        self.setFocusProxy(self.species)

    def _see(self) -> None:
        self.handle.choose(vision=self.vision.value)

    def refresh(self) -> None:
        if self.species.words != self.handle.choices.species:
            self.species.setText(self.handle.choices.species)
        self.vision.choose(self.handle.choices.vision)


class _Characteristics(Live[Drafting]):
    def __init__(self, drafting: Drafting) -> None:
        super().__init__(drafting)
        self.values = {
            c: Stepper(c.title(), 0, 0, 99, partial(self._set, c)) for c in CHARACTERISTICS
        }
        self.grades = {each: Label(role="muted") for each in CHARACTERISTICS}
        self.derived = Label(role="small", tone=Tone.ACCENT, wrap=True)
        entries = [
            row(self.values[c], (column(Label(c.title(), "strong"), self.grades[c], gap=0), 1))
            for c in CHARACTERISTICS
        ]
        self.setLayout(
            column(Panel(column(tiles(entries, 2), self.derived, gap=14, margin=16)), None)
        )
        self.setFocusProxy(self.values[CHARACTERISTICS[0]])

    def _set(self, characteristic: Characteristic) -> None:
        held = self.handle.choices.characteristics
        self.handle.choose(
            characteristics=held.set(characteristic, self.values[characteristic].value())
        )

    def refresh(self) -> None:
        character: Character = self.handle.choices
        for each, stepper in self.values.items():
            stepper.put(character.value(each))
            self.grades[each].setText(
                f"{grade_of(character.value(each)).title()} · {rows.ABOUT[each][1]}"
            )
        counters = (rows.explain_counter(character, counter) for counter in Counter)
        self.derived.setText("\n".join((rows.explain(character, Characteristic.AIM), *counters)))


class _Skills(Live[Drafting]):
    def __init__(self, drafting: Drafting) -> None:
        super().__init__(drafting)
        self.list = Grid(
            "Special skills", [Column("", 200, 1), Column("", 60)], (34, 34), "None yet"
        )
        self.list.on_enter = lambda down, _: self._edit(drafting.choices.skills[down])
        add = Button("Add a skill…", partial(self._edit, None))
        self.setLayout(column(section("Special skills", [add], (self.list, 1))))

    def _edit(self, skill: Skill | None) -> None:
        forms.skill_form(
            self,
            lambda: self.handle.choices,
            lambda _, skills: self.handle.choose(skills=skills),
            skill,
        )

    def refresh(self) -> None:
        skills = self.handle.choices.skills
        self.list.show_rows(
            [[Words(s.name), Words(signed(s.value), "", Type(bold=True), RIGHT)] for s in skills]
        )


GAME = WizardParts(
    steps=(
        Step(
            "Species",
            "This sheet does not have the game’s species pages, so type yours in.",
            _Species,
            topic="missing",
        ),
        Step(
            "Characteristics",
            "Type the values that you and your GM have agreed. Most adults have 1 to 8.",
            _Characteristics,
            topic="characteristics",
        ),
        Step(
            "Special skills", "Add any that you start with, then finish.", _Skills, topic="checks"
        ),
    ),
    create=lambda character: (character, None, ()),
)
