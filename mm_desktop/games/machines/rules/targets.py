"""The arithmetic of a check: its target, its dice, its outcome and its margin."""

from typing import NamedTuple

from mm_desktop.engine.values import same_name
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.derived import Contribution
from mm_desktop.games.machines.rules.events import Outcome
from mm_desktop.games.machines.rules.features import Feature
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
        return {1: "2d20kl1", 0: "d20", -1: "2d20kh1"}[self.edge]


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
    """The check that attacks with a weapon."""
    assert weapon.weapon
    return Check(weapon.weapon.ability, weapon.weapon.affinity, weapon=weapon.id)


def is_trained(follower: Character, check: Check, leader: Character) -> bool:
    """Whether a follower has the training that a leader's check uses."""
    names = [each.name for each in leader.proficiencies if each.id == check.proficiency]
    names += [f.weapon.proficiency for f in leader.features if f.weapon and f.id == check.weapon]
    return check.affinity in derived.affinities(follower) or any(
        each.trained and same_name(each.name, name)
        for each in follower.proficiencies
        for name in names
    )


def target_of(character: Character, check: Check) -> Target:
    """Work out a check's target, and whether it has advantage or disadvantage."""
    paired, difficulty = PAIRED[check.ability], difficulty_of(check)
    if check.damage_check:
        score = Contribution(character.scores[paired], paired.title())
    else:
        score = Contribution(derived.current(character, check.ability), check.ability.title())
    bonuses = [
        *_training(character, check),
        Contribution(DIFFICULTY_MODIFIER[difficulty], difficulty.replace("_", " ").title()),
        Contribution(check.modifier, "modifier"),
    ]
    advantage = (
        check.advantage
        or check.helper_advantage
        or difficulty is ADVANTAGE_AT
        or (check.buy_advantage and can_buy_advantage(character, check.ability))
    )
    disadvantage = (
        check.disadvantage
        or difficulty is DISADVANTAGE_AT
        or with_stranger(character, check)
        or _berserk(character, check)
    )
    return Target([score, *(part for part in bonuses if part.amount)], advantage - disadvantage)


def _berserk(character: Character, check: Check) -> bool:
    """Whether this is an attack by a character who is succumbing to Insanity."""
    attack = bool(check.weapon) or check.affinity is Affinity.WEAPON
    return attack and Track.INSANITY in character.causes


def _training(character: Character, check: Check) -> list[Contribution]:
    """The bonus for training, and the penalty for lacking a proficiency that is needed."""
    if check.helper_bonus:
        return [Contribution(check.helper_bonus, "helper’s training")]
    bonuses, penalty = [], 0
    if check.affinity and check.affinity in derived.affinities(character):
        bonuses.append(Contribution(derived.affinity_bonus(character), check.affinity.title()))
    proficiency = next((p for p in character.proficiencies if p.id == check.proficiency), None)
    weapon = next((each.weapon for each in character.features if each.id == check.weapon), None)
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


def contest_margin(outcome: Outcome, roll: int, target: int) -> int:
    """The margin as extended and opposed checks count it."""
    margin = target - roll
    if outcome is Outcome.CRITICAL_SUCCESS:
        return 2 * max(1, margin)
    if outcome is Outcome.CRITICAL_FAILURE:
        return 2 * min(-1, margin)
    return 0 if outcome is Outcome.PARTIAL else margin


def winner(margin: int, score: int, their_margin: int, their_score: int) -> int:
    """1 if the first side wins an opposed check, -1 if the other does, 0 if nothing changes."""
    ours, theirs = (margin, score), (their_margin, their_score)
    return (ours > theirs) - (ours < theirs)
