"""Cells that many tables use."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.ink import CENTRE, LEFT, RIGHT, Ink, Type
from mm_desktop.presentation.telling import Line, Mark
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.model import Cell, Column

_LONGEST = 400


class Words(Cell, frozen=True):
    """A line of text, with a quieter one under it if there is a `detail`."""

    text: str
    detail: str = ""
    face: Type = Type()
    align: float = LEFT
    inset: int = 8

    def paint(self, ink: Ink, rect: QRectF) -> None:
        rect = rect.adjusted(self.inset, 0, -self.inset, 0)
        if self.detail:
            lower = rect.translated(0, self.face.size * 0.68)
            ink.text(lower, self.detail[:_LONGEST], Type(13, "muted"), self.align)
            rect = rect.translated(0, -9)
        ink.text(rect, self.text[:_LONGEST], self.face, self.align)

    def said(self) -> str:
        return "\n".join(filter(None, (self.text, self.detail))) or "Empty"


class Pill(Cell, frozen=True):
    """Looks like a button; the table handles its click."""

    label: str
    name: str
    on: bool = False

    def paint(self, ink: Ink, rect: QRectF) -> None:
        if self.label:
            pill = QRectF(rect.x() + 3, round(rect.center().y()) - 13, rect.width() - 6, 26)
            ink.box(pill, "accent" if self.on else "raised", "border", ink.look.radius)
            ink.text(pill, self.label, Type(13, "on_accent" if self.on else "text"), CENTRE)

    def said(self) -> str:
        return self.name


class Face(Cell, frozen=True):
    portrait: bytes
    name: str

    def paint(self, ink: Ink, rect: QRectF) -> None:
        side = min(rect.width(), rect.height()) - 10
        place = QRectF(rect.right() - side, rect.center().y() - side / 2, side, side)
        ink.portrait(place, self.portrait, self.name)

    def said(self) -> str:
        return self.name


class Marked(Cell, frozen=True):
    """A line of a receipt or a log: a mark, its text, and a value at the right."""

    line: Line
    size: int = 14
    faded: bool = False

    def paint(self, ink: Ink, rect: QRectF) -> None:
        mark, text, value = self.line
        if self.size >= 14:
            ink.mark(mark, rect.x() + 12, rect.center().y(), 4.5)
            rect = rect.adjusted(26, 0, -8, 0)
        face = Type(self.size, "muted" if self.faded else "text", mark is Mark.OUT)
        taken = min(ink.width(text[:_LONGEST], face), rect.width() * 0.45) + 10
        right = rect.adjusted(taken, 0, 0, 0)
        if ink.width(value[-_LONGEST:], face) > right.width() and " = " in value:
            value = "… = " + value.rpartition(" = ")[2]
        used = ink.text(right, value[:_LONGEST], Type(self.size, "muted"), RIGHT)
        ink.text(rect.adjusted(0, 0, -used - 8 * bool(value), 0), text[:_LONGEST], face)

    def said(self) -> str:
        return str(self.line)


def line_list(name: str, height: int = 27, empty: str = "") -> Grid:
    grid = Grid(name, [Column("", 120, 1)], (height, height), empty)
    grid.ruled = grid.outlined = False
    return grid
