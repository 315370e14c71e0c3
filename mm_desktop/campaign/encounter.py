"""Turn order and foes, as pure functions over an encounter."""

from collections.abc import Iterable, Sequence

from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.engine.values import Refused, replaced
from mm_desktop.storage.campaign import Encounter, TurnPlace
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.foes import Foe

UNSEEN_CAUSE = "something unseen"


def foe_of(encounter: Encounter, foe_id: str | None) -> Foe | None:
    return next((foe for foe in encounter.foes if foe.id == foe_id), None)


def foes_by_id(encounter: Encounter) -> dict[str | None, Foe]:
    """For looking up many foes, where `foe_of` would search the list for each."""
    return {foe.id: foe for foe in encounter.foes}


def turn_order(encounter: Encounter, member_ids: Iterable[str]) -> list[TurnPlace]:
    """The places of these members and of every foe. Those without a place yet go last."""
    present = dict.fromkeys((*member_ids, *(foe.id for foe in encounter.foes)))
    placed = {place.id: place for place in encounter.order if place.id in present}
    return [*placed.values(), *(TurnPlace(each) for each in present if each not in placed)]


def by_initiative(order: Iterable[TurnPlace]) -> tuple[TurnPlace, ...]:
    """Sort by initiative, highest first. Places without one keep their order, at the end."""
    return tuple(sorted(order, key=lambda p: (p.initiative is None, -(p.initiative or 0))))


def next_turn(encounter: Encounter, member_ids: Sequence[str], removed: set[str]) -> Encounter:
    """Pass the turn on, skipping `removed` characters and foes that are out."""
    order = turn_order(encounter, member_ids)
    ids = [place.id for place in order]
    skipped = removed | {foe.id for foe in encounter.foes if foe.out}
    start = ids.index(encounter.turn) + 1 if encounter.turn in ids else 0
    for at in range(start, start + len(ids)):
        if (turn := ids[at % len(ids)]) not in skipped:
            number = max(1, encounter.round)
            if at >= len(ids):
                number += 1
            encounter = encounter.but(order=tuple(order), turn=turn, round=number)
            hidden = {foe.id for foe in encounter.foes if foe.hidden}
            if turn in hidden and encounter.public_round:
                return encounter  # For the players, the last turn is still going on.
            if turn in hidden:  # A hidden foe goes first: show the first visible turn instead.
                unseen = hidden | skipped
                turn = next((each for each in ids if each not in unseen), turn)
            return encounter.but(public_turn=turn, public_round=number)
    raise Refused("There is nobody to take a turn. Add characters or foes.")


def with_foe(encounter: Encounter, foe: Foe) -> Encounter:
    """The encounter with this foe added, or in place of the foe that has its id."""
    return encounter.but(foes=replaced(encounter.foes, foe))


def add_foes(encounter: Encounter, model: Foe, count: int) -> Encounter:
    """Add unhurt copies of `model`, numbered where their names would be the same."""
    taken = {foe.name for foe in encounter.foes}
    model = model.but(damage=0, out=False, effects=(), copy_of="")
    if count == 1 and model.name not in taken:
        added = [model.but(id=new_id())]
    else:
        first = 2 if model.name in taken else 1
        names = (_numbered(model.name, n) for n in range(first, first + len(taken) + count))
        free = [name for name in names if name not in taken][:count]
        added = [model.but(id=new_id(), name=name, copy_of=model.name) for name in free]
    return encounter.but(foes=(*encounter.foes, *added))


def _numbered(name: str, number: int) -> str:
    """`Ghoul 2`, or `Unit 7 (2)` for a name that ends in a number of its own."""
    return f"{name} ({number})" if name[-1:].isdecimal() else f"{name} {number}"


def without_foe(encounter: Encounter, foe_id: str) -> Encounter:
    ids = [place.id for place in encounter.order]
    if encounter.turn == foe_id and foe_id in ids:
        # Step back one place, so that the next turn goes to whoever followed this foe.
        before = ids[: ids.index(foe_id)]
        encounter = encounter.but(turn=before[-1] if before else None)
    return encounter.but(
        foes=tuple(foe for foe in encounter.foes if foe.id != foe_id),
        order=tuple(place for place in encounter.order if place.id != foe_id),
    )


def after_hit(foe: Foe, amount: int, ignore_soak: bool = False) -> Foe:
    """The foe after taking damage. It is out once its damage reaches its toughness."""
    soak = 0 if ignore_soak else effective(foe).soak
    damage = min(999, foe.damage + max(0, amount - soak))
    return foe.but(damage=damage, out=foe.out or damage >= foe.toughness)


def public_cause(attacker: Foe | None, typed: str) -> str:
    """What the players read of a hit's cause. Whatever a hidden foe does is unseen."""
    cause = " ".join(typed.split())
    return UNSEEN_CAUSE if cause and attacker and attacker.hidden else cause
