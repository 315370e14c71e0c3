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
_STROKE = rb"%d (\d+) m\s+%d \d+ l\s+S\b"
_MARKED = re.compile(_STROKE % (_OPENS, _FAR) + b"(.*?)" + _STROKE % (_CLOSES, _FAR), re.DOTALL)
_TEXT = re.compile(rb"\bBT\b.*\bET\b", re.DOTALL)
# Qt emboldens a font by drawing it twice, with a span of its own that would cancel ours.
_FALSE_BOLD = re.compile(rb"/Span << /ActualText <> >> BDC(.*?)EMC", re.DOTALL)
# All but Latin, Greek and Cyrillic letters, punctuation and symbols, which keep their own glyphs.
_SHAPED = re.compile("[^\x00-\u02ff\u0370-\u052f\u1e00-\u2bff]")
# Both poppler and PDFium read such letters backwards in a span.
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
    def spanned(marked: re.Match[bytes]) -> bytes:
        text = lines[int(marked[1])].encode("utf-16-be", "replace").hex()
        opening = f"/Span <</ActualText <feff{text}>>> BDC\n".encode()
        # The span hugs the text, since poppler places it by the font in use where it ends.
        return _TEXT.sub(
            lambda drawn: opening + drawn[0] + b"\nEMC", _FALSE_BOLD.sub(rb"\1", marked[2])
        )

    return _MARKED.sub(spanned, drawing)
