"""The painted cells of a Faunae sheet and board."""

from PySide6.QtCore import QRectF

from mm_desktop.desktop.widgets.model import Cell
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.games.faunae.drawing import grade_ladder
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.faunae.views.rows import COUNTERS, CharacteristicRow
from mm_desktop.views.english import numeral


class ValueCell(Cell, frozen=True):
    """A characteristic's value, in a circle."""

    row: CharacteristicRow

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        radius = min(rect.width() / 2 - 2, rect.height() / 2 - 3, 22)
        painter.dot(
            rect.center().x(),
            rect.center().y(),
            radius,
            "sunken",
            "fill" if self.row.value > 0 else "bad",
        )
        style = TextStyle(
            round(max(14, radius * 1.05)), "text" if self.row.value > 0 else "bad", True
        )
        painter.text(rect, numeral(self.row.value), style, CENTRE)

    def accessible_text(self) -> str:
        return f"{self.row.characteristic.title()} {self.row.value}, {self.row.grade.title()}"


class CharacteristicNameCell(ValueCell, frozen=True):
    """A characteristic's name and abbreviation, and its use if there is room."""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(6, 0, -4, 0)
        tall = rect.height() >= 38
        line = rect.translated(0, -8) if tall else rect
        used = painter.text(line, self.row.characteristic.title(), TextStyle(16, heading=True))
        painter.text(line.adjusted(used + 7, 0, 0, 0), self.row.short, TextStyle(12, "muted"))
        if tall:
            painter.text(rect.translated(0, 10), self.row.about, TextStyle(12, "muted"))


class GradeCell(ValueCell, frozen=True):
    """A characteristic's grade, in words and as a row of pips."""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(6, 0, -6, 0)
        painter.text(rect.translated(0, -6), self.row.grade.title(), TextStyle(13))
        grade_ladder(
            painter, QRectF(rect.x(), rect.center().y() + 5, rect.width(), 7), self.row.grade
        )


class CounterCell(Cell, frozen=True):
    """Hit points or movement points, as a number and a bar. `working` is the sum behind it."""

    counter: Counter
    left: int
    maximum: int
    working: str = ""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(8, 0, -8, 0)
        y = rect.center().y()
        top = QRectF(rect.x(), y - 24, rect.width(), 28)
        colour = "bad" if self.left <= 0 else "text"
        left, figure = numeral(self.left), TextStyle(22, colour, True)
        of, small = f" of {self.maximum}", TextStyle(13, "muted")
        width = painter.width(left, figure) + painter.width(of, small)
        count = QRectF(top)
        if self.working:
            count.setLeft(max(top.left(), top.right() - width))
            name = TextStyle(15, heading=True)
            if painter.width(COUNTERS[self.counter], name) > top.width() - width - 2:
                name = TextStyle(13, heading=True)
            painter.text(top.adjusted(0, 0, -width - 2, 0), COUNTERS[self.counter], name)
            painter.text(
                QRectF(rect.x(), y + 18, rect.width(), 15), self.working, TextStyle(12, "muted")
            )
        used = painter.text(count, left, figure)
        painter.text(count.adjusted(used, 3, 0, 3), of, small)
        bar = QRectF(rect.x(), y + 6, rect.width(), 9)
        painter.box(bar, "sunken", "border", 4.5)
        if self.left > 0:
            bar.setWidth(max(9, bar.width() * self.left / self.maximum))
            painter.box(bar, "fill" if self.counter is Counter.HP else "affliction", radius=4.5)

    def accessible_text(self) -> str:
        return f"{COUNTERS[self.counter]}: {self.left} of {self.maximum}"
