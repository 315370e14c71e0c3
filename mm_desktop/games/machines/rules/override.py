"""Overrides: the GM sets numbers by hand, and no threshold fires."""

from typing import TypeVar

from mm_desktop.games.machines.rules.character import Character, Experience
from mm_desktop.games.machines.rules.commands import Override
from mm_desktop.games.machines.rules.events import Removed
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import TRACKS

T = TypeVar("T")


def _given_or(given: T | None, present: T) -> T:
    return present if given is None else given


def overridden(was: Character, numbers: Override) -> Character:
    """The character with the numbers that an override names."""
    causes = tuple(track for track in TRACKS if numbers.causes.get(track, track in was.causes))
    ledger = was.ledger
    if difference := _given_or(numbers.experience, was.experience) - was.experience:
        ledger = (*ledger, Experience(difference, "Set by hand"))
    return was.but(
        bought=was.bought.updated(numbers.bought),
        advances=was.advances.updated(numbers.advances),
        adjustments=was.adjustments.updated(numbers.adjustments),
        spent=was.spent.updated(numbers.spent),
        scores=was.scores.updated(numbers.scores),
        points=was.points.updated(numbers.points),
        soak=was.soak.updated(numbers.soak),
        reductions=was.reductions.updated(numbers.reductions),
        highest=was.highest.updated(numbers.highest),
        afflictions=was.afflictions.updated(numbers.afflictions),
        causes=causes,
        low_rolls=_given_or(numbers.low_rolls, was.low_rolls) if causes else 0,
        stabilised=_given_or(numbers.stabilised, was.stabilised) and not causes,
        fate=_given_or(numbers.fate, was.fate),
        rank=_given_or(numbers.rank, was.rank),
        money=_given_or(numbers.money, was.money),
        ledger=ledger,
        out_of_body=_given_or(numbers.out_of_body, was.out_of_body),
        persona_in_control=_given_or(numbers.persona_in_control, was.persona_in_control),
        keepsake_away=_given_or(numbers.keepsake_away, was.keepsake_away),
        rehearsed=_given_or(numbers.rehearsed, was.rehearsed),
    )


def override(flow: CharacterFlow, numbers: Override) -> None:
    """Apply an override, and note it if that removes the character from play."""
    was = flow.character
    now = flow.character = overridden(was, numbers)
    if now.removed and not was.removed:
        flow.note(Removed(now.lost_to))
