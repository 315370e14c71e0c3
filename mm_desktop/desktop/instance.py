"""Keeps to one running app for each library, so that no file has two writers on one laptop.

A second start leaves its request in a file, which the running app polls for.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from mm_desktop.storage import disk
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.worker import Lane, Worker

_SUFFIX = ".request"
_TIMEOUT_SECONDS = 10.0


class SingleInstance:
    """A lock on the library, and the passing of requests to the app that holds it."""

    def __init__(self, home: Path) -> None:
        with suppress(OSError):
            home.mkdir(parents=True, exist_ok=True)
        self._home, self._lane = home, Lane(Worker())
        self._lock = QLockFile(str(home / "running.lock"))
        self._lock.setStaleLockTime(0)  # Stale only when its process has gone.

    def _is_first(self) -> bool:
        """Try to take the lock. True unless another running app holds it."""
        if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
            return True
        # Qt cannot judge an empty lock file, or one copied from another machine. But a running
        # app also holds a lock of the system's on its file, and Qt will not remove such a file.
        return self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def hand_over(self, request: Any) -> bool:
        """Give the request to an app that is running already. False if this one must run."""
        if self._is_first():
            return False
        path, deadline = (
            self._home / f"{disk.new_id()}{_SUFFIX}",
            time.monotonic() + _TIMEOUT_SECONDS,
        )
        with suppress(OSError):
            disk.write(path, json.dumps(request).encode())
            while path.exists() and time.monotonic() < deadline and not self._is_first():
                time.sleep(0.05)
            try:
                path.unlink()
            except FileNotFoundError:
                return True
        return False

    def check_requests(self, handle: Callable[[Any], None]) -> None:
        """Handle the requests that the last look found, and start another in the background."""

        def handle_all(requests: list[Any]) -> None:
            for request in requests:
                handle(request)

        self._lane.wait(0)
        if not self._lane.busy:
            self._lane.start(self.requests, handle_all)

    def requests(self) -> list[Any]:
        """Take the requests that other starts have left, oldest first."""
        found = []
        for path in reversed(files_in(self._home, _SUFFIX)):
            with suppress(OSError, ValueError):
                content = path.read_bytes()
                path.unlink()
                found.append(json.loads(content))
        return found

    def close(self) -> None:
        self._lock.unlock()
