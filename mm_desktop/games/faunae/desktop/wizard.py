"""The steps that make a fable animal."""

from functools import partial

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.fields import LineEdit, NumberBox
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row, section, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.wizard import DraftController, WizardParts, WizardStep
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.games.faunae.desktop import forms
from mm_desktop.games.faunae.rules.character import Character, Skill
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Characteristic, Counter, grade_of
from mm_desktop.games.faunae.views import rows
from mm_desktop.views.english import signed
from mm_desktop.views.presenter import Tone


class _Species(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.species: LineEdit = LineEdit(
            "Species",
            hint="such as Badger",
            action=lambda: controller.choose(species=self.species.clean_text),
        )
        self.vision = forms.vision_picker(self._see)
        self.setLayout(
            column(section("Species", [], self.species), section("Vision", [], self.vision), None)
        )
        self.setFocusProxy(self.species)

    def _see(self) -> None:
        self.controller.choose(vision=self.vision.value)

    def refresh(self) -> None:
        if self.species.clean_text != self.controller.choices.species:
            self.species.setText(self.controller.choices.species)
        self.vision.choose(self.controller.choices.vision)


class _Characteristics(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.values = {
            c: NumberBox(c.title(), 0, 0, 99, partial(self._set, c)) for c in CHARACTERISTICS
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
        held = self.controller.choices.characteristics
        self.controller.choose(
            characteristics=held.set(characteristic, self.values[characteristic].value())
        )

    def refresh(self) -> None:
        character: Character = self.controller.choices
        for each, stepper in self.values.items():
            stepper.put(character.value(each))
            self.grades[each].setText(
                f"{grade_of(character.value(each)).title()} · {rows.ABOUT[each][1]}"
            )
        counters = (rows.explain_counter(character, counter) for counter in Counter)
        self.derived.setText("\n".join((rows.explain(character, Characteristic.AIM), *counters)))


class _Skills(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.list = Grid(
            "Special skills", [Column("", 200, 1), Column("", 60)], (34, 34), "None yet"
        )
        self.list.on_enter = lambda down, _: self._edit(controller.choices.skills[down])
        add = Button("Add a skill…", partial(self._edit, None))
        self.setLayout(column(section("Special skills", [add], (self.list, 1))))

    def _edit(self, skill: Skill | None) -> None:
        forms.skill_form(
            self,
            lambda: self.controller.choices,
            lambda _, skills: self.controller.choose(skills=skills),
            skill,
        )

    def refresh(self) -> None:
        skills = self.controller.choices.skills
        self.list.show_rows(
            [
                [TextCell(s.name), TextCell(signed(s.value), "", TextStyle(bold=True), RIGHT)]
                for s in skills
            ]
        )


GAME = WizardParts(
    steps=(
        WizardStep(
            "Species",
            "This sheet does not have the game’s species pages, so type yours in.",
            _Species,
            topic="missing",
        ),
        WizardStep(
            "Characteristics",
            "Type the values that you and your GM have agreed. Most adults have 1 to 8.",
            _Characteristics,
            topic="characteristics",
        ),
        WizardStep(
            "Special skills", "Add any that you start with, then finish.", _Skills, topic="checks"
        ),
    ),
    create=lambda character: (character, None, ()),
)
