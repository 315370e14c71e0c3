"""Keeps an open file and its value in step: a character, a campaign, a pack or a draft."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage import disk, rescue
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.migrations import keep_original
from mm_desktop.storage.stored import StoredFile, TooNew, encode, now

S = TypeVar("S", bound=StoredFile)


class LocalStore(Value, frozen=True):
    """The app's folders on this laptop, and the id under which the laptop's saves are counted."""

    folders: Folders
    laptop: str


class AutosavedFile(Generic[S]):
    """A value and the file that stores it.

    It saves the value with backups, notices changes from outside, and records a conflict when both
    sides have changed. A change that cannot be saved goes to a rescue copy.
    """

    def __init__(
        self, store: LocalStore, path: Path, decode: Callable[[bytes], S], new: S | None = None
    ) -> None:
        """Open the file at `path`, or start it with `new`."""
        self.store, self.path, self.decode = store, path, decode
        self.backups = Backups(store.folders.backups, path)
        self.failure = ""
        """Why the last save failed."""
        self.rescued: Path | None = None
        """The rescue copy that holds the unsaved value, if one has been written."""
        self.can_rescue = True
        """False if the last attempt to write a rescue copy failed."""
        self.conflict: S | Unreadable | None = None
        """What someone else has put in the file, while the user has yet to choose."""
        self.unsaved = self._changed_here = new is not None
        self._stamp = disk.stamp_of(path)
        self.reloads = 0
        self._checksum = 0
        self._original = b""
        """The content that was read from the file, until it has been backed up."""
        self.value: S = new if new is not None else self._open()

    def _open(self) -> S:
        """Read the file, or the rescue copy if an earlier run left an unsaved change."""
        if found := rescue.find(self.store.folders, self.path):
            with suppress(Unreadable):
                self.value = self.decode(disk.read(found.copy))
                self.unsaved = self._changed_here = True
                self.rescued, self._checksum, self._stamp = found.copy, found.base, None
                self.poll()
                return self.value
        self._original = disk.read(self.path)
        self._checksum = crc32(self._original)
        return self.decode(self._original)

    def put(self, value: S) -> None:
        """Replace the value. The next `save` writes it."""
        self.value, self.unsaved, self._changed_here = value, True, True
        self.rescued = None

    def back_up(self) -> None:
        """Back up the content that was read from the file, if that has not been done."""
        if self._original:
            self.backups.ensure(self._original)
            disk.remove_leftovers(self.path.parent)
        self._original = b""

    def poll(self) -> None:
        """Notice a change from outside: reload it, unless that would lose a change of ours."""
        stamp = disk.stamp_of(self.path)
        if stamp == self._stamp:
            return
        self._stamp, self.conflict = stamp, None
        if stamp is None:
            return
        try:
            content = disk.read(self.path)
            if crc32(content) == self._checksum:
                return
            theirs = self.decode(content)
            if self.value.game and theirs.game != self.value.game:
                raise Unreadable("It now belongs to another game.")
        except Unreadable as error:
            self.conflict = error
            return
        ours = self.value
        would_lose_ours = self.unsaved or (self._changed_here and not theirs.descends_from(ours))
        if would_lose_ours and theirs != ours:
            self.conflict, self.unsaved = theirs, True
        else:
            self._reload(theirs, content)

    def save(self) -> None:
        """Write the value if it has changed. Trouble is recorded, not raised."""
        if not self.unsaved:
            return
        self.poll()
        if not self.unsaved or (self.conflict and self.rescued):
            return
        content = b""
        try:
            if not self.rescued:
                self.value = self._next_version()
            content = encode(self.value)
            if not self._checksum:  # Later changes are each checked as they are made.
                self.decode(content)
            if not self.conflict:
                self._write(content)
                return
        except Refused as error:
            self.failure, content = str(error), b""
        except Exception as error:  # Whatever it is, the user must hear that nothing was saved.
            self.failure = disk.cause_of(error)
        if content and not self.rescued:
            self.rescued = rescue.keep(self.store.folders, self.path, content, self._checksum)
        self.can_rescue = bool(self.rescued)

    def resolve_conflict(self, keep_ours: bool) -> None:
        """End a conflict. The version not chosen is set aside among the backups."""
        conflict = self.conflict
        if conflict is None:
            return
        if isinstance(conflict, TooNew):
            raise Refused(str(conflict))
        try:
            content = disk.read(self.path)
            if isinstance(conflict, Unreadable):
                self.backups.set_aside(content, "damaged")
            else:
                self.backups.set_aside(content if keep_ours else encode(self.value), "not chosen")
        except OSError as error:
            raise Refused(f"The other version cannot be kept. {disk.cause_of(error)}") from error
        self.conflict = None
        if isinstance(conflict, Unreadable):
            self.put(self.value)
        elif keep_ours:
            both = conflict.versions | self.value.versions
            versions = {key: max(n, conflict.versions.get(key, 0)) for key, n in both.items()}
            self.put(self.value.but(versions=versions))
        else:
            self._reload(conflict, content)
        self.save()

    def _next_version(self) -> S:
        """The value with the time of this save, and this laptop's count raised by one."""
        versions = dict(self.value.versions)
        versions[self.store.laptop] = versions.pop(self.store.laptop, 0) + 1
        return self.value.but(saved=now(), versions=versions)

    def _write(self, content: bytes) -> None:
        keep_original(self.path, self.backups)
        self.back_up()
        own = self.path.is_relative_to(self.store.folders.home)
        (disk.write_own if own else disk.write)(self.path, content)
        # No stamp: the next poll compares contents, so a write that raced ours is not missed.
        self._stamp = None
        self._mark_saved(content)
        self.backups.update_latest(content)

    def _reload(self, value: S, content: bytes) -> None:
        """Replace our value with the one that is now in the file."""
        self.value, self._changed_here, self._original = value, False, content
        self.reloads += 1
        self._mark_saved(content)

    def _mark_saved(self, content: bytes) -> None:
        self._checksum, self.unsaved, self.failure, self.rescued = crc32(content), False, "", None
        rescue.forget(self.store.folders, self.path)


def recover(store: LocalStore, path: Path, value: StoredFile) -> Path | None:
    """Replace a damaged file with `value`. Returns where the damaged file is kept, if anywhere."""
    try:
        damaged = None
        if path.exists():
            damaged = Backups(store.folders.backups, path).set_aside(disk.read(path), "damaged")
        disk.write(path, encode(value))
    except OSError as error:
        raise Refused(f"The backup cannot be put in place. {disk.cause_of(error)}") from error
    return damaged
