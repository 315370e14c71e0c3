"""The private journal as its player reads it: its pages, and a search of them."""

from typing import NamedTuple

from mm_desktop.storage.document import FIRST_PAGE, AnyDocument, JournalPage
from mm_desktop.views.english import one_line
from mm_desktop.views.search import fold, matcher

UNTITLED = "Untitled"
_EXCERPT = 80
_WORDS_BEFORE_A_MATCH = 2


class PageRow(NamedTuple):
    """A page in the list: its id, its title and a few of its words."""

    id: str
    title: str
    excerpt: str


def pages_of(document: AnyDocument) -> tuple[JournalPage, ...]:
    """The journal's pages. An empty journal offers a blank one to write on."""
    return document.journal or (FIRST_PAGE,)


def title_of(page: JournalPage) -> str:
    return page.title or UNTITLED


def page_rows(document: AnyDocument, query: str = "") -> list[PageRow]:
    """The pages that have every word of the query, in their order."""
    pages, wanted = pages_of(document), fold(query).split()
    if not wanted:
        return [PageRow(page.id, title_of(page), _opening(page.text)) for page in pages]
    has_words = matcher(query)
    return [
        PageRow(page.id, title_of(page), _around(page.text, wanted[0]))
        for page in pages
        if has_words(f"{page.title} {page.text}")
    ]


def _opening(text: str) -> str:
    return one_line(text[: 4 * _EXCERPT], _EXCERPT)


def _around(text: str, wanted: str) -> str:
    """The text from just before the first word that holds `wanted`, which is folded."""
    words = next((line for line in text.splitlines() if wanted in fold(line)), "").split()
    found = next((at for at, word in enumerate(words) if wanted in fold(word)), None)
    if found is None:
        return _opening(text)
    start = max(0, found - _WORDS_BEFORE_A_MATCH)
    excerpt = one_line(" ".join(words[start : start + _EXCERPT]), _EXCERPT)
    return f"…{excerpt}" if start else excerpt
