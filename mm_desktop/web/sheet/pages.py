"""The character's pages, in the order of their tabs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mm_desktop.views.blocks import Block
from mm_desktop.web.sheet.act import act_page
from mm_desktop.web.sheet.damage import damage_page
from mm_desktop.web.sheet.gear import gear_page
from mm_desktop.web.sheet.source import Sheet
from mm_desktop.web.sheet.story import story_page


class SheetPage(NamedTuple):
    """A page's title, and what makes its blocks. The game's notices are not among them."""

    title: str
    blocks: Callable[[Sheet], Sequence[Block]]


SHEET_PAGES = {
    "act": SheetPage("Act", act_page),
    "damage": SheetPage("Damage", damage_page),
    "gear": SheetPage("Gear", gear_page),
    "story": SheetPage("Story", story_page),
}
