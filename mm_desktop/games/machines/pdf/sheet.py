"""The printed sheet: a first page that is enough to play from, and the pages that follow it."""

from functools import partial

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.pdf import tracks
from mm_desktop.games.machines.pdf.reminder import reminder
from mm_desktop.games.machines.reference import difficulties
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character, HouseRules, OwnWords
from mm_desktop.games.machines.rules.features import Kind
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    MILD,
    TRACKS,
    Affinity,
    Affliction,
    Pool,
)
from mm_desktop.games.machines.views import cards, features
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.labels import check_name, difficulty_name, progress_of
from mm_desktop.games.machines.views.names import affliction_name, house_readings, printed_name
from mm_desktop.games.machines.views.rows import rows_of
from mm_desktop.pdf.common import PdfParts, sheet_header
from mm_desktop.pdf.pages import BODY, SMALL, STRONG, Block, PageLayout
from mm_desktop.storage.document import CharacterDocument
from mm_desktop.views.english import listed, signed
from mm_desktop.views.gear import totals
from mm_desktop.views.marks import Mark

_FATE_WIDTH, _HEADING_HEIGHT = 128, 28
_FINE = TextStyle(10)
_ORIGINS, _SECTIONS = "Origins and talents", {Kind.POWER: "Powers", Kind.GEAR: "Gear"}


def sheet(
    page: PageLayout, document: CharacterDocument[Character, commands.AnyCommand] | None
) -> None:
    """Lay out a character's sheet, or with no document, a blank one."""
    character: Character | None = document.so_far() if document else None
    fate = (page.width - _FATE_WIDTH, [Block(66, partial(_fate, character))])
    sheet_header(page, document, ("Race", "Class", "Rank", "Experience"), fate)
    page.drawing(20, tracks.column_titles)
    for at, track in enumerate(TRACKS):
        row = rows_of(character)[at] if character else None
        page.drawing(tracks.ROW_HEIGHT, partial(tracks.track_row, track=track, row=row))
    page.drawing(20, tracks.legend)
    page.drawing(36, _difficulties)
    page.drawing(40, partial(_affinities, character))
    page.heading("Afflictions", TextStyle(12, heading=True))
    half, pairs = page.width / 2 + 8, list(zip(AFFLICTIONS[::2], AFFLICTIONS[1::2], strict=True))
    house = character.house if character else HouseRules()
    foot = [page.rule(height=4), *page.lines("\n".join(reminder(house)), TextStyle(9))]
    for size in (11, 10, 9):
        rows = [
            [_affliction(page, character, each, half - 16, size) for each in pair] for pair in pairs
        ]
        needed = sum(max(sum(p.height for p in cell) for cell in row) + 5 for row in rows)
        if _HEADING_HEIGHT + needed + sum(line.height for line in foot) < page.room:
            break
    for left, right in rows:
        page.row((0, left), (half, right), after=5)
    page.row((0, foot))
    if character:
        _lists(page, character)
    else:
        _blank_lists(page)


def _fate(character: Character | None, painter: ThemedPainter, x: float, y: float) -> None:
    painter.box(QRectF(x, y, _FATE_WIDTH, 66), line="edge", radius=5, weight=0.8)
    line = QRectF(x + 10, y + 6, _FATE_WIDTH - 20, 26)
    painter.text(line, "Fate", TextStyle(15, heading=True))
    painter.text(
        line,
        str(derived.fate(character)) if character else "____",
        TextStyle(19, bold=bool(character)),
        RIGHT,
    )
    size = derived.pool_size(character, Pool.FATE) if character else 4
    tracks.pool(
        painter,
        x + 10,
        y + 39,
        size,
        derived.pool_left(character, Pool.FATE) if character else size,
        6,
    )


def _difficulties(painter: ThemedPainter, rect: QRectF) -> None:
    _, *steps = difficulties()
    widths = [painter.width(effect, _FINE) * 0.6 + 56 for _, effect in steps]
    x = rect.x()
    painter.box(rect.adjusted(0, 2, 0, -2), line="edge", radius=4, weight=0.6)
    for (name, effect), share in zip(steps, widths, strict=True):
        cell = QRectF(x, rect.y() + 5, rect.width() * share / sum(widths), 13)
        painter.text(cell, name, TextStyle(10, bold=True), CENTRE)
        painter.text(cell.translated(0, 13), effect, _FINE, CENTRE)
        x = cell.right()


def _affinities(character: Character | None, painter: ThemedPainter, rect: QRectF) -> None:
    held, width = derived.affinities(character) if character else (), rect.width() / 9
    bonus = signed(derived.affinity_bonus(character)) if character else "+__"
    painter.text(
        QRectF(rect.x(), rect.y() + 5, width, 15), f"Affinity {bonus}", TextStyle(11, heading=True)
    )
    for at, affinity in enumerate(Affinity, 1):
        row, column = divmod(at, 9)
        x, y = rect.x() + column * width, rect.y() + 6 + row * 17
        painter.box(QRectF(x, y, 13, 13), line="edge", radius=2, weight=0.8)
        if affinity in held:
            painter.mark(Mark.GOOD, x + 6.5, y + 6.5, 4)
        painter.text(
            QRectF(x + 16, y, width, 13), affinity.title(), TextStyle(10, bold=affinity in held)
        )


