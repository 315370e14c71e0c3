"""The files that are open on this laptop. Windows share one `OpenFile` for each path."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage import disk, rescue
from mm_desktop.storage.autosave import HUNG_AFTER, AutosavedFile, LocalStore, S
from mm_desktop.storage.backups import Backups

F = TypeVar("F", bound=OpenFile[Any])


class OpenFiles:
    """Keeps each file open for as long as someone holds it, or it has a change to save."""

    def __init__(self, store: LocalStore) -> None:
        self.store = store
        self.on_change: Callable[[], None] = lambda: None
        """Called when there may be something to save."""
        self.on_saved: Callable[[Path], None] = lambda path: None
        self.on_closed: Callable[[Path], None] = lambda path: None
        self.on_moved: Callable[[Path, Path], None] = lambda old, new: None
        self._open: dict[Path, OpenFile[Any]] = {}
        self._holders: dict[Path, int] = {}

    def __iter__(self) -> Iterator[OpenFile[Any]]:
        return iter(list(self._open.values()))

    def __contains__(self, opened: OpenFile[Any]) -> bool:
        return self._open.get(opened.path) is opened

    def acquire(
        self,
        path: Path,
        decode: Callable[[bytes], S],
        opener: Callable[[AutosavedFile[S]], F],
        new: S | None = None,
    ) -> F:
        """Open a file, or share it if it is open already. Each holder must `release` it."""
        path = disk.real(path)
        opened: Any = self._open.get(path)
        if opened is None:
            file = AutosavedFile(self.store, path, decode, new)
            file.compare_with_last_backup()
            opened = opener(file)
            file.on_report = partial(self._after_job, opened)
            opened.listeners.append(lambda: self.on_change())
            self._open[path] = opened
            opened.save_soon()
        elif opened.file.decode is not decode:
            raise disk.Unreadable("It is not a file of this kind.")
        self._holders[path] = self._holders.get(path, 0) + 1
        held: F = opened
        return held

    def release(self, opened: OpenFile[Any]) -> None:
        """Give up one hold on a file. It closes once it is saved and nobody holds it."""
        if opened.path in self._holders:
            self._holders[opened.path] -= 1
            self.save_soon()

    def peek(self, path: Path, decode: Callable[[bytes], S]) -> S:
        """Read a file as it now is, unsaved changes included, without holding it."""
        opened = self._open.get(path := disk.real(path))
        if opened and opened.file.decode is decode:
            value: S = opened.value
            return value
        return AutosavedFile(self.store, path, decode).value

    def being_made(self, folder: Path) -> list[Path]:
        """The new files in a folder whose first save has not finished, for lists to include."""
        return [each.path for each in self if each.path.parent == folder and not each.file.on_disk]

    def relocate(self, opened: OpenFile[Any], path: Path) -> None:
        """Go on with a missing file at the path where the user has found it."""
        path = disk.real(path)
        if path in self._open and path != opened.path:
            raise Refused("That file is open in another window. Close it there first.")
        if opened.file.decode(disk.read(path)).id != opened.value.id:
            raise Refused(f"That file does not hold “{opened.value.name[:80]}”.")
        opened.file.lane.when_free(partial(self._move, opened, path))
        opened.file.lane.wait_briefly()

    def require_unheld(self, path: Path, own_holds: int = 0) -> None:
        """Refuse if anyone but the caller has the file open."""
        if self._holders.get(disk.real(path), 0) > own_holds:
            raise Refused(
                "It is open in another window, or at the GM’s table. Close it there first."
            )

    def set_aside(self, path: Path) -> None:
        """Move a damaged file among its backups."""
        try:
            Backups(self.store.folders.backups, path).set_aside(disk.read(path), "damaged")
            disk.remove(path)
        except OSError as error:
            raise Refused(disk.cause_of(error)) from error

    def forget(self, path: Path) -> None:
        """Stop saving a file that has been deleted on purpose."""
        path = disk.real(path)
        self._close(path)
        rescue.forget(self.store.folders, path)

    def discard(self, path: Path) -> None:
        """Delete a file that holds nothing of the user's any more."""
        self.forget(path)
        with suppress(OSError):
            disk.remove(path)

    def start_saves(self) -> None:
        """Start to save each new change, without waiting."""
        for opened in self:
            opened.file.start_save()

    def save_soon(self) -> None:
        """Start to save every change. A slow disk finishes in the background."""
        self._start_saves_now()
        for opened in self:
            opened.file.lane.wait_briefly()
            self._close_if_unused(opened)

    def save(self) -> None:
        """Save every change, and wait until that is done, or until a disk is taken to hang."""
        self._start_saves_now()
        self.store.worker.wait(HUNG_AFTER)
        for opened in self:
            self._close_if_unused(opened)

    def at_risk(self) -> list[OpenFile[Any]]:
        """Save and wait. Returns the files with a change that could be saved nowhere."""
        self.save()
        for opened in self:
            opened.file.start_rescue()
        self.store.worker.wait(HUNG_AFTER)
        return [each for each in self if each.file.unsaved and not each.file.rescued]

    def _start_saves_now(self) -> None:
        for opened in self:
            if opened.file.unsaved:
                opened.file.start_now()

    def _after_job(self, opened: OpenFile[Any]) -> None:
        if opened not in self:
            return
        if opened.file.moved_to and not opened.file.lane.busy:
            self._move(opened, opened.file.moved_to)
        opened.follow_file()
        self.on_saved(opened.path)
        self._close_if_unused(opened)

    def _move(self, opened: OpenFile[Any], new: Path) -> None:
        old = opened.path
        if opened not in self or new in self._open:
            return
        self._open[new], self._holders[new] = self._open.pop(old), self._holders.pop(old, 0)
        opened.file.move_to(new)
        self.on_moved(old, new)
        opened.set_notice(f"The file was moved, and is now saved at {new}")

    def _close_if_unused(self, opened: OpenFile[Any]) -> None:
        file = opened.file
        unused = opened in self and self._holders.get(opened.path) == 0
        if unused and not file.unsaved and not file.lane.busy:
            self._close(opened.path)

    def _close(self, path: Path) -> None:
        opened = self._open.pop(path, None)
        self._holders.pop(path, None)
        if opened:
            opened.file.close()
        self.on_closed(path)
