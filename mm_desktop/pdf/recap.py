"""An evening's recap, as pages."""

from mm_desktop.drawing.painter import TextStyle
from mm_desktop.pdf.pages import PageLayout, Printout
from mm_desktop.storage.settings import Paper
from mm_desktop.views.english import one_line
from mm_desktop.views.recap import BULLET, is_heading, title_and_body

_BODY, _HEADING = TextStyle(14), TextStyle(15, heading=True)
_INDENT = 16


def compose_recap(paper: Paper, game: str, text: str) -> Printout:
    """Lay out the text, and nothing else: no file is attached."""
    title, body = title_and_body(text)
    printout = Printout(paper, one_line(title))
    page = PageLayout(printout, game, one_line(title))
    page.text(title, TextStyle(20 if len(title) < 80 else 12, heading=True))
    for at, line in enumerate(body):
        if is_heading(body, at):
            page.heading(line, _HEADING)
        elif line.startswith(BULLET):
            item = page.lines(line.removeprefix(BULLET), _BODY, page.width - _INDENT)
            page.row((0, page.lines(BULLET, _BODY)), (_INDENT, item), after=4)
        else:
            page.text(line or " ", _BODY, after=0)
    return printout
