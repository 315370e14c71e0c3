"""The six afflictions on paper: the levels held in full, and the others in brief."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.pdf.places import Places
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import AFFLICTIONS, SEVERE, Affliction
from mm_desktop.games.machines.views import cards
from mm_desktop.games.machines.views.names import affliction_name, printed_name
from mm_desktop.pdf import page_one
from mm_desktop.pdf.fields import repeats_fields
from mm_desktop.pdf.pages import Block, PageLayout, space
from mm_desktop.views.marks import Mark


class Detail(NamedTuple):
    """How much room the afflictions take."""

    size: int
    levels_ahead: int
    """How many of the levels that are not held are given in brief."""


DETAILS = (Detail(10, SEVERE), Detail(10, 1), Detail(9, 1), Detail(9, 0))
"""The roomiest first."""
ON_A_BLANK_SHEET = Detail(9, SEVERE)


def in_full(character: Character, affliction: Affliction) -> str:
    """What every level that is held does."""
    level = character.afflictions[affliction]
    effects = cards.effects_of(affliction, level, character.words)[:level] if level else ()
    parts = [
        f"{affliction_name(character, affliction, at)}: {effect}"
        for at, effect in enumerate(effects, 1)
    ]
    if level and affliction is Affliction.SAFETY and character.keepsake_away:
        parts.append("The keepsake is away now.")
    if level and affliction is Affliction.SENSITISATION and character.rehearsed:
        parts.append("You have rehearsed.")
    return " ".join(parts)


def words_in_waiting(character: Character) -> list[tuple[str, str]]:
    """What the player has written for levels that are not held, each after its title."""
    words, printed = character.words, " ".join(in_full(character, each) for each in AFFLICTIONS)
    written = [
        ("Keepsake", words.keepsake),
        ("Ritual", words.ritual),
        ("Other self", words.persona),
        ("Triggers", words.triggers.strip()),
        *(("Shy of", stranger) for stranger in words.strangers),
        *((printed_name(r.affliction, r.level), r.name) for r in words.renamings if r.level),
    ]
    return [(title, text) for title, text in written if text not in printed]


def section(
    page: PageLayout,
    places: Places,
    character: Character | None,
    width: float,
    detail: Detail,
    overleaf: Collection[Affliction] = (),
) -> list[Block]:
    """All six. Those whose text is `overleaf` only say so."""
    blocks = [page_one.title("Afflictions", width, "by d6 · level 1 Mild, 2 Moderate, 3 Severe")]
    name = partial(affliction_name, character) if character else printed_name
    for face, affliction in enumerate(AFFLICTIONS, 1):
        level = character.afflictions[affliction] if character else 0
        heading = f"{face}  {name(affliction, 0)}"
        blocks.append(Block(14, partial(_heading, places, affliction, heading, level, width)))
        lines = []
        if affliction in overleaf:
            lines.append(page_one.continued(page, "In full", width))
        elif character:
            lines += page.lines(in_full(character, affliction), TextStyle(detail.size), width)
        ahead = detail.levels_ahead if level else max(1, detail.levels_ahead)
        briefs = [
            f"{name(affliction, at)}: {cards.gist_of(affliction, at)}"
            for at in range(level + 1, min(SEVERE, level + ahead) + 1)
        ]
        if affliction not in overleaf:
            lines += page.lines(" ".join(briefs), TextStyle(detail.size, "muted"), width)
        blocks += [*(line._replace(height=line.height - 0.5) for line in lines), space(2)]
    return blocks


def _heading(
    places: Places,
    affliction: Affliction,
    text: str,
    level: int,
    width: float,
    painter: ThemedPainter,
    x: float,
    y: float,
) -> None:
    """The name, a diamond for each level to fill in by pencil, and the level as a number."""
    painter.text(QRectF(x, y, width - 100, 13), text, TextStyle(10, bold=True))
    for at in range(SEVERE):
        held = at < level and repeats_fields(painter)
        centre = x + width - 88 + at * 14
        painter.mark(Mark.AFFLICTION, centre, y + 6.5, 5, "text" if held else "edge", not held)
    painter.text(QRectF(x, y, width - 24, 13), "level", page_one.FINE_MUTED, RIGHT)
    places.number(painter, QRectF(x + width - 22, y, 22, 13), f"afflictions.{affliction}")
