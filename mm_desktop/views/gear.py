"""The Gear page as values: its rows, their search and order, and what they weigh."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from mm_desktop.engine.gear import Gear, total_price, total_weight
from mm_desktop.engine.values import Value
from mm_desktop.views.english import counted, listed, numeral, signed, so_many
from mm_desktop.views.search import fold, matcher
from mm_desktop.views.weights import weight_text

NO_PLACE = "Elsewhere"
NO_GEAR = "Nothing yet. Add a rope, a lamp, a knife…"


class Ammunition(Value, frozen=True):
    """What a weapon's attacks use up, and how much of it is left."""

    name: str
    left: int

    @property
    def text(self) -> str:
        return f"{self.name}: {numeral(self.left) if self.left else 'none'} left"


class GearRow(Value, frozen=True):
    """One stack of gear, as the page shows it. Its price and its weight are for one."""

    id: str
    name: str
    detail: str
    quantity: int
    price: int
    weight: float
    carried: str
    equipped: bool = False
    ammunition: Ammunition | None = None


def row_of(gear: Gear, detail: str) -> GearRow:
    return GearRow(gear.id, gear.name, detail, gear.quantity, gear.price, gear.weight, gear.carried)


class Order(StrEnum):
    """The ways to sort gear, each by its label."""

    NAME = "By name"
    PLACE = "By place"
    WEIGHT = "Heaviest first"
    PRICE = "Dearest first"
    EQUIPPED = "Equipped first"
    NEWEST = "Newest first"


_SORT_KEYS: dict[Order, Callable[[GearRow], tuple[float, str]]] = {
    Order.NAME: lambda row: (0, ""),
    Order.PLACE: lambda row: (0 if row.carried else 1, fold(row.carried)),
    Order.WEIGHT: lambda row: (-total_weight([row]), ""),
    Order.PRICE: lambda row: (-row.price, ""),
    Order.EQUIPPED: lambda row: (0 if row.equipped else 1, ""),
}


def arranged(rows: Sequence[GearRow], query: str, order: Order) -> list[GearRow]:
    """The rows that a search finds, in order. Those that tie go by name."""
    matches = matcher(query)
    found = [row for row in rows if not query or matches(f"{row.name} {row.carried} {row.detail}")]
    if order is Order.NEWEST:
        return found[::-1]
    return sorted(found, key=lambda row: (_SORT_KEYS[order](row), fold(row.name)))


def first_gained(before: Sequence[GearRow], now: Sequence[GearRow]) -> GearRow | None:
    """The first stack that is new, or has grown."""
    had = {row.id: row.quantity for row in before}
    return next((row for row in now if row.id not in had or row.quantity > had[row.id]), None)


def by_place(gear: Iterable[Gear]) -> dict[str, list[Gear]]:
    """The gear in each place, however its name was typed. Gear with no place comes last."""
    places: dict[str, list[Gear]] = {}
    for each in gear:
        places.setdefault(fold(each.carried), []).append(each)
    keys = sorted(places, key=lambda key: (not key, key))
    return {places[key][0].carried: places[key] for key in keys}


def weight_by_place(gear: Iterable[Gear]) -> str:
    """Such as `Belt: 2.5 · Mule: 40`. Empty if no place is named."""
    weights = {place: total_weight(held) for place, held in by_place(gear).items()}
    if not any(weights):
        return ""
    return " · ".join(
        f"{place or NO_PLACE}: {weight_text(weight)}" for place, weight in weights.items() if weight
    )


def weight_line(gear: Sequence[Gear]) -> str:
    """The total weight, and then that of each place. Empty if nothing has a weight."""
    total, places = total_weight(gear), weight_by_place(gear)
    if not total:
        return ""
    return f"{weight_text(total)} ({places})" if places else weight_text(total)


def count_line(shown: Sequence[GearRow], rows: Sequence[GearRow]) -> str:
    """The line under a list, about those of the rows that are in it."""
    text = counted(len(rows), "item")
    if len(shown) < len(rows):
        text = f"{numeral(len(shown))} of {text}, weighing {weight_text(total_weight(shown))}"
    worth = total_price(shown)
    return f"{text}, worth {numeral(worth)}" if worth else text


def on_its_way_line(gifts: Sequence[str]) -> str:
    return f"Still on its way · {' · '.join(gifts)}"


def gear_title(gear: Gear) -> str:
    return gear.name if gear.quantity == 1 else f"{gear.name} ×{numeral(gear.quantity)}"


def facts(gear: Gear) -> str:
    """The price, weight and place of some gear, leaving out those that it lacks."""
    each = "" if gear.quantity == 1 else " each"
    parts = []
    if gear.price:
        parts.append(f"price {numeral(gear.price)}{each}")
    if gear.weight:
        parts.append(f"weight {weight_text(gear.weight)}{each}")
    if gear.carried:
        parts.append(f"carried: {gear.carried}")
    return " · ".join(parts)


def gear_summary(gear: Sequence[Gear], money: int) -> dict[str, object]:
    """Money and gear as data, for `mm-sheet show --json`."""
    stacks = [
        {
            "name": each.name,
            "quantity": each.quantity,
            "price": each.price,
            "weight": each.weight,
            "carried": each.carried,
        }
        for each in gear
    ]
    return {"money": money, "weight": total_weight(gear), "gear": stacks}


def totals(gear: Sequence[Gear], money: int) -> list[tuple[str, str]]:
    """The lines that end a written list of gear, each with its title."""
    lines = {"Total weight": weight_line(gear), "Money": numeral(money) if money else ""}
    return [(title, text) for title, text in lines.items() if text]


def trade_label(gear: Gear, by: int, money: int) -> str:
    what = f"{abs(by)} × {gear.name}, for {numeral(money)}"
    return f"Bought: {what}" if by > 0 else f"Sold: {what}"


def gaining_label(gained: Sequence[Gear], money: int = 0) -> str:
    what = listed(so_many(each.name, each.quantity) for each in gained)
    return f"Bought: {what}, for {numeral(money)}" if money else f"Added: {what}"


def dropping_label(gear: Gear) -> str:
    return f"Dropped: {so_many(gear.name, gear.quantity or 1)}"


def carry_label(gear: Gear, place: str) -> str:
    return f"Moved: {gear.name}, to {place or 'anywhere'}"


def money_label(amount: int, reason: str) -> str:
    return f"Money: {signed(amount)}, {reason}" if reason else f"Money: {signed(amount)}"
