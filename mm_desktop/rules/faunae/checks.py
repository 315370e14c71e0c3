"""Success checks, opposed and unopposed."""

from collections.abc import Callable, Hashable

from mm_desktop.rules.faunae.character import Character, Hiding, Immunity
from mm_desktop.rules.faunae.commands import Attempt
from mm_desktop.rules.faunae.tables import CRITICAL_DIE, RESISTED, Action, Outcome, outcome_of
from mm_desktop.rules.flow import Flow
from mm_desktop.rules.values import Value, same_name

Play = Flow[Character]


class Side(Value, frozen=True):
    """One side's value. `extra` is the second d20 of a critical, with its sign."""

    bonus: int
    die: int = 0
    extra: int = 0

    @property
    def total(self) -> int:
        return self.bonus + self.die + self.extra


class Attempted(Value, frozen=True):
    attempt: Attempt
    ours: Side
    theirs: Side

    @property
    def margin(self) -> int:
        return self.ours.total - self.theirs.total

    @property
    def succeeded(self) -> bool:
        return self.margin >= 0

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.margin)


class AlreadyImmune(Value, frozen=True):
    name: str


def averaged(character: Character, attempt: Attempt) -> int:
    return sum(map(character.value, attempt.characteristics)) // len(attempt.characteristics)


def bonus_of(character: Character, attempt: Attempt) -> int:
    skill = sum(each.value for each in character.skills if each.id == attempt.skill)
    return averaged(character, attempt) + skill + attempt.modifier


def make_attempt(play: Play, attempt: Attempt) -> None:
    character, action, subject = play.character, attempt.action, " ".join(attempt.subject.split())
    if action and subject and character.immune(action, subject):
        play.note(AlreadyImmune(subject))
        return
    ours = _roll(play, "attempt", bonus_of(character, attempt), attempt.die)
    theirs = Side(attempt.difficulty)
    if attempt.opponent:
        theirs = _roll(
            play,
            "opponent",
            attempt.opponent.bonus,
            CRITICAL_DIE,
            lambda n: outcome_of(ours.total - n),
        )
    result = Attempted(attempt, ours, theirs)
    play.note(result)
    if action and action in RESISTED and ours.extra > 0 and result.succeeded:
        immunity = Immunity(action, subject or f"An unnamed {action}")
        play.character = character.but(immunities=(*character.immunities, immunity))
        play.note(immunity)
    elif action is Action.HIDE:
        hiding = Hiding(subject, ours.total)
        others = (each for each in character.hidings if not same_name(each.name, subject))
        play.character = character.but(hidings=(*others, hiding))
        play.note(hiding)


def _roll(
    play: Play, purpose: str, bonus: int, sides: int, matters: Callable[[int], Hashable] = int
) -> Side:
    """`matters` says, for forecasts, which totals come to the same."""
    signs = {CRITICAL_DIE: 1, 1: -1} if sides == CRITICAL_DIE else {}
    die = play.roll(purpose, f"d{sides}", None, lambda n: (signs.get(n), matters(bonus + n)))
    if not (sign := signs.get(die, 0)):
        return Side(bonus, die)
    extra = play.roll("critical", f"d{sides}", sign, lambda n: matters(bonus + die + sign * n))
    return Side(bonus, die, sign * extra)
