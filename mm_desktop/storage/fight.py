"""What a campaign stores of a fight: foes' effects, damage applied to them, and initiative."""

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.effects import BaseEffect
from mm_desktop.engine.values import Count, Id, Modifier, Name, Value


class FoeEffect(BaseEffect, frozen=True):
    """A named state that modifies a foe's checks or its soak until it ends."""

    checks: Modifier = 0
    soak: Modifier = 0


class AppliedDamage(Value, frozen=True):
    """A character's roll of damage that the GM has applied to a foe, or dismissed."""

    id: Id
    """The roll's. If it has been judged again, that of its first judging."""
    member: Id
    amount: int
    foe: Id | None = None
    """None if it was dismissed."""
    taken: Count = 0
    """What got past the foe's soak."""
    ignore_soak: bool = False


class InitiativeRule(Value, frozen=True):
    """How the GM has chosen to roll initiative, for which the games have no rule."""

    dice: Notation = "1d20"
    adds: Name | None = None
    """The name of the score that is added. Empty for none, and None for the game's usual one."""
