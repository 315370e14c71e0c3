"""The boxes that hold a track's damage points."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import ThemedPainter

_MIN_BOX_WIDTH = 6


def point_boxes(
    painter: ThemedPainter, rect: QRectF, points: int, capacity: int, preview: int = 0
) -> None:
    """A box for each point that a track can hold, or one bar if they would not fit.

    The first `points` are filled, and those up to `preview` are tinted.
    """
    step = min(rect.height() + 4, (rect.width() + 3) / max(1, capacity))
    if step < _MIN_BOX_WIDTH:
        painter.box(rect, "sunken", "edge")
        painter.box(
            QRectF(rect.x(), rect.y(), rect.width() * min(1, points / capacity), rect.height()),
            "warning",
        )
        return
    for at in range(capacity):
        box = QRectF(rect.x() + at * step, rect.y(), step - 3, rect.height())
        if at < points:
            painter.box(box, "warning")
        elif at < preview:
            painter.box(box, "warning", "warning", alpha=0.3)
        else:
            painter.box(box, "sunken", "edge")
