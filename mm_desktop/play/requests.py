"""The requests that players have yet to take up, and settling them from the GM's side."""

from collections.abc import Sequence

from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.orders import Order
from mm_desktop.table.numbering import with_orders


def waiting_requests(opened: OpenCampaign) -> list[Order]:
    """The requests that neither their player nor the GM has answered, delivered or not."""
    outbox = opened.value.outbox
    settled = {order.settles for order in outbox}
    asked = (each for each in outbox if each.request and not each.withdrawn)
    return [each for each in asked if each.id not in settled and _waits(opened, each)]


def _waits(opened: OpenCampaign, order: Order) -> bool:
    member = opened.party.member(order.to)
    if member is None:
        return False
    if member.document.has_dealt_with(order):
        pending = member.document.pending
        return bool(pending and pending.id == order.id and pending.request)
    return member.opened is None or member.opened.has_player


def settle(opened: OpenCampaign, requests: Sequence[Order]) -> None:
    """Have requests run as they were asked. One that its player answers first is left alone."""
    orders = [
        each.but(id=new_id(), settles=each.id, request=None, contest="", cause="", played=None)
        for each in waiting_requests(opened)
        if each in requests
    ]
    opened.change_seats(with_orders(opened.value, orders))
