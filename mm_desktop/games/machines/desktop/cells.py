"""The painted cells in the row of each ability and its damage track."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from mm_desktop.desktop.widgets.cells import ButtonCell
from mm_desktop.desktop.widgets.model import Cell
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.drawing import point_boxes
from mm_desktop.games.machines.rules.tables import REMOVAL, Ability, Pool, Track
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Mark

_PIP = 17
_COUNTABLE = 8
"""More boxes than this cannot be counted at a glance."""


class AbilityCell(Cell, frozen=True):
    """An ability as a button that rolls it. A lowered one says what it was."""

    ability: Ability
    current: int
    unharmed: int

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        height = min(40, rect.height() - 6)
        button = QRectF(
            rect.x() + 4, round(rect.center().y() - height / 2), rect.width() - 8, height
        )
        painter.box(button, "raised", "border", painter.theme.radius)
        inside, fallen = button.adjusted(9, 0, -9, 0), self.current < self.unharmed
        number = TextStyle(22, "warning" if fallen else "text", True)
        inside.adjust(0, 0, -painter.text(inside, str(self.current), number, RIGHT), 0)
        if fallen:
            was = f"down from {self.unharmed}"
            painter.text(inside.translated(0, 9), was, TextStyle(11, "muted"))
            inside.translate(0, -6)
        name, style = self.ability.title(), TextStyle(15, bold=True)
        if painter.width(name, style) > inside.width():
            style = TextStyle(13, bold=True)
        painter.text(inside, name, style)

    def accessible_text(self) -> str:
        if self.current < self.unharmed:
            return f"{self.ability.title()} {self.current}, down from {self.unharmed}"
        return f"{self.ability.title()} {self.current}"


class PoolCell(Cell, frozen=True):
    """A pool's points as pips, or as a number if there are too many."""

    pool: Pool
    left: int
    size: int

    def _pip_width(self, rect: QRectF) -> float:
        return min(_PIP, (rect.width() - 10) / max(1, self.size))

    def refills_at(self, rect: QRectF, x: float) -> bool:
        """Whether a click at `x` is on the spent part, and so gives a point back."""
        if self._pip_width(rect) < 9:
            return x > rect.center().x() if 0 < self.left < self.size else not self.left
        return self.left < self.size and x > rect.x() + 8 + self.left * self._pip_width(rect)

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        step = self._pip_width(rect)
        if step < 9 or not self.size:
            count = f"{self.left} of {self.size}"
            painter.text(rect.adjusted(8, 0, 0, 0), count, TextStyle(14, "accent"))
            return
        for at in range(self.size):
            x = rect.x() + 8 + step * (at + 0.5)
            painter.dot(
                x, rect.center().y(), step * 0.34, "accent" if at < self.left else "", "accent"
            )

    def accessible_text(self) -> str:
        return f"{self.pool.title()} points: {self.left} of {self.size} left"


class PointsCell(Cell, frozen=True):
    """A track's damage points, as boxes. It gives a count too when it is full or long."""

    track: Track
    points: int
    capacity: int
    soak: int
    preview: int
    """The points that the hit being typed may bring it to."""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(8, 0, -4, 0)
        top = QRectF(rect.x(), rect.center().y() - 17, rect.width(), 16)
        full = self.points >= self.capacity or self.preview > self.capacity
        name = TextStyle(14, "warning" if full else "text", True)
        top.adjust(painter.text(top, self.track.title(), name) + 4, 0, 0, 0)
        count = f"{self.points} of {self.capacity}"
        if self.preview > self.points:
            count = f"up to {self.preview}"
        style = TextStyle(11, "warning" if full else "muted")
        if (full or self.capacity > _COUNTABLE) and painter.width(count, style) <= top.width():
            painter.text(top, count, style)
        boxes = QRectF(rect.x(), rect.center().y() + 2, rect.width(), 13)
        point_boxes(painter, boxes, self.points, self.capacity, self.preview)

    def accessible_text(self) -> str:
        points = f"{self.track.title()} points: {self.points} of {self.capacity}"
        return f"{points}, soak {self.soak}" if self.soak else points


class TakeCell(Cell, frozen=True):
    """The button that takes damage on a track, with the soak that will come off it."""

    track: Track
    soak: int
    has_button: bool = True

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        if self.soak:
            note = TextStyle(11, "good" if self.soak > 0 else "warning")
            below = 14 if self.has_button else 0
            painter.text(rect.translated(0, below), f"soak {numeral(self.soak)}", note, CENTRE)
            rect = rect.translated(0, -6)
        if self.has_button:
            ButtonCell("Take…", "").paint(painter, rect)

    def accessible_text(self) -> str:
        if not self.has_button:
            return f"{self.track.title()} soak {numeral(self.soak)}"
        return f"Take {self.track.title()} damage"


class ScoreCell(Cell, frozen=True):
    """A track's damage score."""

    track: Track
    score: int

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        style = TextStyle(22, "text" if self.score else "muted", self.score > 0)
        painter.text(rect, str(self.score), style, CENTRE)

    def accessible_text(self) -> str:
        return f"{self.track.title()} score {self.score}"


class Level(NamedTuple):
    """One level of a damage score, with the marks of what reaching it does."""

    marks: tuple[Mark, ...] = ()
    reached: bool = False
    is_next: bool = False
    """Whether it is the next threshold."""
    if_refreshed: bool = False
    chance: float = 0
    """The chance that the damage being typed reaches it."""


def draw_level(painter: ThemedPainter, box: QRectF, level: Level) -> None:
    """A level's box. Only the next threshold, and what typed damage may reach, show colour."""
    if level.reached:
        painter.box(box, "fill")
        return
    painter.box(box, "border", alpha=0.3)
    if level.chance:
        painter.box(box, "warning", "warning", alpha=0.1 + 0.3 * level.chance)
    elif level.is_next:
        painter.box(box, "sunken", "text", weight=1.3)
    if level.if_refreshed:
        painter.box(QRectF(box.x() + 2, box.bottom() - 4, box.width() - 4, 2), "fill", radius=1)
    if level.is_next or level.chance:
        painter.marks(level.marks, box)
    else:
        if painter.colours != painter.theme.contrast:
            painter.qt.setOpacity(0.6)
        painter.marks(level.marks, box.adjusted(1, 2, -1, -2), "edge")


class LevelsCell(Cell, frozen=True):
    """The levels of a damage score, with its next threshold named under them."""

    track: Track
    levels: tuple[Level, ...]
    next: str

    @staticmethod
    def _step(rect: QRectF) -> float:
        return (rect.width() - 6) / REMOVAL

    def level_at(self, rect: QRectF, x: float) -> int:
        return min(REMOVAL, max(1, int((x - rect.x()) / self._step(rect)) + 1))

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        step, height = self._step(rect), min(24, round(rect.height()) - 20)
        top = round(rect.center().y() - (height + 15) / 2)
        for at, level in enumerate(self.levels):
            box = QRectF(round(rect.x() + at * step), top, int(step) - 1, height)
            painter.draw_cached(box, draw_level, level)
        if self.next:
            under = QRectF(rect.x(), top + height + 1, rect.width() - 6, 15)
            painter.text(under, f"Next at {self.next}", TextStyle(12, "muted"))

    def accessible_text(self) -> str:
        if self.next:
            return f"{self.track.title()}, next at {self.next}"
        return f"{self.track.title()} has no threshold left"
