"""Runs disk work on other threads, and hands the results back to the main thread.

A job gets immutable values and returns a result. Its callback runs on the main thread, inside
`Worker.deliver` or a `wait`, and only callbacks change what is open. So nothing needs a lock.
"""

import gc
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

LONGEST_WAIT = 10.0
"""Seconds after which a job is taken to hang, and nobody waits for it any more."""
UNNOTICED_WAIT = 0.02


class Worker:
    """Keeps track of all the lanes that have a job running."""

    def __init__(self) -> None:
        self.patience = LONGEST_WAIT
        """How long `Lane.wait_briefly` waits. A front end lowers it to `UNNOTICED_WAIT`."""
        self.on_start: Callable[[], None] = lambda: None
        """Called when a job starts, so that an event loop can begin to call `deliver`."""
        self.busy_lanes: list[Lane] = []

    def deliver(self) -> None:
        """Run the callbacks of the jobs that have finished."""
        for lane in list(self.busy_lanes):
            lane.wait(0)

    def wait(self, seconds: float = LONGEST_WAIT) -> None:
        """Wait for every job, and for those that their callbacks start, up to `seconds` each."""
        self.deliver()
        while lanes := [lane for lane in self.busy_lanes if lane.age < seconds]:
            # In short turns, so that a hung job does not hold up the callbacks of the others.
            lanes[0].wait(min(seconds, lanes[0].age + UNNOTICED_WAIT))
            self.deliver()


class Lane:
    """Runs one job at a time. Each file or folder has its own, so a hung one stops no other."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._finished: Event | None = None
        self._callback: Callable[[], None] = lambda: None
        self._started = 0.0
        self._queued: list[Callable[[], None]] = []

    @property
    def busy(self) -> bool:
        """Whether a job has started, and its callback has not yet run."""
        return self._finished is not None

    @property
    def age(self) -> float:
        """The seconds since the running job started, or 0 if there is none."""
        return monotonic() - self._started if self.busy else 0.0

    def start(self, job: Callable[[], T], callback: Callable[[T], None]) -> None:
        """Run `job` on a new thread, and later `callback` with its result on this one."""
        assert not self.busy, "Use when_free."
        finished = Event()

        def run() -> None:
            try:
                self._callback = partial(callback, job())
            except Exception as error:
                self._callback = partial(_raise, error)
            finished.set()

        # A daemon, unlike the threads of an executor, cannot keep the process from ending.
        Thread(target=run, daemon=True).start()
        self._finished, self._started = finished, monotonic()
        self._worker.busy_lanes.append(self)
        self._worker.on_start()

    def when_free(self, action: Callable[[], None]) -> None:
        """Call `action` now, or once after the running job, however often it is asked for."""
        if not self.busy:
            action()
        elif action not in self._queued:
            self._queued.append(action)

    def wait(self, seconds: float = LONGEST_WAIT) -> None:
        """Run callbacks as jobs finish, until the lane is free or its job is `seconds` old."""
        while self._finished and self._finished.wait(max(0, seconds - self.age)):
            callback, self._callback, self._finished = self._callback, lambda: None, None
            self._worker.busy_lanes.remove(self)
            try:
                callback()
            finally:
                queued, self._queued = self._queued, []
                for action in queued:
                    self.when_free(action)

    def wait_briefly(self) -> None:
        """Let a quick disk finish now, so that the next paint shows the result."""
        self.wait(self._worker.patience)


def _raise(error: Exception) -> None:
    raise error


def collect_garbage() -> None:
    """Do what Python's automatic collection would do now, for a program that has turned it off.

    Automatic collection runs on any thread, and a window's objects must be freed on their own.
    """
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > thresholds[generation]]
    if due:
        gc.collect(max(due))
