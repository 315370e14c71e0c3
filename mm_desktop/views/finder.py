"""Finding an action or a command by a few letters."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import TypeVar

from mm_desktop.views.action_rows import ActionRow
from mm_desktop.views.search import fold

T = TypeVar("T")
_BETWEEN_WORDS = re.compile(r"[\s,.:;·›…()/“”\"!?-]+")
_MAX_WORDS = 40


class _Match(IntEnum):
    """The ways in which a typed word can match, the best first."""

    WORD = auto()
    SYNONYM = auto()
    START = auto()
    INITIALS = auto()
    START_OF_SYNONYM = auto()
    PART = auto()
    PART_OF_SYNONYM = auto()


@lru_cache(maxsize=1_024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, _BETWEEN_WORDS.split(fold(text))))[:_MAX_WORDS]


def _made_of_starts(typed: str, words: Sequence[str]) -> bool:
    """Whether the letters are the starts of some words in turn, as `fa` and `firaid` are."""
    reached = {0}
    for word in words:
        reached |= {
            at + length
            for at in reached
            for length in range(1, min(len(word), len(typed) - at) + 1)
            if typed.startswith(word[:length], at)
        }
    return len(typed) in reached


def _match(typed: str, name: Sequence[str], synonyms: Sequence[str]) -> _Match | None:
    if typed in name:
        return _Match.WORD
    if typed in synonyms:
        return _Match.SYNONYM
    if typed == "".join(word[0] for word in name) or any(w.startswith(typed) for w in name):
        return _Match.START
    if _made_of_starts(typed, name):
        return _Match.INITIALS
    if any(word.startswith(typed) for word in synonyms):
        return _Match.START_OF_SYNONYM
    if any(typed in word for word in name):
        return _Match.PART
    return _Match.PART_OF_SYNONYM if any(typed in word for word in synonyms) else None


def words_of_row(row: ActionRow[T]) -> tuple[str, str]:
    """An action's name, and the other words that find it."""
    return row.name, f"{row.synonyms} {row.detail.partition(' · ')[0]}"


def find(query: str, things: Iterable[T], words_of: Callable[[T], tuple[str, str]]) -> list[T]:
    """The things that match every word of the query, the best first, and otherwise in order.

    `words_of` gives a thing's name, and the other words that find it.
    """
    typed, ranked = _words(query), []
    for thing in things:
        name, synonyms = map(_words, words_of(thing))
        matches = [_match(word, name, synonyms) for word in typed]
        if all(matches):
            initials = "".join(word[0] for word in name)
            is_named = typed == name or (len(name) > 1 and typed == (initials,))
            ranked.append(((not is_named, sum(filter(None, matches))), thing))
    return [thing for _, thing in sorted(ranked, key=lambda each: each[0])]
