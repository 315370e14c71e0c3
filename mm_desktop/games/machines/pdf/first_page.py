"""The first page of the printed sheet, which is the one that is played on."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.games.machines.pdf import afflictions, tracks
from mm_desktop.games.machines.pdf.places import Places
from mm_desktop.games.machines.pdf.reminder import reminder
from mm_desktop.games.machines.reference import difficulties
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character, Check, HouseRules
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    TRACKS,
    Ability,
    Affinity,
    Affliction,
    Pool,
)
from mm_desktop.games.machines.views.action_rows import ACTIONS, EDGES, action_rows, target_for
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.rows import rows_of
from mm_desktop.pdf import page_one
from mm_desktop.pdf.common import sheet_header
from mm_desktop.pdf.page_one import FINE, FINE_MUTED, PrintedAction
from mm_desktop.pdf.pages import Block, PageLayout, height_of, side_by_side, space, stacked
from mm_desktop.storage.document import CharacterDocument
from mm_desktop.views.english import counted, listed, numeral, signed
from mm_desktop.views.paper import EFFECT_LINES, LOOT_LINES

_FATE_WIDTH, _GUTTER, _LINE, _EFFECTS_SHOWN = 172, 16, 19, 3
_TARGETS = (
    "Roll a d20 at or under the target plus the difficulty; 1 passes, 20 fails. When an ability "
    "falls, its targets fall as far: pencil in the new ones."
)


class Overleaf(NamedTuple):
    """What the first page had no room for."""

    actions: Sequence[PrintedAction]
    afflictions: Sequence[Affliction]
    first_effect: int
    """The effects from this one on have no line on the first page."""


def printed_actions(character: Character) -> list[PrintedAction]:
    """The screen's actions, in its order.

    A target is not kept between 1 and 19 as it is there, since a difficulty is yet to be added.
    """
    rows = action_rows(character, commands.MakeCheck(Check(Ability.PHYSIQUE)))
    printed = []
    for row in ACTIONS.arrangement(character).shown(rows):
        if target := row.command and target_for(character, row.command):
            detail = " · ".join(filter(None, (row.detail, EDGES[target.edge])))
            printed.append(PrintedAction(row.name, f"≤ {numeral(target.number)}", detail))
        else:
            printed.append(PrintedAction(row.name, "Use", row.detail))
    return printed


def first_page(
    page: PageLayout,
    places: Places,
    document: CharacterDocument[Character, commands.AnyCommand] | None,
) -> Overleaf:
    character: Character | None = document.so_far() if document else None
    fate = (page.width - _FATE_WIDTH, [Block(68, partial(_fate, page, places, character))])
    sheet_header(page, document, ("Race", "Class"), fate)
    page.drawing(18, tracks.column_titles)
    for at, track in enumerate(TRACKS):
        row = rows_of(character)[at] if character else None
        page.drawing(tracks.ROW_HEIGHT, partial(tracks.track_row, places, track, row))
    page.drawing(17, tracks.legend)
    page.drawing(39, partial(tracks.succumbing, places, character.low_rolls if character else 0))
    page.drawing(19, _difficulties)
    house = character.house if character else HouseRules()
    foot = [space(4), *page.lines(reminder(house), FINE)]
    overleaf = _columns(page, places, character, page.room - height_of(foot) - 1)
    page.row((0, foot))
    return overleaf


def _columns(
    page: PageLayout, places: Places, character: Character | None, room: float
) -> Overleaf:
    """The actions beside the afflictions. Effects and loot go under the afflictions if they fit."""
    width = (page.width - _GUTTER) / 2
    left = [page_one.title("Actions", width), *page.lines(_TARGETS, FINE_MUTED, width)]
    left += _training(page, places, character, width)
    actions = printed_actions(character) if character else []
    # No page has room for more rows than this, so the rest need not be measured.
    rows = [page_one.action_row(page, each, width) for each in actions[: int(room // 15)]]
    effects, shown = _effects(page, places, character, width)
    loot = _loot(places, width)
    for detail in afflictions.DETAILS if character else [afflictions.ON_A_BLANK_SHEET]:
        right = afflictions.section(page, places, character, width, detail)
        under_left: list[Block] = []
        under_right: list[Block] = []
        for part in (loot, effects):
            under = under_right if height_of([*right, *under_right, part]) <= room else under_left
            under.insert(0, part)
        if max(height_of([*left, *rows, *under_left]), height_of(right)) <= room:
            break
    long: list[Affliction] = []
    if character:
        by_length = sorted(AFFLICTIONS, key=lambda each: len(afflictions.in_full(character, each)))
        while by_length and height_of(right) > room:
            long.append(by_length.pop())
            right = afflictions.section(page, places, character, width, detail, long)
    count = page_one.as_many_as_fit(page, rows, room - height_of([*left, *under_left]))
    left += rows[:count]
    if count < len(actions):
        left.append(page_one.continued(page, counted(len(actions) - count, "more action"), width))
    empty = page_one.action_row(page, PrintedAction("", "", ""), width)
    left += [empty for _ in range(int((room - height_of([*left, *under_left])) // empty.height))]
    left += [space(max(0, room - height_of([*left, *under_left]))), *under_left]
    spare = room - height_of([*right, *under_right]) - page_one.TITLE_HEIGHT
    if spare >= page_one.PENCIL_LINE:
        right += [page_one.title("Notes", width), *page_one.pencil_lines(width, spare)]
    right += [space(max(0, room - height_of([*right, *under_right]))), *under_right]
    page.row((0, [side_by_side((0, left), (width + _GUTTER, right))]))
    return Overleaf(actions[count:], long, shown)


def _fate(
    page: PageLayout,
    places: Places,
    character: Character | None,
    painter: ThemedPainter,
    x: float,
    y: float,
) -> None:
    painter.box(QRectF(x, y, _FATE_WIDTH, 68), line="edge", radius=5, weight=0.8)
    painter.text(QRectF(x + 8, y + 6, 40, 22), "Fate", TextStyle(13, heading=True))
    places.number(painter, QRectF(x + 42, y + 6, 24, 22), "fate", TextStyle(17, bold=True))
    places.number(painter, QRectF(x + 70, y + 10, 14, tracks.BOX), "pools.fate")
    size = derived.pool_size(character, Pool.FATE) if character else tracks.BLANK_POOL
    left = derived.pool_left(character, Pool.FATE) if character else size
    tracks.rings(painter, x + 86, y + 10, size, size - left)
    use = page.lines(tracks.pool_use(Pool.FATE), FINE_MUTED, _FATE_WIDTH - 16)
    stacked(use).draw(painter, x + 8, y + 31)


def _difficulties(painter: ThemedPainter, rect: QRectF) -> None:
    _, *steps = difficulties()
    bold, line = TextStyle(9, bold=True), rect.adjusted(0, 4, 0, 0)
    used = sum(painter.width(name, bold) + 3 + painter.width(by, FINE) for name, by in steps)
    gap = (rect.width() - used - 1) / (len(steps) - 1)
    for name, by in steps:
        line.setLeft(line.left() + painter.text(line, name, bold) + 3)
        line.setLeft(line.left() + painter.text(line, by, FINE) + gap)


def _training(
    page: PageLayout, places: Places, character: Character | None, width: float
) -> list[Block]:
    """The affinities that a character has, or on a blank sheet, a tick box for each."""
    if character:
        held = listed(each.title() for each in derived.affinities(character)) or "none"
        text = f"Affinities ({signed(derived.affinity_bonus(character))}): {held}"
        return [*page.lines(text, TextStyle(10), width), space(3)]
    across, step = 4, 16

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        painter.text(QRectF(x, y + 2, width, step), "Affinities", TextStyle(10, bold=True))
        for at, affinity in enumerate(Affinity, 1):
            row, column = divmod(at, across)
            cell = QRectF(x + column * width / across, y + 2 + row * step, width / across, step)
            places.tick(painter, cell, f"affinities.{affinity}", affinity.title())

    return [Block((len(Affinity) // across + 1) * step + 5, draw)]


def effect_line(page: PageLayout, places: Places, at: int, about: str, width: float) -> Block:
    """An effect's name as a field, and what it does."""
    indent = width * 0.32
    lines = page.lines(about, TextStyle(10), width - indent)

    def name(painter: ThemedPainter, x: float, y: float) -> None:
        rect = QRectF(x, y, indent - 4, 13)
        places.line(painter, rect, f"effects.{at}.name", TextStyle(10, bold=True))

    return side_by_side((0, [Block(14, name)]), (indent, lines))


