"""Delivering the GM's orders to characters, and collecting their results."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from mm_desktop.campaign.presenter import ContestReply
from mm_desktop.engine.passing import Companion
from mm_desktop.play.member import Member
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import SHARED_ENTRIES, AnyDocument
from mm_desktop.storage.orders import Order
from mm_desktop.storage.worker import Lane, Worker
from mm_desktop.table.folder import order_path, write_orders
from mm_desktop.table.numbering import by_character, unanswered


class Replies:
    """The orders that characters have finished, with their results and refusals."""

    def __init__(self) -> None:
        self.done: list[Order] = []
        self.refusals: list[str] = []
        self.results: dict[str, str] = {}
        """A line for the result of each check that was not opposed, by its order's id."""
        self.contests: dict[str, list[ContestReply[Any]]] = {}
        """For each opposed check, what came of each of its latest orders."""


def replies_to(campaign: Campaign, members: Mapping[str, Member]) -> Replies:
    """The replies to the orders that are finished. An opposed check's wait for each other."""
    finished = [(order, _is_finished(order, members.get(order.to))) for order in campaign.outbox]
    open_contests = {order.contest for order, done in finished if order.contest and not done}
    replies = Replies()
    for order, done in finished:
        sheet = members[order.to].settled if done else None
        if sheet and order.contest not in open_contests:
            _read_reply(order, sheet, replies)
    return replies


def orders_to_send(
    campaign: Campaign, saved: Campaign | None, members: Mapping[str, Member]
) -> dict[str, list[Order]]:
    """For each character on another device, the waiting orders that the campaign's file holds.

    One that left before it was saved could be forgotten in a crash, and its number used again.
    """
    kept = {
        (each.to, each.sequence, each.id, each.withdrawn)
        for each in (saved.outbox if saved else ())
    }

    def is_kept(order: Order) -> bool:
        return (order.to, order.sequence, order.id, order.withdrawn) in kept

    found = {}
    for member_id, orders in by_character(campaign.outbox).items():
        member = members.get(member_id)
        if member and member.settled and not member.opened:
            found[member_id] = list(takewhile(is_kept, unanswered(orders, member.settled)))
    return found


class OrderSender:
    """Keeps the order files in the table's folder in step with the campaign's outbox."""

    def __init__(self, worker: Worker, on_failure_changed: Callable[[], None]) -> None:
        self.failure = ""
        """Why orders cannot be put in the folder."""
        self.lane, self._on_failure_changed = Lane(worker), on_failure_changed
        self._to_write: dict[Path, Order] = {}
        self._to_delete: set[Path] = set()
        self._written: dict[Path, Order] = {}

    def send(self, folder: Path, orders: list[Order]) -> None:
        self._to_write = {order_path(folder, order): order for order in orders}
        self.lane.when_free(self._start_writing)

    def discard(self, folder: Path, orders: list[Order]) -> None:
        """Have the next `send` delete the files of these orders."""
        self._to_delete |= {order_path(folder, order) for order in orders}

    def _start_writing(self) -> None:
        to_delete, self._to_delete = self._to_delete, set()
        if self._to_write or to_delete or self.failure:
            job = partial(write_orders, self._to_write, to_delete, self._written)
            self.lane.start(job, self._finish_writing)

    def _finish_writing(self, result: tuple[dict[Path, Order], str]) -> None:
        self._written, failure = result
        if failure != self.failure:
            self.failure = failure
            self._on_failure_changed()


def _is_finished(order: Order, member: Member | None) -> bool:
    """Whether the character has received the order, and answered all its questions."""
    sheet = member.settled if member else None
    if sheet is None or not sheet.has_dealt_with(order):
        return False
    return not (sheet.pending and sheet.pending.id == order.id)


def _is_judged_again(order: Order, sheet: AnyDocument) -> bool:
    if sheet.pending and sheet.pending.replaces == order.id:
        return True
    return any(entry.replaces == order.id for entry in sheet.chronicle[-SHARED_ENTRIES:])


def _read_reply(order: Order, sheet: AnyDocument, replies: Replies) -> None:
    """Add a finished order's refusal or result to `replies`."""
    replies.done.append(order)
    if (
        order.contest
        and order.is_from_a_player
        and not (order.withdrawn or sheet.has_run(order.id))
    ):
        # The player who asked is waiting, so a refusal or an undo is an answer too.
        no_answer = ContestReply(order.decoded(), {}, Companion(sheet.id, sheet.name))
        replies.contests.setdefault(order.contest, []).append(no_answer)
    if (receipt := sheet.receipt_for(order)) and receipt.refusal:
        verb = "Not undone" if order.withdrawn else "Not done"
        replies.refusals.append(f"{verb} for {sheet.name}: {order.name}. {receipt.refusal}")
        return
    entries = (e for e in reversed(sheet.chronicle[-SHARED_ENTRIES:]) if e.id == order.id)
    if (entry := next(entries, None)) and not order.withdrawn:
        if order.contest:
            replies.contests.setdefault(order.contest, []).append(
                ContestReply(order.decoded(), entry.figures, Companion(sheet.id, sheet.name))
            )
        elif entry.result and order.played is None and not _is_judged_again(order, sheet):
            replies.results[order.id] = f"{sheet.name}: {entry.title} · {entry.result}"
