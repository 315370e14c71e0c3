"""Showing a picture from the library's store."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.drawing.pictures import decoded, draw_picture
from mm_desktop.storage.pictures import PictureStore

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
        if self.name:
            draw_picture(self._image(), painter, rect)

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
