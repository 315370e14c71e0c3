"""The fields that declare a check, on a sheet or at the GM's table."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import MenuButton
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit, NumberBox
from mm_desktop.desktop.widgets.layout import LayoutPart, column, row, table
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.games.faunae.rules import tables as rules
from mm_desktop.games.faunae.rules.character import Character, Hiding
from mm_desktop.games.faunae.rules.commands import Attempt, Opponent
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck
from mm_desktop.games.faunae.views.checks import PURPOSES
from mm_desktop.games.faunae.views.rows import hiding_name, short
from mm_desktop.views.english import listed, numeral, signed
from mm_desktop.views.presenter import Tone

TYPED, OPPOSED = "typed", "opposed"
_DICE = (20, 4, 6, 8, 10, 12, 100)


class AttemptFields(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        changed = self._edited
        self.hidings: Sequence[Hiding] = ()
        self.others: list[Characteristic] = []
        """Those averaged with the first."""
        actions: list[tuple[CommonCheck | str, str]] = [("", "Any check")]
        actions += [(each, each.title()) for each in CommonCheck]
        actions += [(name, f"{name} (not supplied)") for name in rules.NOT_SUPPLIED]
        self.action = ComboBox("Common check", actions, self._preset)
        self.first = ComboBox("Characteristic", [(c, c.title()) for c in Characteristic], changed)
        self.average = MenuButton("Average", self._averaging, "small")
        self.skill: ComboBox[str | None] = ComboBox("Special skill", [(None, "None")], changed)
        self.against: ComboBox[rules.Grade | Hiding | str] = ComboBox("Against", [], changed)
        self.value = NumberBox("Their value", 14, -99, 999, changed)
        self.modifier = NumberBox("Modifier", 0, -99, 99, changed)
        self.die = ComboBox("Die", [(sides, f"d{sides}") for sides in _DICE], changed)
        self.subject = LineEdit("What", action=changed)
        self.about = Label(role="muted", wrap=True)
        fields: dict[str, LayoutPart] = {
            "Check": self.action,
            "Using": row((self.first, 1), self.average, gap=4),
            "Skill": self.skill,
            "Against": row((self.against, 1), self.value, gap=4),
            "Modifier": row(self.modifier, (self.die, 1), gap=4),
        }
        grid = table(
            [(Label(name, "small", Tone.QUIET), part) for name, part in fields.items()], (0, 1), 5
        )
        self.setLayout(column(grid, self.subject, self.about, gap=5))
        self._arrange()
        self.against.choose(rules.Grade.COMMON)

    def follow(self, character: Character) -> None:
        self.first.offer((c, f"{c.title()} {numeral(character.value(c))}") for c in Characteristic)
        skills = ((each.id, f"{each.name[:40]} {signed(each.value)}") for each in character.skills)
        self.skill.offer([(None, "None"), *skills])
        self.know_of(character.hidings)

    def follow_nobody(self) -> None:
        self.first.offer((each, each.title()) for each in Characteristic)
        self.skill.offer([(None, "None")])

    def know_of(self, hidings: Sequence[Hiding]) -> None:
        self.hidings = hidings
        self._arrange()

    @property
    def common(self) -> CommonCheck | None:
        return self.action.value if isinstance(self.action.value, CommonCheck) else None

    @property
    def attempt(self) -> Attempt:
        against, difficulty = self.against.value, self.value.value()
        if isinstance(against, rules.Grade):
            difficulty = rules.DIFFICULTY_VALUES[against]
        elif isinstance(against, Hiding):
            difficulty = against.value
        return Attempt(
            tuple(dict.fromkeys((self.first.value, *self.others))),
            self.skill.value,
            self.modifier.value(),
            self.die.value,
            difficulty,
            Opponent(difficulty) if against == OPPOSED else None,
            self.common,
            "" if self.subject.isHidden() else self.subject.clean_text,
        )

    def pick(self, characteristic: Characteristic) -> None:
        common = self.common and rules.COMMON_CHECKS[self.common]
        if characteristic is not self.first.value:
            self.skill.choose(None)
        if not common or characteristic not in common.uses:
            self.action.choose("")
        self.first.choose(characteristic)
        self.others = []
        self._edited()

    def _averaging(self) -> list[MenuItem | None]:
        others = (each for each in Characteristic if each is not self.first.value)
        return [
            MenuItem(c.title(), partial(self._toggle, c), checked=c in self.others) for c in others
        ]

    def _toggle(self, characteristic: Characteristic) -> None:
        self.others = [c for c in Characteristic if (c in self.others) != (c is characteristic)]
        self._edited()

    def _preset(self) -> None:
        self.subject.clear()
        if action := self.common:
            common, self.others = rules.COMMON_CHECKS[action], []
            self.first.choose(common.uses[0])
            self._arrange()
            usual = TYPED if action in rules.RESISTED else rules.Grade.COMMON
            self.against.choose(usual if common.unopposed else OPPOSED)
            self.value.put(rules.DIFFICULTY_VALUES[rules.Grade.COMMON] if common.unopposed else 5)
        self._edited()

    def _edited(self) -> None:
        self._arrange()
        self.edited.emit()

    def _arrange(self) -> None:
        action = self.common
        common = rules.COMMON_CHECKS[action] if action else None
        options: list[tuple[rules.Grade | Hiding | str, str]] = []
        if not common or common.unopposed:
            options += [(g, f"{g.title()} {n}") for g, n in rules.DIFFICULTY_VALUES.items()]
            options.append((TYPED, "A value:"))
        if not common or common.opposed_by:
            theirs = listed(map(short, common.opposed_by), "or") if common else "bonus"
            options.append((OPPOSED, f"Their {theirs}:"))
        if action is CommonCheck.SEARCH:
            options += [
                (each, f"{hiding_name(each)[:30]}, hidden at {each.value}") for each in self.hidings
            ]
        self.against.offer(options)
        self.value.setVisible(self.against.value in (TYPED, OPPOSED))
        self.subject.setVisible(action in (*rules.RESISTED, CommonCheck.HIDE))
        self.subject.setPlaceholderText(
            "What you hide; empty for yourself"
            if action is CommonCheck.HIDE
            else f"The {action}’s name, if you know it"
        )
        said = [f"{PURPOSES[action]}."] if action else []
        if self.action.value in rules.NOT_SUPPLIED:
            said = [
                "Its rules are on the combat and movement pages, which this sheet lacks. Roll as "
                "your GM says."
            ]
        said += ["Type the opponent’s characteristic plus skill."] * (self.against.value == OPPOSED)
        if others := [short(each) for each in self.others if each is not self.first.value]:
            said.append(f"Averaged with {listed(others)}.")
        self.about.display(" ".join(said))
