"""Effects: passing states, such as a ward or smoke in the eyes, that modify a character."""

from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.effects import BaseEffect, Lasts as Lasts
from mm_desktop.engine.values import Many, Modifier, Value
from mm_desktop.games.machines.rules.tables import Ability, Affinity, ByAbility, ByTrack

Edge = Annotated[int, Meta(ge=-1, le=1)]
"""1 with advantage, -1 with disadvantage."""


class CheckModifier(Value, frozen=True, omit_defaults=True):
    """What an effect does to a kind of check. With no kind named, it is every check."""

    ability: Ability | None = None
    affinity: Affinity | None = None
    attacks_only: bool = False
    modifier: Modifier = 0
    edge: Edge = 0


class Effect(BaseEffect, frozen=True):
    """A named state that modifies abilities, soak or checks until it ends."""

    abilities: ByAbility[Modifier] = field(default=ByAbility())
    soak: ByTrack[Modifier] = field(default=ByTrack())
    checks: Many[CheckModifier] = ()


ALERT = Effect("alert", "Alert", "On watch for an hour of the story.", lasts=Lasts.REST)
"""What an Observation point buys."""
