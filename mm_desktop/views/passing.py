"""Hand-overs in words, and the fields that pick companions."""

from collections.abc import Sequence

from mm_desktop.engine.gear import Gear
from mm_desktop.engine.passing import Companion, Giving, Receiving
from mm_desktop.engine.values import with_id
from mm_desktop.views.english import listed, numeral, one_line, so_many
from mm_desktop.views.form_builder import S, Section, T


def _goods(name: str, quantity: int, money: int) -> str:
    parts = []
    if name:
        parts.append(so_many(name, quantity))
    if money:
        parts.append(f"{numeral(money)} in money")
    return listed(parts)


def giving_label(command: Giving, held: Sequence[Gear]) -> str:
    name = with_id(held, command.gear).name if command.gear else ""
    return f"Gave {one_line(command.to.name, 60)}: {_goods(name, command.quantity, command.money)}"


def receiving_label(command: Receiving, gear: Gear | None) -> str:
    goods = (
        _goods(gear.name, gear.quantity, command.money) if gear else _goods("", 0, command.money)
    )
    who = one_line(command.sender.name, 60)
    return (
        f"Came back, as {who} could not take it: {goods}"
        if command.returned
        else f"From {who}: {goods}"
    )


def companion_field(
    section: Section[S, T], name: str, companions: Sequence[Companion]
) -> Companion:
    """One of the companions. The entry is their id, so it outlasts a change of name."""
    return with_id(companions, section.choice(name, names_of(companions)))


def rival_field(section: Section[S, T], companions: Sequence[Companion]) -> Companion | None:
    """The companion who opposes a check. None for anyone else, whose numbers are typed."""
    if not companions:
        return None
    chosen = section.choice("Opponent", {"": "Not in the party"} | names_of(companions))
    return with_id(companions, chosen) if chosen else None


def names_of(companions: Sequence[Companion]) -> dict[str, str]:
    return {each.id: one_line(each.name, 26) for each in companions}
