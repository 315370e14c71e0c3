"""The requests that players have yet to take up, and settling them from the GM's side."""

from collections.abc import Sequence
from math import inf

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


def why_not_yet(opened: OpenCampaign, request: Order) -> str:
    """Why settling a request would not run it at once, in a sentence. Empty if it would."""
    member = opened.party.member(request.to)
    if member is None:
        return ""
    name, pending = member.name[:80], member.document.pending
    if not (member.opened or member.connected):
        return f"It runs when {name}’s laptop gets it. To have it now, choose Play for them."
    if pending and pending.id != request.id:
        return f"It runs when {name}’s earlier question has been answered."
    return ""


def commands_behind(opened: OpenCampaign, requests: Sequence[Order]) -> int:
    """How many of the GM's other commands wait until these requests have been answered."""
    first = {each.to: each.sequence for each in reversed(requests)}
    later = (each for each in opened.value.outbox if each.sequence > first.get(each.to, inf))
    undone = {each.id for each in opened.value.outbox if each.withdrawn}
    return sum(not (each.request or each.settles or each.id in undone) for each in later)
