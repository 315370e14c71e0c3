"""The Act page: what a player rolls and uses."""

from mm_desktop.views.blocks import Block, Tiles
from mm_desktop.web.sheet.source import Sheet


def act_page(sheet: Sheet) -> list[Block]:
    return [Tiles(sheet.parts.tiles(sheet.opened.character, sheet.offers), key="abilities")]
