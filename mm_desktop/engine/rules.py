"""What storage and play need from a game's rules."""

from collections.abc import Callable, Sequence
from typing import Any

from mm_desktop.engine.flow import Perform
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import part_of


class Command(Value, frozen=True, tag_field="do"):
    """Something to be done, as plain data. Files hold its `tag`, so a tag never changes."""


class Rules(Value, frozen=True):
    character: type[Value]
    command: Any
    """The union of the game's commands."""
    perform: Perform[Any]
    validate: Callable[[Any], None]
    """Raises `Refused`, naming the field, for what the character's types cannot rule out."""
    choices: type[Value]
    """What the game's wizard keeps in a draft. Every field has a default."""
    pack_entry: type[Value] | None = None
    validate_pack: Callable[[Sequence[Any]], None] | None = None


def rules_of(game: str) -> Rules:
    rules: Rules = part_of(game, "rules")
    return rules
