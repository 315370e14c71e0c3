"""A shared folder as a transport: each order is a file, and so is each character's sheet.

These functions only use the disk, and are run on a worker's thread. A sync tool may deliver the
files late, twice, half written or in any order.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from mm_desktop.engine.values import Id, Name
from mm_desktop.storage import disk, document, orders
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import Folders, files_in
from mm_desktop.storage.orders import Order
from mm_desktop.storage.post import ROSTER_SUFFIX, Roster
from mm_desktop.storage.stored import FORMAT, compact, encode, parse, text_of
from mm_desktop.table.sealing import laptop_keys, unseal

COPY_SUFFIX = f"-shared{document.SUFFIX}"


class _Address(msgspec.Struct):
    """The fields of an order that every release writes alike."""

    id: Id
    to: Id
    sequence: int
    name: Name
    campaign: Id | None = None
    first: bool = False


def order_path(folder: Path, order: Order) -> Path:
    which = f"{order.campaign}.{order.sequence}" if order.campaign else order.id
    return folder / f"{order.to}.{which}{orders.SUFFIX}"


def read_orders(folder: Path, character_id: str, folders: Folders) -> list[Order]:
    """A character's orders in a folder. One half synced, or sealed for another, is skipped."""
    found = []
    for path in files_in(folder, orders.SUFFIX):
        if path.name.startswith(f"{character_id}."):
            with suppress(disk.Unreadable):
                order = _read_order(disk.read(path))
                if order.sealed:
                    order = _read_order(unseal(order.sealed, laptop_keys(folders)))
                found.append(order)
    return [order for order in found if order.to == character_id]


def _read_order(content: bytes) -> Order:
    """An order that only a later release can read keeps its place, so that it can be refused."""
    try:
        return orders.decode(content)
    except disk.Unreadable:
        address = msgspec.structs.asdict(parse(text_of(content), _Address))
        return Order(format=FORMAT + 1, game="", command={}, **address)


def write_orders(
    to_write: Mapping[Path, Order], finished: Collection[Path], written: Mapping[Path, Order]
) -> tuple[dict[Path, Order], str]:
    """Delete finished orders and write new ones. Returns those now there, and any failure."""
    for path in finished:
        with suppress(OSError):
            disk.remove(path)
    there, failure = {}, ""
    for path, order in to_write.items():
        try:
            if written.get(path) != order or not path.exists():
                disk.write(path, encode(order))
            there[path] = order
        except OSError as error:
            failure = disk.cause_of(error)
    return there, failure


def write_roster(folder: Path, roster: Roster) -> None:
    """A failure is not reported here, since the orders' files meet it too."""
    path, content = folder / f"{roster.campaign}{ROSTER_SUFFIX}", compact(roster)
    with suppress(disk.Unreadable):
        if disk.read(path) == content:
            return
    with suppress(OSError):
        disk.write(path, content)


def read_rosters(folder: Path) -> list[Roster]:
    """A sync tool's conflict copy has another name, and is skipped."""
    found = []
    for path in files_in(folder, ROSTER_SUFFIX):
        with suppress(disk.Unreadable):
            roster = parse(text_of(disk.read(path)), Roster)
            if path.stem == roster.campaign:
                found.append(roster)
    return found


class Published(NamedTuple):
    """What came of writing a shared copy."""

    sheet: AnyDocument | None = None
    stamp: disk.Stamp = None
    failure: str = ""
    superseded: bool = False
    """Whether another laptop's later copy is there, and has been left alone."""


def read_copy(path: Path) -> AnyDocument | None:
    with suppress(disk.Unreadable):
        return document.decode(disk.read(path))
    return None


def has_later_play(theirs: AnyDocument, ours: AnyDocument, laptop: str) -> bool:
    """Whether another laptop has played the character further than this one knows."""
    elsewhere = theirs.but(versions=theirs.versions | {laptop: 0})
    return not ours.descends_from(elsewhere) and not ours.has_story_of(theirs)


def publish(path: Path, sheet: AnyDocument, laptop: str, last: Published) -> Published:
    """Make the file at `path` hold the sheet, even if something has put an older one there."""
    stamp = disk.stamp_of(path)
    untouched = stamp is not None and stamp == last.stamp
    if untouched and sheet == last.sheet:
        return last
    theirs = None if untouched and not last.superseded else read_copy(path)
    if theirs and (theirs.term > sheet.term or has_later_play(theirs, sheet, laptop)):
        return Published(sheet, stamp, superseded=True)
    try:
        if theirs != sheet:
            disk.write(path, encode(sheet))
    except OSError as error:
        return Published(failure=disk.cause_of(error))
    return Published(sheet, disk.stamp_of(path))
