"""Earlier versions of one file, thinned by age."""

import os
import re
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from mm_desktop.storage import disk

MINUTE, HOUR, DAY = 60, 3_600, 86_400
NEW_BACKUP_EVERY = 5 * MINUTE
# Up to this age, keep one backup from each span of this length.
THINNING = ((HOUR, 0), (2 * DAY, HOUR), (30 * DAY, DAY), (float("inf"), 30 * DAY))
_NAME = re.compile(r"(\d{13})(?: (.+))?")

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


def surplus(backups: Iterable[Backup], now: float) -> list[Backup]:
    """The backups that thinning deletes: all but the newest in each span of `THINNING`."""
    seen, extra = set(), []
    for backup in sorted(backups, reverse=True):
        span = next(span for age, span in THINNING if now - backup.when <= age)
        if span and not backup.label:
            if (span, backup.when // span) in seen:
                extra.append(backup)
            seen.add((span, backup.when // span))
    return extra


class Backups:
    """The folder that holds the earlier versions of one file."""

    def __init__(self, root: Path, of: Path) -> None:
        self.folder = root / key_of(of)
        self._suffix = of.suffix
        self._latest: Path | None = None
        self._began = 0.0

    def all(self) -> list[Backup]:
        """Every backup, the newest first."""
        found = [
            Backup(int(named[1]) / 1000, path, named[2] or "")
            for path in self.folder.glob("*")
            if (named := _NAME.fullmatch(path.name.removesuffix(self._suffix)))
        ]
        return sorted(found, reverse=True)

    def newest_good(self, decode: Callable[[bytes], T]) -> tuple[Backup, T] | None:
        """The newest backup that can be read, and its value. Labelled ones are tried last."""
        for backup in sorted(self.all(), key=lambda backup: bool(backup.label)):
            with suppress(disk.Unreadable):
                return backup, decode(disk.read(backup.path))
        return None

    def set_aside(self, content: bytes, label: str = "") -> Path:
        """Add a backup, or raise `OSError`."""
        # Later than every other, even if the clock stands still or has been put back.
        moment = max([int(time.time() * 1000), *(round(b.when * 1000) + 1 for b in self.all()[:1])])
        path = self.folder / (f"{moment:013} {label}".strip() + self._suffix)
        disk.write_own(path, content)
        return path

    def ensure(self, content: bytes) -> None:
        """Back up this content, unless the newest backup already holds it."""
        with suppress(OSError):
            if not any(backup.path.read_bytes() == content for backup in self.all()[:1]):
                self.set_aside(content)
            self.pin_latest()

    def pin_latest(self) -> None:
        """Keep the newest backup for good, where the next save would have replaced it."""
        self._latest = None

    def update_latest(self, content: bytes) -> None:
        """Back up a save. It replaces the previous save's backup, except every few minutes."""
        with suppress(OSError):  # The file itself is saved; the next save tries this again.
            previous, self._latest = self._latest, self.set_aside(content)
            if previous and time.time() - self._began < NEW_BACKUP_EVERY:
                previous.unlink()
                return
            self._began = time.time()
            disk.remove_leftovers(self.folder)
            for backup in surplus(self.all(), time.time()):
                backup.path.unlink()
