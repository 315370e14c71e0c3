"""The thread on which all sockets are served."""

import asyncio
from collections.abc import Callable, Coroutine
from threading import Event, Thread

from mm_desktop.table.network.inbox import Inbox

_LONGEST_STOP = 3.0


class NetworkThread:
    """An asyncio loop beside the main thread."""

    def __init__(self, inbox: Inbox) -> None:
        self.inbox = inbox
        # Windows' default loop stops accepting for good after one aborted connection.
        self.loop = asyncio.SelectorEventLoop()
        self.jobs: set[Job] = set()
        self._thread = Thread(target=self.loop.run_forever, name="network", daemon=True)
        self._thread.start()

    def close(self) -> None:
        for job in list(self.jobs):
            job.wait()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join(_LONGEST_STOP)
        if not self._thread.is_alive():
            self.loop.close()


class Job:
    """A coroutine that runs on the network's thread until the main thread stops it."""

    def __init__(
        self, thread: NetworkThread, work: Callable[[], Coroutine[None, None, None]]
    ) -> None:
        self._thread, self._ended, self.stopping = thread, Event(), False
        thread.jobs.add(self)
        thread.loop.call_soon_threadsafe(self._start, work)

    def stop(self) -> None:
        if not self.stopping:  # A second cancellation would cut its cleaning up short.
            self.stopping = True
            self._thread.loop.call_soon_threadsafe(lambda: self._task.cancel())

    def wait(self) -> None:
        """Stop it, and wait until it has closed its sockets."""
        self.stop()
        self._ended.wait(_LONGEST_STOP)

    def _start(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        self._task = asyncio.create_task(work())
        self._task.add_done_callback(self._end)

    def _end(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._thread.inbox.report(error)
        self._thread.jobs.discard(self)
        self._ended.set()
