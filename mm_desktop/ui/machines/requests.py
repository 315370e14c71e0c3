"""What one part of the sheet asks of another."""

from mm_desktop.rules.machines.features import Feature
from mm_desktop.rules.machines.tables import Ability
from mm_desktop.rules.values import Value


class PickAbility(Value, frozen=True):
    ability: Ability | None
    """None for the one already in the dice panel."""
    roll: bool = False


class Attack(Value, frozen=True):
    weapon: Feature


class BeginHit(Value, frozen=True):
    amount: str
