"""What every game's gear has in common: quantities, prices, weights and money."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any, Protocol, Self, TypeVar

from msgspec import Meta

from mm_desktop.engine.values import Refused

MAX_QUANTITY, MAX_WEIGHT, MAX_MONEY = 999_999, 999_999, 999_999_999

Quantity = Annotated[int, Meta(ge=0, le=MAX_QUANTITY)]
Money = Annotated[int, Meta(ge=0, le=MAX_MONEY)]
Weight = Annotated[float, Meta(ge=0, le=MAX_WEIGHT)]


class Gear(Protocol):
    """A stack of like things. Its price and its weight are for one."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def quantity(self) -> int: ...
    @property
    def price(self) -> int: ...
    @property
    def weight(self) -> float: ...
    @property
    def carried(self) -> str: ...


class _GearValue(Gear, Protocol):
    """Gear that is a `Value`."""

    def but(self, **changes: Any) -> Self: ...


G = TypeVar("G", bound=_GearValue)


def total_weight(gear: Iterable[Gear]) -> float:
    """The weight of these stacks, added as decimals so that three times 0.1 is 0.3."""
    return float(sum(Decimal(str(each.weight)) * each.quantity for each in gear))


def total_price(gear: Iterable[Gear]) -> int:
    return sum(each.price * each.quantity for each in gear)


def quantity_after(gear: Gear, by: int) -> int:
    """How many there are after gaining some, or with a negative `by`, losing some."""
    if gear.quantity + by < 0:
        raise Refused(f"{gear.name[:60]}: you have only {gear.quantity:,}.")
    if gear.quantity + by > MAX_QUANTITY:
        raise Refused(f"{gear.name[:60]}: the most is {MAX_QUANTITY:,}.")
    return gear.quantity + by


def money_after(held: int, amount: int) -> int:
    """The money left after gaining an amount, or with a negative one, spending it."""
    if amount < 0 and held + amount < 0:
        raise Refused(f"That takes {-amount:,}, and you have only {max(0, held):,}.")
    if held + amount > MAX_MONEY:
        raise Refused(f"The sheet holds at most {MAX_MONEY:,} in money.")
    return held + amount


def money_after_trade(held: int, by: int, money: int) -> int:
    """The money left after buying `by` things, or with a negative `by`, selling them."""
    if money < 0 or not by:
        raise Refused("Buy or sell at least one, for a price of 0 or more.")
    return money_after(held, -money if by > 0 else money)
