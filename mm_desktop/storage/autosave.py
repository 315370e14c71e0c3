"""A file that stays open and is never lost: characters, campaigns, packs and drafts alike."""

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
from mm_desktop.storage.stored import StoredFile, TooNew, encode, now

S = TypeVar("S", bound=StoredFile)


class LocalStore(Value, frozen=True):
    """This laptop, as a writer of files."""

    folders: Folders
    laptop: str


class AutosavedFile(Generic[S]):
    def __init__(
        self, store: LocalStore, path: Path, decode: Callable[[bytes], S], new: S | None = None
    ) -> None:
        """Open the file at `path`, or start it with `new`."""
        self.store, self.path, self.decode = store, path, decode
        self.backups = Backups(store.folders.backups, path)
        self.failure = ""
        """Why the last save failed."""
        self.rescued: Path | None = None
        """Where the unsaved value is kept meanwhile."""
        self.can_rescue = True
        """Whether the last try at that worked."""
        self.conflict: S | Unreadable | None = None
        """What someone else has put in the file, while the user has yet to choose."""
        self.unsaved = self._changed_here = new is not None
        self._stamp = disk.stamp_of(path)
        self.reloads = 0
        self._checksum = 0
        self._found = b""
        """What someone else left in the file, until it has a backup."""
        self.value: S = new if new is not None else self._open()

    def _open(self) -> S:
        if found := rescue.find(self.store.folders, self.path):
            with suppress(Unreadable):
                self.value = self.decode(disk.read(found.place))
                self.unsaved = self._changed_here = True
                self.rescued, self._checksum, self._stamp = found.place, found.base, None
                self.poll()
                return self.value
        self._found = disk.read(self.path)
        self._checksum = crc32(self._found)
        return self.decode(self._found)

    def put(self, value: S) -> None:
        self.value, self.unsaved, self._changed_here = value, True, True
        self.rescued = None

    def back_up(self) -> None:
        """Keep the file as it was found."""
        if self._found:
            self.backups.keep(self._found)
            disk.sweep(self.path.parent)
        self._found = b""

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
        loses = self.unsaved or (self._changed_here and not theirs.descends_from(ours))
        if loses and theirs != ours:
            self.conflict, self.unsaved = theirs, True
        else:
            self._take(theirs, content)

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

    def choose(self, ours: bool) -> None:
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
                self.backups.set_aside(content if ours else encode(self.value), "not chosen")
        except OSError as error:
            raise Refused(f"The other version cannot be kept. {disk.cause_of(error)}") from error
        self.conflict = None
        if isinstance(conflict, Unreadable):
            self.put(self.value)
        elif ours:
            both = conflict.versions | self.value.versions
            versions = {key: max(n, conflict.versions.get(key, 0)) for key, n in both.items()}
            self.put(self.value.but(versions=versions))
        else:
            self._take(conflict, content)
        self.save()

    def _next_version(self) -> S:
        versions = dict(self.value.versions)
        versions[self.store.laptop] = versions.pop(self.store.laptop, 0) + 1
        return self.value.but(saved=now(), versions=versions)

    def _write(self, content: bytes) -> None:
        self.back_up()
        own = self.path.is_relative_to(self.store.folders.home)
        (disk.write_own if own else disk.write)(self.path, content)
        # No stamp: the next poll compares contents, so a write that raced ours is not missed.
        self._stamp = None
        self._settle(content)
        self.backups.follow(content)

    def _take(self, value: S, content: bytes) -> None:
        self.value, self._changed_here, self._found = value, False, content
        self.reloads += 1
        self._settle(content)

    def _settle(self, content: bytes) -> None:
        self._checksum, self.unsaved, self.failure, self.rescued = crc32(content), False, "", None
        rescue.forget(self.store.folders, self.path)


def recover(store: LocalStore, path: Path, value: StoredFile) -> Path | None:
    """Put a backup in the place of a damaged file, which is kept. Returns where."""
    try:
        damaged = None
        if path.exists():
            damaged = Backups(store.folders.backups, path).set_aside(disk.read(path), "damaged")
        disk.write(path, encode(value))
    except OSError as error:
        raise Refused(f"The backup cannot be put in place. {disk.cause_of(error)}") from error
    return damaged
