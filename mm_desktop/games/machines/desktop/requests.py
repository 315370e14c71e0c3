"""What one part of the sheet asks of another."""

from mm_desktop.engine.values import Value
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import Ability


class PickAbility(Value, frozen=True):
    ability: Ability | None
    """None for the one already in the dice panel."""
    roll: bool = False


class Attack(Value, frozen=True):
    weapon: Feature


class BeginHit(Value, frozen=True):
    amount: str
