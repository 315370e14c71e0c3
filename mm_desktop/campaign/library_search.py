"""Finding scenes and pieces by any of their words."""

from collections.abc import Iterable, Iterator

import msgspec

from mm_desktop.campaign.pieces import kind_of
from mm_desktop.campaign.presenter import AnyGmPresenter
from mm_desktop.storage.adventure import Piece, Scene
from mm_desktop.views.english import one_line
from mm_desktop.views.formatted import plain
from mm_desktop.views.search import fold

Entry = Scene | Piece
_NOT_WORDS = ("id", "picture")


def kind_title(entry: Entry) -> str:
    return "Scene" if isinstance(entry, Scene) else kind_of(entry).one


def summary(presenter: AnyGmPresenter, entry: Entry) -> str:
    """The line that follows a scene's or a piece's name in a list."""
    if isinstance(entry, Scene):
        return one_line(plain((entry.read_aloud or entry.notes)[:400]), 200)
    return kind_of(entry).summary(presenter, entry)


def _texts(stored: object) -> Iterator[str]:
    if isinstance(stored, str):
        yield stored
    elif isinstance(stored, dict):
        yield from _texts([value for key, value in stored.items() if key not in _NOT_WORDS])
    elif isinstance(stored, list | tuple):
        for each in stored:
            yield from _texts(each)


class LibrarySearch:
    """Searches entries, and remembers the words of each for as long as it is unchanged."""

    def __init__(self) -> None:
        self._words: dict[str, tuple[Entry, str]] = {}

    def find(self, entries: Iterable[Entry], query: str) -> list[Entry]:
        """The entries that have every word of the query: first those that have all in the name."""
        words = fold(query).split()
        if not words:
            return list(entries)
        found = [each for each in entries if all(word in self._words_of(each) for word in words)]
        return sorted(found, key=lambda each: not all(word in fold(each.name) for word in words))

    def _words_of(self, entry: Entry) -> str:
        known = self._words.get(entry.id)
        if not known or known[0] is not entry:
            text = " ".join([kind_title(entry), *_texts(msgspec.to_builtins(entry))])
            known = self._words[entry.id] = entry, fold(text)
        return known[1]
