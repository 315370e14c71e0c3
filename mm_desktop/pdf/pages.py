"""Setting text and boxes on pages. Whatever does not fit flows on; nothing is cut off."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTextLayout, QTextOption

from mm_desktop.drawing.painter import LEFT, RIGHT, PaintStyle, TextStyle, ThemedPainter
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.storage.settings import Paper
from mm_desktop.views.theme import PAPER, GameTheme

# The unit is 1/96 inch.
SIZES = {"a4": (793, 1122), "letter": (816, 1056)}
MARGIN, FOOT, GUTTER = 40, 48, 22
BODY, SMALL, STRONG = TextStyle(12), TextStyle(10, "muted"), TextStyle(12, bold=True)
HEADING = TextStyle(13, heading=True)
_KEPT_WHOLE = 200

Draw = Callable[[ThemedPainter, float, float], object]


class Piece(NamedTuple):
    """The least that can go on a page: a line of text, or a drawing."""

    height: float
    draw: Draw


Column = tuple[float, Sequence[Piece]]
"""Pieces one above the other, and how far in they start."""


class Page(NamedTuple):
    theme: GameTheme
    placed: list[tuple[Draw, float, float]]


class Book:
    def __init__(self, paper: Paper, title: str) -> None:
        self.paper, self.title = paper, title
        self.width, self.height = SIZES[paper]
        self.pages: list[Page] = []
        self.attachments: dict[str, bytes] = {}

    def draw(self, qt_painter: QPainter, number: int) -> None:
        page = self.pages[number]
        painter = ThemedPainter(qt_painter, page.theme, PAPER, printed=True)
        for draw, x, y in page.placed:
            draw(painter, x, y)


class PageLayout:
    """Fills new pages of a book, from the top down."""

    def __init__(self, book: Book, game: str, footer: str, columns: int = 1) -> None:
        self.book, self.game, self.footer = book, game, footer
        self.style = PaintStyle(game_named(game).theme, PAPER, printed=True)
        self.width = (book.width - 2 * MARGIN - (columns - 1) * GUTTER) / columns
        self.bottom = book.height - FOOT
        self.count = 0
        self._columns, self._column = columns, 0
        self._heading: list[Piece] = []
        self.table_head: Callable[[], None] | None = None
        """Sets it again when a table carries on in another column."""
        self.new_page()

    @property
    def room(self) -> float:
        return self.bottom - self.y

    def new_page(self) -> None:
        self.count += 1
        self._column, self.y = 0, float(MARGIN)
        self.book.pages.append(Page(self.style.theme, []))
        width, number = self.book.width - 2 * MARGIN, f"{GAMES[self.game]} · {self.count}"

        def footer(painter: ThemedPainter, x: float, y: float) -> None:
            used = painter.text(QRectF(x, y, width, 12), number, TextStyle(9, "muted"), RIGHT)
            painter.text(QRectF(x, y, width - used - 20, 12), self.footer, TextStyle(9, "muted"))

        self.book.pages[-1].placed.append((footer, MARGIN, self.bottom + 6))

    def _break(self) -> None:
        if self._column + 1 < self._columns:
            self._column, self.y = self._column + 1, MARGIN
        else:
            self.new_page()

    def _place(self, piece: Piece, indent: float, y: float) -> None:
        x = MARGIN + self._column * (self.width + GUTTER) + indent
        self.book.pages[-1].placed.append((piece.draw, x, y))

    def lines(
        self, text: str, face: TextStyle = BODY, width: float = 0, align: float = LEFT
    ) -> list[Piece]:
        width, pieces, option = width or self.width, [], QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        height = round(face.size * 1.25, 1)
        baseline = (height + self.style.metrics(face).capHeight()) / 2
        for paragraph in text.splitlines():
            layout = QTextLayout(paragraph, self.style.font(face))
            layout.setTextOption(option)
            layout.setCacheEnabled(True)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(
                    QPointF((width - line.naturalTextWidth()) * align, baseline - line.ascent())
                )
                pieces.append(Piece(height, _drawing(layout, line.lineNumber(), face.colour)))
            layout.endLayout()
        return pieces

    def heading(self, text: str, face: TextStyle = HEADING) -> None:
        """It waits for the row after it, so that it is never left at the foot of a page."""
        self._heading = [space(face.size * 0.6), *self.lines(text, face), self.rule("edge", 5)]

    def rule(self, colour: str = "border", height: float = 5) -> Piece:
        width = self.width
        return Piece(
            height,
            lambda painter, x, y: painter.line(
                (x, y + 1), (x + width, y + 1), colour=colour, weight=0.6
            ),
        )

    def row(self, *columns: Column, after: float = 0, ruled: bool = False) -> None:
        """Columns side by side. A short row stays whole; a tall one carries on overleaf."""
        height = max(sum(piece.height for piece in pieces) for _, pieces in columns)
        if not height:
            return
        first = max(sum(piece.height for piece in pieces[:2]) for _, pieces in columns)
        heading, self._heading = self._heading, []
        needed = sum(piece.height for piece in heading) + (
            height if height < _KEPT_WHOLE else first
        )
        if needed > self.room and self.y > MARGIN:
            self._break()
            if self.table_head:
                self.table_head()
        for piece in heading:
            self._place(piece, 0, self.y)
            self.y += piece.height
        left = [(indent, list(reversed(pieces))) for indent, pieces in columns]
        while True:
            top = self.y
            for indent, pieces in left:
                y = top
                while pieces and (y + pieces[-1].height <= self.bottom + 0.01 or y == MARGIN):
                    self._place(pieces[-1], indent, y)
                    y += pieces.pop().height
                self.y = max(self.y, y)
            if not any(pieces for _, pieces in left):
                break
            self._break()
        if ruled:
            self._place(self.rule(), 0, self.y + after / 2 - 1)
        self.y += after

    def text(
        self, text: str, face: TextStyle = BODY, align: float = LEFT, after: float = 4
    ) -> None:
        self.row((0, self.lines(text, face, align=align)), after=after)

    def drawing(self, height: float, draw: Callable[[ThemedPainter, QRectF], object]) -> None:
        width = self.width
        self.row(
            (0, [Piece(height, lambda painter, x, y: draw(painter, QRectF(x, y, width, height)))])
        )

    def cells(
        self, shares: Sequence[float], *cells: tuple[str, TextStyle], after: float = 5
    ) -> None:
        """A ruled row of text, in columns that take these shares of the width."""
        columns, x = [], 0.0
        for share, (text, face) in zip(shares, cells, strict=True):
            width = self.width * share / sum(shares)
            columns.append((x, self.lines(text, face, width - 5)))
            x += width
        self.row(*columns, after=after, ruled=True)

    def writing_lines(self, count: int) -> None:
        for _ in range(count):
            self.row((0, [space(22), self.rule(height=2)]))


def space(height: float) -> Piece:
    return Piece(height, lambda *_: None)


def _drawing(layout: QTextLayout, number: int, colour: str) -> Draw:
    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        painter.use(colour)
        layout.lineAt(number).draw(painter.qt, QPointF(x, y))

    return draw
