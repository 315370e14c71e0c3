"""The seven rows on paper, with boxes that a pencil can fill."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.ink import CENTRE, RIGHT, Ink, Type
from mm_desktop.presentation.machines.rows import LEGEND, STANDARD_MARKS, Row
from mm_desktop.rules.machines.tables import PRIMARY, REMOVAL, SECONDARY, SPILLS_INTO, Track

ROW_HEIGHT = 55
BOX = 16
"""4.2 mm."""
STEP = 19
_POINTS_AT = 140
# On a blank sheet: room for a high ability.
_BLANK_POINTS, _BLANK_POOL = 10, 5
_TINY, _NAME = Type(9, "muted"), Type(13, bold=True)


def _track_at(rect: QRectF) -> float:
    return rect.right() - STEP * REMOVAL


def cross_out(ink: Ink, box: QRectF) -> None:
    inner = box.adjusted(3, 3, -3, -3)
    ink.line(
        (inner.left(), inner.bottom()), (inner.right(), inner.top()), colour="text", weight=1.2
    )


def pool(ink: Ink, x: float, y: float, size: int, left: int, most: int) -> None:
    """A ring for each point, crossed out if spent. More than `most` are given as a number."""
    if size > most:
        ink.text(QRectF(x, y, most * 18, BOX), f"{left} of {size} left", Type(11))
        return
    for at in range(size):
        ring = QRectF(x + at * (BOX + 2), y, BOX, BOX)
        ink.box(ring, line="edge", radius=BOX / 2, weight=0.8)
        if at >= left:
            cross_out(ink, ring)


def heads(ink: Ink, rect: QRectF) -> None:
    face = Type(12, heading=True)
    for x, title in (
        (rect.x(), "Ability and pool"),
        (rect.x() + _POINTS_AT, "Damage points"),
        (_track_at(rect), "Damage score"),
    ):
        ink.text(QRectF(x, rect.y(), 200, rect.height() - 4), title, face)
    ink.line(
        (rect.x(), rect.bottom() - 2), (rect.right(), rect.bottom() - 2), colour="edge", weight=0.6
    )


def track_row(ink: Ink, rect: QRectF, track: Track, row: Row | None) -> None:
    x, y = rect.x(), rect.y() + 3
    ink.text(QRectF(x, y + 2, 96, 18), PRIMARY[track].title(), _NAME)
    number = QRectF(x + 97, y, 33, 33)
    ink.box(number, line="text", radius=4)
    size, left = (row.pool_size, row.pool_left) if row else (_BLANK_POOL, _BLANK_POOL)
    pool(ink, x, y + 24, size, left, most=5)
    if row:
        ink.text(number, str(row.current), Type(19, bold=True), CENTRE)
    if not row or row.current != row.unharmed:
        unharmed = f"of {row.unharmed if row else '__'}"
        ink.text(QRectF(number.x() - 4, number.bottom() + 1, 41, 11), unharmed, _TINY, CENTRE)
    _points(ink, QRectF(x + _POINTS_AT, y, _track_at(rect) - x - _POINTS_AT - 12, 44), track, row)
    _score(ink, QRectF(_track_at(rect), y, STEP * REMOVAL, 48), track, row)
    ink.line((x, rect.bottom() - 1), (rect.right(), rect.bottom() - 1), weight=0.6)


def _points(ink: Ink, rect: QRectF, track: Track, row: Row | None) -> None:
    top = QRectF(rect.x(), rect.y() + 2, rect.width(), 18)
    ink.text(top, track.title(), _NAME)
    ink.text(
        top,
        f"{row.points} of {row.current} · soak {row.soak}" if row else "soak ____",
        Type(10),
        RIGHT,
    )
    holds, points = (row.current, row.points) if row else (_BLANK_POINTS, 0)
    across = int((rect.width() + 2) // (BOX + 2))
    height = BOX if holds <= across else 12
    for at in range(min(holds, 2 * across)):
        down, along = divmod(at, across)
        box = QRectF(
            rect.x() + along * (BOX + 2),
            rect.y() + 24 - 3 * (holds > across) + down * 14,
            BOX,
            height,
        )
        ink.box(box, "fill" * (at < points), "edge", 2, 0.8)
        if at < points:
            cross_out(ink, box)


def _score(ink: Ink, rect: QRectF, track: Track, row: Row | None) -> None:
    score = row.score if row else 0
    for level, marks in enumerate(row.marks if row else STANDARD_MARKS, 1):
        box = QRectF(rect.x() + (level - 1) * STEP, rect.y(), STEP - 1.5, 35)
        reached = level <= score
        ink.box(box, "fill" * reached, "text" if reached else "edge", 2, 1.4 if reached else 0.6)
        ink.text(
            QRectF(box.x(), box.y() + 2, box.width(), 9),
            str(level),
            Type(8, "text", reached),
            CENTRE,
        )
        ink.marks(marks, box.adjusted(3, 11, -3, -1), "text")
    under = QRectF(rect.x(), rect.y() + 37, rect.width() - 2, 11)
    said = (
        f"lowers {PRIMARY[track].title()} and {SECONDARY[track].title()} · spills into "
        f"{SPILLS_INTO[track].title()}"
    )
    ink.text(under, said, _TINY, RIGHT)
    if row:
        ink.text(under, f"{track.title()} score {score}", Type(10, bold=True))


def legend(ink: Ink, rect: QRectF) -> None:
    x = rect.x()
    for mark, said in LEGEND:
        ink.mark(mark, x + 4, rect.center().y(), 3.4, "text")
        x += 26 + ink.text(QRectF(x + 12, rect.y(), 200, rect.height()), said, Type(10))
    ink.text(rect, "At 18 the fall and the spill are both 2.", Type(10), RIGHT)
