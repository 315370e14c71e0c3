"""Telling PDF readers what a line says, where its glyphs cannot.

Qt gives no text to a glyph that shaping put in, as in Devanagari, nor to an emoji. PDF's answer is
an ActualText span around the line, which Qt cannot write. So such a line is drawn between two
strokes far off the page, and these are then replaced with the two ends of a span.
"""

import io
import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.views.theme import PAPER, GameTheme

_OPENS, _CLOSES, _FAR = -30_001, -30_002, -30_000
_STROKE = re.compile(rb"(-3000[12]) (\d+) m\s+-30000 \2 l\s+S\b")
# All but Latin, Greek and Cyrillic letters, punctuation and symbols, which keep their own glyphs.
_SHAPED = re.compile("[^\x00-\u02ff\u0370-\u052f\u1e00-\u2bff]")
# Readers turn such letters round in a span, but manage them well without one.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def _needs_span(text: str) -> bool:
    return bool(_SHAPED.search(text)) and not _RIGHT_TO_LEFT.search(text)


class PagePainter(ThemedPainter):
    """A painter for paper. It notes each line of text, and marks those that need a span."""

    def __init__(self, qt_painter: QPainter, theme: GameTheme) -> None:
        super().__init__(qt_painter, theme, PAPER, printed=True)
        self.written: list[str] = []

    def write(self, text: str, draw: Callable[[], None]) -> None:
        number = len(self.written)
        self.written.append(text)
        if _needs_span(text):
            self.qt.drawLine(QLineF(_OPENS, number, _FAR, number))
            draw()
            self.qt.drawLine(QLineF(_CLOSES, number, _FAR, number))
        else:
            draw()


def added(content: bytes, pages: Sequence[Sequence[str]]) -> bytes:
    """The PDF with spans in place of its strokes, given the lines of each page."""
    marked = [at for at, lines in enumerate(pages) if any(map(_needs_span, lines))]
    if not marked:
        return content
    from pypdf import PdfWriter  # Imported here: it takes as long as the rest of a start.
    from pypdf.generic import ContentStream

    writer = PdfWriter(clone_from=io.BytesIO(content))
    for at in marked:
        page = writer.pages[at]
        if (drawing := page.get_contents()) is not None:
            mended = ContentStream(None, writer)
            mended.set_data(_with_spans(drawing.get_data(), pages[at]))
            page.replace_contents(mended)
            page.compress_content_streams()
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()


def _with_spans(drawing: bytes, lines: Sequence[str]) -> bytes:
    def end_of_span(stroke: re.Match[bytes]) -> bytes:
        if int(stroke[1]) == _CLOSES:
            return b"EMC"
        text = lines[int(stroke[2])].encode("utf-16-be", "replace").hex()
        return f"/Span <</ActualText <feff{text}>>> BDC".encode()

    return _STROKE.sub(end_of_span, drawing)
