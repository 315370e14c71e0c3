"""Making the orders that one of the GM's commands sends, or takes back."""

from collections.abc import Sequence
from typing import Any

from mm_desktop.campaign.change import CampaignChange
from mm_desktop.engine.requests import Request
from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk
from mm_desktop.storage.orders import MAX_ORDER_BYTES, Order, as_data, handout_order
from mm_desktop.storage.stored import compact
from mm_desktop.table import relay
from mm_desktop.views.english import one_line


def orders_of(change: CampaignChange[Any, Any], game: str, key: str) -> tuple[Order, ...]:
    """An order for each command that the change gives to a character."""
    orders = []
    for member_id, command in (*change.orders.items(), *change.more_orders):
        label = change.game.presenter.label(change.state.member(member_id).character, command)
        asks = change.asks or member_id in change.asked
        order = Order(
            game=game,
            name=one_line(label, 200),
            id=change.order_ids.get(member_id) or disk.new_id(),
            to=member_id,
            sequence=0,
            command=as_data(command),
            cause=change.cause,
            contest=key if change.opposed else "",
            request=Request(change.state.campaign.name, change.cause) if asks else None,
        )
        order.decoded()  # Refused now, not on the other laptop, if it could not be read there.
        if len(compact(order)) > MAX_ORDER_BYTES:
            raise Refused("That is too much to send at once. Send it in parts.")
        orders.append(order)
    for member_id, handout in change.handouts.items():
        orders.append(handout_order(game, disk.new_id(), member_id, handout))
    return tuple(orders)


def withdrawals(waiting: Sequence[Order]) -> tuple[Order, ...]:
    """Orders that take back these waiting ones, the latest first."""
    live = (order for order in reversed(waiting) if not (order.withdrawn or relay.is_return(order)))
    return tuple(order.but(withdrawn=True, first=False, contest="") for order in live)
