"""What every game prints in the same way: a name, a story, a chronicle, a memorial, the rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from PySide6.QtCore import QRectF

from mm_desktop.drawing.history_chart import DATES_HEIGHT, MARKS_HEIGHT, draw_history_chart
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.drawing.pictures import decoded, draw_picture
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.pdf.fields import lines_field, text_field
from mm_desktop.pdf.pages import (
    BODY,
    SMALL,
    STRONG,
    Block,
    BlockColumn,
    PageLayout,
    Printout,
    height_of,
    space,
)
from mm_desktop.storage.document import AnyDocument, CharacterDocument
from mm_desktop.views import formatted
from mm_desktop.views.chronicle import HERE_ENDS, chart_points, epitaph, title_with_cause
from mm_desktop.views.english import day_and_time, one_line
from mm_desktop.views.journal import title_of
from mm_desktop.views.marks import Tone
from mm_desktop.views.profile import LONG_FIELDS, line_under_the_name, written
from mm_desktop.views.reference import Rows, reference_of

PORTRAIT = 70
_REFERENCE_KEY = (
    "The rules in brief. What follows “Ruling” is our reading, not the game’s text. A house rule "
    "can change one marked (H)."
)


class PdfParts(Value, Generic[C, K], frozen=True):
    """The functions that a game supplies to print its sheet and its row of the party page."""

    sheet: Callable[[PageLayout, CharacterDocument[C, K] | None], None]
    """Lays out a character's sheet, or with no document, a blank one."""
    party_row: Callable[[ThemedPainter, QRectF, C], None]
    party_note: Callable[[C], str]
    carried: Callable[[C], C]
    """The character as a PDF carries it: without text that the sheet does not print."""


def sheet_header(
    page: PageLayout, document: AnyDocument | None, blanks: Sequence[str], beside: BlockColumn
) -> None:
    """The portrait and the name, with the game's column `beside` them.

    With no document, there are lines to write the name and each of `blanks` on.
    """
    indent = PORTRAIT + 14
    width = beside[0] - indent - 12

    def portrait(painter: ThemedPainter, x: float, y: float) -> None:
        if document:
            painter.portrait(QRectF(x, y, PORTRAIT, PORTRAIT), document.portrait, document.name)
        else:
            painter.dot(x + PORTRAIT / 2, y + PORTRAIT / 2, PORTRAIT / 2 - 1, line="border")

    def blank_fields(painter: ThemedPainter, x: float, y: float) -> None:
        places = [("Name", x, y + 24, width)]
        places += [
            (b, x + at * width / len(blanks), y + 57, width / len(blanks) - 8)
            for at, b in enumerate(blanks)
        ]
        for label, left, baseline, length in places:
            line = QRectF(left, baseline - 20, length, 20)
            text_field(painter, line, label.lower(), label, style=TextStyle(14))
            painter.text(QRectF(left, baseline + 1, length, 11), label, TextStyle(9, "muted"))

    blocks = [Block(PORTRAIT, blank_fields)]
    if document:
        presenter, character = game_named(document.game).presenter, document.so_far()
        fits = (
            size
            for size in (27, 22, 18)
            if page.style.width(document.name, TextStyle(size, heading=True)) <= width
        )
        name_style = TextStyle(next(fits, 15 if len(document.name) < 100 else 10), heading=True)
        status, tone = presenter.status(character)
        states = []
        if tone is not Tone.QUIET:
            states.append(status)
        if document.pending:
            states.append("A question waits in the app")
        about = line_under_the_name(document, character)
        if document.profile.player:
            about += f" · played by {document.profile.player}"
        blocks = page.lines(document.name, name_style, width)
        if len(blocks) == 1 or page.printout.fillable:
            field = text_field if len(blocks) == 1 else lines_field
            height = height_of(blocks)

            def name(painter: ThemedPainter, x: float, y: float) -> None:
                line = QRectF(x, y, width, height)
                field(painter, line, "name", "Name", document.name, name_style)

            blocks = [Block(height, name)]
        blocks += page.lines(about, BODY, width)
        blocks += page.lines(" · ".join(states), STRONG, width)
    page.row((0, [Block(PORTRAIT, portrait)]), (indent, blocks), beside, after=4)


def has_story(document: AnyDocument) -> bool:
    """Whether there is anything to print after the sheet."""
    return bool(written(document.profile, LONG_FIELDS) or document.journal or document.chronicle)


def profile(page: PageLayout, document: AnyDocument) -> None:
    """The profile's long fields. The others are under the name."""
    for label, text in written(document.profile, LONG_FIELDS).items():
        page.heading(label)
        page.text(text)


def journal(page: PageLayout, document: AnyDocument) -> None:
    for each in document.journal:
        page.heading(f"Journal: {one_line(title_of(each), 50)}")
        if len(title_of(each)) > 50:
            page.text(each.title, STRONG)
        page.text(each.text.strip())


def handouts(page: PageLayout, document: AnyDocument) -> None:
    for kept in document.handouts:
        page.heading(f"Handout: {one_line(kept.handout.name, 50)}")
        if name := kept.handout.picture:
            page.drawing(240, partial(draw_stored_picture, document.pictures.get(name)))
        page.text(formatted.plain(kept.handout.text))


def draw_stored_picture(content: bytes | None, painter: ThemedPainter, rect: QRectF) -> None:
    draw_picture(decoded(content), painter, rect)


