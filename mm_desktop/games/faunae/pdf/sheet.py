"""A Faunae sheet on paper."""

from functools import partial
from math import ceil

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.faunae import reference
from mm_desktop.games.faunae.drawing import grade_ladder
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, HouseRules, Item
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter, grade_of
from mm_desktop.games.faunae.views import rows
from mm_desktop.games.faunae.views.effects import EFFECTS
from mm_desktop.games.faunae.views.house_form import NATURALS
from mm_desktop.pdf.common import PdfParts, sheet_header
from mm_desktop.pdf.pages import BODY, SMALL, STRONG, Block, PageLayout
from mm_desktop.storage.document import CharacterDocument
from mm_desktop.views.english import listed, numeral, signed
from mm_desktop.views.gear import facts, totals
from mm_desktop.views.marks import Mark

_VISION_WIDTH, _TILE, _RING = 110, 58, 18
_BLANK_COUNTERS = {Counter.HP: 30, Counter.MP: 15}
_MAX_RINGS = 60


def sheet(
    page: PageLayout, document: CharacterDocument[Character, commands.AnyCommand] | None
) -> None:
    """Lay out a character's sheet, or with no document, a blank one."""
    character: Character | None = document.so_far() if document else None
    vision = (page.width - _VISION_WIDTH, [Block(66, partial(_vision, character))])
    sheet_header(page, document, ("Species",), vision)
    page.heading("Characteristics")
    every = list(Characteristic)
    for at in range(0, len(every), 3):
        page.drawing(_TILE, partial(_tiles, character, every[at : at + 3]))
    for counter in Counter:
        maximum = character.maximum(counter) if character else _BLANK_COUNTERS[counter]
        lines = max(1, ceil(min(maximum, _MAX_RINGS) / 30))
        page.drawing(26 + lines * (_RING + 3), partial(_counter, character, counter, maximum))
    page.heading("Checks")
    page.text(_reminder(character.house if character else HouseRules()), TextStyle(11))
    _, *grades = reference.grades()
    _, *outcomes = reference.outcomes()
    page.cells(
        [1] * len(grades),
        *((f"{name} {value}", TextStyle(11, bold=True)) for name, _, value in grades),
        after=7,
    )
    page.cells(
        [1] * len(outcomes), *((f"{band}\n{name}", TextStyle(10)) for band, name, _ in outcomes)
    )
    if character:
        if character.exact_estimate:
            page.text(f"{rows.EXACT_ESTIMATE}.", STRONG)
        _lists(page, character)
    else:
        lines = int((page.room - 3 * 32) // 24)
        for title, share in {"Special skills": 2, "Gear": 2, "Immunities and notes": 1}.items():
            page.heading(title)
            page.blank_lines(lines * share // 5)


def _gear_entry(item: Item) -> tuple[str, str]:
    title = item.name if item.quantity == 1 else f"{item.name} ×{item.quantity}"
    return title, "\n".join(filter(None, (facts(item), item.text)))


def _reminder(house: HouseRules) -> str:
    """The rules of a check under a house rule, with what is not the game's text marked."""
    return (
        "Characteristic + skill + d20 must meet the difficulty. A natural 20 adds a second d20; "
        "a natural 1 subtracts one.\n"
        f"Rulings: {NATURALS[house.naturals]}. Hit points lost below 0 are counted. The outcomes’ "
        "bands are ours."
    )


def _vision(character: Character | None, painter: ThemedPainter, x: float, y: float) -> None:
    painter.box(QRectF(x, y, _VISION_WIDTH, 66), line="edge", radius=13, weight=0.8)
    for at, kind in enumerate(rows.VISIONS):
        top = y + 12 + at * 25
        painter.box(QRectF(x + 10, top, 16, 16), line="edge", radius=8, weight=0.8)
        if character and character.vision == kind:
            painter.mark(Mark.GOOD, x + 18, top + 8, 4)
        painter.text(QRectF(x + 31, top, 78, 16), f"{kind.title()} vision", TextStyle(11))


def _tiles(
    character: Character | None,
    characteristics: list[Characteristic],
    painter: ThemedPainter,
    rect: QRectF,
) -> None:
    """One row of characteristics, each with its value and grade."""
    width = (rect.width() + 8) / 3
    for at, each in enumerate(characteristics):
        box = QRectF(rect.x() + at * width, rect.y() + 2, width - 8, _TILE - 7)
        painter.box(box, line="edge", radius=13, weight=0.8)
        ring = QRectF(box.x() + 7, box.y() + 6, 39, 39)
        painter.box(ring, line="text", radius=19.5)
        text_rect = QRectF(box.x() + 55, box.y() + 5, box.width() - 66, 17)
        painter.text(text_rect, each.title(), TextStyle(13, heading=True))
        painter.text(text_rect, rows.short(each), SMALL, RIGHT)
        about = (
            "(DEX + VIS) / 2, rounded down" if each is Characteristic.AIM else rows.ABOUT[each][1]
        )
        painter.text(text_rect.translated(0, 14), about, TextStyle(9, "muted"))
        grade = grade_of(character.value(each)) if character else None
        grade_ladder(painter, QRectF(text_rect.x(), box.y() + 37, 91, 8), grade)
        if character and grade:
            painter.text(ring, numeral(character.value(each)), TextStyle(19, bold=True), CENTRE)
            painter.text(
                text_rect.translated(0, 27), grade.title(), TextStyle(10, bold=True), RIGHT
            )


def _counter(
    character: Character | None,
    counter: Counter,
    maximum: int,
    painter: ThemedPainter,
    rect: QRectF,
) -> None:
    """Hit points or movement points, as a row of rings with those lost crossed out."""
    head = QRectF(rect.x(), rect.y() + 5, rect.width(), 18)
    left = character.left(counter) if character else maximum
    used = painter.text(head, rows.COUNTERS[counter], TextStyle(13, heading=True))
    text = "____  (CON + SIZ)" if counter is Counter.HP else "____  (CON)"
    if character:
        text = f"{numeral(left)} of {maximum}  ({rows.counter_sum(character, counter)})"
    painter.text(head.adjusted(used + 10, 0, 0, 0), text, BODY)
    for at in range(maximum if maximum <= _MAX_RINGS else 0):
        row, column = divmod(at, 30)
        x, y = rect.x() + column * (_RING + 5), rect.y() + 26 + row * (_RING + 3)
        painter.box(QRectF(x, y, _RING, _RING), line="edge", radius=_RING / 2, weight=0.8)
        if at >= left:
            painter.mark(Mark.OUT, x + _RING / 2, y + _RING / 2, 3.5)


def _lists(page: PageLayout, character: Character) -> None:
    lists = {
        "Effects": EFFECTS.printed(character),
        "Special skills": [(each.name, signed(each.value)) for each in character.skills],
        "Gear": [
            *map(_gear_entry, character.gear),
            *totals(character.gear, character.money),
        ],
        "Immunities": [(each.name, each.to.title()) for each in character.immunities],
        "Hidden": [
            (rows.hiding_name(each), f"A Search must meet {each.value}")
            for each in character.hidings
        ],
    }
    for title, entries in lists.items():
        for at, (name, about) in enumerate(entries):
            if not at:
                page.heading(title)
            page.cells((1, 2), (name, STRONG), (about, BODY), after=7)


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
