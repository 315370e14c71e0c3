"""The arithmetic of a check: its target, its dice, its outcome and its margin."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.engine.values import same_name
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.derived import Contribution
from mm_desktop.games.machines.rules.effects import CheckModifier, Effect
from mm_desktop.games.machines.rules.events import Outcome
from mm_desktop.games.machines.rules.features import Feature, Weapon
from mm_desktop.games.machines.rules.tables import (
    ADVANTAGE_AT,
    DIFFICULTY_MODIFIER,
    DISADVANTAGE_AT,
    LADDER,
    PAIRED,
    Ability,
    Affinity,
    Difficulty,
    Track,
)

_ATTACKS = ((Affinity.WEAPON, Ability.PHYSIQUE), (Affinity.BALLISTIC, Ability.OBSERVATION))
DICE_BY_EDGE = {1: "2d20kl1", 0: "d20", -1: "2d20kh1"}


class SideResult(NamedTuple):
    """How one side of an opposed check has done. The greater wins."""

    margin: int
    score: int
    """Without bonuses."""


class Target(NamedTuple):
    """The number that a check must roll at or under, and the dice that it rolls."""

    parts: list[Contribution]
    """What adds up to the number. The first is the score without bonuses."""
    edge: int
    """1 with advantage, -1 with disadvantage, 0 with neither or both."""

    @property
    def number(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def score(self) -> int:
        return self.parts[0].amount

    @property
    def dice(self) -> str:
        return DICE_BY_EDGE[self.edge]


def difficulty_of(check: Check) -> Difficulty:
    """The difficulty once a group's followers have moved it along the ladder."""
    step = LADDER.index(check.difficulty) + check.untrained_followers - check.trained_followers
    return LADDER[min(max(step, 0), len(LADDER) - 1)]


def can_buy_advantage(character: Character, ability: Ability) -> bool:
    return ability is Ability.OBSERVATION and character.afflictions.sensitisation > 0


def with_stranger(character: Character, check: Check) -> bool:
    """Whether this is an Influence check with someone the character is shy of."""
    return (
        check.ability is Ability.INFLUENCE
        and character.afflictions.avoidant > 0
        and check.stranger in character.words.strangers
    )


def weapon_check(weapon: Feature) -> Check:
    """The check that a weapon or a power is used with."""
    assert weapon.weapon
    return Check(weapon.weapon.ability, weapon.weapon.affinity, weapon=weapon.id)


def with_options(saved: Check, options: Check) -> Check:
    """A weapon's, a power's or a saved check, with the options chosen for this roll.

    Modifiers add up. A saved difficulty holds unless another than Challenging is chosen.
    """
    usual = options.difficulty is Difficulty.CHALLENGING
    may_be_attack = options.ability is saved.ability and not saved.use
    return saved.but(
        difficulty=saved.difficulty if usual else options.difficulty,
        modifier=saved.modifier + options.modifier,
        advantage=saved.advantage or options.advantage,
        disadvantage=saved.disadvantage or options.disadvantage,
        damage_check=saved.damage_check or options.damage_check,
        buy_advantage=saved.buy_advantage or options.buy_advantage,
        luck=saved.luck or options.luck,
        attack=saved.attack or (options.attack and may_be_attack),
        stranger=options.stranger or saved.stranger,
        helper_advantage=saved.helper_advantage or options.helper_advantage,
        helper_bonus=options.helper_bonus or saved.helper_bonus,
        helpers=options.helpers,
        followers=options.followers,
        trained_followers=options.trained_followers or saved.trained_followers,
        untrained_followers=options.untrained_followers or saved.untrained_followers,
    )


def proficiencies_used(check: Check, character: Character) -> tuple[str, ...]:
    """The names of the proficiencies that bear on a character's check."""
    names = [each.name for each in character.proficiencies if each.id == check.proficiency]
    weapon = _weapon_used(character, check)
    return (*names, weapon.proficiency) if weapon and weapon.proficiency else tuple(names)


def training_bonus(
    character: Character, affinity: Affinity | None, proficiencies: Sequence[str]
) -> int | None:
    """The best bonus that a character has from this affinity or these proficiencies, if any."""
    bonuses = []
    if affinity in derived.affinities(character):
        bonuses.append(derived.affinity_bonus(character))
    held = [each.name for each in character.proficiencies if each.trained]
    if any(same_name(each, name) for each in held for name in proficiencies):
        bonuses.append(derived.proficiency_bonus(character))
    return max(bonuses, default=None)