def chart(page: PageLayout, document: AnyDocument) -> None:
    presenter, points = game_named(document.game).presenter, chart_points(document)
    if points:
        height = max(110, 24 * len(presenter.series)) + MARKS_HEIGHT + DATES_HEIGHT
        page.drawing(
            height,
            lambda painter, rect: draw_history_chart(painter, rect, points, presenter.series),
        )


def chronicle(page: PageLayout, document: AnyDocument) -> None:
    if not document.chronicle:
        return
    page.heading("Chronicle")
    chart(page, document)
    page.row((0, [space(10)]))
    indent = 112
    for entry in document.chronicle:
        title = title_with_cause(entry, entry.cause)
        if entry.result:
            title = f"{title}: {entry.result}"
        entry_lines = page.lines(title, TextStyle(11, bold=True), page.width - indent)
        entry_lines += page.lines(" · ".join(entry.detail.splitlines()), SMALL, page.width - indent)
        entry_lines += page.lines(entry.note, TextStyle(11), page.width - indent)
        page.row(
            (0, page.lines(day_and_time(entry.when), SMALL, indent)),
            (indent, entry_lines),
            after=5,
            ruled=True,
        )


def memorial(page: PageLayout, document: AnyDocument) -> None:
    """A page with the portrait, epitaph and chart of a character who is out of play."""
    page.new_page()
    page.row((0, [space(90)]))
    side = 170
    page.drawing(
        side + 26,
        lambda painter, r: painter.portrait(
            QRectF(r.center().x() - side / 2, r.y(), side, side), document.portrait, document.name
        ),
    )
    page.text(HERE_ENDS, TextStyle(16, "muted", heading=True), CENTRE)
    page.text(
        document.name, TextStyle(38 if len(document.name) < 60 else 15, heading=True), CENTRE, 12
    )
    page.drawing(
        22,
        lambda painter, r: painter.line(
            (r.center().x() - 60, r.y()), (r.center().x() + 60, r.y()), colour="edge"
        ),
    )
    for line in epitaph(document):
        page.text(line, TextStyle(16), CENTRE, 8)
    page.row((0, [space(40)]))
    chart(page, document)


def reference(printout: Printout, game: str) -> None:
    """The rules in brief, in the largest type that keeps them to one page."""
    for size in (12, 11, 10, 9):
        pages, split = _set_reference(printout.without_pages(), game, size)
        if pages == 1:
            # A topic that straddles the columns opens the second, if all still fits.
            pages, _ = _set_reference(printout.without_pages(), game, size, split)
        if pages == 1:
            break
    _set_reference(printout, game, size, split if pages == 1 else "")


def _set_reference(printout: Printout, game: str, size: int, opens: str = "") -> tuple[int, str]:
    """Returns the count of pages, and the key of the topic that runs into the next column.

    The topic whose key is `opens` starts a column.
    """
    page = PageLayout(printout, game, reference_of(game).credit.split(". ")[0], columns=2)
    page.text(GAMES[game], TextStyle(size + 9, heading=True), after=0)
    _close_set(page, _REFERENCE_KEY, TextStyle(size, "muted"))
    split = ""
    for topic in reference_of(game).topics:
        if topic.key == opens:
            page.next_column()
        top = page.y
        if topic.brief or topic.brief_rulings:
            page.heading(topic.title, TextStyle(size + 1, heading=True))
            _close_set(page, topic.brief, TextStyle(size))
            _table(page, _run_in(topic.rows) if topic.brief_table else (), size)
        if topic.brief_rulings:
            _close_set(page, f"Ruling: {topic.brief_rulings}", TextStyle(size, "muted"))
        if page.y < top:
            split = topic.key
    return page.count, split


def _close_set(page: PageLayout, text: str, text_style: TextStyle) -> None:
    """A paragraph with less room between its lines than usual."""
    lines = [line._replace(height=text_style.size * 1.16) for line in page.lines(text, text_style)]
    page.row((0, lines), after=2)


def _run_in(rows: Rows) -> Rows:
    """Each row with no first cell is run into the one above, which saves its short last line."""
    joined: list[Sequence[str]] = []
    for cells in rows:
        if cells[0]:
            joined.append(cells)
        else:
            joined[-1] = [" ".join(pair).strip() for pair in zip(joined[-1], cells, strict=True)]
    return joined


def _table(page: PageLayout, rows: Rows, size: int) -> None:
    """Each column gets room for its longest word, and the rest goes by the length of its text."""
    bold, width = TextStyle(size, bold=True), page.style.width
    columns = list(zip(*rows, strict=True))
    least = [
        max(width(word, bold) for cell in cells for word in cell.split(" ")) + 7
        for cells in columns
    ]
    wanted = [
        max(1, max(width(cell, bold) for cell in cells) + 7 - n)
        for cells, n in zip(columns, least, strict=True)
    ]
    spare = max(0, page.width - sum(least))
    shares = [n + spare * more / sum(wanted) for n, more in zip(least, wanted, strict=True)]
    for at, cells in enumerate(rows):
        place_row = partial(
            page.cells,
            shares,
            *((c, TextStyle(size, bold=not at)) for c in cells),
            after=size - 7.5,
        )
        place_row()
        page.table_head = page.table_head or place_row
    page.table_head = None
