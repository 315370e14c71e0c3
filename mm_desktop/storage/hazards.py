"""Checks with their consequences, as a campaign stores them."""

from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.stakes import Stakes
from mm_desktop.engine.values import LIST_LENGTH, Id, Modifier, Name, Text, Value

UNNAMED = "A hazard"
"""The name of one that is called on the spot with none."""


class Hazard(Value, frozen=True, omit_defaults=True):
    """A check that the GM calls on the party, and what it costs to fail.

    Its names are its game's own words, such as `focus` and `fear`.
    """

    id: Id
    name: Name
    ability: Name = ""
    """In Faunae, a characteristic."""
    stakes: Stakes[Name] = field(default=Stakes(""))
    modifier: Modifier = 0
    training: Name = ""
    """The name of an affinity, a proficiency or a skill, which helps those who have it."""
    difficulty: Name = ""
    """In Machines and Magic, a step of the ladder."""
    value: Annotated[int, Meta(ge=-99, le=999)] = 0
    """In Faunae, the value to meet."""
    common_check: Name = ""
    """In Faunae, the common check that it is, if any."""
    notes: Text = ""


class Call(Value, frozen=True):
    """A check, a rest or an attack that the GM has called, whose results are gathered."""

    id: Id
    name: Name
    summary: Text
    track: Name
    """What its damage is called."""
    orders: Annotated[dict[Id, Id], Meta(max_length=LIST_LENGTH)] = field(default_factory=dict)
    """The id of the order that each character was sent."""
    attack_rolls: Annotated[dict[Id, Name], Meta(max_length=LIST_LENGTH)] = field(
        default_factory=dict
    )
    """The foe's roll against each target. One who is missed has no order."""
    scene: Id | None = None
    """The one in which it was called."""
