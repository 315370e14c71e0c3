"""The chart of a character's history. Each series has its own strip, so it needs no colours."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.views.chronicle import ChartPoint
from mm_desktop.views.english import day
from mm_desktop.views.marks import Mark

LABELS_WIDTH, VALUES_WIDTH, MARKS_HEIGHT, DATES_HEIGHT = 110, 34, 18, 18
_MAX_STEPS, _MIN_TOP = 300, 10


def draw_history_chart(
    painter: ThemedPainter, rect: QRectF, points: Sequence[ChartPoint], series: Mapping[str, str]
) -> None:
    """Draw a strip for each of `series` (key: label), with a mark at each milestone."""
    if not points:
        return
    plot = rect.adjusted(LABELS_WIDTH, MARKS_HEIGHT, -VALUES_WIDTH, -DATES_HEIGHT)
    step, height = plot.width() / len(points), plot.height() / len(series)
    # Skip points that would be too close together to see.
    stride = len(points) // _MAX_STEPS + 1
    shown = sorted({*range(0, len(points), stride), len(points) - 1})
    top = max(_MIN_TOP, *(points[at].levels[key] for at in shown for key in series))
    small = TextStyle(12, "muted")
    for x in sorted({round(plot.x() + at * step) for at, m in enumerate(points) if m.marked}):
        painter.line((x, plot.top()), (x, plot.bottom()))
        painter.mark(Mark.AFFLICTION, x, rect.y() + MARKS_HEIGHT / 2)
    for row, (key, label) in enumerate(series.items()):
        baseline = plot.y() + (row + 1) * height
        outline = []
        for at, until in zip(shown, [*shown[1:], len(points)], strict=True):
            y = baseline - (height - 3) * max(0, points[at].levels[key]) / top
            outline += [(plot.x() + at * step, y), (plot.x() + until * step, y)]
        painter.shape(
            (plot.x(), baseline), *outline, (plot.right(), baseline), fill="fill", alpha=0.8
        )
        painter.line((plot.x(), baseline), (plot.right(), baseline))
        painter.line(*outline, colour="muted")
        strip = QRectF(rect.x(), baseline - height, rect.width(), height)
        painter.text(strip, label, TextStyle(13))
        painter.text(strip, str(points[-1].levels[key]), TextStyle(14, bold=True), RIGHT)
    dates = QRectF(plot.x(), plot.bottom() + 3, plot.width(), DATES_HEIGHT - 3)
    painter.text(dates, day(points[0].entry.when), small)
    painter.text(dates, day(points[-1].entry.when), small, RIGHT)
