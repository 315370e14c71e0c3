"""The fields that declare a check, on a sheet or at the GM's table."""

from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import ABILITIES, LADDER, Ability, Affinity, Difficulty
from mm_desktop.games.machines.rules.targets import can_buy_advantage, target_of, weapon_check
from mm_desktop.games.machines.views.labels import difficulty_name
from mm_desktop.games.machines.views.names import ABILITY_NAMES
from mm_desktop.views.actions import FROM_THE_SHEET
from mm_desktop.views.english import signed
from mm_desktop.views.form_builder import S, Section, T

ABILITY, TRAINING = "Ability", "Training"
# A training is the check that it suggests; only a proficiency or a weapon brings its ability.
_UNTRAINED = Check(Ability.PHYSIQUE)
_DIFFICULTIES = {each: difficulty_name(each) for each in LADDER}


def weapons_of(character: Character) -> list[Feature]:
    return [each for each in character.features if each.weapon and each.active]


def _trainings(character: Character | None, every_affinity: bool) -> dict[Check, str]:
    """The options of the Training field, each as the check that it suggests, with its label."""
    options = {_UNTRAINED: "Untrained"}
    if character is None:
        return options | {_UNTRAINED.but(affinity=a): f"{a.title()}, if held" for a in Affinity}
    affinities = tuple(Affinity) if every_affinity else derived.affinities(character)
    named = [(_UNTRAINED.but(affinity=each), each.title()) for each in affinities]
    named += [(Check(p.ability, proficiency=p.id), p.name) for p in character.proficiencies]
    named += [(weapon_check(each), each.name) for each in weapons_of(character)]
    for check, name in named:
        target = target_of(character, check)
        options[check] = f"{name[:40]} {signed(target.number - target.score)}"
    return options


def _abilities(character: Character | None) -> dict[Ability, str]:
    if character is None:
        return ABILITY_NAMES
    return {each: f"{each.title()} {derived.current(character, each)}" for each in ABILITIES}


def check_fields(
    section: Section[S, T],
    character: Character | None,
    *,
    every_affinity: bool = False,
    just_rolled: bool = False,
) -> Check:
    """Add the fields of a check, and return it as declared.

    With no character, the fields suit anyone. What costs damage is chosen for one roll, so it is
    cleared if the check was `just_rolled`.
    """
    ability_row = section.row(ABILITY)
    # Another ability from the sheet starts untrained: what helped the last may not help this.
    picked = section.touched(FROM_THE_SHEET) and section.touched(ABILITY)
    training = section.choice(TRAINING, _trainings(character, every_affinity), reset=picked)
    brings_ability = section.touched(TRAINING) and bool(training.proficiency or training.weapon)
    ability = ability_row.choice(
        ABILITY, _abilities(character), training.ability, reset=brings_ability
    )
    difficulty = section.row("Difficulty")
    check = training.but(
        ability=ability,
        difficulty=difficulty.choice("Difficulty", _DIFFICULTIES, Difficulty.CHALLENGING),
        modifier=difficulty.number("Modifier", 0, -99, help="Any other modifier."),
    )
    shy_of = character.words.strangers if character and character.afflictions.avoidant else ()
    if shy_of and ability is Ability.INFLUENCE:
        people = {"": "With nobody I am shy of"} | {name: f"With {name}" for name in shy_of}
        check = check.but(stranger=section.choice("Speaking with", people, label=""))
    toggles = section.row(shares=(1, 1, 1), key="toggles")
    check = check.but(
        advantage=toggles.checkbox(
            "Advantage", toggle=True, help="Roll two d20s and keep the lower."
        ),
        disadvantage=toggles.checkbox(
            "Disadvantage", toggle=True, help="Roll two d20s and keep the higher."
        ),
        damage_check=toggles.checkbox(
            "Use score",
            toggle=True,
            help="A damage check: the damage score stands in for the ability.",
            topic="bargains",
            reset=just_rolled,
        ),
    )
    if character and can_buy_advantage(character, ability):
        check = check.but(
            buy_advantage=section.checkbox("Advantage for 1d3 Stress", reset=just_rolled)
        )
    return check
