"""Doing things later, for as long as their widget lives."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

AFTER_PAINT_MS = 30
"""A delay that lets the window be repainted first, and that nobody notices."""


def timer(
    parent: QObject, milliseconds: int, action: Callable[[], object], repeat: bool = False
) -> QTimer:
    made = QTimer(parent)
    made.setInterval(milliseconds)
    made.setSingleShot(not repeat)
    made.timeout.connect(lambda: action())  # A closure, which PySide keeps alive.
    return made


def soon(parent: QObject, action: Callable[[], object], milliseconds: int = 0) -> None:
    """Not `QTimer.singleShot`, which calls a bound method even after its object has been freed."""
    once = timer(parent, milliseconds, action)
    once.timeout.connect(once.deleteLater)
    once.start()
