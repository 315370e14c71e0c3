"""The printed sheet: a first page that is enough to play from, and the pages that follow it."""

from functools import partial

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.pdf.afflictions import in_full, words_in_waiting
from mm_desktop.games.machines.pdf.first_page import Overleaf, first_page
from mm_desktop.games.machines.pdf.places import Places
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character, HouseRules
from mm_desktop.games.machines.rules.features import Kind
from mm_desktop.games.machines.rules.tables import (
    TRACKS,
)
from mm_desktop.games.machines.views import cards, features
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.labels import check_name, difficulty_name, progress_of
from mm_desktop.games.machines.views.names import affliction_name, house_readings
from mm_desktop.games.machines.views.paper import PROFICIENCY_LINES, uses_field
from mm_desktop.games.machines.views.rows import rows_of
from mm_desktop.pdf import page_one
from mm_desktop.pdf.common import PdfParts
from mm_desktop.pdf.pages import BODY, SMALL, STRONG, Block, PageLayout, height_of
from mm_desktop.storage.document import CharacterDocument
from mm_desktop.views.english import listed, signed
from mm_desktop.views.gear import totals
from mm_desktop.views.paper import GEAR_LINES

_QUANTITY_WIDTH, _USES_LABEL_WIDTH, _SHORT_NAME = 44, 56, 18
_FINE = TextStyle(10)
_ORIGINS, _SECTIONS = "Origins and talents", {Kind.POWER: "Powers", Kind.GEAR: "Gear"}


def sheet(
    page: PageLayout, document: CharacterDocument[Character, commands.AnyCommand] | None
) -> None:
    """Lay out a character's sheet, or with no document, a blank one."""
    character: Character | None = document.so_far() if document else None
    places = Places(character)
    overleaf = first_page(page, places, document)
    if character:
        _continued(page, places, character, overleaf)
        _lists(page, places, character)
    else:
        _blank_lists(page, places)


def _heading(page: PageLayout, title: str) -> None:
    """A heading, which is never on the first page."""
    if page.count == 1:
        page.new_page()
    page.heading(title)


def _continued(page: PageLayout, places: Places, character: Character, overleaf: Overleaf) -> None:
    """What the first page had no room for, and the descriptions of effects."""
    if overleaf.actions:
        _heading(page, "More actions")
    half = page.width / 2 + 8
    rows = [page_one.action_row(page, each, half - 16) for each in overleaf.actions]
    for at in range(0, len(rows), 2):
        page.row((0, rows[at : at + 1]), (half, rows[at + 1 : at + 2]))
    for affliction in overleaf.afflictions:
        _heading(page, affliction_name(character, affliction))
        page.text(in_full(character, affliction))
    described = [
        (at, name, about)
        for at, (name, about) in enumerate(EFFECTS.printed(character))
        if at >= overleaf.first_effect or character.effects[at].text or len(name) > _SHORT_NAME
    ]
    if described:
        _heading(page, "Effects")
    for at, name, about in described:
        field = f"effects.{at}.name" if at >= overleaf.first_effect else ""
        _entry(page, places, name, about, field)


def _entry(
    page: PageLayout,
    places: Places,
    name: str,
    about: str,
    field: str = "",
    quantity: str = "",
    uses: str = "",
) -> None:
    """A row of a list. `field`, `quantity` and `uses` name its boxes, if it has them."""
    indent = page.width * 0.3
    width = indent - _QUANTITY_WIDTH - 8 if quantity else indent - 5
    names = page.lines(name, STRONG, width)

    def draw_name(painter: ThemedPainter, x: float, y: float) -> None:
        place = places.line if len(names) == 1 else places.lines
        place(painter, QRectF(x, y, width, height_of(names)), field, STRONG)

    def draw_quantity(painter: ThemedPainter, x: float, y: float) -> None:
        painter.text(QRectF(x, y, 10, 15), "×", BODY)
        places.number(painter, QRectF(x + 8, y, _QUANTITY_WIDTH - 10, 15), quantity)

    def draw_uses(painter: ThemedPainter, x: float, y: float) -> None:
        painter.text(QRectF(x, y + 2, _USES_LABEL_WIDTH, 15), "Uses left", BODY)
        places.number(painter, QRectF(x + _USES_LABEL_WIDTH, y + 2, 30, 15), uses)

    first = list(names)
    # A form needs even a name that wraps as a field, since gear that comes back is known by it.
    if field and (len(names) == 1 or page.printout.fillable):
        first = [Block(height_of(names), draw_name)]
    if uses:
        first.append(Block(17, draw_uses))
    counts = [Block(15, draw_quantity)] if quantity else []
    lines = page.lines(about, BODY, page.width - indent)
    page.row((0, first), (width + 4, counts), (indent, lines), after=7, ruled=True)


def _lists(page: PageLayout, places: Places, character: Character) -> None:
    """The lists that follow the first page: gear, training, experience and house rules."""
    rows: dict[str, list[tuple[str, str]]] = {"Gear": []}
    bonus = derived.proficiency_bonus(character)
    rows["Proficiencies"] = [(p.name, features.training(p, bonus)) for p in character.proficiencies]
    rows |= {title: [] for title in (_SECTIONS[Kind.POWER], _ORIGINS)}
    left = features.ammunition_left(character)
    uses: dict[tuple[str, int], str] = {}
    for each in character.features:
        # A race or class with only a name is all there under the character's own.
        if each.kind not in (Kind.RACE, Kind.CLASS) or features.effects(each) or each.known_text:
            line = " · ".join((features.line(each), *features.gear_facts(each, left.get(each.id))))
            about = f"{line}\n{each.known_text}"
            if each.effect and each.effect.text:
                about += f"\n{each.effect.name}: {each.effect.text}"
            name = each.name if each.kind is Kind.GEAR else features.title(each)
            section = _SECTIONS.get(each.kind, _ORIGINS)
            if each.uses:
                uses[section, len(rows[section])] = uses_field(each)
            rows[section].append((name, about))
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
    rows["For afflictions to come"] = words_in_waiting(character)
    rows["Experience"] = [(signed(line.amount), line.reason) for line in character.ledger]
    usual = house_readings(HouseRules())
    rows["House rules"] = [
        (rule, reading)
        for rule, reading in house_readings(character.house).items()
        if reading != usual[rule]
    ]
    for title, entries in rows.items():
        if entries:
            _heading(page, title)
        for at, (name, about) in enumerate(entries):
            box = uses.get((title, at), "")
            if title == "Gear" and at < len(character.gear):
                _entry(page, places, name, about, f"gear.{at}.name", f"gear.{at}.quantity", box)
            else:
                _entry(page, places, name, about, uses=box)


def _blank_lists(page: PageLayout, places: Places) -> None:
    def pair(first: str, second: str, painter: ThemedPainter, rect: QRectF) -> None:
        line = rect.adjusted(0, 4, 0, -1)
        places.line(painter, line.adjusted(0, 0, -132, 0), first)
        places.line(painter, line.adjusted(line.width() - 120, 0, 0, 0), second)

    for title, key, second, count in (
        ("Gear, and how many", "gear", "quantity", GEAR_LINES),
        ("Proficiencies, and their abilities", "proficiencies", "ability", PROFICIENCY_LINES),
    ):
        _heading(page, title)
        for at in range(count):
            page.drawing(24, partial(pair, f"{key}.{at}.name", f"{key}.{at}.{second}"))
    page.heading("Traits, talents, feats and powers")
    page.blank_lines(9)
    page.heading("The person")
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
