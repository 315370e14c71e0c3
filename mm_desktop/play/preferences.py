"""This laptop's settings, saved in the background as soon as they change."""

from functools import partial
from time import monotonic

from msgspec import structs

from mm_desktop.storage import disk, settings
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.settings import Settings
from mm_desktop.storage.worker import Lane, Worker

_RETRY_EVERY = 5.0


class Preferences:
    """The settings in force, and the file that keeps them."""

    def __init__(self, folders: Folders, worker: Worker) -> None:
        self._folders, self._lane = folders, Lane(worker)
        stored = self._read()
        self.settings = self._saved = stored or Settings()
        self._unread = stored is None
        """Whether the file has settings that could not be read yet, and must not be replaced."""
        self._retry_at = 0.0

    def save(self, changed: Settings) -> None:
        if changed != self.settings:
            self.settings = changed
            self._lane.when_free(self._start)
            self._lane.wait_briefly()

    def retry(self, at_once: bool = False) -> None:
        """Start again a read or a write that has failed."""
        if at_once or monotonic() >= self._retry_at:
            self._lane.when_free(self._start)

    def _start(self) -> None:
        self._retry_at = monotonic() + _RETRY_EVERY
        if self._unread:
            self._lane.start(self._read, self._merge)
        elif self.settings != self._saved:
            self._lane.start(partial(self._write, self.settings), self._written)

    def _read(self) -> Settings | None:
        """The stored settings, the defaults if there are none, or None if reading failed."""
        try:
            return settings.decode(disk.read(self._folders.settings))
        except disk.Missing:
            return Settings()
        except disk.ReadFailed:
            return None
        except disk.Unreadable:
            return Settings()

    def _merge(self, stored: Settings | None) -> None:
        """Take settings that were read late, with whatever has been changed meanwhile."""
        if stored is None:
            return
        defaults = structs.asdict(self._saved)
        changed = {k: v for k, v in structs.asdict(self.settings).items() if v != defaults[k]}
        for name, value in changed.items():
            if isinstance(value, dict):
                changed[name] = getattr(stored, name) | value
        changed["recent"] = tuple(dict.fromkeys((*self.settings.recent, *stored.recent)))
        self.settings, self._saved, self._unread = stored.but(**changed), stored, False
        self._start()

    def _write(self, changed: Settings) -> Settings | None:
        """Save the settings, and return what the file then holds."""
        settings.save(self._folders, changed)
        return self._read()

    def _written(self, stored: Settings | None) -> None:
        self._saved = stored or self._saved
