"""Delivering the GM's orders to characters, and collecting their results."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from mm_desktop.campaign.presenter import ContestReply
from mm_desktop.play.party import Member
from mm_desktop.storage import disk
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.orders import Order
from mm_desktop.storage.stored import encode
from mm_desktop.storage.worker import Lane, Worker


class Replies:
    """The orders that characters have finished, with their results and refusals."""

    def __init__(self) -> None:
        self.done: list[Order] = []
        self.refusals: list[str] = []
        self.results: list[str] = []
        """A line for the result of each check that was not opposed."""
        self.contests: dict[str, list[ContestReply[Any]]] = {}
        """For each opposed check, what came of each of its latest orders."""


def unanswered(outbox: Sequence[Order], member: Member) -> list[Order]:
    """The orders that a character has yet to deal with."""
    sent = (order for order in outbox if order.to == member.id)
    return [order for order in sent if not member.document.receipt_for(order)]


class OrderSender:
    """Hands orders to characters on this laptop, and writes the others' to the table's folder."""

    def __init__(self, worker: Worker, on_failure_changed: Callable[[], None]) -> None:
        self.failure = ""
        """Why orders cannot be put in the folder."""
        self.lane, self._on_failure_changed = Lane(worker), on_failure_changed
        self._to_write: dict[Path, Order] = {}
        self._to_delete: set[Path] = set()
        self._written: dict[Path, int] = {}
        """The sequence number of the order that was last written to each path."""
        self._sequence = 0

    def next_sequence(self, outbox: Sequence[Order]) -> int:
        """A sequence number above that of every order sent so far."""
        latest = (order.sequence for order in outbox)
        self._sequence = max(self._sequence, time.time_ns() // 1_000, *latest) + 1
        return self._sequence

    def deliver(self, campaign: Campaign, party: Sequence[Member]) -> Replies:
        """Send the orders that wait, and collect the replies to those that are finished."""
        outbox, folder = campaign.outbox, Path(campaign.folder)
        to_write: dict[Path, Order] = {}
        members = {member.id: member for member in party}
        for member_id in dict.fromkeys(order.to for order in outbox):
            if member := members.get(member_id):
                if member.opened:
                    member.opened.receive(unanswered(outbox, member))
                else:
                    to_write |= {each.path_in(folder): each for each in unanswered(outbox, member)}
        unfinished = [order for order in outbox if not _is_finished(order, members.get(order.to))]
        open_contests = {order.contest for order in unfinished if order.contest}
        replies = Replies()
        for order in outbox:
            if order not in unfinished and order.contest not in open_contests:
                _read_reply(order, members[order.to], replies)
                if not members[order.to].opened:
                    self._to_delete.add(order.path_in(folder))
        self._to_write = to_write
        self.lane.when_free(self._start_writing)
        return replies

    def _start_writing(self) -> None:
        to_delete, self._to_delete = self._to_delete, set()
        if self._to_write or to_delete or self.failure:
            job = partial(_update_folder, self._to_write, to_delete, self._written)
            self.lane.start(job, self._finish_writing)

    def _finish_writing(self, result: tuple[dict[Path, int], str]) -> None:
        self._written, failure = result
        if failure != self.failure:
            self.failure = failure
            self._on_failure_changed()


def _update_folder(
    orders: Mapping[Path, Order], to_delete: set[Path], written: Mapping[Path, int]
) -> tuple[dict[Path, int], str]:
    """Delete finished orders and write new ones. Returns those now there, and any failure."""
    for path in to_delete:
        with suppress(OSError):
            path.unlink()
    there, failure = {}, ""
    for path, order in orders.items():
        try:
            if written.get(path) != order.sequence or not path.exists():
                disk.write(path, encode(order))
            there[path] = order.sequence
        except OSError as error:
            failure = disk.cause_of(error)
    return there, failure


def _is_finished(order: Order, member: Member | None) -> bool:
    """Whether the character has received the order, and answered all its questions."""
    if member is None or not member.document.receipt_for(order):
        return False
    pending = member.document.pending
    return not (pending and pending.id == order.id)


def _read_reply(order: Order, member: Member, replies: Replies) -> None:
    """Add a finished order's refusal or result to `replies`."""
    replies.done.append(order)
    if (receipt := member.document.receipt_for(order)) and receipt.refusal:
        verb = "Not undone" if order.withdrawn else "Not done"
        replies.refusals.append(f"{verb} for {member.name}: {order.name}. {receipt.refusal}")
        return
    entries = (e for e in reversed(member.document.chronicle[-50:]) if e.id == order.id)
    if entry := next(entries, None):
        if order.contest:
            replies.contests.setdefault(order.contest, []).append(
                ContestReply(order.decoded(), entry.figures)
            )
        elif entry.result:
            replies.results.append(f"{member.name}: {entry.title} · {entry.result}")
