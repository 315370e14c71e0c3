"""Drawing in a game's theme, on screen or on paper."""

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

from mm_desktop.drawing.fonts import BODY_FAMILY, composed, family_for, font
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
    """How text is drawn: its pixel size, the name of a theme colour, and its font."""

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
    # Given only a colour, PySide would first load the gradients, to see if it is one.
    return QBrush(colour, Qt.BrushStyle.SolidPattern)


@cache
def _metrics(size: int, bold: bool, family: str, printed: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold, family, printed))


@lru_cache(maxsize=8)
def decoded_portrait(content: bytes) -> QImage:
    """Decode a portrait. The image is null if it is not valid."""
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    # A small file can claim a huge picture; ours are never larger than this.
    size = reader.size()
    return reader.read() if 0 < max(size.width(), size.height()) <= PORTRAIT_SIDE else QImage()


class PaintStyle:
    """A theme's fonts and colours. It can measure text without a painter."""

    def __init__(self, theme: GameTheme, colours: Colours, printed: bool = False) -> None:
        self.theme, self.colours, self.printed = theme, colours, printed

    def _font_key(self, style: TextStyle, text: str) -> tuple[int, bool, str, bool]:
        family = self.theme.heading_font if style.heading else BODY_FAMILY
        return style.size, style.bold or style.heading, family_for(text, family), self.printed

    def font(self, style: TextStyle, text: str = "") -> QFont:
        """The style's font, or a plainer one if it lacks some letters of `text`."""
        return font(*self._font_key(style, text))

    def metrics(self, style: TextStyle, text: str = "") -> QFontMetricsF:
        return _metrics(*self._font_key(style, text))

    def width(self, text: str, style: TextStyle) -> float:
        text = composed(text)
        return self.metrics(style, text).horizontalAdvance(text)


class ThemedPainter(PaintStyle):
    """Wraps a `QPainter` to draw text and the sheet's shapes, given theme colours by name.

    For a `fill` or a `line`, an empty name means none.
    """

    def __init__(
        self, qt_painter: QPainter, theme: GameTheme, colours: Colours, printed: bool = False
    ) -> None:
        super().__init__(theme, colours, printed)
        self.qt = qt_painter
        self.smooth()

    def smooth(self, scale: float = 1) -> None:
        """Turn on antialiasing, and apply a scale."""
        self.qt.setRenderHints(_SMOOTH)
        if scale != 1:
            self.qt.scale(scale, scale)

    def set_pen(self, colour: str, weight: float = 1) -> None:
        """Set the pen for the lines and text that follow."""
        self.qt.setPen(_pen(self.colours[colour], weight))

    def _set_pen_and_brush(self, fill: str, line: str, weight: float = 1, alpha: float = 1) -> None:
        colours = self.colours
        self.qt.setPen(_pen(line and colours[line], weight))
        self.qt.setBrush(_brush(fill and colours[fill], alpha))

    def text(self, rect: QRectF, text: str, style: TextStyle, align: float = LEFT) -> float:
        """One line, centred from top to bottom and cut with an ellipsis. Returns its width."""
        text = composed(text.replace("\n", " "))
        metrics = self.metrics(style, text)
        self.qt.setFont(self.font(style, text))
        width = metrics.horizontalAdvance(text)
        if width > rect.width() + 0.5:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
            width = metrics.horizontalAdvance(text)
        self.set_pen(style.colour)
        baseline = round(rect.center().y() + metrics.capHeight() / 2)
        start = QPointF(rect.x() + (rect.width() - width) * align, baseline)
        self.write(text, lambda: self.qt.drawText(start, text))
        return width

    def write(self, text: str, draw: Callable[[], None]) -> None:
        """Draw a line of text with `draw`. All text passes here, so that a printout can note it."""
        draw()

    def box(
        self,
        rect: QRectF,
        fill: str = "",
        line: str = "",
        radius: float = 3,
        weight: float = 1,
        alpha: float = 1,
    ) -> None:
        """A rounded rectangle."""
        self._set_pen_and_brush(fill, line, weight, alpha)
        inset = weight / 2 if line else 0
        self.qt.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)

    def dot(self, x: float, y: float, radius: float, fill: str = "", line: str = "") -> None:
        self._set_pen_and_brush(fill, line, 1.4)
        self.qt.drawEllipse(QPointF(x, y), radius, radius)

    def line(self, *points: tuple[float, float], colour: str = "border", weight: float = 1) -> None:
        self.set_pen(colour, weight)
        self.qt.drawPolyline([QPointF(*point) for point in points])

    def shape(
        self, *points: tuple[float, float], fill: str = "", line: str = "", alpha: float = 1
    ) -> None:
        self._set_pen_and_brush(fill, line, 1, alpha)
        self.qt.drawPolygon([QPointF(*point) for point in points])

    def mark(
        self, mark: Mark, x: float, y: float, r: float = 4, colour: str = "", hollow: bool = False
    ) -> None:
        """The symbol for a `Mark`, of radius `r`, in its usual colour unless given one."""
        colour = colour or MARK_COLOURS[mark]
        if corners := _POLYGONS.get(mark):
            points = [(x + dx * r, y + dy * r) for dx, dy in corners]
            if hollow or mark is Mark.DIE:
                self.shape(*points, line=colour)
            else:
                self.shape(*points, fill=colour)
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
            check_mark = ((x - r, y), (x - r * 0.3, y + r * 0.75), (x + r, y - r * 0.75))
            self.line(*check_mark, colour=colour, weight=r / 2.2)

    def marks(self, marks: tuple[Mark, ...], rect: QRectF, colour: str = "") -> None:
        """A level's marks, one above the other."""
        r = min(4.0, rect.width() * 0.29, rect.height() / 5)
        for at, mark in enumerate(marks):
            y = rect.center().y() + (at - (len(marks) - 1) / 2) * r * 2.5
            self.mark(mark, rect.center().x(), y, r, colour)

    def draw_cached(self, rect: QRectF, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Draw something that recurs often from a cached image, which `draw` paints once."""
        scale = self.qt.deviceTransform().m11()
        size = rect.width(), rect.height()
        self.qt.drawImage(
            rect.topLeft(), _cached_image(self.theme, self.colours, size, scale, draw, arguments)
        )

    def diamonds(self, x: float, y: float, level: int, r: float = 4.5) -> None:
        """Three diamonds, filled up to an affliction's level."""
        for at in range(3):
            reached = at < level
            self.mark(Mark.AFFLICTION, x + at * r * 3, y, r, "" if reached else "edge", not reached)

    def portrait(self, rect: QRectF, content: bytes, name: str) -> None:
        """A picture in a circle, or with no picture, the name's initial."""
        image, radius = decoded_portrait(content) if content else QImage(), rect.width() / 2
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
def _cached_image(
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
