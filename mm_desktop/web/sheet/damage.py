"""The Damage page: the game's own tracks, under the epitaph of one who is out of play."""

from mm_desktop.views.blocks import Block, Panel, Text
from mm_desktop.views.chronicle import HERE_ENDS, epitaph
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.web.sheet.source import Sheet


def damage_page(sheet: Sheet) -> list[Block]:
    return [*epitaph_blocks(sheet), *sheet.parts.damage(sheet.opened.character, sheet.offers)]


def epitaph_blocks(sheet: Sheet) -> list[Block]:
    """Nothing, for one who is still in play."""
    opened = sheet.opened
    if not opened.presenter.removed(opened.character):
        return []
    name = Text(one_line(opened.value.name, 80), style="large", key="name")
    lines = [Text(text, key=f"line {at}") for at, text in enumerate(epitaph(opened.value))]
    return [Panel([name, *lines], HERE_ENDS, Tone.BAD, key="epitaph")]
