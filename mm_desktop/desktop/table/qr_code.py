"""A link as a QR code."""

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.theme import px

_QUIET_MODULES = 4


class QrCode(QWidget):
    """Black on white in every theme, since not every camera reads the reverse."""

    def __init__(self, name: str, size: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedSize(px(size), px(size))
        self._text, self._modules = "", QImage()

    def display(self, text: str) -> None:
        if text != self._text:
            rows = list(segno.make_qr(text, error="m").matrix_iter(border=_QUIET_MODULES))
            pixels = bytes(0 if dark else 255 for row in rows for dark in row)
            side = len(rows)
            self._modules = QImage(pixels, side, side, side, QImage.Format.Format_Grayscale8).copy()
            self._text = text
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._text:
            return
        # Each module takes a whole number of the screen's pixels, so that all are alike.
        ratio = self.devicePixelRatioF()
        side = int(self.width() * ratio) // self._modules.width() * self._modules.width()
        image = self._modules.scaled(side, side)
        image.setDevicePixelRatio(ratio)
        margin = int(self.width() - side / ratio) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.drawImage(margin, margin, image)
