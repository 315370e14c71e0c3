"""The seven damage tracks on paper, with boxes to fill in by pencil."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.rules.tables import PRIMARY, REMOVAL, Track
from mm_desktop.games.machines.views.rows import LEGEND, STANDARD_MARKS, TrackRow, changes_marked

ROW_HEIGHT = 55
BOX = 16
"""4.2 mm."""
STEP = 19
_POINTS_AT = 140
# On a blank sheet: room for a high ability.
_BLANK_POINTS, _BLANK_POOL = 10, 5
_TINY, _NAME = TextStyle(9, "muted"), TextStyle(13, bold=True)


def _score_left(rect: QRectF) -> float:
    return rect.right() - STEP * REMOVAL


def cross_out(painter: ThemedPainter, box: QRectF) -> None:
    inner = box.adjusted(3, 3, -3, -3)
    painter.line(
        (inner.left(), inner.bottom()), (inner.right(), inner.top()), colour="text", weight=1.2
    )


def pool(painter: ThemedPainter, x: float, y: float, size: int, left: int, most: int) -> None:
    """A ring for each point, crossed out if spent. More than `most` are given as a number."""
    if size > most:
        painter.text(QRectF(x, y, most * 18, BOX), f"{left} of {size} left", TextStyle(11))
        return
    for at in range(size):
        ring = QRectF(x + at * (BOX + 2), y, BOX, BOX)
        painter.box(ring, line="edge", radius=BOX / 2, weight=0.8)
        if at >= left:
            cross_out(painter, ring)


def column_titles(painter: ThemedPainter, rect: QRectF) -> None:
    style = TextStyle(12, heading=True)
    for x, title in (
        (rect.x(), "Ability"),
        (rect.x() + _POINTS_AT, "Damage points"),
        (_score_left(rect), "Damage score"),
    ):
        painter.text(QRectF(x, rect.y(), 200, rect.height() - 4), title, style)
    painter.line(
        (rect.x(), rect.bottom() - 2), (rect.right(), rect.bottom() - 2), colour="edge", weight=0.6
    )


def track_row(painter: ThemedPainter, rect: QRectF, track: Track, row: TrackRow | None) -> None:
    """One ability with its pool, damage points and score. With no `row`, it is blank."""
    x, y = rect.x(), rect.y() + 3
    painter.text(QRectF(x, y + 2, 96, 18), PRIMARY[track].title(), _NAME)
    number = QRectF(x + 97, y, 33, 33)
    painter.box(number, line="text", radius=4)
    size, left = (row.pool_size, row.pool_left) if row else (_BLANK_POOL, _BLANK_POOL)
    pool(painter, x, y + 24, size, left, most=5)
    if row:
        painter.text(number, str(row.current), TextStyle(19, bold=True), CENTRE)
    if not row or row.current != row.unharmed:
        unharmed = f"was {row.unharmed if row else '__'}"
        painter.text(QRectF(number.x() - 4, number.bottom() + 1, 41, 11), unharmed, _TINY, CENTRE)
    _points(
        painter, QRectF(x + _POINTS_AT, y, _score_left(rect) - x - _POINTS_AT - 12, 44), track, row
    )
    _score(painter, QRectF(_score_left(rect), y, STEP * REMOVAL, 48), track, row)
    painter.line((x, rect.bottom() - 1), (rect.right(), rect.bottom() - 1), weight=0.6)


def _points(painter: ThemedPainter, rect: QRectF, track: Track, row: TrackRow | None) -> None:
    top = QRectF(rect.x(), rect.y() + 2, rect.width(), 18)
    painter.text(top, track.title(), _NAME)
    painter.text(
        top,
        f"{row.points} of {row.current} · soak {row.soak}" if row else "soak ____",
        TextStyle(10),
        RIGHT,
    )
    capacity, points = (row.current, row.points) if row else (_BLANK_POINTS, 0)
    per_line = int((rect.width() + 2) // (BOX + 2))
    height, first_y = (BOX, 24) if capacity <= per_line else (12, 21)
    for at in range(min(capacity, 2 * per_line)):
        line, column = divmod(at, per_line)
        box = QRectF(
            rect.x() + column * (BOX + 2),
            rect.y() + first_y + line * 14,
            BOX,
            height,
        )
        painter.box(box, "fill" if at < points else "", "edge", 2, 0.8)
        if at < points:
            cross_out(painter, box)


def _score(painter: ThemedPainter, rect: QRectF, track: Track, row: TrackRow | None) -> None:
    score = row.score if row else 0
    for level, marks in enumerate(row.marks if row else STANDARD_MARKS, 1):
        box = QRectF(rect.x() + (level - 1) * STEP, rect.y(), STEP - 1.5, 35)
        reached = level <= score
        painter.box(
            box,
            "fill" if reached else "",
            "text" if reached else "edge",
            2,
            1.4 if reached else 0.6,
        )
        painter.text(
            QRectF(box.x(), box.y() + 2, box.width(), 9),
            str(level),
            TextStyle(8, "text", reached),
            CENTRE,
        )
        painter.marks(marks, box.adjusted(3, 11, -3, -1), "text")
    under = QRectF(rect.x(), rect.y() + 37, rect.width() - 2, 11)
    x = under.x() + 116
    for mark, text in changes_marked(track):
        painter.mark(mark, x + 4, under.center().y(), 3, "muted")
        painter.text(QRectF(x + 11, under.y(), 78, under.height()), text, _TINY)
        x += 90
    if row:
        painter.text(under, f"{track.title()} score {score}", TextStyle(10, bold=True))


def legend(painter: ThemedPainter, rect: QRectF) -> None:
    """The key to the rings, and to the marks that are the same on every track."""
    x = rect.x()
    painter.dot(x + 4, rect.center().y(), 4, line="edge")
    x += 26 + painter.text(rect.adjusted(12, 0, 0, 0), "a point to spend", TextStyle(10))
    for mark, text in LEGEND:
        painter.mark(mark, x + 4, rect.center().y(), 3.4, "text")
        x += 26 + painter.text(QRectF(x + 12, rect.y(), 200, rect.height()), text, TextStyle(10))
    painter.text(rect, "At 18 the fall and the rise are both 2.", TextStyle(10), RIGHT)
