"""The seven damage tracks on paper, with boxes to fill in by pencil."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.pdf.places import Places
from mm_desktop.games.machines.rules.tables import (
    LOW_ROLL,
    LOW_ROLLS_NEEDED,
    PRIMARY,
    REMOVAL,
    TRACKS,
    Pool,
    Track,
)
from mm_desktop.games.machines.views.names import POOL_USES
from mm_desktop.games.machines.views.rows import (
    LEGEND,
    STANDARD_MARKS,
    TrackRow,
    changes_marked,
    refills,
)
from mm_desktop.pdf.fields import repeats_fields
from mm_desktop.pdf.page_one import FINE, FINE_MUTED

ROW_HEIGHT = 52
BOX = 15
"""4 mm."""
_BOX_STEP, _LEVEL_STEP, _TALL = BOX + 1.5, 16, 34
_ABILITY_AT, _FALLEN_AT, _POINTS_AT, _SCORE_BOX = 102, 133, 168, 26
# On a blank sheet: room for a high ability.
_BLANK_POINTS, BLANK_POOL = 10, 5
_NAME, _FIGURE = TextStyle(12, bold=True), TextStyle(17, bold=True)


def _score_left(rect: QRectF) -> float:
    return rect.right() - _LEVEL_STEP * REMOVAL - _SCORE_BOX - 2


def _counter(painter: ThemedPainter, box: QRectF, radius: float, used: bool) -> None:
    """A box or a ring, crossed out if used."""
    used = used and repeats_fields(painter)
    painter.box(box, "fill" if used else "", "edge", radius, 0.8)
    if used:
        inner = box.adjusted(3.5, 3.5, -3.5, -3.5)
        corners = (inner.left(), inner.bottom()), (inner.right(), inner.top())
        painter.line(*corners, colour="text", weight=1.2)


def rings(painter: ThemedPainter, x: float, y: float, size: int, used: int) -> None:
    """A ring for each point, crossed out if used. More than there is room for are a number."""
    if size > BLANK_POOL:
        painter.text(QRectF(x, y, BLANK_POOL * _BOX_STEP, BOX), f"left of {size}", TextStyle(10))
        return
    for at in range(size):
        _counter(painter, QRectF(x + at * _BOX_STEP, y, BOX, BOX), BOX / 2, at < used)


def pool_use(pool: Pool) -> str:
    return f"A point buys {POOL_USES[pool]}. Refills {refills(pool)}."


def column_titles(painter: ThemedPainter, rect: QRectF) -> None:
    style, line = TextStyle(12, heading=True), rect.adjusted(0, 0, 0, -4)
    painter.text(line, "Ability", style)
    painter.text(line.adjusted(_POINTS_AT, 0, 0, 0), "Damage points", style)
    painter.text(line.adjusted(_score_left(rect) - rect.x(), 0, 0, 0), "Damage score", style)
    fallen = QRectF(rect.x() + _FALLEN_AT - 8, line.y(), 42, line.height())
    painter.text(fallen, "fallen", FINE_MUTED, CENTRE)
    painter.line(
        (rect.x(), rect.bottom() - 2), (rect.right(), rect.bottom() - 2), colour="edge", weight=0.6
    )


def track_row(
    places: Places, track: Track, row: TrackRow | None, painter: ThemedPainter, rect: QRectF
) -> None:
    """One ability with its pool, damage points and score. With no `row`, it is blank."""
    x, y, score_left = rect.x(), rect.y() + 2, _score_left(rect)
    _ability(places, track, row, painter, x, y)
    points = QRectF(x + _POINTS_AT, y, score_left - x - _POINTS_AT - 10, _TALL)
    _points(places, track, row, painter, points)
    _score(places, track, row, painter, QRectF(score_left, y, rect.right() - score_left, _TALL))
    use = pool_use(Pool(PRIMARY[track]))
    painter.text(QRectF(x, y + _TALL + 2, score_left - x, 11), use, FINE_MUTED)
    painter.line((x, rect.bottom() - 1), (rect.right(), rect.bottom() - 1), weight=0.6)


def _ability(
    places: Places, track: Track, row: TrackRow | None, painter: ThemedPainter, x: float, y: float
) -> None:
    ability = PRIMARY[track]
    painter.text(QRectF(x, y, _ABILITY_AT, 16), ability.title(), _NAME)
    box = QRectF(x + _ABILITY_AT, y, 29, _TALL)
    painter.box(box, line="text", radius=4)
    figure = box.adjusted(1, 1, -1, -1)
    if row and row.current != row.unharmed:
        figure.setHeight(21)
        was = QRectF(box.x() - 2, figure.bottom(), box.width() + 4, 10)
        painter.text(was, f"of {row.unharmed}", FINE_MUTED, CENTRE)
    places.number(painter, figure, f"abilities.{ability}", _FIGURE, ruled=False)
    painter.box(QRectF(x + _FALLEN_AT, y, 26, _TALL), line="border", radius=4, weight=0.8)
    places.number(painter, QRectF(x, y + 18, 15, BOX), f"pools.{ability}")
    size, left = (row.pool_size, row.pool_left) if row else (BLANK_POOL, BLANK_POOL)
    rings(painter, x + 18, y + 18, size, size - left)


def _points(
    places: Places, track: Track, row: TrackRow | None, painter: ThemedPainter, rect: QRectF
) -> None:
    top, right = QRectF(rect.x(), rect.y(), rect.width(), 15), rect.right()
    painter.text(top, track.title(), _NAME)
    places.number(painter, QRectF(right - 104, top.y(), 22, 15), f"points.{track}")
    holds = f"of {row.current}" if row else "taken"
    painter.text(QRectF(right - 80, top.y(), 32, 15), holds, TextStyle(10))
    painter.text(QRectF(right - 44, top.y(), 26, 15), "soak", TextStyle(10))
    places.number(painter, QRectF(right - 19, top.y(), 19, 15), f"soak.{track}")
    capacity, points = (row.current, row.points) if row else (_BLANK_POINTS, 0)
    # A very high ability gets narrower boxes, down to those that a pencil can still mark.
    step = min(_BOX_STEP, rect.width() / max(1, capacity))
    if step < BOX / 2:
        painter.line((rect.x(), rect.bottom()), (right, rect.bottom()), colour="edge", weight=0.6)
        return
    for at in range(capacity):
        _counter(
            painter, QRectF(rect.x() + at * step, rect.y() + 18, step - 1.5, BOX), 2, at < points
        )


def _score(
    places: Places, track: Track, row: TrackRow | None, painter: ThemedPainter, rect: QRectF
) -> None:
    score = row.score if row and repeats_fields(painter) else 0
    for level, marks in enumerate(row.marks if row else STANDARD_MARKS, 1):
        box = QRectF(rect.x() + (level - 1) * _LEVEL_STEP, rect.y(), _LEVEL_STEP - 1, _TALL)
        if level <= score:
            painter.box(box, "fill", "text", 2, 1)
        else:
            painter.box(box, "", "edge", 2, 0.6)
        painter.text(QRectF(box.x(), box.y() + 2, box.width(), 9), str(level), FINE, CENTRE)
        painter.marks(marks, box.adjusted(2, 11, -2, -1), "text")
    box = QRectF(rect.right() - _SCORE_BOX, rect.y(), _SCORE_BOX, _TALL)
    painter.box(box, line="text", radius=4)
    places.number(painter, box.adjusted(1, 1, -1, -1), f"scores.{track}", _FIGURE, ruled=False)
    for at, (mark, text) in enumerate(changes_marked(track)):
        under = QRectF(rect.x() + at * 100, rect.bottom() + 2, 100, 11)
        painter.mark(mark, under.x() + 4, under.center().y(), 3, "muted")
        painter.text(under.adjusted(11, 0, 0, 0), text, FINE_MUTED)


def legend(painter: ThemedPainter, rect: QRectF) -> None:
    """The key to the rings, and to the marks that are the same on every track."""
    x = rect.x()
    painter.dot(x + 4, rect.center().y(), 3.5, line="edge")
    spend = "points left to spend. An ability has half its number in rings, and all of it in boxes."
    painter.text(rect.adjusted(12, 0, 0, 0), spend, FINE)
    x = rect.right() - painter.text(rect, "At 18 the fall and the rise are both 2.", FINE, RIGHT)
    for mark, text in reversed(LEGEND):
        x -= painter.width(text, FINE) + 22
        painter.mark(mark, x + 4, rect.center().y(), 3.2, "text")
        painter.text(QRectF(x + 11, rect.y(), 200, rect.height()), text, FINE)


def succumbing(places: Places, low_rolls: int, painter: ThemedPainter, rect: QRectF) -> None:
    """The causes of succumbing, and the tally of low rolls that ends it."""
    painter.box(rect, line="edge", radius=4, weight=0.6)
    top = QRectF(rect.x() + 7, rect.y() + 3, rect.width() - 14, 16)
    under = top.translated(0, 16)
    start = top.x() + painter.text(top, "Succumbing", TextStyle(12, heading=True)) + 12
    step = (top.right() - start) / (len(TRACKS) + 1)
    for at, track in enumerate(TRACKS):
        cell = QRectF(start + at * step, top.y(), step, top.height())
        places.tick(painter, cell, f"causes.{track}", track.title())
    x = under.x() + painter.text(under, "Low rolls", TextStyle(10, bold=True)) + 3
    places.number(painter, QRectF(x, under.y(), 16, BOX), "low_rolls")
    rings(painter, x + 20, under.y() + 1, LOW_ROLLS_NEEDED, low_rolls)
    rule = (
        f"Damage goes straight to the score. Roll a d20 when due: over {LOW_ROLL} adds 1 to the "
        "score; the third low roll stabilises you."
    )
    painter.text(under.adjusted(x - under.x() + 78, 1, 0, 1), rule, FINE)
    last = QRectF(top.right() - step, top.y(), step, top.height())
    places.tick(painter, last, "stabilised", "Stabilised")
