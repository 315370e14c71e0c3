"""Dice notation, as people type and paste it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.values import Refused, Value

MAX_LENGTH = 1_000
MAX_DICE = 1_000
MAX_NUMBER = 1_000_000

Notation = Annotated[str, Meta(max_length=MAX_LENGTH)]

# Pasted characters that look like plain ones. Unicode's NFKC would also read "2d6²" as 2d62.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‒‐‑﹣－", "-")
    | {"＋": "+", "％": "%", "ｄ": "d", "ｋ": "k", "ｈ": "h", "ｌ": "l"}
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
)
_WRAPPING = " \"'`“”‘’.,;"
_COMMAND = re.compile(r"(?:[/!]?roll|[/!]r)\b ?")
_TERM = re.compile(
    r"(?P<signs>[-+ ]*)"
    r"(?:(?P<count>\d+)? ?d ?(?P<sides>\d+|%)(?: ?(?P<mode>k[hl]?|d[hl]) ?(?P<some>\d+)?)?"
    r"|(?P<number>\d+)(?! ?d|\d)) ?"
)


class Term(Value, frozen=True):
    """`count` dice, of which the `keep` highest or lowest are added or subtracted."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    sign: int = 1

    def kept(self, faces: Sequence[int]) -> list[int]:
        """The faces that count towards the total."""
        return sorted(faces, reverse=self.highest)[: self.keep]

    def __str__(self) -> str:
        keeping = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}d{self.sides}{keeping}"


class Dice(Value, frozen=True):
    """A parsed dice expression, such as `2d6+1d4-1`: its groups of dice and a fixed modifier."""

    terms: tuple[Term, ...]
    modifier: int = 0

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, in the order rolled."""
        return tuple(term.sides for term in self.terms for _ in range(term.count))

    @property
    def lowest(self) -> int:
        return self.modifier + sum(
            term.keep * (1 if term.sign > 0 else -term.sides) for term in self.terms
        )

    @property
    def highest(self) -> int:
        return self.lowest + sum(term.keep * (term.sides - 1) for term in self.terms)

    def by_term(self, faces: Sequence[int]) -> Iterator[tuple[Term, Sequence[int]]]:
        """Split the faces of a whole roll among the terms that they belong to."""
        start = 0
        for term in self.terms:
            yield term, faces[start : start + term.count]
            start += term.count

    def total(self, faces: Sequence[int]) -> int:
        return self.modifier + sum(
            term.sign * sum(term.kept(own)) for term, own in self.by_term(faces)
        )

    def fits(self, faces: Sequence[int]) -> bool:
        """Whether these dice could show these faces."""
        sides = self.sides
        return len(faces) == len(sides) and all(
            1 <= face <= size for face, size in zip(faces, sides, strict=True)
        )

    def __str__(self) -> str:
        if not self.terms:
            return str(self.modifier)
        first, *others = self.terms
        parts = [str(first) if first.sign > 0 else f"-{first}"]
        parts += [f"+{term}" if term.sign > 0 else f"-{term}" for term in others]
        if self.modifier:
            parts.append(f"{self.modifier:+}")
        return "".join(parts)


@lru_cache(maxsize=256)
def parse(notation: str) -> Dice:
    """Read `2d3+1`, `4d6kh3`, `d%` or a plain number."""
    if len(notation) > MAX_LENGTH:
        raise Refused(f"That is {len(notation):,} characters; dice may have {MAX_LENGTH:,}.")
    text = " ".join(notation.lower().translate(_LOOKALIKES).split()).lstrip(_WRAPPING[:-3])
    text = text.rstrip(_WRAPPING)
    if command := _COMMAND.match(text):
        text = text[command.end() :]
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text.strip("()[] ")
    if not text:
        raise Refused("There is nothing to roll. Type dice such as 2d3+1.")
    terms, modifier, at = [], 0, 0
    while at < len(text):
        found = _TERM.match(text, at)
        if found is None or (at and not found["signs"]):
            raise Refused(_unreadable(text[at:], signless=found is not None))
        sign = -1 if found["signs"].count("-") % 2 else 1
        if found["number"]:
            modifier += sign * int(found["number"])
        else:
            terms.append(_term(found, sign))
        at = found.end()
    if sum(term.count for term in terms) > MAX_DICE:
        raise Refused(f"That is too many dice; one roll may have {MAX_DICE:,}.")
    if abs(modifier) > MAX_NUMBER:
        raise Refused(f"That number is too large; the most is {MAX_NUMBER:,}.")
    return Dice(tuple(terms), modifier)


def _term(found: re.Match[str], sign: int) -> Term:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if count < 1:
        raise Refused("Roll at least one die, as in 1d6.")
    if sides < 1:
        raise Refused("A die needs at least one side, as in 1d6.")
    if sides > MAX_NUMBER:
        raise Refused(f"That die has too many sides; the most is {MAX_NUMBER:,}.")
    mode, some = found["mode"], int(found["some"] or 1)
    if mode is None:
        return Term(count, sides, count, sign=sign)
    keep = some if mode.startswith("k") else count - some
    if not 1 <= keep <= count:
        raise Refused("Keep at least one die, and no more than you roll, as in 4d6kh3.")
    return Term(count, sides, keep, mode in ("k", "kh", "dl"), sign)


def _unreadable(rest: str, signless: bool) -> str:
    """The message for notation that cannot be read from `rest` on."""
    shown = rest[:20] + ("…" if len(rest) > 20 else "")
    if signless:
        return f"Put + or − before “{shown}”."
    if not rest.strip("+- "):
        return "A number or a die is missing after the last sign."
    if re.fullmatch(r"[-+ ]*\d* ?d", rest):
        return "Say how many sides the die has, as in d6."
    return f"Cannot read “{shown}”. Dice look like 2d3+1, 4d6kh3 or d%."


def parse_faces(typed: str, dice: Dice) -> tuple[int, ...]:
    """Read the faces of real dice, with spaces, commas or plus signs between them."""
    sides = dice.sides
    words = [word for word in re.split(r"[\s,;+]+", typed.translate(_LOOKALIKES)) if word]
    if len(words) != len(sides):
        wanted = "one face" if len(sides) == 1 else f"{len(sides)} faces, with spaces between"
        raise Refused(f"Type {wanted}.")
    faces = []
    for word, size in zip(words, sides, strict=True):
        face = int(word) if word.isdecimal() and len(word) < 10 else -1
        # Real ten-sided and percentile dice print their highest face as zeros.
        if face == 0 and size in (10, 100):
            face = size
        if not 1 <= face <= size:
            raise Refused(f"A d{size} shows 1 to {size}, not “{word[:20]}”.")
        faces.append(face)
    return tuple(faces)
