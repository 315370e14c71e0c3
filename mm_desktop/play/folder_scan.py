"""Looking for characters in the table's folder. All of it runs on a worker's thread."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mm_desktop.play.member import Member
from mm_desktop.storage import disk, document, orders, packs
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.post import ROSTER_SUFFIX

_CHARACTER_FILES = (document.SUFFIX, ".pdf")
_IGNORED = (orders.SUFFIX, packs.SHARED_SUFFIX, ROSTER_SUFFIX, "desktop.ini", "thumbs.db")


class FolderFile(NamedTuple):
    """What was last read from one file in the table's folder."""

    stamp: disk.Stamp
    members: list[Member]
    problem: str


class Scan(NamedTuple):
    """What one look at the disk found."""

    folder: Path | None
    files: dict[Path, FolderFile]
    problem: str
    """Why the folder cannot be listed."""
    stamps: dict[Path, disk.Stamp]
    """Of the campaign's own files that could not be opened. None for one that cannot be read."""


def scan_for_party(
    folder: Path | None, previous: Mapping[Path, FolderFile], unopened: Sequence[Path]
) -> Scan:
    """All the disk work of looking for the party's files."""
    stamps = {path: _stamp_if_readable(path) for path in unopened}
    if folder is None:
        return Scan(None, {}, "", stamps)
    try:
        names = sorted(entry.name for entry in list(os.scandir(folder)) if not entry.is_dir())
    except OSError as error:
        kept = {path: file for path, file in previous.items() if path.parent == folder}
        problem = f"The watched folder cannot be read. {disk.cause_of(error)}"
        return Scan(folder, kept, problem, stamps)
    paths = [
        folder / name
        for name in names
        if not name.startswith(".") and not name.lower().endswith(_IGNORED)
    ]
    files = {path: _read(path, previous.get(path, FolderFile(None, [], ""))) for path in paths}
    return Scan(folder, files, "", stamps)


def _read(path: Path, previous: FolderFile) -> FolderFile:
    """Read a file again if it has changed. If that fails, its members stay as they were."""
    if not path.name.lower().endswith(_CHARACTER_FILES):
        return FolderFile(None, [], "It is not a character.")
    stamp = disk.stamp_of(path)
    if stamp and stamp == previous.stamp:
        return previous
    try:
        return FolderFile(stamp, [Member(path, each) for each in read_characters(path)], "")
    except disk.ReadFailed as error:
        return FolderFile(None, previous.members, str(error))  # With no stamp, it is read again.
    except disk.Unreadable as error:
        return FolderFile(stamp, previous.members, str(error))  # It may be half synced.


def _stamp_if_readable(path: Path) -> disk.Stamp:
    stamp = disk.stamp_of(path)
    with suppress(OSError):
        if path.is_file():
            path.open("rb").close()
            return stamp
    return None
