"""The GM's count of orders: giving them numbers, and knowing which still wait."""

from collections.abc import Iterable, Mapping

from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.orders import Order


def with_orders(campaign: Campaign, orders: Iterable[Order]) -> Campaign:
    """The campaign with these orders numbered, at the end of its outbox."""
    seats, added = dict(campaign.seats), []
    for order in orders:
        seat = seats.get(order.to) or campaign.seat(order.to)
        seats[order.to] = seat.but(sent=seat.sent + 1)
        added.append(order.but(campaign=campaign.id, sequence=seat.sent + 1))
    # An order that is withdrawn before it arrives keeps its number, but is never begun.
    withdrawn = {order.id for order in added if order.withdrawn}
    earlier = (
        order.but(withdrawn=True) if order.id in withdrawn else order for order in campaign.outbox
    )
    return campaign.but(outbox=(*earlier, *added), seats=seats)


def by_character(orders: Iterable[Order]) -> dict[str, list[Order]]:
    found: dict[str, list[Order]] = {}
    for order in orders:
        found.setdefault(order.to, []).append(order)
    return found


def unanswered(orders: Iterable[Order], sheet: AnyDocument) -> list[Order]:
    """Those of a character's orders that it has yet to deal with, the oldest marked as such."""
    waiting = [order for order in orders if not sheet.has_dealt_with(order)]
    return [waiting[0].but(first=True), *waiting[1:]] if waiting else []


def with_lost_orders(campaign: Campaign, sheets: Mapping[str, AnyDocument]) -> Campaign:
    """Put back in the outbox each order that was carried out here, but is not in its file."""
    lost, kept = [], []
    for order in campaign.carried_out:
        if order.to in sheets and not sheets[order.to].has_dealt_with(order):
            lost.append(order)
        else:
            kept.append(order)
    if not lost:
        return campaign
    return campaign.but(outbox=(*lost, *campaign.outbox), carried_out=tuple(kept))


def recounted(campaign: Campaign, sheets: Mapping[str, AnyDocument]) -> Campaign:
    """Count on from each character's own number, if the campaign has gone back to a backup.

    Waiting orders whose numbers the character has already seen on others get new ones.
    """
    waiting = by_character(campaign.outbox)
    for sheet in sheets.values():
        seat, applied = campaign.seat(sheet.id), sheet.applied.get(campaign.id, 0)
        if applied > seat.sent:
            campaign = campaign.with_seat(sheet.id, seat.but(sent=applied))
        orders = waiting.get(sheet.id, [])
        clashes = (at for at, order in enumerate(orders) if _number_is_taken(order, sheet))
        if again := orders[next(clashes, len(orders)) :]:
            others = tuple(order for order in campaign.outbox if order not in again)
            campaign = with_orders(campaign.but(outbox=others), again)
    return campaign


def _number_is_taken(order: Order, sheet: AnyDocument) -> bool:
    receipt = sheet.receipt_for(order) if sheet.has_dealt_with(order) else None
    return receipt is not None and receipt.order != order.id
