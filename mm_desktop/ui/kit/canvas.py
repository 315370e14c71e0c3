"""A widget that is drawn with ink."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QWidget,
)

from mm_desktop.drawing.ink import Ink
from mm_desktop.ui.kit.theme import IN_FORCE, ink_for, px


def unzoomed(widget: QWidget) -> QRectF:
    return QRectF(0, 0, widget.width() / IN_FORCE.zoom, widget.height() / IN_FORCE.zoom)


class Canvas(QWidget):
    """A widget that is drawn with ink, in unzoomed units."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        super().__init__()
        if width:
            self.setFixedWidth(px(width))
        if height:
            self.setFixedHeight(px(height))

    def draw(self, ink: Ink, rect: QRectF) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(ink_for(self, painter), unzoomed(self))
