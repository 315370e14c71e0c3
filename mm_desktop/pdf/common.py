"""What every game prints in the same way: a name, notes, a chronicle, a memorial, the rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF

from mm_desktop.drawing.descent import DATES, MARKS, draw_descent
from mm_desktop.drawing.ink import CENTRE, Ink, Type
from mm_desktop.games import GAMES
from mm_desktop.pdf.pages import BODY, SMALL, STRONG, Book, Column, Piece, Setter, space
from mm_desktop.presentation.chronicle import descent, epitaph
from mm_desktop.presentation.reference import Rows, reference_of
from mm_desktop.presentation.telling import Tone, telling_of
from mm_desktop.presentation.words import day_and_time
from mm_desktop.rules.values import Value
from mm_desktop.storage.document import AnyDocument

PORTRAIT = 70


class Printing(Value, frozen=True):
    """What a game supplies for paper."""

    sheet: Callable[[Setter, AnyDocument | None], None]
    """With no document, a blank sheet."""
    party_row: Callable[[Ink, QRectF, Any], None]
    party_note: Callable[[Any], str]


def masthead(
    page: Setter, document: AnyDocument | None, blanks: Sequence[str], beside: Column
) -> None:
    """The portrait and the name, with a column of the game's own at the right."""
    indent = PORTRAIT + 14
    width = beside[0] - indent - 12

    def portrait(ink: Ink, x: float, y: float) -> None:
        if document:
            ink.portrait(QRectF(x, y, PORTRAIT, PORTRAIT), document.portrait, document.name)
        else:
            ink.dot(x + PORTRAIT / 2, y + PORTRAIT / 2, PORTRAIT / 2 - 1, line="border")

    def to_fill(ink: Ink, x: float, y: float) -> None:
        places = [("Name", x, y + 24, width)]
        places += [
            (b, x + at * width / len(blanks), y + 57, width / len(blanks) - 8)
            for at, b in enumerate(blanks)
        ]
        for label, left, down, length in places:
            ink.line((left, down), (left + length, down), colour="edge", weight=0.6)
            ink.text(QRectF(left, down + 1, length, 11), label, Type(9, "muted"))

    words = [Piece(PORTRAIT, to_fill)]
    if document:
        telling, character = telling_of(document.game), document.so_far()
        fits = (
            size
            for size in (27, 22, 18)
            if page.style.width(document.name, Type(size, heading=True)) <= width
        )
        face = Type(next(fits, 15 if len(document.name) < 100 else 10), heading=True)
        status, tone = telling.status(character)
        states = [status] * (tone is not Tone.QUIET) + ["A question waits in the app"] * bool(
            document.pending
        )
        words = page.lines(document.name, face, width) + page.lines(
            telling.subtitle(character), BODY, width
        )
        words += page.lines(" · ".join(states), STRONG, width)
    page.row((0, [Piece(PORTRAIT, portrait)]), (indent, words), beside, after=4)


def notes(page: Setter, document: AnyDocument) -> None:
    if document.notes.strip():
        page.heading("Notes")
        page.text(document.notes.strip())


def chart(page: Setter, document: AnyDocument) -> None:
    telling, moments = telling_of(document.game), descent(document)
    if moments:
        height = max(110, 24 * len(telling.series)) + MARKS + DATES
        page.drawing(
            height,
            lambda ink, rect: draw_descent(ink, rect, moments, telling.series),
        )


def chronicle(page: Setter, document: AnyDocument) -> None:
    if not document.chronicle:
        return
    page.heading("Chronicle")
    chart(page, document)
    page.row((0, [space(10)]))
    indent = 112
    for entry in document.chronicle:
        title = (
            entry.title
            + f" ({entry.cause})" * bool(entry.cause)
            + f": {entry.result}" * bool(entry.result)
        )
        told = page.lines(title, Type(11, bold=True), page.width - indent)
        told += page.lines(" · ".join(entry.detail.splitlines()), SMALL, page.width - indent)
        told += page.lines(entry.note, Type(11), page.width - indent)
        page.row(
            (0, page.lines(day_and_time(entry.when), SMALL, indent)),
            (indent, told),
            after=5,
            ruled=True,
        )


def memorial(page: Setter, document: AnyDocument) -> None:
    page.new_page()
    page.row((0, [space(90)]))
    side = 170
    page.drawing(
        side + 26,
        lambda ink, r: ink.portrait(
            QRectF(r.center().x() - side / 2, r.y(), side, side), document.portrait, document.name
        ),
    )
    page.text("Here ends", Type(16, "muted", heading=True), CENTRE)
    page.text(document.name, Type(38 if len(document.name) < 60 else 15, heading=True), CENTRE, 12)
    page.drawing(
        22,
        lambda ink, r: ink.line(
            (r.center().x() - 60, r.y()), (r.center().x() + 60, r.y()), colour="edge"
        ),
    )
    for line in epitaph(document):
        page.text(line, Type(16), CENTRE, 8)
    page.row((0, [space(40)]))
    chart(page, document)


def reference(book: Book, game: str) -> None:
    """In the largest type that keeps it to one page."""
    before = len(book.pages)
    for size in (13, 12, 11, 10, 9):
        del book.pages[before:]
        page = Setter(book, game, reference_of(game).credit.split(". ")[0], columns=2)
        page.text(GAMES[game], Type(22, heading=True), after=0)
        page.text("The rules in brief", Type(12, "muted"))
        for topic in reference_of(game).topics:
            if topic.brief:
                page.heading(topic.title, Type(size + 2, heading=True))
                page.text(topic.brief, Type(size))
                _table(page, topic.rows, size)
        if page.count == 1:
            return


def _table(page: Setter, rows: Rows, size: int) -> None:
    """Each column gets room for its longest word, and the rest goes by the length of its text."""
    face, width = Type(size, bold=True), page.style.width
    columns = list(zip(*rows, strict=True))
    least = [
        max(width(word, face) for cell in cells for word in cell.split(" ")) + 7
        for cells in columns
    ]
    wanted = [
        max(1, max(width(cell, face) for cell in cells) + 7 - n)
        for cells, n in zip(columns, least, strict=True)
    ]
    spare = max(0, page.width - sum(least))
    shares = [n + spare * more / sum(wanted) for n, more in zip(least, wanted, strict=True)]
    for at, cells in enumerate(rows):
        set_row = partial(
            page.cells, shares, *((c, Type(size, bold=not at)) for c in cells), after=size / 3
        )
        set_row()
        page.table_head = page.table_head or set_row
    page.table_head = None
