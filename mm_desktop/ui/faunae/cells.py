"""The painted cells of a Faunae sheet and board."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.faunae.ladder import grade_ladder
from mm_desktop.drawing.ink import CENTRE, RIGHT, Ink, Type
from mm_desktop.presentation.faunae.rows import COUNTERS, Row
from mm_desktop.presentation.words import numeral
from mm_desktop.rules.faunae.tables import Counter
from mm_desktop.ui.kit.model import Cell


class ValueCell(Cell, frozen=True):
    """The number, in a seed."""

    row: Row

    def paint(self, ink: Ink, rect: QRectF) -> None:
        radius = min(rect.width() / 2 - 2, rect.height() / 2 - 3, 22)
        ink.dot(
            rect.center().x(),
            rect.center().y(),
            radius,
            "sunken",
            "fill" if self.row.value > 0 else "bad",
        )
        face = Type(round(max(14, radius * 1.05)), "text" if self.row.value > 0 else "bad", True)
        ink.text(rect, numeral(self.row.value), face, CENTRE)

    def said(self) -> str:
        return f"{self.row.characteristic.title()} {self.row.value}, {self.row.grade.title()}"


class NameCell(ValueCell, frozen=True):
    def paint(self, ink: Ink, rect: QRectF) -> None:
        rect = rect.adjusted(6, 0, -4, 0)
        tall = rect.height() >= 38
        line = rect.translated(0, -8 * tall)
        used = ink.text(line, self.row.characteristic.title(), Type(16, heading=True))
        ink.text(line.adjusted(used + 7, 0, 0, 0), self.row.short, Type(12, "muted"))
        if tall:
            ink.text(rect.translated(0, 10), self.row.about, Type(12, "muted"))


class GradeCell(ValueCell, frozen=True):
    def paint(self, ink: Ink, rect: QRectF) -> None:
        rect = rect.adjusted(6, 0, -6, 0)
        ink.text(rect.translated(0, -6), self.row.grade.title(), Type(13))
        grade_ladder(ink, QRectF(rect.x(), rect.center().y() + 5, rect.width(), 7), self.row.grade)


class CounterCell(Cell, frozen=True):
    counter: Counter
    left: int
    most: int
    working: str = ""

    def paint(self, ink: Ink, rect: QRectF) -> None:
        rect = rect.adjusted(8, 0, -8, 0)
        y = rect.center().y()
        top = QRectF(rect.x(), y - 24, rect.width(), 28)
        colour = "bad" if not self.left else "text"
        used = ink.text(
            top, f"{self.left}/{self.most}", Type(22, colour, True), RIGHT if self.working else 0
        )
        if self.working:
            ink.text(top.adjusted(0, 0, -used, 0), COUNTERS[self.counter], Type(15, heading=True))
            ink.text(QRectF(rect.x(), y + 18, rect.width(), 15), self.working, Type(12, "muted"))
        bar = QRectF(rect.x(), y + 6, rect.width(), 9)
        ink.box(bar, "sunken", "border", 4.5)
        if self.left:
            bar.setWidth(max(9, bar.width() * self.left / self.most))
            ink.box(bar, "fill" if self.counter is Counter.HP else "affliction", radius=4.5)

    def said(self) -> str:
        return f"{COUNTERS[self.counter]}: {self.left} of {self.most}"
