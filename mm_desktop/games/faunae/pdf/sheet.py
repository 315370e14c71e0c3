"""A Faunae sheet on paper. Page one is for play, and gear and the person follow."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.games.faunae import reference
from mm_desktop.games.faunae.pdf import lists, numbers
from mm_desktop.games.faunae.pdf.numbers import Fields
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, HouseRules
from mm_desktop.games.faunae.views import rows
from mm_desktop.games.faunae.views.house_form import NATURALS
from mm_desktop.games.faunae.views.paper import PAPER
from mm_desktop.pdf import page_one
from mm_desktop.pdf.common import PdfParts, sheet_header
from mm_desktop.pdf.pages import GUTTER, SMALL, Block, PageLayout, height_of, side_by_side, space
from mm_desktop.storage.document import CharacterDocument
from mm_desktop.views.english import listed, numeral, signed
from mm_desktop.views.profile import LONG_FIELDS

_ACTIONS_SHARE = 0.6


def sheet(
    page: PageLayout, document: CharacterDocument[Character, commands.AnyCommand] | None
) -> None:
    """Lay out a character's sheet, or with no document, a blank one."""
    character: Character | None = document.so_far() if document else None
    fields = PAPER.fields(character)
    vision = Block(66, partial(numbers.vision, character, fields))
    sheet_header(page, document, ("Species",), (page.width - numbers.VISION_WIDTH, [vision]))
    page.row((0, numbers.characteristics(character, fields, page.width)))
    page.row((0, [numbers.counters(character, fields, page.width)]), after=2)
    page.row((0, _checks(page, character.house if character else HouseRules())), after=2)
    left_over = _columns(page, character, fields)
    gear = lists.gear(page, character, fields)
    if gear or left_over:
        page.new_page()
    for title, blocks in [*left_over, ("Gear", gear)]:
        if blocks:
            page.heading(title)
            page.row((0, blocks), after=4)
    if not character:
        lines = int(page.room / len(LONG_FIELDS) - 32) // 24
        for field in LONG_FIELDS:
            page.heading(field.label)
            page.blank_lines(lines)


def _columns(
    page: PageLayout, character: Character | None, fields: Fields
) -> list[tuple[str, list[Block]]]:
    """Fill the rest of page one. Returns the rows that had no room, under their titles."""
    wide = (page.width - GUTTER) * _ACTIONS_SHARE
    narrow, left_over = page.width - GUTTER - wide, []

    def section(
        title: str, note: str, blocks: Sequence[Block], width: float, room: float
    ) -> list[Block]:
        count = page_one.as_many_as_fit(page, blocks, room - page_one.TITLE_HEIGHT)
        shown = [page_one.title(title, width, note), *blocks[:count]]
        if count < len(blocks):
            left_over.append((f"{title}, continued", list(blocks[count:])))
            shown.append(page_one.continued(page, "More", width))
        return shown

    actions = [page_one.action_row(page, each, wide) for each in lists.actions(character)]
    note = "The box is for a new bonus" if character else "Write each bonus in its box"
    left = section("Actions", f"Add to a d20. {note}", actions, wide, page.room)
    if not character:
        left += [page_one.title("Special skills", wide), *lists.blank_skills(fields, wide)]
    if (spare := page.room - height_of(left) - page_one.TITLE_HEIGHT) > page_one.PENCIL_LINE:
        left += [page_one.title("Notes", wide), *page_one.pencil_lines(wide, spare - 1)]

    loot = [page_one.title("Loot", narrow), *lists.loot(fields, narrow)]
    room = page.room - height_of(loot)
    least = page_one.TITLE_HEIGHT + 2 * page_one.PENCIL_LINE
    effects = lists.effects(page, character, fields, narrow)
    right = section("Effects", "Your numbers include those printed", effects, narrow, room - least)
    remembered = lists.remembered(page, character, narrow)
    right += section(rows.REMEMBERED, "", remembered, narrow, room - height_of(right))
    right += page_one.pencil_lines(narrow, room - height_of(right) - 1)
    page.row((0, left), (wide + GUTTER, [*right, *loot]))
    return left_over


def _checks(page: PageLayout, house: HouseRules) -> list[Block]:
    """How to roll, with a strip of the difficulties and another of the outcomes."""
    _, *grades = reference.grades()
    _, *outcomes = reference.outcomes()
    return [
        page_one.title("Checks", page.width),
        *page.lines(_reminder(house), TextStyle(10)),
        space(3),
        _strip(page, "Difficulty", [(value, name) for name, _, value in grades]),
        _strip(page, "Margin", [(band, name) for band, name, _ in outcomes]),
    ]


def _strip(page: PageLayout, title: str, cells: Sequence[tuple[str, str]]) -> Block:
    """A shaded row of figures, each with its name below."""
    indent = 56
    width = (page.width - indent) / len(cells)
    columns = [(0.0, [space(3), *page.lines(title, TextStyle(10, bold=True))])]
    for at, (figure, name) in enumerate(cells):
        top = page.lines(figure, TextStyle(11, bold=True), width - 2, CENTRE)
        below = page.lines(name, page_one.FINE, width - 2, CENTRE)
        columns.append((indent + at * width, [space(2), *top, *below, space(2)]))
    words = side_by_side(*columns)

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        for left, _ in columns[1:]:
            painter.box(QRectF(x + left, y, width - 2, words.height), "raised")
        words.draw(painter, x, y)

    return Block(words.height + 2, draw)


def _reminder(house: HouseRules) -> str:
    """The rules of a check under a house rule, with what is not the game's text marked."""
    return (
        "Characteristic + skill + d20 must meet the difficulty. A natural 20 adds a second d20; "
        "a natural 1 subtracts one.\n"
        f"Rulings: {NATURALS[house.naturals]}. Hit points lost below 0 are counted. The outcomes’ "
        "bands are ours."
    )


def party_row(painter: ThemedPainter, rect: QRectF, character: Character) -> None:
    """A character's characteristics, on the GM's party page."""
    figures = [(row.short, numeral(row.value)) for row in rows.rows_of(character)]
    width = rect.width() / len(figures)
    for at, (name, value) in enumerate(figures):
        box = QRectF(rect.x() + at * width, rect.y(), width - 3, rect.height())
        painter.box(box, line="edge", radius=9, weight=0.6)
        painter.text(QRectF(box.x(), box.y() + 3, box.width(), 12), name, SMALL, CENTRE)
        painter.text(box.adjusted(0, 13, 0, 0), value, TextStyle(17, bold=True), CENTRE)


def party_note(character: Character) -> str:
    """The line of text under `party_row`."""
    skills = listed(f"{each.name} {signed(each.value)}" for each in character.skills)
    return " · ".join(filter(None, (rows.at_a_glance(character), skills)))


PDF_PARTS: PdfParts[Character, commands.AnyCommand] = PdfParts(
    sheet, party_row, party_note, lambda character: character.but(recent_effects=())
)
