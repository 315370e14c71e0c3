"""Showing a picture from the library's store."""

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.storage.pictures import MAX_SIDE, MISSING, PictureStore

FILE_FILTER = (
    "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp *.PNG *.JPG *.JPEG *.WEBP);;All files (*)"
)


def store_for(widget: QWidget) -> PictureStore:
    """The pictures of the app whose window a widget is in."""
    window = widget.window()
    while parent := window.parentWidget():
        window = parent.window()
    store: PictureStore = window.property("pictures")
    return store


def decoded(content: bytes | None) -> QImage:
    """A stored picture as an image, which is null if it is missing or not valid."""
    source = QBuffer()
    source.setData(content or b"")
    reader = QImageReader(source)
    size = reader.size()
    # A small file from another laptop can claim a huge picture.
    return reader.read() if 0 < max(size.width(), size.height()) <= MAX_SIDE else QImage()


class PictureView(Canvas):
    """All of a picture, as large as there is room for. It says so if the picture is missing."""

    def __init__(self, name: str = "", width: int = 0, height: int = 0) -> None:
        super().__init__(width, height)
        self.setAccessibleName("Picture")
        self.name, self._fitted = name, QImage()
        self._fitted_for: object = None

    def display(self, name: str) -> None:
        if name != self.name:
            self.name = name
            self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        if not self.name:
            return
        image, place = self._image(), QRectF()
        if image.isNull():
            painter.box(rect.adjusted(1, 1, -1, -1), "", "border")
            painter.text(rect, MISSING, TextStyle(colour="muted"), CENTRE)
            return
        keep = Qt.AspectRatioMode.KeepAspectRatio
        place.setSize(image.size().toSizeF().scaled(rect.size(), keep))
        place.moveCenter(rect.center())
        painter.qt.drawImage(place, image)

    def _image(self) -> QImage:
        """The picture at this widget's size, which is all that is kept in memory."""
        room = self.size() * self.devicePixelRatioF()
        if self._fitted.isNull() or self._fitted_for != (self.name, room):
            self._fitted_for = self.name, room
            self._fitted = decoded(store_for(self).read(self.name))
            if not self._fitted.isNull():
                keep = Qt.AspectRatioMode.KeepAspectRatio
                smooth = Qt.TransformationMode.SmoothTransformation
                self._fitted = self._fitted.scaled(room, keep, smooth)
        return self._fitted
