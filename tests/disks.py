"""Disks that misbehave, for tests and benchmarks."""

import errno
import os
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

LONGEST_HANG = 30


@contextmanager
def failing(method, path, error=errno.EBUSY, times=1):
    """Make a method of `Path` fail for this path. Yields a list that grows with each failure."""
    real, failures = getattr(Path, method), []

    def fail(self, *arguments, **options):
        if path in (self, *arguments) and len(failures) < times:
            failures.append(error)
            raise OSError(error, os.strerror(error))
        return real(self, *arguments, **options)

    with patch.object(Path, method, fail):
        yield failures


@contextmanager
def slow_writes(seconds):
    """Make every write take this long."""
    real = os.fsync

    def slow(descriptor):
        time.sleep(seconds)
        real(descriptor)

    with patch.object(os, "fsync", slow):
        yield


@contextmanager
def hung(folder):
    """Block other threads' use of a folder until the block ends, and fail the main thread's."""
    released, on_main_thread = threading.Event(), []

    def blocking(real):
        def call(path=".", *arguments, **options):
            if str(path).startswith(str(folder)):
                if threading.current_thread() is threading.main_thread():
                    on_main_thread.append(path)
                else:
                    released.wait(LONGEST_HANG)
            return real(path, *arguments, **options)

        return call

    with (
        patch.object(os, "stat", blocking(os.stat)),
        patch.object(os, "lstat", blocking(os.lstat)),
        patch.object(os, "scandir", blocking(os.scandir)),
        patch.object(Path, "open", blocking(Path.open)),
    ):
        try:
            yield
        finally:
            released.set()
    assert not on_main_thread, "the main thread would have hung"
