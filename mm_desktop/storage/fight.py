"""What a campaign stores of a fight: foes' effects, damage applied to them, and initiative."""

from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.effects import BaseEffect
from mm_desktop.engine.values import Count, Id, Modifier, Name, Value


class FoeEffect(BaseEffect, frozen=True):
    """A named state that modifies a foe's checks or its soak until it ends."""

    checks: Modifier = 0
    soak: Modifier = 0


class DamageDealt(Value, frozen=True):
    """The damage that a character's roll deals to someone else."""

    source: Name
    """The weapon, or the dice."""
    amount: Annotated[int, Meta(ge=0, le=10**12)]
    kind: Name = ""
    """Its track, if it has one."""


class AppliedDamage(Value, frozen=True):
    """A character's roll of damage that the GM has applied to a foe, or dismissed."""

    id: Id
    """The roll's. If it has been judged again, that of its first judging."""
    member: Id
    amount: int
    foe: Id | None = None
    """None if it was dismissed."""
    soak: Count = 0
    """What it met."""


class InitiativeRule(Value, frozen=True):
    """How the GM has chosen to roll initiative, for which the games have no rule."""

    dice: Notation = "1d20"
    adds: Name | None = None
    """The name of the score that is added. Empty for none, and None for the game's usual one."""
