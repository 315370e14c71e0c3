"""Decoding and drawing the pictures of the library's store."""

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader

from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.storage.pictures import MAX_SIDE, MISSING


def decoded(content: bytes | None) -> QImage:
    """A stored picture as an image, which is null if it is missing or not valid."""
    source = QBuffer()
    source.setData(content or b"")
    reader = QImageReader(source)
    size = reader.size()
    # A small file from another laptop can claim a huge picture.
    return reader.read() if 0 < max(size.width(), size.height()) <= MAX_SIDE else QImage()


def draw_picture(image: QImage, painter: ThemedPainter, rect: QRectF) -> None:
    """All of an image, as large as fits. For a null one, words that say that it is missing."""
    if image.isNull():
        painter.box(rect.adjusted(1, 1, -1, -1), "", "border")
        painter.text(rect, MISSING, TextStyle(colour="muted"), CENTRE)
        return
    place = QRectF()
    place.setSize(image.size().toSizeF().scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(rect.center())
    painter.qt.drawImage(place, image)
