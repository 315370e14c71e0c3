"""Text with bold, italic, headings and lists, as lines for a page."""

from collections.abc import Sequence

from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout

from mm_desktop.drawing.fonts import composed
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.pdf.pages import Block, PageLayout, space, stacked
from mm_desktop.views.formatted import Span, parse

_DEEPEST_INDENT = 6


def formatted_lines(page: PageLayout, text: str, style: TextStyle, width: float) -> list[Block]:
    """Wrap formatted text into blocks, without placing them."""
    blocks: list[Block] = []
    parts, step = parse(text), style.size * 1.7
    for at, part in enumerate(parts):
        indent = min(part.depth, _DEEPEST_INDENT) * step
        own = style._replace(size=style.size + 1, bold=True) if part.kind == "heading" else style
        lines = [
            line
            for spans in _typed_lines(part.spans)
            for line in _wrapped(page, spans, own, width - indent)
        ]
        if marker := page.lines(part.marker, style):
            hang = max(style.size * 1.2, page.style.width(part.marker, style) + 4)
            lines[0] = beside(lines[0], marker[0], -hang)
        if at:
            is_close = part.kind == "item" or parts[at - 1].kind == "heading"
            blocks.append(space(style.size * (0.2 if is_close else 0.6)))
        lines = indented(lines, indent)
        if at and parts[at - 1].kind == "heading" and part.kind != "heading":
            lines[0] = stacked([*blocks[-2:], lines[0]])  # A heading is never last on a page.
            del blocks[-2:]
        blocks += lines
    return blocks


def indented(blocks: Sequence[Block], indent: float) -> list[Block]:
    """The same blocks, further to the right."""
    return [beside(space(each.height), each, indent) for each in blocks]


def beside(first: Block, second: Block, indent: float) -> Block:
    """One block that draws both, with their tops level."""

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        for block, left in sorted(((first, x), (second, x + indent)), key=lambda each: each[1]):
            block.draw(painter, left, y)  # From the left, which is the order that a reader copies.

    return Block(max(first.height, second.height), draw)


def _typed_lines(spans: Sequence[Span]) -> list[list[Span]]:
    """The spans of each line that was typed."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        # The full stop keeps `splitlines` from dropping an empty last line.
        *ended, last = f"{span.text}.".splitlines()
        for text in ended:
            lines[-1].append(span.but(text=text))
            lines.append([])
        lines[-1].append(span.but(text=last[:-1]))
    return lines


def _wrapped(
    page: PageLayout, spans: Sequence[Span], style: TextStyle, width: float
) -> list[Block]:
    formats, start = [], 0
    spans = [span.but(text=composed(span.text)) for span in spans]  # As `lines` will set them.
    for span in spans:
        look, stretch = QTextCharFormat(), QTextLayout.FormatRange()
        if span.bold:
            look.setFontWeight(QFont.Weight.Bold)
        look.setFontItalic(span.italic)
        length = len(span.text.encode("utf-16-le")) // 2  # As Qt counts.
        # PySide6 6.8's type stubs lack these attributes.
        stretch.start, stretch.length, stretch.format = start, length, look  # type: ignore[attr-defined, unused-ignore]
        formats.append(stretch)
        start += length
    return page.lines("".join(span.text for span in spans) or " ", style, width, formats=formats)
