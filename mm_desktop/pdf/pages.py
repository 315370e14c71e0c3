"""Laying out text and drawings on pages. What does not fit continues on the next page."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QTextLayout, QTextOption

from mm_desktop.drawing.fonts import composed
from mm_desktop.drawing.painter import LEFT, RIGHT, PaintStyle, TextStyle, ThemedPainter
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.pdf.actual_text import PagePainter
from mm_desktop.storage.settings import Paper
from mm_desktop.views.theme import PAPER, GameTheme

# The unit is 1/96 inch.
SIZES = {"a4": (793, 1122), "letter": (816, 1056)}
MARGIN, FOOTER_HEIGHT, GUTTER = 40, 48, 22
BODY, SMALL, STRONG = TextStyle(12), TextStyle(10, "muted"), TextStyle(12, bold=True)
HEADING = TextStyle(13, heading=True)
_MAX_UNSPLIT_HEIGHT = 200

Draw = Callable[[ThemedPainter, float, float], object]


class Block(NamedTuple):
    """The smallest thing placed on a page, never split: a line of text, or a drawing."""

    height: float
    draw: Draw


BlockColumn = tuple[float, Sequence[Block]]
"""An indent, and the blocks that are stacked there."""


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def stacked(blocks: Sequence[Block]) -> Block:
    """Blocks joined into one, which is never split."""
    return side_by_side((0, blocks))


def side_by_side(*columns: BlockColumn) -> Block:
    """Columns of blocks, each after its indent, joined into one block."""

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        for indent, blocks in columns:
            top = y
            for block in blocks:
                block.draw(painter, x + indent, top)
                top += block.height

    return Block(max(height_of(blocks) for _, blocks in columns), draw)


class SheetOf(NamedTuple):
    """A sheet's game, and its character's id if it is not blank."""

    game: str
    id: str = ""


class Page(NamedTuple):
    """One laid-out page: drawing functions, each with its x and y."""

    theme: GameTheme
    placed: list[tuple[Draw, float, float]]


class Printout:
    """The laid-out pages of one PDF or print job, and the files to attach to it."""

    def __init__(self, paper: Paper, title: str) -> None:
        self.paper, self.title = paper, title
        self.width, self.height = SIZES[paper]
        self.pages: list[Page] = []
        self.attachments: dict[str, bytes] = {}
        self.fillable = False
        self.sheets: dict[int, SheetOf] = {}
        """Whose sheet it is, by the number of the page on which it begins."""
        self._written: dict[int, list[str]] = {}

    def draw(self, qt_painter: QPainter, number: int) -> None:
        page = self.pages[number]
        painter = PagePainter(qt_painter, page.theme)
        for draw, x, y in page.placed:
            draw(painter, x, y)
        self._written[number] = painter.written

    def without_pages(self) -> "Printout":
        """A printout with the same paper, title and attachments, for other pages."""
        other = Printout(self.paper, self.title)
        other.attachments = self.attachments
        return other

    def written(self, number: int) -> list[str]:
        """Each line of text on a page, as it is drawn."""
        if number not in self._written:
            nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
            with QPainter(nowhere) as qt_painter:
                self.draw(qt_painter, number)
        return self._written[number]


class PageLayout:
    """Adds pages to a printout, and fills them from the top down."""

    def __init__(self, printout: Printout, game: str, footer: str, columns: int = 1) -> None:
        self.printout, self.game, self.footer = printout, game, footer
        self.style = PaintStyle(game_named(game).theme, PAPER, printed=True)
        self.width = (printout.width - 2 * MARGIN - (columns - 1) * GUTTER) / columns
        self.bottom = printout.height - FOOTER_HEIGHT
        self.count = 0
        self._columns, self._column = columns, 0
        self._heading: list[Block] = []
        self.table_head: Callable[[], None] | None = None
        """Repeats a table's header row when the table continues in another column."""
        self.new_page()

    @property
    def room(self) -> float:
        """The height that is left in this column."""
        return self.bottom - self.y

    def new_page(self) -> None:
        self.count += 1
        self._column, self.y = 0, float(MARGIN)
        self.printout.pages.append(Page(self.style.theme, []))
        width, number = self.printout.width - 2 * MARGIN, f"{GAMES[self.game]} · {self.count}"

        def footer(painter: ThemedPainter, x: float, y: float) -> None:
            used = painter.text(QRectF(x, y, width, 12), number, TextStyle(9, "muted"), RIGHT)
            painter.text(QRectF(x, y, width - used - 20, 12), self.footer, TextStyle(9, "muted"))

        self.printout.pages[-1].placed.append((footer, MARGIN, self.bottom + 6))

    def next_column(self) -> None:
        """Move to the top of the next column, or of a new page."""
        if self._column + 1 < self._columns:
            self._column, self.y = self._column + 1, MARGIN
        else:
            self.new_page()

    def _place(self, block: Block, indent: float, y: float) -> None:
        x = MARGIN + self._column * (self.width + GUTTER) + indent
        self.printout.pages[-1].placed.append((block.draw, x, y))

    def lines(
        self,
        text: str,
        text_style: TextStyle = BODY,
        width: float = 0,
        align: float = LEFT,
        formats: Sequence[QTextLayout.FormatRange] = (),
    ) -> list[Block]:
        """Wrap text into a block for each line, without placing them.

        Text with `formats`, for its bold and italic parts, must be one paragraph.
        """
        width, blocks, option = width or self.width, [], QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        height = round(text_style.size * 1.25, 1)
        baseline = (height + self.style.metrics(text_style).capHeight()) / 2
        for paragraph in composed(text).splitlines():
            layout = QTextLayout(paragraph, self.style.font(text_style, paragraph))
            units = paragraph.encode("utf-16-le", "replace")
            layout.setTextOption(option)
            if formats:
                layout.setFormats(formats)
            layout.setCacheEnabled(True)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(
                    QPointF((width - line.naturalTextWidth()) * align, baseline - line.ascent())
                )
                blocks.append(
                    Block(height, _line_drawer(layout, units, line.lineNumber(), text_style.colour))
                )
            layout.endLayout()
        return blocks

    def heading(self, text: str, text_style: TextStyle = HEADING) -> None:
        """Add a heading. It is placed with the next row, so it is never last on a page."""
        self._heading = [
            space(text_style.size * 0.6),
            *self.lines(text, text_style),
            self.rule("edge", 5),
        ]

    def rule(self, colour: str = "border", height: float = 5) -> Block:
        """A horizontal line across the column."""
        width = self.width
        return Block(
            height,
            lambda painter, x, y: painter.line(
                (x, y + 1), (x + width, y + 1), colour=colour, weight=0.6
            ),
        )

    def row(self, *columns: BlockColumn, after: float = 0, ruled: bool = False) -> None:
        """Place columns side by side. A short row is kept whole; a tall one may span pages."""
        height = max(height_of(blocks) for _, blocks in columns)
        if not height:
            return
        first = max(height_of(blocks[:2]) for _, blocks in columns)
        heading, self._heading = self._heading, []
        needed = height_of(heading) + (height if height < _MAX_UNSPLIT_HEIGHT else first)
        if needed > self.room and self.y > MARGIN:
            self.next_column()
            if self.table_head:
                self.table_head()
        for block in heading:
            self._place(block, 0, self.y)
            self.y += block.height
        remaining = [(indent, list(reversed(blocks))) for indent, blocks in columns]
        while True:
            top = self.y
            for indent, blocks in remaining:
                y = top
                while blocks and (y + blocks[-1].height <= self.bottom + 0.01 or y == MARGIN):
                    self._place(blocks[-1], indent, y)
                    y += blocks.pop().height
                self.y = max(self.y, y)
            if not any(blocks for _, blocks in remaining):
                break
            self.next_column()
        if ruled:
            self._place(self.rule(), 0, min(self.y + after / 2, self.bottom) - 1)
        self.y += after

    def text(
        self, text: str, text_style: TextStyle = BODY, align: float = LEFT, after: float = 4
    ) -> None:
        self.row((0, self.lines(text, text_style, align=align)), after=after)

    def drawing(self, height: float, draw: Callable[[ThemedPainter, QRectF], object]) -> None:
        """Place a drawing as wide as the column."""
        width = self.width
        self.row(
            (0, [Block(height, lambda painter, x, y: draw(painter, QRectF(x, y, width, height)))])
        )

    def cells(
        self, shares: Sequence[float], *cells: tuple[str, TextStyle], after: float = 5
    ) -> None:
        """A ruled row of text, in columns that take these shares of the width."""
        columns, x = [], 0.0
        for share, (text, text_style) in zip(shares, cells, strict=True):
            width = self.width * share / sum(shares)
            columns.append((x, self.lines(text, text_style, width - 5)))
            x += width
        self.row(*columns, after=after, ruled=True)

    def blank_lines(self, count: int) -> None:
        """Place ruled lines to write on."""
        for _ in range(count):
            self.row((0, [space(22), self.rule(height=2)]))


def space(height: float) -> Block:
    return Block(height, lambda *_: None)


def _line_drawer(layout: QTextLayout, units: bytes, number: int, colour: str) -> Draw:
    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        painter.set_pen(colour)
        line = layout.lineAt(number)
        # Qt counts in UTF-16, where an emoji takes two places.
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        text = units[start:end].decode("utf-16-le", "replace")
        painter.write(text, lambda: line.draw(painter.qt, QPointF(x, y)))

    return draw
