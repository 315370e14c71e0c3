"""The files that are open on this laptop. Windows share one `OpenFile` for each path."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage import disk, rescue
from mm_desktop.storage.autosave import AutosavedFile, LocalStore, S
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
            opened = opener(AutosavedFile(self.store, path, decode, new))
            opened.listeners.append(lambda: self.on_change())
            self._open[path] = opened
            opened.save()
        elif opened.file.decode is not decode:
            raise disk.Unreadable("It is not a file of this kind.")
        self._holders[path] = self._holders.get(path, 0) + 1
        held: F = opened
        return held

    def release(self, opened: OpenFile[Any]) -> None:
        """Give up one hold on a file. It closes once it is saved and nobody holds it."""
        if opened.path in self._holders:
            self._holders[opened.path] -= 1
            self.save()

    def peek(self, path: Path, decode: Callable[[bytes], S]) -> S:
        """Read a file as it now is, unsaved changes included, without holding it."""
        opened = self._open.get(path := disk.real(path))
        if opened and opened.file.decode is decode:
            value: S = opened.value
            return value
        return AutosavedFile(self.store, path, decode).value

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
            path.unlink()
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
            path.unlink()

    def save(self) -> None:
        """Save every change, and close the saved files that nobody holds."""
        for opened in self:
            opened.save()
            self.on_saved(opened.path)
            if self._holders.get(opened.path) == 0 and not opened.file.unsaved:
                self._close(opened.path)

    def at_risk(self) -> list[OpenFile[Any]]:
        """The files with a change that could be saved nowhere."""
        self.save()
        return [each for each in self if each.file.unsaved and not each.file.rescued]

    def _close(self, path: Path) -> None:
        self._open.pop(path, None)
        self._holders.pop(path, None)
        self.on_closed(path)