def _effects(
    page: PageLayout, places: Places, character: Character | None, width: float
) -> tuple[Block, int]:
    """The first few effects and lines for new ones, and how many are shown."""
    held = character.effects if character else ()
    shown = 0
    blocks = [page_one.title("Effects", width, "what it does, and until when")]
    for at, effect in enumerate(held[:_EFFECTS_SHOWN]):
        line = effect_line(page, places, at, EFFECTS.about(effect), width)
        if line.height > 2 * _LINE:
            break
        blocks.append(line)
        shown += 1
    if shown < len(held):
        blocks.append(page_one.continued(page, counted(len(held) - shown, "more effect"), width))

    def draw(at: int, painter: ThemedPainter, x: float, y: float) -> None:
        places.line(painter, QRectF(x, y + 1, width, _LINE - 3), f"effects.{at}.name")

    blocks += [Block(_LINE - 1, partial(draw, len(held) + at)) for at in range(EFFECT_LINES)]
    return stacked(blocks), shown


def _loot(places: Places, width: float) -> Block:
    """Lines for what the evening brings: loot, money and experience."""
    half, rows = width / 2 + 4, LOOT_LINES // 2

    def draw(painter: ThemedPainter, x: float, y: float) -> None:
        for at in range(LOOT_LINES):
            row, column = divmod(at, 2)
            rect = QRectF(x + column * half, y + row * _LINE, half - 8, _LINE - 3)
            places.line(painter, rect, f"loot.{at}")
        y += rows * _LINE + 2
        for left, fields in (
            (x, (("Money", "money"), ("Rank", "rank"))),
            (x + half, (("Experience", "experience"), ("gained", "experience_gained"))),
        ):
            for (caption, name), length in zip(fields, (half - 68, 60), strict=True):
                rect = QRectF(left, y, length - 4, _LINE - 3)
                rect.setLeft(left + painter.text(rect, caption, TextStyle(10)) + 3)
                painter.line(
                    (rect.left(), rect.bottom()),
                    (rect.right(), rect.bottom()),
                    colour="edge",
                    weight=0.6,
                )
                places.number(painter, rect, name, ruled=False)
                left += length + 2

    heading = page_one.title("Loot, money and experience", width)
    return stacked([heading, Block((rows + 1) * _LINE + 2, draw)])
