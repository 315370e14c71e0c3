"""What comes back from a sheet of paper in every game: money, gear, loot and effects."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.effects import E
from mm_desktop.engine.gear import G, Quantity, quantity_after
from mm_desktop.engine.values import (
    Amount,
    Id,
    Many,
    Name,
    Refused,
    Value,
    joined,
    replaced,
    require_name,
    same_name,
)

MOST_RECORDS = 20
Texts = Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=5_000)]
"""Fields’ names with their texts. They are pairs, since a character must be hashable."""


class PaperRecord(Value, frozen=True, omit_defaults=True):
    """What has been taken from one filled PDF, so that none of it is taken again."""

    id: Id
    written: Texts = ()
    """The fields that were not as printed."""
    corrected: Texts = ()
    """What those that could not be read were taken to mean."""


class Found(Value, frozen=True):
    """A line of loot."""

    name: Name
    quantity: Quantity = 1


class Jottings(Value, frozen=True, omit_defaults=True):
    """The changes that a sheet of any game can hold. Numbers are gains, or if negative, losses."""

    money: Amount = 0
    quantities: dict[Id, Amount] = field(default_factory=dict)
    renamed: dict[Id, Name] = field(default_factory=dict)
    """Gear whose name has been rubbed out is dropped."""
    loot: Many[Found] = ()
    ended: Many[Id] = ()
    started: Many[Name] = ()
    record: PaperRecord | None = None


def gear_after(
    held: Sequence[G],
    jottings: Jottings,
    make: Callable[[Found], G],
    is_gear: Callable[[G], bool] = lambda each: True,
) -> tuple[G, ...]:
    """The gear as the paper leaves it. Loot joins a stack that has its name."""
    gear: tuple[G, ...] = ()
    for each in held:
        if name := jottings.renamed.get(each.id, each.name):
            by = max(-each.quantity, jottings.quantities.get(each.id, 0))
            gear += (each.but(name=name, quantity=quantity_after(each, by)),)
    for found in jottings.loot:
        stacks = (each for each in gear if is_gear(each) and same_name(each.name, found.name))
        if stack := next(stacks, None):
            gear = replaced(gear, stack.but(quantity=quantity_after(stack, found.quantity)))
        else:
            gear = joined(gear, [make(found.but(name=require_name(found.name)))])
    return gear


def effects_after(held: Sequence[E], jottings: Jottings, make: Callable[[str], E]) -> tuple[E, ...]:
    """The effects as the paper leaves them. One that is held already is not started again."""
    effects = tuple(each for each in held if each.id not in jottings.ended)
    for name in jottings.started:
        if not any(same_name(each.name, name) for each in effects):
            effects = joined(effects, [make(require_name(name))])
    return effects


def records_after(held: Sequence[PaperRecord], jottings: Jottings) -> tuple[PaperRecord, ...]:
    """The records with that of this sheet. A sheet that has been taken as it is, is refused."""
    record = jottings.record
    if record is None:
        return tuple(held)
    if any((each.id, each.written) == (record.id, record.written) for each in held):
        raise Refused("What is on that sheet has been brought back already.")
    return (*(each for each in held if each.id != record.id), record)[-MOST_RECORDS:]


def left_of(label: str, written: int, most: int, most_before: int) -> int:
    """The points left in a pool, which may have shrunk since they were written down."""
    if written > max(most, most_before):
        raise Refused(f"{label}: the most is {most}.")
    return min(written, most)
