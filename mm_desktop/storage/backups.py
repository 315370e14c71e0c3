"""Earlier versions of a file, thinned as newer ones are added."""

import os
import re
import time
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from mm_desktop.storage import disk

MINUTE, HOUR, DAY = 60, 3_600, 86_400
NEW_BACKUP_EVERY = 5 * MINUTE
KEEP_NEWEST = 36
KEEP_ONE_PER = ((HOUR, 48), (DAY, 30), (30 * DAY, 1_200))
"""Lengths of time, and in how many of the latest such spans with a backup one is kept."""
# A number that orders the backups; the time, if it is not that number; a label.
_NAME = re.compile(r"(\d{13})(?:@(\d+))?(?: (.+))?")
_ID_FIELD = re.compile(rb'"id"\s*:\s*"([^"]+)"')

T = TypeVar("T")


class Backup(NamedTuple):
    """One earlier version of a file, and when it was kept."""

    when: float
    path: Path
    label: str
    """Why it was set aside, such as "damaged". A backup with a label is never deleted."""


def key_of(path: Path) -> str:
    """A folder name that belongs to this path, even when the file there cannot be read."""
    # Existing backups are filed under names without combining marks, so these have none either.
    letters = re.sub(r"\W", " ", unicodedata.normalize("NFC", path.stem[:200]))
    return f"{disk.safe_stem(letters)}-{zlib.crc32(os.fsencode(path)):08x}"


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    """The backups that thinning deletes.

    It counts backups and never asks what time it is, so a wrong clock cannot age them.
    """
    backups = [backup for backup in newest_first if not backup.label]
    kept = set(backups[:KEEP_NEWEST])
    for span, count in KEEP_ONE_PER:
        kept.update(_newest_of_each(backups, span)[:count])
    return [backup for backup in backups if backup not in kept]


def _newest_of_each(backups: Sequence[Backup], span: int) -> list[Backup]:
    """The first of each run of backups that were made within one span of time."""
    return [next(run) for _, run in groupby(backups, lambda backup: backup.when // span)]


class Backups:
    """The earlier versions of one file.

    They are written to a folder named after its path, where they can be found even if the file
    is destroyed. `all` adds those from any other path at which a file had the same id.
    """

    def __init__(self, root: Path, of: Path) -> None:
        self.folder = root / key_of(of)
        self._path = of
        self._latest: Path | None = None
        self._began = 0.0

    def all(self) -> list[Backup]:
        """Every backup, the newest first."""
        found = self._in(self.folder)
        ids = (_id_in(path) for path in (self._path, *(backup.path for backup in found)))
        if own_id := next(filter(None, ids), None):
            for folder in self.folder.parent.glob("*"):
                others = self._in(folder) if folder != self.folder else []
                if others and own_id in (_id_in(others[0].path), _id_in(others[-1].path)):
                    found += [other for other in others if _id_in(other.path) in (own_id, None)]
        return sorted(found, key=lambda backup: backup.path.name, reverse=True)

    def _in(self, folder: Path) -> list[Backup]:
        """The backups in one folder, the newest first."""
        return [
            Backup(int(named[2] or named[1]) / 1000, path, named[3] or "")
            for path in sorted(folder.glob("*"), reverse=True)
            if (named := _NAME.fullmatch(path.name.removesuffix(self._path.suffix)))
        ]

    def latest_content(self) -> bytes:
        """What this laptop last saved at this path or read there. Empty if that is not known."""
        with suppress(OSError):
            for backup in self._in(self.folder):
                if not backup.label:
                    return backup.path.read_bytes()
        return b""

    def newest_good(self, decode: Callable[[bytes], T]) -> tuple[Backup, T] | None:
        """The newest backup that can be read, and its value. Labelled ones are tried last."""
        for backup in sorted(self.all(), key=lambda backup: bool(backup.label)):
            with suppress(disk.Unreadable):
                return backup, decode(disk.read(backup.path))
        return None

    def set_aside(self, content: bytes, label: str = "") -> Path:
        """Add a backup, or raise `OSError`."""
        moment = int(time.time() * 1000)
        last = max((int(backup.path.name[:13]) for backup in self._in(self.folder)), default=0)
        # It must sort last, even if the clock stands still or has been put back.
        name = f"{moment:013}" if moment > last else f"{last + 1:013}@{moment}"
        path = self.folder / (f"{name} {label}".strip() + self._path.suffix)
        disk.write_own(path, content)
        return path

    def ensure(self, content: bytes) -> None:
        """Back up this content, unless the newest backup already holds it."""
        with suppress(OSError):
            if self.latest_content() != content:
                self.set_aside(content)
            self.pin_latest()

    def pin_latest(self) -> None:
        """Keep the newest backup for good, where the next save would have replaced it."""
        self._latest = None

    def update_latest(self, content: bytes) -> None:
        """Back up a save. It replaces the previous save's backup, except every few minutes."""
        with suppress(OSError):  # The file itself is saved; the next save tries this again.
            previous, self._latest = self._latest, self.set_aside(content)
            if previous and time.monotonic() - self._began < NEW_BACKUP_EVERY:
                previous.unlink()
                return
            self._began = time.monotonic()
            disk.remove_leftovers(self.folder)
            for backup in surplus(self._in(self.folder)):
                backup.path.unlink()


def _id_in(path: Path) -> bytes | None:
    """A file's id, from its first lines. The app writes it before any other field of that name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if found := _ID_FIELD.search(file.read(4_096)):
                    return found[1]
    return None
