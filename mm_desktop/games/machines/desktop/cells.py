"""The painted cells in the row of each ability and its damage track."""

from PySide6.QtCore import QRectF

from mm_desktop.desktop.widgets.model import Cell
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.drawing import point_boxes
from mm_desktop.games.machines.rules.tables import Ability, Pool, Track
from mm_desktop.views.marks import Mark

DIE_WIDTH = 24
_PIP = 17


class AbilityCell(Cell, frozen=True):
    """An ability's name and value, with a die to click. A lowered one shows what it was."""

    ability: Ability
    current: int
    unharmed: int

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        fallen = self.current < self.unharmed
        painter.mark(Mark.DIE, rect.x() + 15, rect.center().y(), 6, "edge")
        painter.text(
            rect.adjusted(DIE_WIDTH + 4, 0, -30, 0), self.ability.title(), TextStyle(15, bold=True)
        )
        number = rect.adjusted(0, 0, -14, 0)
        painter.text(
            number, str(self.current), TextStyle(22, "warning" if fallen else "text", True), RIGHT
        )
        if fallen:
            was = QRectF(number.right(), rect.y() + 4, 18, rect.height())
            painter.text(was.adjusted(0, 0, 6, 0), f"/{self.unharmed}", TextStyle(11, "muted"))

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
            painter.text(
                rect.adjusted(8, 0, 0, 0), f"{self.left}/{self.size}", TextStyle(14, "accent")
            )
            return
        for at in range(self.size):
            x = rect.x() + 8 + step * (at + 0.5)
            painter.dot(
                x, rect.center().y(), step * 0.34, "accent" if at < self.left else "", "accent"
            )

    def accessible_text(self) -> str:
        return f"{self.pool.title()} points: {self.left} of {self.size} left"


class PointsCell(Cell, frozen=True):
    """A track's damage points, as a count and as boxes, with its soak."""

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
        points = max(self.points, self.preview)
        count = (
            f"{points}/{self.capacity}" if rect.width() < 115 else f"{points} of {self.capacity}"
        )
        used = painter.text(top, count, TextStyle(12, "warning" if full else "muted", full), RIGHT)
        painter.text(top.adjusted(0, 0, -used - 2, 0), self.track.title(), TextStyle(14, bold=True))
        boxes = QRectF(rect.x(), rect.center().y() + 2, rect.width(), 13)
        if self.soak:
            soak = f"soak {self.soak}" if rect.width() >= 115 else f"−{self.soak}"
            boxes.adjust(0, 0, -painter.text(boxes, soak, TextStyle(11, "good"), RIGHT) - 2, 0)
        point_boxes(painter, boxes, self.points, self.capacity, self.preview)

    def accessible_text(self) -> str:
        points = f"{self.track.title()} points: {self.points} of {self.capacity}"
        return f"{points}, soak {self.soak}" if self.soak else points


class ScoreCell(Cell, frozen=True):
    """A track's damage score."""

    track: Track
    score: int

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        style = TextStyle(19, "text" if self.score else "muted", True)
        painter.text(rect.adjusted(0, 0, -5, 0), str(self.score), style, RIGHT)

    def accessible_text(self) -> str:
        return f"{self.track.title()} score {self.score}"


class LevelCell(Cell, frozen=True):
    """One level of a damage score, with the marks of what reaching it does."""

    track: Track
    level: int
    marks: tuple[Mark, ...]
    reached: bool
    if_refreshed: bool
    chance: float
    """The chance that the hit being typed reaches it."""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        box = QRectF(rect.x() + 1, round(rect.center().y()) - 14, rect.width() - 2, 28)
        painter.draw_cached(
            box,
            _draw_level,
            self.marks,
            self.reached,
            self.if_refreshed and not self.reached,
            self.chance,
        )

    def accessible_text(self) -> str:
        meanings = (_MEANINGS[mark] for mark in self.marks)
        state = "reached" if self.reached else "not reached"
        return ", ".join((f"{self.track.title()} {self.level}", state, *meanings))


def _draw_level(
    painter: ThemedPainter,
    box: QRectF,
    marks: tuple[Mark, ...],
    reached: bool,
    if_refreshed: bool,
    chance: float,
) -> None:
    if reached:
        painter.box(box, "fill")
    else:
        painter.box(box, "sunken", "border")
        if chance:
            painter.box(box, "warning", "warning", alpha=0.1 + 0.3 * chance)
        elif if_refreshed:
            painter.box(box, "fill", alpha=0.25)
            painter.box(QRectF(box.x() + 2, box.bottom() - 3, box.width() - 4, 2), "fill", radius=1)
    painter.marks(marks, box, "on_fill" if reached else "")


_MEANINGS = {
    Mark.FALL: "ability falls",
    Mark.SECONDARY: "secondary ability falls",
    Mark.AFFLICTION: "affliction",
    Mark.SPILL: "spills",
    Mark.OUT: "out of play",
}


class NextThresholdCell(Cell, frozen=True):
    """What happens at a track's next threshold."""

    text: str

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        lines = self.text.split(", ", 1) if rect.width() > 60 else [self.text.partition(":")[0]]
        for at, line in enumerate(lines):
            place = rect.adjusted(7, 0, -2, 0).translated(0, (at - (len(lines) - 1) / 2) * 14)
            painter.text(place, line, TextStyle(12, "muted"))

    def accessible_text(self) -> str:
        return f"Next, at {self.text}" if self.text else "No threshold is left"
