"""Everything that can be done to a character, as plain data."""

from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Id, Modifier, Name, Value
from mm_desktop.games.faunae.rules.character import AttemptValue, Character
from mm_desktop.games.faunae.rules.tables import (
    CRITICAL_DIE,
    DIFFICULTY_VALUES,
    Characteristic,
    CommonCheck,
    Counter,
    Grade,
)

Sides = Annotated[int, Meta(ge=2, le=100)]


class Opponent(Value, frozen=True):
    bonus: AttemptValue
    """Characteristic plus skill."""
    name: Name = ""


class Attempt(Command, frozen=True, tag="Attempt", omit_defaults=True):
    characteristics: Annotated[tuple[Characteristic, ...], Meta(min_length=1, max_length=12)]
    skill: Id | None = None
    modifier: Modifier = 0
    die: Sides = CRITICAL_DIE
    difficulty: AttemptValue = DIFFICULTY_VALUES[Grade.COMMON]
    opponent: Opponent | None = None
    """Rolls for the difficulty, which is then not used."""
    action: CommonCheck | None = None
    subject: Name = ""
    """What is hidden, or the disease or poison."""


class Lose(Command, frozen=True, tag="Lose"):
    counter: Counter
    amount: Notation


class Regain(Command, frozen=True, tag="Regain"):
    counter: Counter
    amount: Notation | None = None
    """None for all of it."""


class Amend(Command, frozen=True, tag="Amend"):
    """The sheet is changed by hand: the rules of growth are on pages that we do not have."""

    what: Name
    character: Character


AnyCommand = Attempt | Lose | Regain | Amend
