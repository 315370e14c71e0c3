"""Cells that many tables use."""

from PySide6.QtCore import QRectF

from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.drawing.painter import CENTRE, LEFT, RIGHT, TextStyle, ThemedPainter
from mm_desktop.views.marks import Mark
from mm_desktop.views.results import ReceiptLine

_MAX_CHARACTERS = 400


class TextCell(Cell, frozen=True):
    """A line of text, with a quieter one under it if there is a `detail`."""

    text: str
    detail: str = ""
    style: TextStyle = TextStyle()
    align: float = LEFT
    inset: int = 8

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(self.inset, 0, -self.inset, 0)
        if self.detail:
            lower = rect.translated(0, self.style.size * 0.68)
            painter.text(lower, self.detail[:_MAX_CHARACTERS], TextStyle(13, "muted"), self.align)
            rect = rect.translated(0, -9)
        painter.text(rect, self.text[:_MAX_CHARACTERS], self.style, self.align)

    def accessible_text(self) -> str:
        return "\n".join(filter(None, (self.text, self.detail))) or "Empty"


class ButtonCell(Cell, frozen=True):
    """A cell painted as a button, with `name` for screen readers. The grid handles its click."""

    label: str
    name: str
    on: bool = False

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        if self.label:
            pill = QRectF(rect.x() + 3, round(rect.center().y()) - 13, rect.width() - 6, 26)
            painter.box(pill, "accent" if self.on else "raised", "border", painter.theme.radius)
            painter.text(
                pill, self.label, TextStyle(13, "on_accent" if self.on else "text"), CENTRE
            )

    def accessible_text(self) -> str:
        return self.name


class PortraitCell(Cell, frozen=True):
    """A round portrait, or the name's initial."""

    portrait: bytes
    name: str

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        side = min(rect.width(), rect.height()) - 10
        place = QRectF(rect.right() - side, rect.center().y() - side / 2, side, side)
        painter.portrait(place, self.portrait, self.name)

    def accessible_text(self) -> str:
        return self.name


class LineCell(Cell, frozen=True):
    """A line of a receipt or a log: a mark, its text, and a value at the right."""

    line: ReceiptLine
    size: int = 14
    faded: bool = False

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        mark, text, value = self.line
        if self.size >= 14:
            painter.mark(mark, rect.x() + 12, rect.center().y(), 4.5)
            rect = rect.adjusted(26, 0, -8, 0)
        style = TextStyle(self.size, "muted" if self.faded else "text", mark is Mark.OUT)
        taken = min(painter.width(text[:_MAX_CHARACTERS], style), rect.width() * 0.45) + 10
        right = rect.adjusted(taken, 0, 0, 0)
        if painter.width(value[-_MAX_CHARACTERS:], style) > right.width() and " = " in value:
            # Shorten a long sum to its total, which cutting off the end would lose.
            value = "… = " + value.rpartition(" = ")[2]
        used = painter.text(right, value[:_MAX_CHARACTERS], TextStyle(self.size, "muted"), RIGHT)
        gap = 8 if value else 0
        painter.text(rect.adjusted(0, 0, -used - gap, 0), text[:_MAX_CHARACTERS], style)

    def accessible_text(self) -> str:
        return str(self.line)


def line_list(name: str, height: int = 27, empty: str = "") -> Grid:
    """A grid of one column with no lines, for `LineCell`s."""
    grid = Grid(name, [Column("", 120, 1)], (height, height), empty)
    grid.row_lines = grid.outlines_current_row = False
    return grid
