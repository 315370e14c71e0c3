"""The base of widgets that paint themselves."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QWidget,
)

from mm_desktop.desktop.widgets.theme import APPEARANCE, px, themed_painter
from mm_desktop.drawing.painter import ThemedPainter


def unzoomed(widget: QWidget) -> QRectF:
    """The widget's rectangle in the units that drawing code uses, which ignore the zoom."""
    return QRectF(0, 0, widget.width() / APPEARANCE.zoom, widget.height() / APPEARANCE.zoom)


class Canvas(QWidget):
    """A widget that paints itself in `draw`, with a `ThemedPainter` scaled to the zoom."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        super().__init__()
        if width:
            self.setFixedWidth(px(width))
        if height:
            self.setFixedHeight(px(height))

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt_painter:
            self.draw(themed_painter(self, qt_painter), unzoomed(self))
