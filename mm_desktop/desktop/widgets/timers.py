"""Timers that stop when their parent object is deleted."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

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


def after_paint(widget: QWidget, action: Callable[[], object]) -> QTimer:
    """A timer for slow work that a paint should not wait for. The caller starts it.

    A new window takes longer than the delay to build, so the timer then runs a second time.
    """
    has_waited = False

    def run() -> None:
        nonlocal has_waited
        window = widget.window()
        is_coming = window.isVisible() and not window.testAttribute(Qt.WidgetAttribute.WA_Mapped)
        if is_coming and not has_waited:
            has_waited = True
            made.start()
        else:
            action()

    made = timer(widget, AFTER_PAINT_MS, run)
    return made


def soon(parent: QObject, action: Callable[[], object], milliseconds: int = 0) -> None:
    """Run `action` once from the event loop, unless `parent` is deleted first.

    `QTimer.singleShot` would call a bound method even after its object has been freed.
    """
    once = timer(parent, milliseconds, action)
    once.timeout.connect(once.deleteLater)
    once.start()
