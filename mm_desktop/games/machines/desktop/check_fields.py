"""The fields that declare a check, on a sheet or at the GM's table."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import CheckBox, Toggle
from mm_desktop.desktop.widgets.fields import ComboBox, NumberBox
from mm_desktop.desktop.widgets.layout import LayoutPart, column, row, table
from mm_desktop.desktop.widgets.text import Label, explain
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import ABILITIES, LADDER, Ability, Affinity, Difficulty
from mm_desktop.games.machines.rules.targets import can_buy_advantage, target_of, weapon_check
from mm_desktop.games.machines.views.labels import difficulty_name
from mm_desktop.views.english import signed
from mm_desktop.views.presenter import Tone

# A training is the check that it suggests; only a proficiency or a weapon brings its ability.
_UNTRAINED = Check(Ability.PHYSIQUE)


def weapons_of(character: Character) -> list[Feature]:
    return [each for each in character.features if each.weapon and each.active]


class CheckFields(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.character: Character | None = None
        changed = self._edited
        self.ability = ComboBox("Ability", [(each, each.title()) for each in ABILITIES], changed)
        anyone = [(_UNTRAINED.but(affinity=each), f"{each.title()}, if held") for each in Affinity]
        self.training = ComboBox("Training", [(_UNTRAINED, "Untrained"), *anyone], self._trained)
        self.difficulty = ComboBox("Difficulty", [(d, difficulty_name(d)) for d in LADDER], changed)
        self.difficulty.choose(Difficulty.CHALLENGING)
        self.modifier = NumberBox("Modifier", 0, -99, 99, changed)
        self.modifier.setFixedWidth(self.modifier.minimumWidth() * 4 // 5)
        explain(self.modifier, "Any other modifier.", "checks")
        self.advantage = Toggle("Advantage", changed, "Roll two d20s and keep the lower.")
        self.disadvantage = Toggle("Disadvantage", changed, "Roll two d20s and keep the higher.")
        self.use_score = Toggle("Use score", changed)
        explain(
            self.use_score,
            "A damage check: the damage score stands in for the ability.",
            "bargains",
        )
        self.buy = CheckBox("Advantage for 1d3 Stress", action=changed)
        self.stranger = ComboBox("Speaking with", [("", "")], changed)
        fields: list[tuple[str, LayoutPart]] = [
            ("Ability", self.ability),
            ("Training", self.training),
            ("Difficulty", row((self.difficulty, 1), self.modifier, gap=4)),
        ]
        grid = table([(Label(name, "small", Tone.QUIET), part) for name, part in fields], (0, 1), 5)
        toggles = row(self.advantage, self.disadvantage, self.use_score, gap=4)
        self.setLayout(column(grid, self.stranger, toggles, self.buy, gap=5))
        self._offer_extras()

    def follow(self, character: Character, every_affinity: bool = False) -> None:
        """Show this character's own numbers and training."""
        self.character = character
        self.ability.offer((a, f"{a.title()} {derived.current(character, a)}") for a in ABILITIES)
        affinities = tuple(Affinity) if every_affinity else derived.affinities(character)
        named = [(_UNTRAINED.but(affinity=a), a.title()) for a in affinities]
        named += [(Check(p.ability, proficiency=p.id), p.name) for p in character.proficiencies]
        named += [(weapon_check(each), each.name) for each in weapons_of(character)]
        trainings = [(_UNTRAINED, "Untrained")]
        for check, name in named:
            target = target_of(character, check)
            trainings.append((check, f"{name[:40]} {signed(target.number - target.score)}"))
        self.training.offer(trainings)
        self._offer_extras()

    @property
    def check(self) -> Check:
        return self.training.value.but(
            ability=self.ability.value,
            difficulty=self.difficulty.value,
            modifier=self.modifier.value(),
            advantage=self.advantage.isChecked(),
            disadvantage=self.disadvantage.isChecked(),
            damage_check=self.use_score.isChecked(),
            buy_advantage=self.buy.isChecked() and not self.buy.isHidden(),
            stranger="" if self.stranger.isHidden() else self.stranger.value,
        )

    def pick(self, ability: Ability) -> None:
        """Another ability starts untrained: what helped the last check may not help this one."""
        if ability is not self.ability.value:
            self.ability.choose(ability)
            self.training.choose(_UNTRAINED)
        self._edited()

    def end_bargains(self) -> None:
        """What costs damage is chosen for one roll, never left on for the next."""
        self.use_score.setChecked(False)
        self.buy.setChecked(False)

    def _trained(self) -> None:
        if self.training.value.proficiency or self.training.value.weapon:
            self.ability.choose(self.training.value.ability)
        self._edited()

    def _edited(self) -> None:
        self._offer_extras()
        self.edited.emit()

    def _offer_extras(self) -> None:
        character, ability = self.character, self.ability.value
        self.buy.setVisible(bool(character and can_buy_advantage(character, ability)))
        shy = character.words.strangers if character and character.afflictions.avoidant else ()
        self.stranger.offer([("", "With nobody I am shy of"), *((n, f"With {n}") for n in shy)])
        self.stranger.setVisible(bool(shy) and ability is Ability.INFLUENCE)
