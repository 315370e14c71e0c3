"""The chart of a character's life: one strip for each figure, so that it needs no colours."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF

from mm_desktop.drawing.ink import RIGHT, Ink, Type
from mm_desktop.presentation.chronicle import Moment
from mm_desktop.presentation.telling import Mark
from mm_desktop.presentation.words import day

LABELS, VALUES, MARKS, DATES = 110, 34, 18, 18
_MOST_STEPS, _LEAST_TOP = 300, 10


def draw_descent(
    ink: Ink, rect: QRectF, moments: Sequence[Moment], series: Mapping[str, str]
) -> None:
    if not moments:
        return
    plot = rect.adjusted(LABELS, MARKS, -VALUES, -DATES)
    step, height = plot.width() / len(moments), plot.height() / len(series)
    # More steps than there are dots across would only cost time.
    stride = len(moments) // _MOST_STEPS + 1
    shown = sorted({*range(0, len(moments), stride), len(moments) - 1})
    top = max(_LEAST_TOP, *(moments[at].levels[key] for at in shown for key in series))
    small = Type(12, "muted")
    for x in sorted({round(plot.x() + at * step) for at, m in enumerate(moments) if m.marked}):
        ink.line((x, plot.top()), (x, plot.bottom()))
        ink.mark(Mark.AFFLICTION, x, rect.y() + MARKS / 2)
    for row, (key, label) in enumerate(series.items()):
        floor = plot.y() + (row + 1) * height
        outline = []
        for at, until in zip(shown, [*shown[1:], len(moments)], strict=True):
            y = floor - (height - 3) * max(0, moments[at].levels[key]) / top
            outline += [(plot.x() + at * step, y), (plot.x() + until * step, y)]
        ink.shape((plot.x(), floor), *outline, (plot.right(), floor), fill="fill", alpha=0.8)
        ink.line((plot.x(), floor), (plot.right(), floor))
        ink.line(*outline, colour="muted")
        strip = QRectF(rect.x(), floor - height, rect.width(), height)
        ink.text(strip, label, Type(13))
        ink.text(strip, str(moments[-1].levels[key]), Type(14, bold=True), RIGHT)
    dates = QRectF(plot.x(), plot.bottom() + 3, plot.width(), DATES - 3)
    ink.text(dates, day(moments[0].entry.when), small)
    ink.text(dates, day(moments[-1].entry.when), small, RIGHT)
