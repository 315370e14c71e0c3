"""What every game's effects share: a name, an end, and how they come and go."""

from collections.abc import Sequence
from enum import auto
from typing import TypeVar

from mm_desktop.engine.values import (
    Count,
    Id,
    Name,
    Refused,
    RuleEnum,
    Text,
    Value,
    require_name,
    same_name,
)

MOST_RECENT = 8


class Lasts(RuleEnum):
    """When an effect ends, from the soonest to the latest."""

    TURNS = auto()
    ENCOUNTER = auto()
    REST = auto()
    CLEARED = auto()


class BaseEffect(Value, frozen=True, omit_defaults=True):
    """A passing state with a name and an end. Each game adds its own modifiers."""

    id: Id
    name: Name
    text: Text = ""
    lasts: Lasts = Lasts.CLEARED
    turns: Count = 0
    """If it lasts some turns, how many are left. One is counted off as the next one starts."""
    counting: bool = False
    """Whether the turn that last started is one of its `turns`. If not, the next is the first."""

    @property
    def ends_with_encounter(self) -> bool:
        return self.lasts in (Lasts.TURNS, Lasts.ENCOUNTER)

    @property
    def ends_with_rest(self) -> bool:
        """A rest ends the encounter too."""
        return self.lasts is not Lasts.CLEARED

    def replaces(self, other: "BaseEffect") -> bool:
        """The same effect never stacks: it takes the place of one with its id or its name."""
        return self.id == other.id or same_name(self.name, other.name)


E = TypeVar("E", bound=BaseEffect)


def tidied(effect: E) -> E:
    """An effect that is ready to start. One with no name or no turns to last is refused."""
    if effect.lasts is Lasts.TURNS and not effect.turns:
        raise Refused("An effect that lasts some turns needs at least one.")
    if effect.lasts is not Lasts.TURNS:
        effect = effect.but(turns=0, counting=False)
    return effect.but(name=require_name(effect.name))


def with_effect(held: Sequence[E], effect: E) -> tuple[E, ...]:
    """The effects, with this one where the first that it replaces was, or else at the end."""
    others = [each for each in held if not effect.replaces(each)]
    place = next((at for at, each in enumerate(held) if effect.replaces(each)), len(held))
    others.insert(place, effect)
    return tuple(others)


def remembering(recent: Sequence[E], held: Sequence[E], effect: E) -> tuple[E, ...]:
    """The effects to offer again once this one starts, the latest first."""
    for running in held:
        if running.id == effect.id and (running.lasts, running.turns) == (
            effect.lasts,
            effect.turns,
        ):
            # An edit that leaves the end alone keeps the full length, not what is left of it.
            earlier = (each for each in recent if each.id == effect.id)
            first = next((each for each in earlier if each.lasts is effect.lasts), effect)
            effect = effect.but(turns=first.turns, counting=first.counting)
    return (effect, *(each for each in recent if not effect.replaces(each)))[:MOST_RECENT]


def after_a_turn(held: Sequence[E]) -> tuple[E, ...]:
    """The effects that are left once a turn has started, with the turn before counted off."""
    left = []
    for effect in held:
        if effect.lasts is not Lasts.TURNS:
            left.append(effect)
        elif not effect.counting:
            left.append(effect.but(counting=True))
        elif effect.turns > 1:
            left.append(effect.but(turns=effect.turns - 1))
    return tuple(left)


def validate_effects(effects: Sequence[BaseEffect], field: str) -> None:
    """Refuse stored effects with a repeated id, or that could never have started."""
    if len({each.id for each in effects}) < len(effects):
        raise Refused(f"{field}: two effects have the same id.")
    for effect in effects:
        if not effect.name.strip():
            raise Refused(f"{field}: an effect needs a name.")
        if effect.lasts is Lasts.TURNS and not effect.turns:
            raise Refused(f"{field}: an effect that lasts some turns needs at least one.")
