"""Places on a sheet to write in: a value or a line on paper, and a form's field if fillable."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QTextOption

from mm_desktop.drawing.fonts import composed
from mm_desktop.drawing.painter import CENTRE, LEFT, TextStyle, ThemedPainter
from mm_desktop.storage.filled import TICKED
from mm_desktop.views.marks import Mark
from mm_desktop.views.theme import PAPER, GameTheme

_WRITING = TextStyle(12)
_SMALLEST_SIZE = 7


class FieldKind(Enum):
    LINE = auto()
    LINES = auto()
    TICK = auto()


class Field(NamedTuple):
    """A named place on a page, and what is printed in it."""

    name: str
    """As in the JSON of `mm-sheet show`, with dots between the keys."""
    label: str
    value: str
    kind: FieldKind
    rect: QRectF
    style: TextStyle = _WRITING
    align: float = LEFT


class FormPainter(ThemedPainter):
    """Paints a page of a fillable PDF. It collects the fields, and leaves their places empty."""

    def __init__(
        self, qt_painter: QPainter, theme: GameTheme, within: ThemedPainter | None = None
    ) -> None:
        super().__init__(qt_painter, theme, PAPER, printed=True)
        self._within = within
        self.fields: list[Field] = []
        """In the order drawn, which is the order of the Tab key."""

    def write(self, text: str, draw: Callable[[], None]) -> None:
        """Pass text on to the page's own painter, which notes it."""
        if self._within:
            self._within.write(text, draw)
        else:
            draw()


def repeats_fields(painter: ThemedPainter) -> bool:
    """Whether marks may repeat what a field holds. On a form they would contradict its typing."""
    return not isinstance(painter, FormPainter)


def text_field(
    painter: ThemedPainter,
    rect: QRectF,
    name: str,
    label: str,
    value: str = "",
    style: TextStyle = _WRITING,
    align: float = LEFT,
    ruled: bool = True,
) -> None:
    """One line of text. If `ruled`, an empty one has a line to write on."""
    if ruled and not value:
        _rule(painter, rect, rect.bottom())
    _place(painter, Field(name, label, value, FieldKind.LINE, QRectF(rect), style, align))


def number_field(
    painter: ThemedPainter,
    rect: QRectF,
    name: str,
    label: str,
    value: int | str | None = None,
    style: TextStyle = _WRITING,
    align: float = CENTRE,
    ruled: bool = True,
) -> None:
    """A number, or with no value, room for one."""
    text = "" if value is None else str(value)
    text_field(painter, rect, name, label, text, style, align, ruled)


def lines_field(
    painter: ThemedPainter,
    rect: QRectF,
    name: str,
    label: str,
    value: str = "",
    style: TextStyle = _WRITING,
) -> None:
    """Text that wraps over several lines."""
    _place(painter, Field(name, label, value, FieldKind.LINES, QRectF(rect), style))


def tick_field(
    painter: ThemedPainter,
    rect: QRectF,
    name: str,
    label: str,
    ticked: bool = False,
    boxed: bool = True,
) -> None:
    """A tick box. If it is not `boxed`, the caller draws its outline."""
    if boxed:
        painter.box(rect, line="edge", radius=2, weight=0.8)
    _place(painter, Field(name, label, TICKED if ticked else "", FieldKind.TICK, QRectF(rect)))


def draw_value(painter: ThemedPainter, field: Field) -> None:
    """Draw what a field holds, in smaller type if it would not fit."""
    rect = field.rect
    if not field.value:
        return
    if field.kind is FieldKind.TICK:
        radius = min(rect.width(), rect.height()) * 0.3
        painter.mark(Mark.GOOD, rect.center().x(), rect.center().y(), radius, "text")
        return
    style = _fitted(painter, field)
    if field.kind is FieldKind.LINE:
        painter.text(rect, field.value, style, field.align)
    else:
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        text = composed(field.value)
        painter.qt.setFont(painter.font(style, text))
        painter.set_pen(style.colour)
        painter.write(text, lambda: painter.qt.drawText(rect, text, option))


def _fitted(painter: ThemedPainter, field: Field) -> TextStyle:
    style = field.style
    while field.value and style.size > _SMALLEST_SIZE and not _fits(painter, field, style):
        style = style._replace(size=style.size - 1)
    return style


def _fits(painter: ThemedPainter, field: Field, style: TextStyle) -> bool:
    if field.kind is FieldKind.LINE:
        return painter.width(field.value, style) <= field.rect.width() + 0.5
    metrics = painter.metrics(style, field.value)
    needed = metrics.boundingRect(field.rect, Qt.TextFlag.TextWordWrap, field.value)
    return needed.height() <= field.rect.height()


def _place(painter: ThemedPainter, field: Field) -> None:
    if isinstance(painter, FormPainter):
        on_page = painter.qt.transform().mapRect(field.rect)
        painter.fields.append(field._replace(rect=on_page, style=_fitted(painter, field)))
    else:
        draw_value(painter, field)


def _rule(painter: ThemedPainter, rect: QRectF, y: float) -> None:
    painter.line((rect.left(), y), (rect.right(), y), colour="edge", weight=0.6)
