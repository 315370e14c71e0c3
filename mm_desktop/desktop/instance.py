"""Keeps to one running app for each library, so that no file has two writers on one laptop.

A second start leaves its request in a file, which the running app polls for. If the request is
about a table, the reply comes back in another file.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import json
from PySide6.QtCore import QLockFile

from mm_desktop.desktop.request import Reply, Request
from mm_desktop.storage import disk
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.worker import Lane, Worker

_SUFFIX = ".request"
_TIMEOUT_SECONDS = 10.0
_POLL_SECONDS = 0.05
_ANY_PROCESS = -1


def _give_up_the_foreground() -> None:
    """Windows lets only the program that the user has just started put a window in front."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)


class SingleInstance:
    """A lock on the library, and the passing of requests to the app that holds it."""

    def __init__(self, home: Path) -> None:
        with suppress(OSError):
            home.mkdir(parents=True, exist_ok=True)
        self._home, self._lane = home, Lane(Worker())
        self._replies = home / "replies"
        self._lock = QLockFile(str(home / "running.lock"))
        self._lock.setStaleLockTime(0)  # Stale only when its process has gone.

    def _is_first(self) -> bool:
        """Try to take the lock. True unless another running app holds it."""
        if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
            return True
        # Qt cannot judge an empty lock file, or one copied from another machine. But a running
        # app also holds a lock of the system's on its file, and Qt will not remove such a file.
        return self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def hand_over(self, request: Request) -> Reply | None:
        """Give the request to an app that is running already. None if this one must run."""
        if self._is_first():
            return None
        _give_up_the_foreground()
        request = request.but(id=disk.new_id())
        path, deadline = self._home / f"{request.id}{_SUFFIX}", time.monotonic() + _TIMEOUT_SECONDS
        with suppress(OSError):
            disk.write(path, json.encode(request))
            while path.exists() and time.monotonic() < deadline and not self._is_first():
                time.sleep(_POLL_SECONDS)
            try:
                path.unlink()
            except FileNotFoundError:
                return self._wait_for_reply(request) if request.is_for_a_table else Reply()
        return None

    def _wait_for_reply(self, request: Request) -> Reply:
        path, deadline = self._reply_path(request), time.monotonic() + _TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                reply = json.decode(path.read_bytes(), type=Reply)
                with suppress(OSError):
                    path.unlink()
                return reply
            time.sleep(_POLL_SECONDS)
        return Reply(error="MM Desktop is running, but has not answered. Quit it and try again.")

    def _reply_path(self, request: Request) -> Path:
        return self._replies / f"{request.id}.reply"

    def check_requests(self, handle: Callable[[Request], Reply]) -> None:
        """Handle the requests that the last look found, and start another in the background."""

        def handle_all(requests: list[Request]) -> None:
            for request in requests:
                reply = handle(request)
                if request.is_for_a_table:
                    with suppress(OSError):  # The caller says that it had no answer.
                        # It may hold an invitation, which is for this user alone.
                        self._replies.mkdir(mode=0o700, parents=True, exist_ok=True)
                        disk.write(self._reply_path(request), json.encode(reply))

        self._lane.wait(0)
        if not self._lane.busy:
            self._lane.start(self.requests, handle_all)

    def requests(self) -> list[Request]:
        """Take the requests that other starts have left, oldest first."""
        found = []
        for path in reversed(files_in(self._home, _SUFFIX)):
            with suppress(OSError, ValueError):
                content = path.read_bytes()
                path.unlink()
                found.append(json.decode(content, type=Request).but(id=path.stem))
        return found

    def close(self) -> None:
        self._lock.unlock()