def _affliction(
    page: PageLayout, character: Character | None, affliction: Affliction, width: float, size: int
) -> list[Block]:
    """An affliction with all three levels, so that the next can be gained on paper."""
    level = character.afflictions[affliction] if character else 0
    name = partial(affliction_name, character) if character else printed_name
    title = f"{AFFLICTIONS.index(affliction) + 1}  {name(affliction, 0)}"
    blocks = page.lines(title, TextStyle(size + 1, bold=True), width)
    words = character.words if character else OwnWords()
    for at, effect in enumerate(cards.effects_of(affliction, max(MILD, level), words), 1):
        held = at <= level
        if not held:
            effect += cards.check_modifier_note(affliction, at)
        text = page.lines(
            f"{name(affliction, at)}. {effect}",
            TextStyle(size, "text" if held else "muted"),
            width - 16,
        )
        blocks += [
            Block(line.height - 0.5, partial(_level_line, line, held, not n))
            for n, line in enumerate(text)
        ]
    return blocks


def _level_line(
    line: Block, held: bool, first: bool, painter: ThemedPainter, x: float, y: float
) -> None:
    """One line of a level's text, with the level's diamond before the first."""
    if first:
        painter.mark(Mark.AFFLICTION, x + 6, y + 6, 5, "text" if held else "edge", hollow=not held)
    line.draw(painter, x + 16, y)


def _lists(page: PageLayout, character: Character) -> None:
    """The lists that follow the first page: training, gear, experience and house rules."""
    rows = {"Effects": EFFECTS.printed(character)}
    bonus = derived.proficiency_bonus(character)
    rows["Proficiencies"] = [(p.name, features.training(p, bonus)) for p in character.proficiencies]
    rows |= {title: [] for title in (_ORIGINS, *_SECTIONS.values())}
    left = features.ammunition_left(character)
    for each in character.features:
        # A race or class with only a name is all there under the character's own.
        if each.kind not in (Kind.RACE, Kind.CLASS) or features.effects(each) or each.known_text:
            line = " · ".join((features.line(each), *features.gear_facts(each, left.get(each.id))))
            about = f"{line}\n{each.known_text}"
            if each.effect and each.effect.text:
                about += f"\n{each.effect.name}: {each.effect.text}"
            rows[_SECTIONS.get(each.kind, _ORIGINS)].append((features.title(each), about))
    rows["Gear"] += totals(character.gear, character.money)
    saved = [(each.name, each.check, "") for each in character.favourites]
    saved += [(each.name, each.check, progress_of(each)) for each in character.extended]
    rows["Saved checks"] = [
        (
            name,
            " · ".join(
                filter(
                    None,
                    (
                        check_name(character, check),
                        difficulty_name(check.difficulty),
                        check.stranger,
                        more,
                    ),
                )
            ),
        )
        for name, check, more in saved
    ]
    rows["Experience"] = [(signed(line.amount), line.reason) for line in character.ledger]
    usual = house_readings(HouseRules())
    rows["House rules"] = [
        (rule, reading)
        for rule, reading in house_readings(character.house).items()
        if reading != usual[rule]
    ]
    # A few short lines are not worth a second sheet of paper.
    lines = sum(
        1 + len(about) // 70 + about.strip().count("\n")
        for each in rows.values()
        for _, about in each
    )
    headings = len([entries for entries in rows.values() if entries])
    if page.count == 1 and 22 * lines + 30 * headings > page.room:
        page.new_page()
    for title, entries in rows.items():
        for at, (name, about) in enumerate(entries):
            if not at:
                page.heading(title)
            page.cells((1, 2.4), (name, STRONG), (about, BODY), after=7)


def _blank_lists(page: PageLayout) -> None:
    page.new_page()
    for title, lines in {
        "Proficiencies": 5,
        "Traits, talents, feats and powers": 9,
        "Gear and money": 12,
    }.items():
        page.heading(title)
        page.blank_lines(lines)
    page.heading("Notes")
    page.blank_lines(int((page.room - 32) // 24))


def party_row(painter: ThemedPainter, rect: QRectF, character: Character) -> None:
    """A character's seven tracks, on the GM's party page."""
    width = rect.width() / len(TRACKS)
    for at, row in enumerate(rows_of(character)):
        box = QRectF(rect.x() + at * width, rect.y(), width - 3, rect.height())
        painter.box(box, line="edge", weight=0.6)
        inner = box.adjusted(4, 0, -4, 0)
        painter.text(QRectF(inner.x(), box.y() + 2, inner.width(), 12), row.track.title(), SMALL)
        figures = QRectF(inner.x(), box.y() + 15, inner.width(), 24)
        painter.text(figures, str(row.score), TextStyle(18, bold=True))
        painter.text(figures, f"{row.points} of {row.current}", _FINE, RIGHT)
        ability = QRectF(inner.x(), box.bottom() - 15, inner.width() + 2, 12)
        painter.text(ability, f"{row.ability.title()} {row.current}", _FINE)


def party_note(character: Character) -> str:
    """The line of text under `party_row`."""
    held = listed(card.name for card in cards.cards_of(character))
    return " · ".join(filter(None, (cards.at_a_glance(character), held)))


PDF_PARTS: PdfParts[Character, commands.AnyCommand] = PdfParts(
    sheet, party_row, party_note, lambda character: character.but(recent_effects=())
)
