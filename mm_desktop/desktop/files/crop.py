"""The dialog that crops a picture to a portrait."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainterPath, QWheelEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas, unzoomed
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.layout import fill
from mm_desktop.desktop.widgets.theme import APPEARANCE, px
from mm_desktop.drawing.painter import ThemedPainter

_HELP = "Drag the circle, or use the arrow keys. The wheel, or + and −, zooms in and out."
_ZOOM_STEP = 1.12
_MOST_ZOOM = 10
_WHEEL_NOTCH = 120
_KEY_STEP = 0.05
"""As a share of the circle's width."""
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class _Cropper(Canvas):
    """A picture, dimmed outside a circle that can be moved and resized."""

    def __init__(self, picture: QImage) -> None:
        super().__init__()
        self.picture, self._largest = picture, min(picture.width(), picture.height())
        self.centre, self.side = QRectF(picture.rect()).center(), float(self._largest)
        """Of the square around the circle, in the picture's pixels."""
        self._grip = QPointF()
        self.setMinimumHeight(px(160))
        self.setAccessibleName("The part of the picture to keep")
        self.setAccessibleDescription(_HELP)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)

    def cropped(self) -> QImage:
        side = round(self.side)
        left = min(round(self.centre.x() - side / 2), self.picture.width() - side)
        top = min(round(self.centre.y() - side / 2), self.picture.height() - side)
        return self.picture.copy(QRect(max(0, left), max(0, top), side, side))

    def zoom(self, steps: float) -> None:
        smallest = max(1, self._largest / _MOST_ZOOM)
        self.side = min(max(self.side / _ZOOM_STEP**steps, smallest), self._largest)
        self._move_to(self.centre)

    def _move_to(self, centre: QPointF) -> None:
        """Move the circle as near to this centre as the picture's edges allow."""
        half = self.side / 2
        self.centre = QPointF(
            min(max(centre.x(), half), self.picture.width() - half),
            min(max(centre.y(), half), self.picture.height() - half),
        )
        self.update()

    def _placement(self) -> tuple[QRectF, float]:
        """Where the picture is drawn, and at what scale."""
        room, size = unzoomed(self).adjusted(3, 3, -3, -3), self.picture.size()
        scale = min(room.width() / size.width(), room.height() / size.height())
        place = QRectF(0, 0, size.width() * scale, size.height() * scale)
        place.moveCenter(room.center())
        return place, scale

    def _in_picture(self, event: QMouseEvent) -> QPointF:
        place, scale = self._placement()
        return (event.position() * (1 / APPEARANCE.zoom) - place.topLeft()) * (1 / scale)

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        place, scale = self._placement()
        centre, radius = place.topLeft() + self.centre * scale, self.side * scale / 2
        painter.box(rect, "sunken", "accent" if self.hasFocus() else "border")
        painter.qt.fillRect(place, Qt.GlobalColor.white)  # As the portrait will have behind it.
        painter.qt.drawImage(place, self.picture)
        outside = QPainterPath()
        outside.addRect(place)
        outside.addEllipse(centre, radius, radius)
        painter.qt.fillPath(outside, QColor(0, 0, 0, 160))
        painter.dot(centre.x(), centre.y(), radius, line="accent")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press in the circle takes hold of it, and one outside brings it there."""
        offset = self._in_picture(event) - self.centre
        inside = QPointF.dotProduct(offset, offset) <= (self.side / 2) ** 2
        self._grip = offset if inside else QPointF()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._in_picture(event) - self._grip)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / _WHEEL_NOTCH)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._move_to(self.centre + _ARROWS[event.key()] * self.side * _KEY_STEP)
        elif event.key() in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[event.key()])
        else:
            super().keyPressEvent(event)


class CropDialog(Dialog):
    """Asks which square of a picture to keep, and passes it to `then`."""

    def __init__(self, parent: QWidget, picture: QImage, then: Callable[[QImage], object]) -> None:
        super().__init__(parent, "Crop the portrait", _HELP, 560)
        self.cropper, self._then = _Cropper(picture), then
        self.add((self.cropper, 1))
        zooms = [
            Button("Zoom in", partial(self.cropper.zoom, 1)),
            Button("Zoom out", partial(self.cropper.zoom, -1)),
        ]
        use = Button("Use it", self._use, "primary")
        fill(self.footer, [*zooms, None, Button("Cancel", self.reject), use])
        self.on_enter = self._use
        self.present(520)
        self.cropper.setFocus()

    def _use(self) -> None:
        self._then(self.cropper.cropped())
        self.accept()
