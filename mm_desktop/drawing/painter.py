"""A painter that speaks in colour roles and in the sheet's own shapes."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
    QPen,
)

from mm_desktop.drawing.fonts import BODY, font
from mm_desktop.views.marks import Mark
from mm_desktop.views.theme import Colours, GameTheme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
PORTRAIT_SIDE = 512

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
MARK_COLOURS = {
    Mark.NONE: "muted",
    Mark.FALL: "muted",
    Mark.SECONDARY: "muted",
    Mark.AFFLICTION: "affliction",
    Mark.SPILL: "warning",
    Mark.OUT: "bad",
    Mark.HIT: "bad",
    Mark.GOOD: "good",
    Mark.DIE: "accent",
}
# Corners, in radii from the centre.
_POLYGONS = {
    Mark.AFFLICTION: ((0, -1.1), (0.95, 0), (0, 1.1), (-0.95, 0)),
    Mark.SPILL: ((-1, -0.8), (1, -0.8), (0, 0.95)),
    Mark.HIT: ((0.5, -1.3), (-0.9, 0.2), (-0.1, 0.2), (-0.5, 1.3), (0.9, -0.3), (0.1, -0.3)),
    Mark.DIE: ((0, -1.2), (1.05, -0.6), (1.05, 0.6), (0, 1.2), (-1.05, 0.6), (-1.05, -0.6)),
}


class TextStyle(NamedTuple):
    size: int = 14
    colour: str = "text"
    bold: bool = False
    heading: bool = False


@lru_cache(maxsize=256)
def _pen(name: str, weight: float) -> QPen:
    if not name:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(
        QColor(name),
        weight,
        Qt.PenStyle.SolidLine,
        Qt.PenCapStyle.RoundCap,
        Qt.PenJoinStyle.RoundJoin,
    )


@lru_cache(maxsize=256)
def _brush(name: str, alpha: float) -> QBrush:
    if not name:
        return QBrush()
    colour = QColor(name)
    colour.setAlphaF(alpha)
    return QBrush(colour)


@cache
def _metrics(size: int, bold: bool, family: str, printed: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold, family, printed))


@lru_cache(maxsize=8)
def _portrait(content: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    # A small file can claim a huge picture; ours are never larger than this.
    size = reader.size()
    return reader.read() if 0 < max(size.width(), size.height()) <= PORTRAIT_SIDE else QImage()


class PaintStyle:
    """Fonts and their measures, which need no painter."""

    def __init__(self, theme: GameTheme, colours: Colours, printed: bool = False) -> None:
        self.theme, self.colours, self.printed = theme, colours, printed

    def _face(self, face: TextStyle) -> tuple[int, bool, str, bool]:
        family = self.theme.heading_font if face.heading else BODY
        return face.size, face.bold or face.heading, family, self.printed

    def font(self, face: TextStyle) -> QFont:
        return font(*self._face(face))

    def metrics(self, face: TextStyle) -> QFontMetricsF:
        return _metrics(*self._face(face))

    def width(self, text: str, face: TextStyle) -> float:
        return self.metrics(face).horizontalAdvance(text)


class ThemedPainter(PaintStyle):
    def __init__(
        self, qt_painter: QPainter, theme: GameTheme, colours: Colours, printed: bool = False
    ) -> None:
        super().__init__(theme, colours, printed)
        self.qt = qt_painter
        self.smooth()

    def smooth(self, scale: float = 1) -> None:
        self.qt.setRenderHints(_SMOOTH)
        if scale != 1:
            self.qt.scale(scale, scale)

    def use(self, colour: str, weight: float = 1) -> None:
        """For the lines and text that follow."""
        self.qt.setPen(_pen(self.colours[colour], weight))

    def _tools(self, fill: str, line: str, weight: float = 1, alpha: float = 1) -> None:
        colours = self.colours
        self.qt.setPen(_pen(line and colours[line], weight))
        self.qt.setBrush(_brush(fill and colours[fill], alpha))

    def text(self, rect: QRectF, text: str, face: TextStyle, align: float = LEFT) -> float:
        """One line, centred from top to bottom and cut with an ellipsis. Returns its width."""
        metrics, text = self.metrics(face), text.replace("\n", " ")
        width = metrics.horizontalAdvance(text)
        if width > rect.width() + 0.5:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
            width = metrics.horizontalAdvance(text)
        self.qt.setFont(self.font(face))
        self.use(face.colour)
        baseline = round(rect.center().y() + metrics.capHeight() / 2)
        self.qt.drawText(QPointF(rect.x() + (rect.width() - width) * align, baseline), text)
        return width

    def box(
        self,
        rect: QRectF,
        fill: str = "",
        line: str = "",
        radius: float = 3,
        weight: float = 1,
        alpha: float = 1,
    ) -> None:
        self._tools(fill, line, weight, alpha)
        inset = weight / 2 if line else 0
        self.qt.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)

    def dot(self, x: float, y: float, radius: float, fill: str = "", line: str = "") -> None:
        self._tools(fill, line, 1.4)
        self.qt.drawEllipse(QPointF(x, y), radius, radius)

    def line(self, *points: tuple[float, float], colour: str = "border", weight: float = 1) -> None:
        self.use(colour, weight)
        self.qt.drawPolyline([QPointF(*point) for point in points])

    def shape(
        self, *points: tuple[float, float], fill: str = "", line: str = "", alpha: float = 1
    ) -> None:
        self._tools(fill, line, 1, alpha)
        self.qt.drawPolygon([QPointF(*point) for point in points])

    def mark(
        self, mark: Mark, x: float, y: float, r: float = 4, colour: str = "", hollow: bool = False
    ) -> None:
        colour = colour or MARK_COLOURS[mark]
        if corners := _POLYGONS.get(mark):
            points = [(x + across * r, y + down * r) for across, down in corners]
            hollow = hollow or mark is Mark.DIE
            self.shape(*points, fill=colour * (not hollow), line=colour * hollow)
            if mark is Mark.DIE:
                inner = ((x, y - r * 0.6), (x + r * 0.6, y + r * 0.45), (x - r * 0.6, y + r * 0.45))
                self.shape(*inner, fill=colour)
        elif mark is Mark.FALL:
            self.box(QRectF(x - r, y - r * 0.35, 2 * r, r * 0.7), colour, radius=1)
        elif mark is Mark.SECONDARY:
            self.box(QRectF(x - r, y - r * 0.55, 2 * r, r * 1.1), line=colour, radius=1)
        elif mark is Mark.OUT:
            self.line((x - r, y - r), (x + r, y + r), colour=colour, weight=r / 2.4)
            self.line((x + r, y - r), (x - r, y + r), colour=colour, weight=r / 2.4)
        elif mark is Mark.GOOD:
            tick = ((x - r, y), (x - r * 0.3, y + r * 0.75), (x + r, y - r * 0.75))
            self.line(*tick, colour=colour, weight=r / 2.2)

    def marks(self, marks: tuple[Mark, ...], rect: QRectF, colour: str = "") -> None:
        """A level's marks, one above the other."""
        r = min(4.0, rect.width() * 0.29, rect.height() / 5)
        for at, mark in enumerate(marks):
            y = rect.center().y() + (at - (len(marks) - 1) / 2) * r * 2.5
            self.mark(mark, rect.center().x(), y, r, colour)

    def stamp(self, rect: QRectF, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Draw something that recurs many times on a screen, from a picture made once."""
        scale = self.qt.deviceTransform().m11()
        size = rect.width(), rect.height()
        self.qt.drawImage(
            rect.topLeft(), _stamped(self.theme, self.colours, size, scale, draw, arguments)
        )

    def diamonds(self, x: float, y: float, level: int, r: float = 4.5) -> None:
        """An affliction's level out of three."""
        for at in range(3):
            held = at < level
            self.mark(Mark.AFFLICTION, x + at * r * 3, y, r, "" if held else "edge", not held)

    def portrait(self, rect: QRectF, content: bytes, name: str) -> None:
        """In a circle. With no picture, the name's initial."""
        image, radius = _portrait(content) if content else QImage(), rect.width() / 2
        if image.isNull():
            self.dot(rect.center().x(), rect.center().y(), radius - 1, "raised")
            initial = next((letter for letter in name if letter.isalnum()), "?").upper()
            self.text(rect, initial, TextStyle(round(radius * 0.9), "accent", heading=True), CENTRE)
        else:
            circle, side = QPainterPath(), min(image.width(), image.height())
            circle.addEllipse(rect.adjusted(1, 1, -1, -1))
            # Faces are usually above the middle of a tall picture.
            source = QRectF((image.width() - side) / 2, (image.height() - side) / 4, side, side)
            self.qt.save()
            self.qt.setClipPath(circle, Qt.ClipOperation.IntersectClip)
            self.qt.drawImage(rect, image, source)
            self.qt.restore()
        self.dot(rect.center().x(), rect.center().y(), radius - 1, line="edge")


@lru_cache(maxsize=256)
def _stamped(
    theme: GameTheme,
    colours: Colours,
    size: tuple[float, float],
    scale: float,
    draw: Callable[..., None],
    arguments: tuple[Hashable, ...],
) -> QImage:
    image = QImage(
        ceil(size[0] * scale), ceil(size[1] * scale), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(scale)
    image.fill(0)
    with QPainter(image) as qt_painter:
        draw(ThemedPainter(qt_painter, theme, colours), QRectF(0, 0, *size), *arguments)
    return image
