"""Effects: passing states, such as a ward or smoke in the eyes, that modify a character."""

from enum import auto
from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.values import Count, Id, Many, Modifier, Name, RuleEnum, Text, Value
from mm_desktop.games.machines.rules.tables import Ability, Affinity, ByAbility, ByTrack

Edge = Annotated[int, Meta(ge=-1, le=1)]
"""1 with advantage, -1 with disadvantage."""


class Lasts(RuleEnum):
    """When an effect ends, from the soonest to the latest."""

    TURNS = auto()
    ENCOUNTER = auto()
    REST = auto()
    CLEARED = auto()


class CheckModifier(Value, frozen=True, omit_defaults=True):
    """What an effect does to a kind of check. With no kind named, it is every check."""

    ability: Ability | None = None
    affinity: Affinity | None = None
    attacks_only: bool = False
    modifier: Modifier = 0
    edge: Edge = 0


class Effect(Value, frozen=True, omit_defaults=True):
    """A named state with modifiers and an end."""

    id: Id
    name: Name
    text: Text = ""
    abilities: ByAbility[Modifier] = field(default=ByAbility())
    soak: ByTrack[Modifier] = field(default=ByTrack())
    checks: Many[CheckModifier] = ()
    lasts: Lasts = Lasts.CLEARED
    turns: Count = 0
    """If it lasts some turns, how many are left. One is counted off as each turn starts."""


ALERT = Effect("alert", "Alert", "On watch for an hour of the story.", lasts=Lasts.REST)
"""What an Observation point buys."""
