"""The GM's banner for the requests that players have yet to take up."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.requests import commands_behind, settle, waiting_requests, why_not_yet
from mm_desktop.storage.orders import Order
from mm_desktop.table.numbering import by_character
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import counted, listed, one_line
from mm_desktop.views.marks import Tone

_MOST_NAMES = 3
"""The board's menu settles for anyone else."""


def request_items(host: QWidget, campaign: OpenCampaign, member_id: str) -> list[MenuItem]:
    """For a member's menu on the board, if they have yet to answer."""
    orders = by_character(waiting_requests(campaign)).get(member_id)
    return (
        [MenuItem("Settle what you asked", partial(_settle, host, campaign, orders))]
        if orders
        else []
    )


def request_notices(host: QWidget, campaign: OpenCampaign) -> list[Notice[MenuItem]]:
    """Who has been asked for what, with a button that settles it for each, and one for all."""
    requests = waiting_requests(campaign)
    if not requests:
        return []
    names, waiting = campaign.names, by_character(requests)
    items = [
        MenuItem(f"Settle for {one_line(names[key], 12)}", partial(_settle, host, campaign, orders))
        for key, orders in list(waiting.items())[:_MOST_NAMES]
    ]
    if len(waiting) > 1:
        everyone = f"Settle for all {len(waiting)}"
        items.append(MenuItem(everyone, partial(_settle, host, campaign, requests)))
    asked = one_line(listed(dict.fromkeys(map(_what_is_asked, requests))), 140)
    if behind := commands_behind(campaign, requests):
        asked += f" · {counted(behind, 'later command')} held up"
    return [Notice("You have asked", asked, Tone.ACCENT, items)]


def _what_is_asked(order: Order) -> str:
    return f"{order.name} ({order.cause})" if order.cause else order.name


def _settle(host: QWidget, campaign: OpenCampaign, requests: list[Order]) -> None:
    delays = [why_not_yet(campaign, orders[0]) for orders in by_character(requests).values()]
    settle(campaign, requests)
    if told := [each for each in delays if each]:
        show_message(host, "\n".join(told[:_MOST_NAMES]))
