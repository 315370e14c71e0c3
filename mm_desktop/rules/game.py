"""What storage and play need from a game's rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mm_desktop.games import part_of
from mm_desktop.rules.dice import Notation
from mm_desktop.rules.flow import Perform
from mm_desktop.rules.values import Value


class Command(Value, frozen=True, tag_field="do", tag=True):
    """Something to be done to a character, as plain data. Its class name is its tag in a file."""


class RollDice(Command, frozen=True):
    """Any dice, for no rule in particular. Every game accepts it."""

    dice: Notation


@dataclass(frozen=True)
class Rules:
    character: type[Value]
    command: Any
    """The union of the game's commands, `RollDice` included."""
    perform: Perform[Any]
    validate: Callable[[Any], None]
    """Raises `Refused`, naming the field, for what the character's types cannot rule out."""


def rules_of(game: str) -> Rules:
    rules: Rules = part_of(game, "rules")
    return rules
