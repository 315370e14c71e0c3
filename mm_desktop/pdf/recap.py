"""An evening's recap, as pages."""

from mm_desktop.drawing.painter import TextStyle
from mm_desktop.pdf.pages import PageLayout, Printout
from mm_desktop.storage.settings import Paper
from mm_desktop.views.english import one_line
from mm_desktop.views.recap import title_and_body


def compose_recap(paper: Paper, game: str, text: str) -> Printout:
    """Lay out the text, and nothing else: no file is attached."""
    title, body = title_and_body(text)
    printout = Printout(paper, one_line(title))
    page = PageLayout(printout, game, one_line(title))
    page.text(title, TextStyle(20 if len(title) < 80 else 12, heading=True))
    for line in body:
        page.text(line or " ")
    return printout
