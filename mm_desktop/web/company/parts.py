"""The blocks that a phone's Table page and the players' display have in common."""

from collections.abc import Sequence

from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.views import formatted
from mm_desktop.views.blocks import Block, Picture, Prose, Row
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.my_table import TurnRow, roll_and_result
from mm_desktop.web.files import Files


def turn_rows(places: Sequence[TurnRow]) -> list[Block]:
    return [
        Row(one_line(place.name, 60), value=place.remark, tone=_tone_of(place), key=f"turn {at}")
        for at, place in enumerate(places)
    ]


def _tone_of(place: TurnRow) -> Tone:
    if place.is_current:
        return Tone.ACCENT
    return Tone.QUIET if place.is_out else Tone.PLAIN


def roll_rows(lines: Sequence[str]) -> list[Block]:
    """The public rolls, of which the first is the latest."""
    rows: list[Block] = []
    for at, line in enumerate(lines):
        roll, result = roll_and_result(one_line(line, 200))
        rows.append(Row(roll, result, tone=Tone.QUIET if at else Tone.PLAIN, key=f"roll {at}"))
    return rows


def handout_blocks(handout: Handout, files: Files, store: PictureStore) -> list[Block]:
    """A handout's picture and its text."""
    blocks: list[Block] = []
    if handout.picture:
        blocks.append(Picture(files.picture(store, handout.picture), handout.name, key="picture"))
    if handout.text:
        blocks.append(Prose(formatted.parse(handout.text), key="text"))
    return blocks
