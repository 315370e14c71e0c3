"""Keeps an open file and its value in step: a character, a campaign, a pack or a draft."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Generic
from zlib import crc32

from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage import disk, rescue
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.file_job import FileJob, Report, S as S
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.stored import StoredFile, TooNew, encode, now
from mm_desktop.storage.worker import Lane, Worker

FIRST_RETRY, LONGEST_RETRY = 0.5, 30.0
"""The seconds before a failed save is tried again. They double with each failure."""
HUNG_AFTER = 5.0
"""The seconds after which a job counts as hung, and the change goes to a rescue copy."""
_LONGEST_REST = 1.0
_MAX_LAPTOPS = 1_000


class LocalStore(Value, frozen=True):
    """This laptop's folders, the id under which its saves are counted, and its disk worker."""

    folders: Folders
    laptop: str
    worker: Worker


class AutosavedFile(Generic[S]):
    """A value and the file that stores it.

    It saves the value with backups, notices changes from outside, and records a conflict when
    both sides have changed. A change that cannot be saved goes to a rescue copy. Only opening
    reads the disk on the caller's thread: all else is a `FileJob` in the file's lane.
    """

    def __init__(
        self, store: LocalStore, path: Path, decode: Callable[[bytes], S], new: S | None = None
    ) -> None:
        """Open the file at `path`, or start it with `new`."""
        self.store, self.path, self.decode = store, path, decode
        self.backups = Backups(store.folders.backups, path)
        self.lane, self._rescue_lane = Lane(store.worker), Lane(store.worker)
        self.on_report: Callable[[], None] = lambda: None
        """Called after each job, when any of the attributes below may have changed."""
        self.failure = ""
        """Why the last save failed."""
        self.rescued: Path | None = None
        """The rescue copy that holds the unsaved value, if one has been written."""
        self.can_rescue = True
        """False if the last attempt to write a rescue copy failed."""
        self.conflict: S | Unreadable | None = None
        """What someone else has put in the file, while the user has yet to choose."""
        self.choice_failure = ""
        """Why the user's last choice did not end the conflict."""
        self.missing = False
        """Whether the file has been moved or deleted. It is not made again unasked."""
        self.moved_to: Path | None = None
        """Where the last job found the missing file."""
        self.on_disk: S | None = None
        """The latest value that is known to be in the file."""
        self.unsaved = self._changed_here = new is not None
        self.holds: set[object] = set()
        """Whoever must save something of their own before this file may be saved."""
        self.reloads = 0
        self._stamp: disk.Stamp = None
        self._inode = self._checksum = 0
        self._original = b""
        """The content that was read from the file, until it has been backed up."""
        self._conflict_content: bytes | None = None
        self._numbered: S | None = None
        """The value that was last given a version number, for a save or a rescue copy."""
        self._former_paths: list[Path] = []
        """Paths that the file has left, which may have rescue copies until the next save."""
        self._backup_due = self._rescue_is_stale = self.closed = False
        self._retry_delay = self._retry_at = self._rest_until = 0.0
        self.value: S = new if new is not None else self._open()

    def _open(self) -> S:
        """Read the file, or the rescue copy if an earlier run left an unsaved change."""
        if found := rescue.find(self.store.folders, self.path):
            try:
                self.value = self._numbered = self.decode(disk.read(found.copy))
            except disk.ReadFailed:
                raise  # The next save would delete a rescue copy that may be whole.
            except Unreadable:
                pass
            else:
                self.unsaved = self._changed_here = True
                self.rescued, self._checksum = found.copy, found.base
                self._take_in(self._job().look())
                return self.value
        self._stamp = disk.stamp_of(self.path)
        self._inode = self._stamp.inode if self._stamp else 0
        self._original = disk.read(self.path)
        self._checksum = crc32(self._original)
        self.on_disk = self.decode(self._original)
        return self.on_disk

    def compare_with_last_backup(self) -> None:
        """On opening, start a conflict if the file lacks work that was saved to it earlier."""
        content = self._original and self.backups.latest_content()
        if not content or content == self._original:
            return
        with suppress(Unreadable):
            ours, theirs = self.decode(content), self.value
            same_work = ours.but(saved=theirs.saved, versions=theirs.versions) == theirs
            if ours.id == theirs.id and not same_work and not _continues(theirs, ours):
                self.conflict, self._conflict_content = theirs, self._original
                self._checksum, self._original, self.on_disk = crc32(content), b"", None
                self.put(ours)

    def put(self, value: S) -> None:
        """Replace the value. The next save writes it."""
        self.value, self.unsaved, self._changed_here = value, True, True
        self.rescued = None

    @property
    def needs_save(self) -> bool:
        """Whether there is a change that no job has been given yet."""
        return self.unsaved and self.value is not self._numbered

    @property
    def folder_gone(self) -> bool:
        """Whether the last save failed because the file's folder has been moved or unplugged."""
        return self.failure == disk.NOT_THERE

    def start_save(self) -> None:
        """Start to save a new change, unless the last save has only just finished."""
        if self.needs_save and monotonic() >= self._rest_until:
            self.start_sync()

    def start_sync(self) -> None:
        """Start to look for a change from outside and to save ours, unless a job is running."""
        if self.lane.age >= HUNG_AFTER:
            self.start_rescue()
        elif not self.lane.busy:
            self._start_job()

    def start_now(self) -> None:
        """As `start_sync`, but with no back-off, and after any job that is running."""
        self.lane.when_free(self._start_without_delay)

    def back_up(self) -> None:
        """Start to back up the content that was read from the file, if that has not been done."""
        if self._original:
            self._backup_due = True
            self.lane.when_free(self._start_job)

    def start_rescue(self) -> None:
        """Write a rescue copy beside a job that hangs, on a lane of its own."""
        if not self.lane.busy or not self.unsaved or self.rescued or self._rescue_lane.busy:
            return
        value, path, base = self._number(), self.path, self._checksum

        def write() -> Path | None:
            with suppress(Refused):
                return rescue.keep(self.store.folders, path, encode(value), base)
            return None

        def written(copy: Path | None) -> None:
            if self.lane.busy:
                self.failure, self.can_rescue = "The disk is not answering.", bool(copy)
                self.rescued = copy if self.value is value else None
            elif self.unsaved:
                self._start_job()
            else:
                self._rescue_is_stale = True
                self._start_job()
            self.on_report()

        self._rescue_lane.start(write, written)

    def close(self) -> None:
        """Start no more jobs, and let a running one finish."""
        self.closed = True
        self.lane.wait()

    def move_to(self, path: Path) -> None:
        """Go on with the file at its new path. The lane must be free."""
        self._former_paths.append(self.path)
        self.path, self.backups = path, Backups(self.store.folders.backups, path)
        self._stamp, self.missing, self.moved_to, self.rescued = None, False, None, None
        self.start_now()

    def make_again(self) -> None:
        """Save the value at the path from which the file has gone."""

        def start() -> None:
            if self.missing:
                self._checksum = 0
                self.put(self.value.but())
                self._start_without_delay()

        self.lane.when_free(start)

    def resolve_conflict(self, keep_ours: bool) -> None:
        """Start to end a conflict. First the version not chosen is set aside as a backup."""
        conflict, content = self.conflict, self._conflict_content
        if conflict is None:
            return
        if isinstance(conflict, TooNew) or content is None:
            raise Refused(str(conflict))

        def set_aside(ours: S) -> str:
            try:
                if isinstance(conflict, Unreadable):
                    self.backups.set_aside(content, "damaged")
                else:
                    self.backups.set_aside(content if keep_ours else encode(ours), "not chosen")
            except (OSError, Refused) as error:
                return f"The other version cannot be kept. {disk.cause_of(error)}"
            return ""

        def start() -> None:
            if self.conflict is conflict:
                self.lane.start(partial(set_aside, self.value), partial(finish, self.value))

        def finish(ours: S, failure: str) -> None:
            self.choice_failure = failure
            if failure:
                self.on_report()
            elif not keep_ours and self.value is not ours:
                start()  # Ours has changed meanwhile, and that must be kept too.
            else:
                self._end_conflict(keep_ours, content)

        self.lane.when_free(start)

    def _end_conflict(self, keep_ours: bool, content: bytes) -> None:
        theirs, self.conflict = self.conflict, None
        if theirs is None or isinstance(theirs, Unreadable):
            self.put(self.value.but())
        elif keep_ours:
            both = theirs.versions | self.value.versions
            versions = {key: max(n, theirs.versions.get(key, 0)) for key, n in both.items()}
            self.put(self.value.but(versions=versions))
        else:
            self._reload(theirs, content)
        self._checksum, self._conflict_content = crc32(content), None
        self._start_without_delay()
        self.on_report()

    def _number(self) -> S:
        """Give a changed value the time of this save, and raise this laptop's count by one."""
        if self.value is not self._numbered:
            versions = dict(self.value.versions)
            versions[self.store.laptop] = versions.pop(self.store.laptop, 0) + 1
            versions = dict(list(versions.items())[-_MAX_LAPTOPS:])
            self.value = self._numbered = self.value.but(saved=now(), versions=versions)
        return self.value

    def _job(self) -> FileJob[S]:
        """A job that only looks at the file."""
        return FileJob(
            self.store.folders,
            self.path,
            self.decode,
            self.backups,
            self._stamp,
            self._inode,
            self._checksum,
            in_conflict=self.conflict is not None,
        )

    def _start_without_delay(self) -> None:
        self._retry_at = 0.0
        self._start_job()

    def _start_job(self) -> None:
        if self.closed or self._rescue_lane.busy:
            return
        may_write = monotonic() >= self._retry_at
        needs_rescue = self.can_rescue and not self.rescued
        saves = self.needs_save or (self.unsaved and (may_write or needs_rescue))
        saves = saves and not self.holds
        job = replace(
            self._job(),
            original=self._original if saves or self._backup_due else b"",
            unsaved=self._number() if saves else None,
            may_write=may_write,
            is_rescued=self.rescued is not None,
            drop_rescue=self._rescue_is_stale and not self.unsaved,
            former_paths=tuple(self._former_paths),
        )
        if job.original:
            self._original = b""
        self._backup_due = self._rescue_is_stale = False
        self.lane.start(job.run, partial(self._finish_job, job))

    def _finish_job(self, job: FileJob[S], report: Report[S]) -> None:
        self._take_in(report)
        if job.unsaved is not None:
            self._record_save(job, report)
        if report.theirs is not None and (self.unsaved or self._backup_due):
            self._start_without_delay()
        self.on_report()

    def _take_in(self, report: Report[S]) -> None:
        """Take a change from outside, unless that would lose a change of ours."""
        self._stamp, self._inode = report.stamp, report.inode
        self.missing, self.moved_to = report.missing, report.moved_to
        if not report.in_conflict:
            self.conflict, self.choice_failure = None, ""
        theirs, ours = report.theirs, self.value
        if theirs is None:
            return
        if isinstance(theirs, Unreadable):
            self.conflict = theirs
        elif ours.game and theirs.game != ours.game:
            self.conflict = Unreadable("It now belongs to another game.")
        elif theirs != ours and self._would_lose_ours(theirs):
            self.conflict, self.unsaved = theirs, True
        else:
            self._reload(theirs, report.content or b"")
        self._conflict_content = report.content if self.conflict else None

    def _would_lose_ours(self, theirs: S) -> bool:
        if self.unsaved or not _continues(theirs, self.value):
            return True
        # More saves under our own id than we have made: a clone of this laptop made them.
        laptop = self.store.laptop
        return self._changed_here and theirs.versions.get(laptop) != self.value.versions.get(laptop)

    def _record_save(self, job: FileJob[S], report: Report[S]) -> None:
        is_current = self.value is job.unsaved
        # Encoding holds the interpreter's lock, so saving a huge file at every key would stutter.
        self._rest_until = monotonic() + min(_LONGEST_REST, 2 * report.cpu_seconds)
        if report.saved:
            self._checksum, self.on_disk = crc32(report.saved), job.unsaved
            self.unsaved, self.failure, self.rescued = not is_current, "", None
            self._retry_delay, self._former_paths = 0.0, []
            return
        if report.rescue_tried:
            self.can_rescue = report.rescued is not None
            self.rescued = report.rescued if is_current else None
        self.failure = report.failure or self.failure
        if job.may_write and (report.failure or (report.rescue_tried and not report.rescued)):
            self._retry_delay = min(LONGEST_RETRY, max(FIRST_RETRY, 2 * self._retry_delay))
            self._retry_at = monotonic() + self._retry_delay

    def _reload(self, value: S, content: bytes) -> None:
        """Replace our value with the one that is now in the file."""
        self._backup_due = self._rescue_is_stale = self.unsaved
        self.value = self.on_disk = value
        self._original, self._checksum = content, crc32(content)
        self.unsaved, self._changed_here, self.failure, self.rescued = False, False, "", None
        self.reloads += 1


def _continues(later: StoredFile, earlier: StoredFile) -> bool:
    """Whether `later` was made from `earlier`, by saves elsewhere or by an edit by hand."""
    if later.versions == earlier.versions:
        return later.saved == earlier.saved
    return later.descends_from(earlier)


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
