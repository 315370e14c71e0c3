"""The disk work for one open file: look for a change from outside, then save or rescue ours.

All of it may run on another thread. It changes nothing that is open, and returns a `Report`.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from time import thread_time
from typing import Generic, TypeVar
from zlib import crc32

from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk, rescue
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.migrations import keep_original
from mm_desktop.storage.stored import StoredFile, encode

S = TypeVar("S", bound=StoredFile)

_MAX_SEARCHED = 2_000


@dataclass
class Report(Generic[S]):
    """What a job found in the file, and what it did."""

    stamp: disk.Stamp
    inode: int
    theirs: S | disk.Unreadable | None = None
    """What someone else has newly put in the file."""
    content: bytes | None = None
    """The bytes of `theirs`, unless it is too large to read or is not a file."""
    in_conflict: bool = False
    """Whether the file still holds the other side of a conflict."""
    missing: bool = False
    """Whether the file was moved or deleted. It is not missing if its whole stick is away."""
    moved_to: Path | None = None
    saved: bytes = b""
    """What was written to the file, if anything."""
    failure: str = ""
    rescue_tried: bool = False
    rescued: Path | None = None
    cpu_seconds: float = 0.0


@dataclass(frozen=True)
class FileJob(Generic[S]):
    """A snapshot of what is known of a file, and of what is to be written."""

    folders: Folders
    path: Path
    decode: Callable[[bytes], S]
    backups: Backups
    stamp: disk.Stamp
    inode: int
    """The file's number on its disk, by which it is recognised after a move. 0 if unknown."""
    checksum: int
    """Of the content that was last read or written. 0 if the file is yet to be made."""
    in_conflict: bool
    original: bytes = b""
    """Content that was read from the file, and is to be backed up now."""
    unsaved: S | None = None
    may_write: bool = True
    """False while retries back off. The unsaved value then goes only to a rescue copy."""
    is_rescued: bool = False
    drop_rescue: bool = False
    former_paths: tuple[Path, ...] = ()

    def run(self) -> Report[S]:
        began = thread_time()
        if self.original:
            self.backups.ensure(self.original)
            disk.remove_leftovers(self.path.parent)
        if self.drop_rescue:
            self._drop_rescue_copies()
        report = self.look()
        if self.unsaved is not None and report.theirs is None and not report.moved_to:
            self._save(self.unsaved, report)
        report.cpu_seconds = thread_time() - began
        return report

    def look(self) -> Report[S]:
        """Find out whether the file has changed, and write nothing."""
        unchanged: Report[S] = Report(self.stamp, self.inode, in_conflict=self.in_conflict)
        try:
            stamp = disk.require_stamp(self.path)
            if stamp is None:
                return self._absent()
            if stamp == self.stamp:
                return unchanged
            report: Report[S] = Report(stamp, stamp.inode)
            try:
                content = disk.read(self.path)
                if crc32(content) != self.checksum:
                    report.content = content
                    report.theirs = self.decode(content)
            except disk.ReadFailed:
                raise
            except disk.Unreadable as error:
                report.theirs = error
            return report
        except disk.ReadFailed as error:
            # The old stamp stays, so the next job reads again. Until then nothing is overwritten.
            unchanged.failure = str(error)
            return unchanged

    def _absent(self) -> Report[S]:
        report: Report[S] = Report(None, self.inode)
        if self.checksum and (self._is_own() or disk.stamp_of(self.path.parent)):
            # Without an inode in the report, the search is made only once.
            report.missing, report.moved_to, report.inode = True, self._find_moved(), 0
        return report

    def _is_own(self) -> bool:
        return self.path.is_relative_to(self.folders.home)

    def _find_moved(self) -> Path | None:
        """The same file under another name, in its folder or one level above or below it."""
        if not self.inode:
            return None
        conflicts = self.path.name.lower().count("conflict")
        for path in islice(_nearby(self.path.parent), _MAX_SEARCHED):
            # Editors and sync tools give such names to a file that they are about to replace.
            if path.suffix != self.path.suffix or path.name.lower().count("conflict") > conflicts:
                continue
            if (stamp := disk.stamp_of(path)) and stamp.inode == self.inode:
                with suppress(disk.Unreadable):
                    if crc32(disk.read(path)) == self.checksum:
                        return disk.real(path)
        return None

    def _save(self, value: S, report: Report[S]) -> None:
        blocked = report.failure or report.in_conflict or report.missing or not self.may_write
        if blocked and self.is_rescued:
            return
        content = b""
        try:
            content = encode(value)
            if not self.checksum:  # Later changes are each validated as they are made.
                self.decode(content)
            if not blocked:
                self._write(content, report)
                return
        except Refused as error:
            report.failure, content = str(error), b""
        except Exception as error:  # Whatever it is, the user must hear that nothing was saved.
            report.failure = disk.cause_of(error)
        if not self.is_rescued:
            report.rescue_tried = True
            if content:
                report.rescued = rescue.keep(self.folders, self.path, content, self.checksum)

    def _write(self, content: bytes, report: Report[S]) -> None:
        keep_original(self.path, self.backups)
        if self._is_own():
            disk.write_own(self.path, content)
        else:
            disk.write(self.path, content)
        written = disk.stamp_of(self.path)
        report.inode = written.inode if written else 0
        # No stamp: the next job compares contents, so a write that raced ours is not missed.
        report.stamp, report.saved = None, content
        self._drop_rescue_copies()
        self.backups.update_latest(content)

    def _drop_rescue_copies(self) -> None:
        for path in (self.path, *self.former_paths):
            rescue.forget(self.folders, path)


def _nearby(folder: Path) -> Iterator[Path]:
    """What is in a folder, then in its parent, then in each of its subfolders."""
    inside = _visible_in(folder)
    yield from inside
    yield from _visible_in(folder.parent)
    for path in inside[:_MAX_SEARCHED]:
        yield from _visible_in(path)


def _visible_in(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
