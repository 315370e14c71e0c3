"""The chart of a character's life: one strip for each figure, so that it needs no colours."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.views.chronicle import ChartPoint
from mm_desktop.views.english import day
from mm_desktop.views.marks import Mark

LABELS, VALUES, MARKS, DATES = 110, 34, 18, 18
_MOST_STEPS, _LEAST_TOP = 300, 10


def draw_descent(
    painter: ThemedPainter, rect: QRectF, points: Sequence[ChartPoint], series: Mapping[str, str]
) -> None:
    if not points:
        return
    plot = rect.adjusted(LABELS, MARKS, -VALUES, -DATES)
    step, height = plot.width() / len(points), plot.height() / len(series)
    # More steps than there are dots across would only cost time.
    stride = len(points) // _MOST_STEPS + 1
    shown = sorted({*range(0, len(points), stride), len(points) - 1})
    top = max(_LEAST_TOP, *(points[at].levels[key] for at in shown for key in series))
    small = TextStyle(12, "muted")
    for x in sorted({round(plot.x() + at * step) for at, m in enumerate(points) if m.marked}):
        painter.line((x, plot.top()), (x, plot.bottom()))
        painter.mark(Mark.AFFLICTION, x, rect.y() + MARKS / 2)
    for row, (key, label) in enumerate(series.items()):
        floor = plot.y() + (row + 1) * height
        outline = []
        for at, until in zip(shown, [*shown[1:], len(points)], strict=True):
            y = floor - (height - 3) * max(0, points[at].levels[key]) / top
            outline += [(plot.x() + at * step, y), (plot.x() + until * step, y)]
        painter.shape((plot.x(), floor), *outline, (plot.right(), floor), fill="fill", alpha=0.8)
        painter.line((plot.x(), floor), (plot.right(), floor))
        painter.line(*outline, colour="muted")
        strip = QRectF(rect.x(), floor - height, rect.width(), height)
        painter.text(strip, label, TextStyle(13))
        painter.text(strip, str(points[-1].levels[key]), TextStyle(14, bold=True), RIGHT)
    dates = QRectF(plot.x(), plot.bottom() + 3, plot.width(), DATES - 3)
    painter.text(dates, day(points[0].entry.when), small)
    painter.text(dates, day(points[-1].entry.when), small, RIGHT)
