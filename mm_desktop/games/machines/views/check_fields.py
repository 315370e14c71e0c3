"""The fields that declare a check. The player's panel and all the GM's forms use these."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from mm_desktop.engine.values import Value, same_name
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    LADDER,
    PAIRED,
    RANK_BONUS,
    Ability,
    Affinity,
    Pool,
    Track,
)
from mm_desktop.games.machines.rules.targets import (
    can_buy_advantage,
    difficulty_of,
    target_of,
    weapon_check,
    with_options,
)
from mm_desktop.games.machines.views.labels import difficulty_name
from mm_desktop.games.machines.views.names import ABILITY_NAMES
from mm_desktop.views.actions import FROM_THE_SHEET
from mm_desktop.views.english import signed
from mm_desktop.views.form_builder import S, Section, T

ABILITY, TRAINING, LUCK = "Ability", "Training", "Luck"
BY_SCORE = "Roll against the damage score"
# Each bonus is looked up by name, so a list of thousands shows only its first ones.
_MOST_WITH_BONUS = 50
THEIR_DICE = {0: "One d20", 1: "Advantage", -1: "Disadvantage"}
_DIFFICULTIES = {each: difficulty_name(each) for each in LADDER}
_HELPER_BONUSES = {0: "No training lent"} | {
    bonus: f"Lends training, +{bonus}" for bonus in range(1, max(RANK_BONUS.values()) + 1)
}


class Training(Value, frozen=True, omit_defaults=True):
    """What a check is made with, by name, so that it suits any character."""

    affinity: Affinity | None = None
    proficiency: str = ""
    weapon: str = ""
    ability: Ability | None = None
    """The one that a proficiency or a weapon brings with it."""

    def check_for(self, character: Character, ability: Ability) -> Check:
        """Untrained, if the character has no such proficiency or weapon."""
        for each in character.proficiencies if self.proficiency else ():
            if same_name(each.name, self.proficiency):
                return Check(ability, proficiency=each.id)
        for feature in character.features if self.weapon else ():
            if feature.weapon and feature.at_hand and same_name(feature.name, self.weapon):
                return weapon_check(feature).but(ability=ability)
        return Check(ability, self.affinity)


class Declaration(NamedTuple):
    """What the fields come to."""

    training: Training
    options: Check
    """The ability, the difficulty and all else that is chosen for this roll."""

    def check_for(self, character: Character) -> Check:
        return with_options(self.training.check_for(character, self.options.ability), self.options)


class Places(Value, Generic[S, T], frozen=True):
    """Where the options of a check go in a form."""

    difficulty: Section[S, T]
    edges: Section[S, T]
    bargains: Section[S, T]
    """For the options that have a price."""
    menu: Section[S, T] | None = None
    """For those of them that are seldom worth it, in a panel with little room."""

    @staticmethod
    def labelled(form: Section[S, T]) -> "Places[S, T]":
        """As suits a dialog."""
        difficulty, edges = form.row("Difficulty"), form.tiles(2, key="edges")
        return Places(difficulty, edges, form.group("stack", key="bargains"))

    @staticmethod
    def compact(form: Section[S, T]) -> "Places[S, T]":
        """As suits the dice panel."""
        difficulty, edges = form.row(key="Difficulty"), form.row(shares=(1, 0), key="edges")
        toggles, menu = edges.tiles(2, key="toggles"), edges.group("menu", name="More")
        return Places(difficulty, toggles, form.group("stack", key="bargains"), menu)


def trainings(characters: Sequence[Character], every_affinity: bool) -> dict[Training, str]:
    held = {affinity for each in characters for affinity in derived.affinities(each)}
    names = {Training(each): each.title() for each in Affinity if every_affinity or each in held}
    for character in characters:
        for each in character.proficiencies:
            names[Training(proficiency=each.name, ability=each.ability)] = each.name[:40]
        for feature in character.features:
            if (weapon := feature.weapon) and feature.at_hand:
                training = Training(weapon.affinity, weapon=feature.name, ability=weapon.ability)
                names[training] = feature.name[:40]
    options = {Training(): "Untrained"}
    for number, (training, name) in enumerate(names.items()):
        if len(characters) != 1:
            options[training] = f"{name}, if held"
        elif number < _MOST_WITH_BONUS:
            target = target_of(characters[0], training.check_for(characters[0], ABILITIES[0]))
            options[training] = f"{name} {signed(target.number - target.score)}"
        else:
            options[training] = name
    return options


def _abilities(characters: Sequence[Character]) -> dict[Ability, str]:
    if len(characters) != 1:
        return ABILITY_NAMES
    return {each: f"{each.title()} {derived.current(characters[0], each)}" for each in ABILITIES}


def check_fields(
    section: Section[S, T],
    characters: Sequence[Character],
    *,
    every_affinity: bool = False,
    just_rolled: bool = False,
    places: tuple[Section[S, T], Places[S, T]] | None = None,
) -> Declaration:
    """The ability, the training and the options, as suit the characters who will roll.

    `places` has a row for the first two, and the places of the options. Without it, each has a
    labelled row in `section`.
    """
    if places:
        first_row, option_places = places
        ability_row, training_row = first_row.row(key=ABILITY), first_row.row(key=TRAINING)
    else:
        ability_row, training_row = section.row(ABILITY), section.row(TRAINING)
        option_places = Places.labelled(section)
    # Another ability from the sheet starts untrained: what helped the last may not help this.
    picked = section.touched(FROM_THE_SHEET) and section.touched(ABILITY)
    training = training_row.choice(TRAINING, trainings(characters, every_affinity), reset=picked)
    brings_ability = section.touched(TRAINING) and training.ability is not None
    ability = ability_row.choice(
        ABILITY, _abilities(characters), training.ability, reset=brings_ability
    )
    options = option_fields(option_places, characters, Check(ability), just_rolled)
    berserk = any(Track.INSANITY in each.causes for each in characters)
    if berserk and not training.weapon:
        why = "While succumbing to Insanity, every attack has disadvantage."
        usual, moved = ability is Ability.PHYSIQUE, section.touched(ABILITY)
        options = options.but(
            attack=option_places.bargains.checkbox(
                "This is an attack", usual, help=why, reset=moved
            )
        )
    return Declaration(training, options)


def difficulty_fields(places: Places[S, T], usual: Check) -> Check:
    """The difficulty, any other modifier, and advantage or disadvantage."""
    difficulty = places.difficulty.choice("Difficulty", _DIFFICULTIES, usual.difficulty)
    places.difficulty.note("Modifier", "muted", wrap=False)
    about = "Any other bonus or penalty, added to the target."
    lower, higher = "Roll two d20s and keep the lower.", "Roll two d20s and keep the higher."
    edges = places.edges
    return usual.but(
        difficulty=difficulty,
        modifier=places.difficulty.number("Modifier", usual.modifier, -99, help=about),
        advantage=edges.checkbox("Advantage", usual.advantage, toggle=True, help=lower),
        disadvantage=edges.checkbox("Disadvantage", usual.disadvantage, toggle=True, help=higher),
    )


def option_fields(
    places: Places[S, T], characters: Sequence[Character], usual: Check, just_rolled: bool = False
) -> Check:
    """How a check is rolled. What has a price is for one roll, and clears once `just_rolled`."""
    check, section, ability = difficulty_fields(places, usual), places.bargains, usual.ability
    shy = [each for each in characters if each.afflictions.avoidant]
    people = {name: f"With {name}" for each in shy for name in each.words.strangers}
    if people and ability is Ability.INFLUENCE:
        people = {"": "With nobody who causes shyness"} | people
        check = check.but(stranger=section.choice("Speaking with", people, label=""))
    return bargain_fields(section, places.menu or section, characters, check, just_rolled)


def bargain_fields(
    section: Section[S, T],
    seldom: Section[S, T],
    characters: Sequence[Character],
    usual: Check,
    just_rolled: bool = False,
    explain: Callable[[str, Check], None] = lambda name, way: None,
) -> Check:
    """The ways to roll that have a price. `explain` is called after each, with that way alone."""
    ability = usual.ability
    plain = usual.but(damage_check=False, luck=False, buy_advantage=False)
    better = any(c.scores[PAIRED[ability]] > derived.current(c, ability) for c in characters)
    damage_check = (section if better else seldom).checkbox(
        BY_SCORE,
        usual.damage_check and not section.touched(LUCK),
        help="The damage score stands in for the ability. You take the margin as damage.",
        topic="bargains",
        reset=just_rolled or section.touched(LUCK),
    )
    explain(BY_SCORE, plain.but(damage_check=True))
    has_fate = any(derived.pool_left(each, Pool.FATE) for each in characters)
    luck = seldom.checkbox(
        LUCK,
        usual.luck and not section.touched(BY_SCORE),
        text="Spend a Fate point, and trust to luck",
        help="A plain d20 against Fate stands in for this check.",
        topic="fate",
        enabled=has_fate,
        reset=just_rolled or section.touched(BY_SCORE),
    )
    explain(LUCK, plain.but(luck=True))
    check = usual.but(damage_check=damage_check, luck=luck)
    if any(can_buy_advantage(each, ability) for each in characters):
        name = "Advantage for 1d3 Stress"
        check = check.but(
            buy_advantage=section.checkbox(name, usual.buy_advantage, reset=just_rolled)
        )
        explain(name, plain.but(buy_advantage=True))
    return check


def helper_fields(section: Section[S, T], check: Check) -> Check:
    """What helpers and a group's followers add to a check."""
    trained, untrained = "Each makes it a step easier.", "Each makes it a step harder."
    check = check.but(
        helper_advantage=section.checkbox("A helper gives advantage", topic="contests"),
        helper_bonus=section.choice("A helper’s training", _HELPER_BONUSES, label=""),
        trained_followers=section.number("Trained followers", help=trained),
        untrained_followers=section.number("Untrained followers", help=untrained),
    )
    if check.trained_followers or check.untrained_followers:
        section.note(f"The group makes it {difficulty_name(difficulty_of(check))}.", "muted")
    return check
