"""Success checks, opposed and unopposed."""

from collections.abc import Callable, Hashable

from mm_desktop.engine.flow import Flow
from mm_desktop.engine.values import Value, same_name
from mm_desktop.games.faunae.rules.character import Character, Hiding, Immunity
from mm_desktop.games.faunae.rules.commands import Attempt, Side as Side
from mm_desktop.games.faunae.rules.tables import (
    CRITICAL_DIE,
    OPPOSING_CHECKS,
    RESISTED,
    CommonCheck,
    Outcome,
    outcome_of,
)

CharacterFlow = Flow[Character]


class Attempted(Value, frozen=True):
    """The event of a finished check, with both sides' values."""

    attempt: Attempt
    ours: Side
    theirs: Side
    naturals_decide: bool = False
    """Whether the house rule on natural 20s and 1s was in force."""

    @property
    def margin(self) -> int:
        return self.ours.total - self.theirs.total

    @property
    def succeeded(self) -> bool:
        if self.naturals_decide and self.ours.extra:
            return self.ours.extra > 0
        if self.naturals_decide and self.theirs.extra:
            return self.theirs.extra < 0
        return self.margin >= 0

    @property
    def overruled(self) -> bool:
        """Whether a natural 20 or 1 has decided the check against its total."""
        return self.succeeded != (self.margin >= 0)

    @property
    def outcome(self) -> Outcome:
        if self.overruled:
            return Outcome.NORMAL_SUCCESS if self.succeeded else Outcome.SLIGHT_FAILURE
        return outcome_of(self.margin)

    @property
    def critical_success(self) -> bool:
        """Whether it is a natural 20 that has also succeeded."""
        return self.ours.extra > 0 and self.succeeded

    @property
    def exact_estimate(self) -> bool:
        return self.attempt.action is CommonCheck.ESTIMATE and self.critical_success


class EstimateConfirmed(Value, frozen=True):
    """The event of learning that an estimate is exact."""


class AlreadyImmune(Value, frozen=True):
    """The event of a check that was not rolled, because the character is immune."""

    name: str


def averaged(character: Character, attempt: Attempt) -> int:
    """The average of the characteristics that a check uses, rounded down."""
    return sum(map(character.value, attempt.characteristics)) // len(attempt.characteristics)


def effects_on(character: Character, attempt: Attempt) -> list[tuple[str, int]]:
    """The modifiers that effects add to a check, each with its effect's name."""
    return [
        (effect.name, each.modifier)
        for effect in character.effects
        for each in effect.checks
        if each.check in (None, attempt.action)
    ]


def bonus_of(character: Character, attempt: Attempt) -> int:
    """All that is added to the die: characteristics, a skill, effects and the modifier."""
    skill = sum(each.value for each in character.skills if each.id == attempt.skill)
    effects = sum(modifier for _, modifier in effects_on(character, attempt))
    return averaged(character, attempt) + skill + effects + attempt.modifier


def opposing_bonus(character: Character, attempt: Attempt, opposed: CommonCheck | None) -> int:
    return bonus_of(character, opposing(attempt, opposed))


def opposing(attempt: Attempt, opposed: CommonCheck | None) -> Attempt:
    """The attempt of the side that opposes a check: whoever opposes a Sneak is listening."""
    return attempt.but(action=OPPOSING_CHECKS.get(opposed) if opposed else None)


def make_attempt(flow: CharacterFlow, attempt: Attempt) -> Attempted | None:
    """Roll a check, with the opponent's die too if there is one. None if immunity spares it."""
    character, action, subject = flow.character, attempt.action, " ".join(attempt.subject.split())
    if action and subject and character.immune(action, subject):
        flow.note(AlreadyImmune(subject))
        return None

    def matters(total: int) -> Hashable:
        if attempt.opponent or action is CommonCheck.HIDE:
            return total
        return outcome_of(total - attempt.difficulty)

    ours = roll_side(flow, "attempt", bonus_of(character, attempt), attempt.die, matters)
    theirs = Side(attempt.difficulty)
    if attempt.opponent:
        theirs = roll_side(
            flow,
            "opponent",
            attempt.opponent.bonus,
            CRITICAL_DIE,
            lambda n: outcome_of(ours.total - n),
        )
    result = Attempted(attempt, ours, theirs, character.house.naturals == "decide")
    conclude(flow, result)
    return result


def conclude(flow: CharacterFlow, result: Attempted) -> None:
    """Record a check's result, and any immunity or hiding place that it earns."""
    character, action = flow.character, result.attempt.action
    subject = " ".join(result.attempt.subject.split())
    flow.note(result)
    if action and action in RESISTED and result.critical_success:
        immunity = Immunity(action, subject or f"An unnamed {action}")
        flow.character = character.but(immunities=(*character.immunities, immunity))
        flow.note(immunity)
    elif action is CommonCheck.HIDE:
        hiding = Hiding(subject, result.ours.total)
        others = (each for each in character.hidings if not same_name(each.name, subject))
        flow.character = character.but(hidings=(*others, hiding))
        flow.note(hiding)


def roll_side(
    flow: CharacterFlow,
    purpose: str,
    bonus: int,
    sides: int,
    matters: Callable[[int], Hashable] = int,
) -> Side:
    """Roll one side's die, and the second die of a critical.

    Forecasts treat totals as the same if `matters` gives the same value for them.
    """
    signs = {CRITICAL_DIE: 1, 1: -1} if sides == CRITICAL_DIE else {}
    die = flow.roll(purpose, f"d{sides}", None, lambda n: (signs.get(n), matters(bonus + n)))
    if not (sign := signs.get(die, 0)):
        return Side(bonus, die)
    extra = flow.roll("critical", f"d{sides}", sign, lambda n: matters(bonus + die + sign * n))
    return Side(bonus, die, sign * extra)
