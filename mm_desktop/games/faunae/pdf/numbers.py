"""The top of a Faunae sheet: vision, the characteristics, hit points and movement points."""

from collections.abc import Mapping
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, LEFT, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.faunae.drawing import grade_ladder
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.tables import MAXIMUM_PARTS, Characteristic, Counter, grade_of
from mm_desktop.games.faunae.views import rows
from mm_desktop.pdf import page_one
from mm_desktop.pdf.fields import repeats_fields, text_field
from mm_desktop.pdf.pages import BODY, SMALL, Block
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Mark
from mm_desktop.views.paper import PaperField

Fields = Mapping[str, PaperField]

VISION_WIDTH = 110
_TILE, _GAP, _RING, _RING_STEP, _RINGS_IN_A_LINE = 52, 6, 15, 17, 15
_BLANK_RINGS = {Counter.HP: 30, Counter.MP: 15}
_MOST_RINGS = 60
_VALUE = TextStyle(19, bold=True)


def place(
    painter: ThemedPainter,
    rect: QRectF,
    field: PaperField,
    style: TextStyle = BODY,
    align: float = LEFT,
    ruled: bool = True,
) -> None:
    """Give a field its place on the page."""
    text_field(painter, rect, field.name, field.label, field.text, style, align, ruled)


def vision(
    character: Character | None, fields: Fields, painter: ThemedPainter, x: float, y: float
) -> None:
    painter.box(QRectF(x, y, VISION_WIDTH, 66), line="edge", radius=13, weight=0.8)
    if not character:
        place(painter, QRectF(x + 10, y + 14, VISION_WIDTH - 20, 24), fields["vision"])
        label = QRectF(x, y + 42, VISION_WIDTH, 11)
        painter.text(label, fields["vision"].label, page_one.FINE_MUTED, CENTRE)
        return
    for at, kind in enumerate(rows.VISIONS):
        top = y + 12 + at * 25
        painter.box(QRectF(x + 10, top, 16, 16), line="edge", radius=8, weight=0.8)
        if character.vision == kind:
            painter.mark(Mark.GOOD, x + 18, top + 8, 4)
        painter.text(QRectF(x + 31, top, 78, 16), f"{kind.title()} vision", TextStyle(11))


def characteristics(character: Character | None, fields: Fields, width: float) -> list[Block]:
    """A title, and the tiles in rows of three."""
    every, step = list(Characteristic), (width + _GAP) / 3

    def draw(first: int, painter: ThemedPainter, x: float, y: float) -> None:
        for at, each in enumerate(every[first : first + 3]):
            box = QRectF(x + at * step, y + 1, step - _GAP, _TILE - 4)
            _tile(character, fields, each, painter, box)

    title = page_one.title("Characteristics", width, "Below 0 in any of the eleven is death")
    return [title, *(Block(_TILE, partial(draw, first)) for first in range(0, len(every), 3))]


def _tile(
    character: Character | None,
    fields: Fields,
    each: Characteristic,
    painter: ThemedPainter,
    box: QRectF,
) -> None:
    """A characteristic, with its value and grade."""
    painter.box(box, line="edge", radius=13, weight=0.8)
    ring = QRectF(box.x() + 6, box.y() + 5, 38, 38)
    painter.box(ring, line="text", radius=19)
    line = QRectF(box.x() + 53, box.y() + 3, box.width() - 64, 17)
    painter.text(line, each.title(), TextStyle(13, heading=True))
    painter.text(line, rows.short(each), SMALL, RIGHT)
    about = rows.ABOUT[each][1]
    if each is Characteristic.AIM:
        about = "(DEX + VIS) / 2, rounded down"
        if character:
            painter.text(ring, numeral(character.value(each)), _VALUE, CENTRE)
    else:
        field = fields[f"characteristics.{each}"]
        place(painter, ring.adjusted(5, 7, -5, -7), field, _VALUE, CENTRE, ruled=False)
    painter.text(line.translated(0, 14), about, page_one.FINE_MUTED)
    grade = grade_of(character.value(each)) if character else None
    grade_ladder(painter, QRectF(line.x(), box.y() + 35, 91, 8), grade)
    if grade:
        painter.text(line.translated(0, 27), grade.title(), TextStyle(10, bold=True), RIGHT)


def counters(character: Character | None, fields: Fields, width: float) -> Block:
    """Hit points and movement points, side by side."""
    rings = {each: character.maximum(each) if character else _BLANK_RINGS[each] for each in Counter}
    rings = {each: count if count <= _MOST_RINGS else 0 for each, count in rings.items()}
    height = 46 + max(1, ceil(max(rings.values()) / _RINGS_IN_A_LINE)) * _RING_STEP
    step = (width + _GAP) / 2

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        for at, each in enumerate(Counter):
            box = QRectF(x + at * step, y + 3, step - _GAP, height)
            _counter(character, fields, each, rings[each], painter, box)

    return Block(height + 4, draw)


def _counter(
    character: Character | None,
    fields: Fields,
    counter: Counter,
    rings: int,
    painter: ThemedPainter,
    box: QRectF,
) -> None:
    """What is left, and a ring for each point, with those that are lost crossed out."""
    painter.box(box, line="text", radius=13, weight=1.2)
    left_box = QRectF(box.x() + 9, box.y() + 9, 52, 34)
    painter.box(left_box, line="edge", radius=7, weight=0.8)
    field = fields[f"{counter}.left"]
    place(painter, left_box.adjusted(3, 3, -3, -3), field, _VALUE, CENTRE, ruled=False)
    painter.text(QRectF(left_box.x(), left_box.bottom() + 2, 52, 11), "left", SMALL, CENTRE)
    line = QRectF(box.x() + 70, box.y() + 5, box.width() - 80, 17)
    used = painter.text(line, rows.COUNTERS[counter], TextStyle(13, heading=True))
    left, text = rings, f"of ____ ({' + '.join(map(rows.short, MAXIMUM_PARTS[counter]))})"
    if character:
        text = f"of {character.maximum(counter)} ({rows.maximum_sum(character, counter)})"
        if repeats_fields(painter):
            left = character.left(counter)
    painter.text(line.adjusted(used + 6, 0, 0, 0), text, TextStyle(10), RIGHT)
    about = "Spent on bursts of top speed. A rest restores none by itself."
    if counter is Counter.HP:
        about = "0 kills no one by itself. Loss below 0 must be regained too."
    painter.text(line.translated(0, 15), about, page_one.FINE_MUTED)
    for at in range(rings):
        down, across = divmod(at, _RINGS_IN_A_LINE)
        x = line.x() + across * _RING_STEP + across // 5 * 6
        y = box.y() + 39 + down * _RING_STEP
        painter.box(QRectF(x, y, _RING, _RING), line="edge", radius=_RING / 2, weight=0.8)
        if at >= left:
            painter.mark(Mark.OUT, x + _RING / 2, y + _RING / 2, 3.2)
