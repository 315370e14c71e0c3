"""Handouts as pages for the players. Nothing but the handout is on one."""

from collections.abc import Mapping, Sequence
from functools import partial

from mm_desktop.drawing.painter import CENTRE, TextStyle
from mm_desktop.drawing.pictures import decoded
from mm_desktop.pdf.common import draw_stored_picture
from mm_desktop.pdf.formatted import formatted_lines
from mm_desktop.pdf.pages import PageLayout, Printout, height_of, space
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.settings import Paper

_TEXT_SIZES = (22, 19, 16, 14, 12)
_LEAST_PICTURE, _INDENT, _GAP = 380, 40, 20


def compose_handouts(
    paper: Paper, game: str, handouts: Sequence[Handout], pictures: Mapping[str, bytes]
) -> Printout:
    """Start a page for each. Each counts its own pages, so none tells how many others there are."""
    printout = Printout(paper, handouts[0].name if len(handouts) == 1 else "Handouts")
    for handout in handouts:
        _lay_out(PageLayout(printout, game, ""), handout, pictures.get(handout.picture))
    return printout


def _lay_out(page: PageLayout, handout: Handout, picture: bytes | None) -> None:
    """The text takes the largest type that keeps to the page, and the picture takes the rest."""
    title = TextStyle(30 if len(handout.name) < 70 else 16, heading=True)
    page.text(handout.name, title, CENTRE, 8)
    page.row((0, [page.rule("edge", _GAP)]))
    room = page.room - (_LEAST_PICTURE + _GAP if handout.picture else 0)
    for size in _TEXT_SIZES:
        lines = formatted_lines(page, handout.text, TextStyle(size), page.width - 2 * _INDENT)
        spare = room - height_of(lines)
        if spare >= 0:
            break
    if handout.picture:
        height = _LEAST_PICTURE + max(0, spare)
        image = decoded(picture)
        if not image.isNull():
            height = min(height, page.width * image.height() / image.width())
        page.drawing(height, partial(draw_stored_picture, picture))
        page.row((0, [space(_GAP)]))
    page.row((_INDENT, lines))
