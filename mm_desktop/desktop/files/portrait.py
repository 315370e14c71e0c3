"""Reading, choosing and showing a character's portrait."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.dialogs import ask_files
from mm_desktop.drawing.painter import PORTRAIT_SIDE, ThemedPainter
from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk

MAX_PIXELS = 120_000_000
FILE_FILTER = "Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.PNG *.JPG *.JPEG);;All files (*)"


def read_portrait(path: Path) -> bytes:
    """A picture file as a small, upright JPEG with no metadata."""
    source = QBuffer()
    try:
        source.setData(disk.read(path))
    except disk.Unreadable as error:
        raise Refused(f"{path.name} cannot be used. {error}") from None
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MAX_PIXELS:
        raise Refused(f"{path.name} has more than the limit of {MAX_PIXELS // 10**6} megapixels.")
    if max(size.width(), size.height()) > PORTRAIT_SIDE:
        fitted = size.scaled(PORTRAIT_SIDE, PORTRAIT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise Refused(
            f"{path.name} cannot be read as a picture ({reader.errorString().lower()}). "
            "Save it as PNG or JPEG."
        )
    # A fresh image leaves behind the photo's comments and where it was taken.
    clean = QImage(image.size(), QImage.Format.Format_RGB32)
    clean.fill(Qt.GlobalColor.white)
    with QPainter(clean) as qt_painter:
        qt_painter.drawImage(clean.rect(), image)
    target = QBuffer()
    clean.save(target, "JPEG", 88)  # type: ignore[call-overload]
    return bytes(target.data().data())


def ask_portrait(parent: QWidget, then: Callable[[bytes], object]) -> None:
    """Ask for a picture file, and pass it to `then` as a portrait."""
    ask_files(parent, "Choose a portrait", FILE_FILTER, lambda p: then(read_portrait(p[0])), False)


class Portrait(Canvas):
    """A round portrait, or the name's initial if there is no picture."""

    def __init__(self, side: int) -> None:
        super().__init__(side, side)
        self.setAccessibleName("Portrait")
        self._shown = b"", ""

    def display(self, portrait: bytes, name: str) -> None:
        if (portrait, name) != self._shown:
            self._shown = portrait, name
            self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.portrait(rect, *self._shown)
