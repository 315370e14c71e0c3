"""Foes, people, hazards, loot and handouts, as the framed cards of the GM's booklet."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from mm_desktop.campaign import hazards
from mm_desktop.campaign.attack_form import attack_text
from mm_desktop.campaign.pieces import kind_of
from mm_desktop.campaign.presenter import AnyGmPresenter
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.drawing.pictures import decoded, draw_picture
from mm_desktop.pdf.formatted import beside, formatted_lines, indented
from mm_desktop.pdf.pages import BODY, SMALL, STRONG, Block, PageLayout, space, stacked
from mm_desktop.storage.adventure import Person, Piece
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout, Loot, LootGear
from mm_desktop.storage.hazards import Hazard
from mm_desktop.storage.pictures import MISSING
from mm_desktop.views.english import numeral
from mm_desktop.views.weights import weight_text

TEXT, PADDING = TextStyle(13), 10
_LABEL_WIDTH, _KIND_WIDTH = 130, 90
_FOE_PICTURE, _HANDOUT_PICTURE, _PICTURE_PIXELS = 120, 64, 400
_BOX, _BOX_STEP, _FIVES_GAP, _COPY_LABEL = 13, 15, 5, 20
_BOXES_IN_A_LINE, _MOST_BOXES = 30, 90


class PieceCards:
    """Makes the blocks of each piece's card, without placing them."""

    def __init__(
        self, page: PageLayout, presenter: AnyGmPresenter, pictures: Mapping[str, bytes]
    ) -> None:
        self._page, self._presenter, self._pictures = page, presenter, pictures
        self._width = page.width - 2 * PADDING

    def card(self, piece: Piece, count: int) -> list[Block]:
        """The card of a piece, of which a scene has `count` if it is a foe."""
        title, kind = piece.name, kind_of(piece).one
        match piece:
            case Foe():
                body = self._foe(piece, count)
                title = piece.name if count == 1 else f"{piece.name} ×{count}"
                kind = "Hidden foe" if piece.hidden else kind
            case Person():
                body = self._with_notes(piece.manner, piece.notes)
            case Hazard():
                body = self._with_notes(hazards.summary(self._presenter, piece), piece.notes)
            case Loot():
                body = self._loot(piece)
            case Handout():
                body = self._handout(piece)
        name = self._page.lines(title, TextStyle(15, heading=True), self._width - _KIND_WIDTH)
        label = self._page.lines(kind, TextStyle(11, "muted", bold=True), _KIND_WIDTH, RIGHT)
        head = beside(stacked(name), stacked([space(2), *label]), self._width - _KIND_WIDTH)
        blocks = [stacked([space(7), head, space(3), *body[:1]]), *body[1:]]
        blocks[-1] = stacked([blocks[-1], space(8)])
        return _framed(indented(blocks, PADDING), self._page.width, isinstance(piece, Foe))

    def _with_notes(self, first: str, notes: str, width: float = 0) -> list[Block]:
        width = width or self._width
        blocks = self._page.lines(first, STRONG, width)
        if lines := formatted_lines(self._page, notes, BODY, width):
            blocks += [space(3), *lines]
        return blocks

    def _labelled(self, label: str, lines: Sequence[Block]) -> list[Block]:
        """Lines that are indented, with a label to the left of the first."""
        name = self._page.lines(label, STRONG, _LABEL_WIDTH - 8)
        top = beside(stacked(name), stacked(lines[: len(name)]), _LABEL_WIDTH)
        return [space(3), top, *indented(lines[len(name) :], _LABEL_WIDTH)]

    def _foe(self, foe: Foe, count: int) -> list[Block]:
        page = self._page
        width = self._width - _FOE_PICTURE - PADDING if foe.picture else self._width
        numbers = f"Score {foe.rating} · Soak {foe.soak} · Defeated at {foe.toughness} damage"
        blocks = page.lines(numbers, TextStyle(13, bold=True), width)
        lines = [(each.name, attack_text(self._presenter, foe, each)) for each in foe.attacks]
        if foe.traits:
            lines.append(("Traits", foe.traits))
        for label, text in lines:
            blocks += self._labelled(label, page.lines(text, BODY, width - _LABEL_WIDTH))
        blocks += self._with_notes("", foe.notes, width)
        blocks = self._with_picture(blocks, foe.picture, _FOE_PICTURE)
        boxes = self._damage_boxes(foe.toughness, count)
        return [*blocks, space(3), *self._labelled("Damage taken", boxes)]

    def _damage_boxes(self, toughness: int, count: int) -> list[Block]:
        """Numbered boxes for each copy of a foe, side by side where they fit."""
        lines, across = 1, _BOXES_IN_A_LINE
        if toughness <= _MOST_BOXES:
            lines, across = ceil(toughness / _BOXES_IN_A_LINE), min(toughness, _BOXES_IN_A_LINE)
        width = _COPY_LABEL + _box_left(across) + 16
        in_a_row = max(1, int((self._width - _LABEL_WIDTH) // width))

        def draw(first: int, painter: ThemedPainter, x: float, y: float) -> None:
            for at, copy in enumerate(range(first, min(count, first + in_a_row))):
                left = x + at * width
                if count > 1:
                    painter.text(QRectF(left, y, _COPY_LABEL, _BOX), str(copy + 1), STRONG)
                    left += _COPY_LABEL
                _draw_boxes(painter, left, y, toughness)

        height = lines * _BOX_STEP + 5
        return [Block(height, partial(draw, first)) for first in range(0, count, in_a_row)]

    def _with_picture(self, blocks: list[Block], name: str, side: int) -> list[Block]:
        """Put a picture to the right of the first blocks, which are then kept together."""
        if not name:
            return blocks
        content, level, height = self._pictures.get(name), 0, 0.0
        while level < len(blocks) and height < side:
            level, height = level + 1, height + blocks[level].height
        picture = stacked(self._page.lines(MISSING, SMALL, side))
        if content:
            picture = Block(side, partial(_draw_small_picture, content, side))
        return [beside(stacked(blocks[:level]), picture, self._width - side), *blocks[level:]]

    def _loot(self, loot: Loot) -> list[Block]:
        blocks = [block for gear in loot.gear for block in self._gear(gear)]
        if loot.money:
            amount = self._page.lines(numeral(loot.money), BODY)
            blocks += self._labelled("Money", amount)
        return blocks

    def _gear(self, gear: LootGear) -> list[Block]:
        page, width = self._page, self._width - _LABEL_WIDTH
        each = "" if gear.quantity == 1 else " each"
        facts = [self._presenter.loot.does(gear)]
        if gear.price:
            facts.append(f"price {numeral(gear.price)}{each}")
        if gear.weight:
            facts.append(f"weight {weight_text(gear.weight)}{each}")
        lines = page.lines(" · ".join(filter(None, facts)), BODY, width)
        if gear.knowledge_needed:
            secret = f"Secret until identified, which takes {gear.knowledge_needed} Knowledge:"
            lines += page.lines(secret, STRONG, width)
        lines += page.lines(gear.text, BODY, width)
        name = gear.name if gear.quantity == 1 else f"{gear.name} ×{numeral(gear.quantity)}"
        return self._labelled(name, lines)

    def _handout(self, handout: Handout) -> list[Block]:
        width = self._width - _HANDOUT_PICTURE - PADDING if handout.picture else self._width
        lines = formatted_lines(self._page, handout.text, BODY, width)
        return self._with_picture(lines, handout.picture, _HANDOUT_PICTURE)


def _box_left(at: int) -> float:
    return at * _BOX_STEP + at // 5 * _FIVES_GAP


def _draw_boxes(painter: ThemedPainter, x: float, y: float, toughness: int) -> None:
    """A box for each point, in fives. With too many for that, a line to keep count on."""
    if toughness > _MOST_BOXES:
        end = x + _box_left(_BOXES_IN_A_LINE) - 50
        painter.line((x, y + _BOX), (end, y + _BOX), colour="edge", weight=0.6)
        painter.text(QRectF(end + 4, y, 46, _BOX), f"of {toughness}", SMALL)
        return
    for at in range(toughness):
        down, across = divmod(at, _BOXES_IN_A_LINE)
        box = QRectF(x + _box_left(across), y + down * _BOX_STEP, _BOX, _BOX)
        painter.box(box, line="edge", radius=0, weight=0.8)


@lru_cache(maxsize=32)
def _small_image(content: bytes) -> QImage:
    """A PDF holds every pixel that it is given, and holds an image once however often drawn."""
    image = decoded(content)
    if max(image.width(), image.height()) <= _PICTURE_PIXELS:
        return image
    return image.scaled(
        _PICTURE_PIXELS,
        _PICTURE_PIXELS,
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )


def _draw_small_picture(
    content: bytes, side: int, painter: ThemedPainter, x: float, y: float
) -> None:
    draw_picture(_small_image(content), painter, QRectF(x, y, side, side))


def _framed(blocks: Sequence[Block], width: float, is_strong: bool) -> list[Block]:
    """Each block draws its own part of the frame, so that a card can run over a page."""
    colour, weight = ("text", 1.2) if is_strong else ("border", 0.8)

    def draw(at: int, painter: ThemedPainter, x: float, y: float) -> None:
        bottom, line = y + blocks[at].height, partial(painter.line, colour=colour, weight=weight)
        line((x, y), (x, bottom))
        line((x + width, y), (x + width, bottom))
        if at == 0:
            line((x, y), (x + width, y))
        if at == len(blocks) - 1:
            line((x, bottom), (x + width, bottom))
        blocks[at].draw(painter, x, y)

    return [Block(each.height, partial(draw, at)) for at, each in enumerate(blocks)]
