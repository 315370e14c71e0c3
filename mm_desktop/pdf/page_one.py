"""The parts of a first page that every game has: titles, actions and lines to write on.

Each is a list of blocks of a given width, to be stacked in a column of `PageLayout.row`.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.pdf.pages import Block, PageLayout, height_of, stacked
from mm_desktop.views.english import one_line

FINE, FINE_MUTED = TextStyle(9), TextStyle(9, "muted")
"""The smallest type: 6.75 points."""
TITLE_HEIGHT, PENCIL_LINE = 21, 20
_NAME, _TARGET = TextStyle(10, bold=True), TextStyle(11, bold=True)
_TARGET_WIDTH, _PENCIL_WIDTH, _NAME_SHARE = 32, 24, 0.42


class PrintedAction(NamedTuple):
    """A row of the table of actions."""

    name: str
    target: str
    detail: str


def title(text: str, width: float, note: str = "") -> Block:
    """A ruled heading, with a short note at its right."""

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        line = QRectF(x, y + 3, width, 14)
        used = painter.text(line, text, TextStyle(12, heading=True))
        painter.text(line.adjusted(used + 8, 1, 0, 1), note, FINE_MUTED, RIGHT)
        painter.line((x, y + 18), (x + width, y + 18), colour="edge", weight=0.6)

    return Block(TITLE_HEIGHT, draw)


def as_many_as_fit(page: PageLayout, blocks: Sequence[Block], room: float) -> int:
    """How many blocks fit. If not all, room is kept for the line of `continued`."""
    if height_of(blocks) <= room:
        return len(blocks)
    room -= continued(page, "More", page.width).height
    for count, block in enumerate(blocks):
        room -= block.height
        if room < 0:
            return count
    return len(blocks)


def continued(page: PageLayout, what: str, width: float) -> Block:
    """The line that says what had no room on this page, such as `12 more actions`."""
    return stacked(page.lines(f"{what}: see the next pages.", TextStyle(9, bold=True), width))


def action_row(page: PageLayout, action: PrintedAction, width: float) -> Block:
    """An action's name, its target, a box for a new target in pencil, and its detail."""
    target_at = (width - _TARGET_WIDTH - _PENCIL_WIDTH) * _NAME_SHARE
    detail_at = target_at + _TARGET_WIDTH + _PENCIL_WIDTH + 6
    name = page.lines(one_line(action.name, 80), _NAME, target_at - 2)
    detail = page.lines(one_line(action.detail, 240), FINE, width - detail_at)
    height = max(PENCIL_LINE - 2, height_of(name) + 4, height_of(detail) + 4)

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        stacked(name).draw(painter, x, y + (height - height_of(name)) / 2 - 1)
        target = QRectF(x + target_at, y - 1, _TARGET_WIDTH, height)
        painter.text(target, action.target, _TARGET, CENTRE)
        stacked(detail).draw(painter, x + detail_at, y + (height - height_of(detail)) / 2 - 1)
        pencil = QRectF(target.right(), target.center().y() - 7.5, _PENCIL_WIDTH, 15)
        painter.box(pencil, line="border", radius=2, weight=0.6)
        painter.line((x, y + height - 1), (x + width, y + height - 1), weight=0.6)

    return Block(height, draw)


def pencil_lines(width: float, room: float) -> list[Block]:
    """As many ruled lines as there is room for."""

    def draw(height: float, painter: ThemedPainter, x: float, y: float) -> None:
        painter.line((x, y + height - 1), (x + width, y + height - 1), weight=0.6)

    count = max(0, int(room // PENCIL_LINE))
    return [Block(room / count, partial(draw, room / count)) for _ in range(count)]
