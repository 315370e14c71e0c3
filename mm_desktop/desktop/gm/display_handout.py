"""Painting a handout on the players' display."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QImage, QPalette, QTextDocument

from mm_desktop.desktop.widgets.formatted import rich_text
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.drawing.pictures import draw_picture
from mm_desktop.storage.handouts import Handout

_TEXT_SIZES = (34, 30, 26, 22, 19, 16, 14, 12, 10, 8)


def draw_handout(painter: ThemedPainter, rect: QRectF, handout: Handout, image: QImage) -> None:
    """Its name, and under that its picture and its text, side by side if it has both."""
    painter.box(rect, "panel", radius=10)
    room = rect.adjusted(24, 12, -24, -20)
    title = QRectF(room.x(), room.y(), room.width(), 48)
    painter.text(title, handout.name, TextStyle(30, "accent", heading=True), CENTRE)
    room.setTop(title.bottom() + 8)
    has_text = bool(handout.text.strip())
    if handout.picture:
        place = QRectF(room)
        if has_text:
            place.setWidth(room.width() * 0.56)
            room.setLeft(place.right() + 24)
        draw_picture(image, painter, place)
    if has_text:
        _draw_text(painter, room, handout.text)


def _draw_text(painter: ThemedPainter, rect: QRectF, text: str) -> None:
    """In the largest size at which all of it fits."""
    document = QTextDocument()
    document.setHtml(rich_text(text))
    document.setTextWidth(rect.width())
    for size in _TEXT_SIZES:
        document.setDefaultFont(painter.font(TextStyle(size)))
        if document.size().height() <= rect.height():
            break
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor(painter.colours["text"]))
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette = palette  # type: ignore[attr-defined, unused-ignore]
    painter.qt.save()
    painter.qt.setClipRect(rect)
    painter.qt.translate(rect.topLeft())
    document.documentLayout().draw(painter.qt, context)
    painter.qt.restore()
