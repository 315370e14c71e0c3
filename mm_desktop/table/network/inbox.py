"""The one way from the network's thread to the main thread."""

from collections import deque
from collections.abc import Callable


class Inbox:
    """Calls that wait for the main thread, in the order in which they were posted."""

    def __init__(self) -> None:
        self.wake: Callable[[], object] = lambda: None
        """Called on any thread when there is something to deliver."""
        self._calls: deque[Callable[[], object]] = deque()
        self._woken = False

    def post(self, call: Callable[[], object]) -> None:
        self._calls.append(call)
        self._wake_once()

    def deliver(self) -> None:
        """Make the calls that are waiting now. Later ones wait, so that windows still repaint."""
        self._woken = False
        try:
            for _ in range(len(self._calls)):
                if self._calls:  # A call may itself have delivered the rest.
                    self._calls.popleft()()
        finally:
            if self._calls:
                self._wake_once()

    def report(self, error: BaseException) -> None:
        """Raise an unexpected error on the main thread, where errors are logged and shown."""

        def raise_it() -> None:
            raise error

        self.post(raise_it)

    def _wake_once(self) -> None:
        if not self._woken:
            self._woken = True
            self.wake()


class Watched:
    """Something whose state is on show."""

    def __init__(self) -> None:
        self.watchers: list[Callable[[], object]] = []
        """Called on the main thread after each change."""

    def _changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()
