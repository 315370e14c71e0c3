"""Timers that stop when their parent object is deleted."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

AFTER_PAINT_MS = 30
"""A delay that lets the window be repainted first, and that nobody notices."""


def timer(
    parent: QObject, milliseconds: int, action: Callable[[], object], repeat: bool = False
) -> QTimer:
    """A timer that runs `action`, once or repeatedly. The caller starts it."""
    made = QTimer(parent)
    made.setInterval(milliseconds)
    made.setSingleShot(not repeat)
    made.timeout.connect(lambda: action())  # A closure, which PySide keeps alive.
    return made


def soon(parent: QObject, action: Callable[[], object], milliseconds: int = 0) -> None:
    """Run `action` once from the event loop, unless `parent` is deleted first.

    `QTimer.singleShot` would call a bound method even after its object has been freed.
    """
    once = timer(parent, milliseconds, action)
    once.timeout.connect(once.deleteLater)
    once.start()
