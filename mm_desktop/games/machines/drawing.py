"""The boxes that hold a track's damage points."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import ThemedPainter

_NARROWEST = 6


def point_boxes(
    painter: ThemedPainter, rect: QRectF, points: int, holds: int, coming: int = 0
) -> None:
    """Too many for the room become one bar."""
    step = min(rect.height() + 4, (rect.width() + 3) / max(1, holds))
    if step < _NARROWEST:
        painter.box(rect, "sunken", "edge")
        painter.box(
            QRectF(rect.x(), rect.y(), rect.width() * min(1, points / holds), rect.height()),
            "warning",
        )
        return
    for at in range(holds):
        box = QRectF(rect.x() + at * step, rect.y(), step - 3, rect.height())
        if at < points:
            painter.box(box, "warning")
        elif at < coming:
            painter.box(box, "warning", "warning", alpha=0.3)
        else:
            painter.box(box, "sunken", "edge")
