"""Searching and sorting text, whatever its accents and case."""

import re
from collections.abc import Callable
from unicodedata import normalize

# Accents, and the optional vowel points of Hebrew and Arabic. Other combining marks, such as the
# vowels of Devanagari, are part of a word's spelling.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0655\u0670]")
# What Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = dict(zip("ıøłđðħ’", "iolddh'", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
_SPECIAL_LETTER = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")


def fold(text: str) -> str:
    """Text without its accents or case: what every search compares, and every sort's key."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", normalize("NFKD", normalize("NFKD", text).casefold()))
    return normalize("NFC", _SPECIAL_LETTER.sub(lambda found: _PLAIN_LETTERS[found[0]], bare))


def matcher(query: str) -> Callable[[str], bool]:
    """A test of whether some text has every word of the query."""
    words = fold(query).split()

    def matches(text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in words)

    return matches