def target_of(character: Character, check: Check) -> Target:
    """Work out a check's target, and whether it has advantage or disadvantage."""
    if check.luck:
        return fate_target(character)
    paired, difficulty = PAIRED[check.ability], difficulty_of(check)
    if check.damage_check:
        score = Contribution(character.scores[paired], paired.title())
    else:
        score = Contribution(derived.current(character, check.ability), check.ability.title())
    from_effects = effects_on(character, check)
    bonuses = [
        *_training(character, check),
        Contribution(DIFFICULTY_MODIFIER[difficulty], difficulty.replace("_", " ").title()),
        Contribution(check.modifier, "modifier"),
        *(Contribution(each.modifier, effect) for effect, each in from_effects),
    ]
    advantage = (
        check.advantage
        or check.helper_advantage
        or difficulty is ADVANTAGE_AT
        or any(each.edge > 0 for _, each in from_effects)
        or (check.buy_advantage and can_buy_advantage(character, check.ability))
    )
    disadvantage = (
        check.disadvantage
        or difficulty is DISADVANTAGE_AT
        or any(each.edge < 0 for _, each in from_effects)
        or with_stranger(character, check)
        or (Track.INSANITY in character.causes and is_attack(character, check))
    )
    return Target([score, *(part for part in bonuses if part.amount)], advantage - disadvantage)


def effects_on(character: Character, check: Check) -> list[tuple[Effect, CheckModifier]]:
    """The modifiers that apply to a check, each with the effect that it comes from."""
    return [
        (effect, each)
        for effect in character.effects
        for each in effect.checks
        if each.ability in (None, check.ability)
        and each.affinity in (None, check.affinity)
        and (not each.attacks_only or is_attack(character, check))
    ]


def fate_target(character: Character) -> Target:
    """Nothing modifies a roll against Fate."""
    return Target([Contribution(derived.fate(character), "Fate")], edge=0)


def _weapon_used(character: Character, check: Check) -> Weapon | None:
    return next((each.weapon for each in character.features if each.id == check.weapon), None)


def is_parry(character: Character, check: Check) -> bool:
    """Weapon (Reaction), unless that is how the weapon in hand attacks."""
    weapon = _weapon_used(character, check)
    usual = weapon and weapon.ability is Ability.REACTION
    return check.affinity is Affinity.WEAPON and check.ability is Ability.REACTION and not usual


def is_attack(character: Character, check: Check) -> bool:
    if is_parry(character, check):
        return False
    weapon = _weapon_used(character, check)
    armed = bool(weapon and weapon.damage)
    return check.attack or armed or (check.affinity, check.ability) in _ATTACKS


def _training(character: Character, check: Check) -> list[Contribution]:
    """The bonus for training, and the penalty for lacking a proficiency that is needed."""
    if check.helper_bonus:
        return [Contribution(check.helper_bonus, "helper’s training")]
    bonuses, penalty = [], 0
    if check.affinity and check.affinity in derived.affinities(character):
        bonuses.append(Contribution(derived.affinity_bonus(character), check.affinity.title()))
    proficiency = next((p for p in character.proficiencies if p.id == check.proficiency), None)
    weapon = _weapon_used(character, check)
    if weapon and weapon.proficiency:
        named = (p for p in character.proficiencies if same_name(p.name, weapon.proficiency))
        proficiency = next(named, None)
        penalty = weapon.untrained_penalty
    if proficiency and proficiency.trained:
        bonuses.append(Contribution(derived.proficiency_bonus(character), proficiency.name))
        penalty = 0
    elif proficiency:
        penalty = penalty or proficiency.untrained_penalty
    # An affinity and a proficiency do not stack: the better one counts.
    return [
        *sorted(bonuses, key=lambda part: part.amount)[-1:],
        Contribution(-penalty, "untrained"),
    ]


def outcome_of(roll: int, target: int) -> Outcome:
    if roll == 1:
        return Outcome.CRITICAL_SUCCESS
    if roll == 20:
        return Outcome.CRITICAL_FAILURE
    return Outcome.SUCCESS if roll <= target else Outcome.FAILURE


def highest_pass(target: int) -> int:
    """The highest d20 that passes. A 1 always does, and a 20 never does."""
    return min(max(target, 1), 19)


def contest_margin(outcome: Outcome, roll: int, target: int) -> int:
    """The margin as extended and opposed checks count it."""
    margin = target - roll
    if outcome is Outcome.CRITICAL_SUCCESS:
        return 2 * max(1, margin)
    if outcome is Outcome.CRITICAL_FAILURE:
        return 2 * min(-1, margin)
    return 0 if outcome is Outcome.PARTIAL else margin


def winner(ours: SideResult, theirs: SideResult) -> int:
    """1 if the first side wins an opposed check, -1 if the other does, 0 if nothing changes."""
    return (ours > theirs) - (ours < theirs)
