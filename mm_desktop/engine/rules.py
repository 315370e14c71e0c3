"""What storage and play need from a game's rules."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from mm_desktop.engine.flow import C, K, Perform
from mm_desktop.engine.values import Value

JsonObject = dict[str, Any]


class Command(Value, frozen=True, tag_field="do"):
    """Something to be done, as plain data. Files hold its `tag`, so a tag never changes."""


class Rules(Value, Generic[C, K], frozen=True):
    """A game's types, for reading its files, and the function that carries out its commands."""

    character: type[C]
    command: object
    """The union `K` itself, for decoding."""
    perform: Perform[C, K]
    validate: Callable[[C], None]
    """Raises `Refused`, naming the field, for what the character's types cannot rule out."""
    choices: type[Value]
    """What the game's wizard keeps in a draft. Every field has a default."""
    pack_entry: type[Value] | None = None
    """What the game's content packs hold, if it has any."""
    validate_pack: Callable[[Sequence[Any]], None] | None = None
    command_from_format_1: Callable[[JsonObject, JsonObject], JsonObject] | None = None
    """Rewords a stored command, given the character before it. None if all still read the same."""
