"""Dice notation, as people type and paste it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from mm_desktop.engine.dice_labels import operator_in, starts_label
from mm_desktop.engine.numbers import parse_number, plain_character, plain_text, quoted
from mm_desktop.engine.values import Refused, Value

MAX_LENGTH = 1_000
MAX_LABEL = 200
MAX_DICE = 1_000
MAX_NUMBER = 1_000_000

Notation = Annotated[str, Meta(max_length=MAX_LENGTH)]

# English and the Romance languages, German, Scandinavian, Polish and Czech, Finnish, Turkish,
# Russian (two), Greek and Hebrew.
_DIE = "[dwtknzдкζק]"
_QUOTES = "\"'`“”‘’"
_OPENING = re.compile(rf"[ {_QUOTES}]*(?:(?:[/!]?roll|[/!]r)\b)? *(?:[(\[][ ()\[\]]*)?")
_CLOSING = re.compile(rf"[ )\]{_QUOTES}.,;]*$|(?: *[)\]])*[{_QUOTES}.,;:]* *")
_TERM = re.compile(
    rf"""
    (?P<signs> [-+\ ]*+ )
    (?:
        (?P<count> \d++ )? \ * (?P<letter> {_DIE} ) \ * (?P<sides> \d++ | % )
        (?:
            (?P<mode> \ * (?: k[hl]? | d[hl] ) (?! [^\W\d] ) | d (?= \d ) )
            (?: \ * (?P<some> \d++ ) )?
        )?
      | (?P<number> \d++ )
    )
    """,
    re.VERBOSE,
)
_DICE_IN_WORDS = re.compile(rf"(?<!\w)(?:\d+{_DIE}|d)[\d%]")
_EXAMPLES = "Dice look like 2d3+1, 4d6kh3 or d%."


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


class LabelledDice(NamedTuple):
    """Dice, and the words that were typed after them."""

    dice: Dice
    label: str = ""

    def __str__(self) -> str:
        return f"{self.dice} # {self.label}" if self.label else str(self.dice)


class _Typed:
    """Notation as it was typed, and as the `plain` characters that the parser reads."""

    def __init__(self, notation: str) -> None:
        self._text = " ".join(notation.split())
        self.plain = "".join(map(plain_character, self._text))
        self._positions = [at for at, each in enumerate(self._text) if plain_character(each)]
        self._positions.append(len(self._text))

    def between(self, start: int, end: int) -> str:
        """What was typed between two positions in `plain`."""
        return self._text[self._positions[start] : self._positions[end]].strip()

    def quote(self, start: int, end: int) -> str:
        """The whole words that a span of `plain` touches, quoted for a message."""
        first = self.plain.rfind(" ", 0, start + 1) + 1
        last = f"{self.plain} ".index(" ", end)
        return quoted(self.between(first, last))


def parse(notation: str) -> Dice:
    """Read `2d3+1`, `4d6kh3`, `d%` or a plain number, leaving out any label."""
    return parse_labelled(notation).dice


@lru_cache(maxsize=256)
def parse_labelled(notation: str) -> LabelledDice:
    """Read dice and their label, as in `2d6 fire` or `1d20+5 # attack`."""
    if len(notation) > MAX_LENGTH:
        raise Refused(f"That is {len(notation):,} characters; dice may have {MAX_LENGTH:,}.")
    typed = _Typed(notation)
    roll, _, comment = typed.plain.partition("#")
    dice, at = _read_dice(typed, roll)
    if not dice.terms and re.fullmatch(r"[-+\d ]*\d[ .,'][\d .,']*\d *", roll):
        dice, at = Dice((), _plain_number(roll)), len(roll)
    if not dice.terms and _DICE_IN_WORDS.match(comment):  # Elsewhere, 3#1d20 rolls three times.
        raise Refused(f"Cannot read {typed.quote(len(roll), len(roll))}. {_EXAMPLES}")
    label = _read_label(typed, roll, at)
    if comment:
        label = f"{label} {typed.between(len(roll) + 1, len(typed.plain))}".strip()
    if typed.plain.startswith(tuple(_QUOTES)):
        label = label.rstrip(_QUOTES)
    if len(label) > MAX_LABEL:
        raise Refused(f"That label has {len(label)} characters; the most is {MAX_LABEL}.")
    if sum(term.count for term in dice.terms) > MAX_DICE:
        raise Refused(f"That is too many dice; one roll may have {MAX_DICE:,}.")
    if abs(dice.modifier) > MAX_NUMBER:
        raise Refused(f"That number is too large; the most is {MAX_NUMBER:,}.")
    return LabelledDice(dice, label)


def _end_of(pattern: re.Pattern[str], text: str, start: int = 0) -> int:
    """The position after whatever the pattern matches at `start`."""
    found = pattern.match(text, start)
    return found.end() if found else start


def _read_dice(typed: _Typed, roll: str) -> tuple[Dice, int]:
    """The dice that `roll` starts with, and the position at which they end."""
    start = at = _end_of(_OPENING, roll)
    if _end_of(_CLOSING, roll, start) == len(roll):
        raise Refused("There is nothing to roll. Type dice such as 2d3+1.")
    terms, modifier, letters = [], 0, set()
    while (found := _TERM.match(roll, at)) and (at == start or found["signs"].strip()):
        sign = -1 if found["signs"].count("-") % 2 else 1
        if found["number"]:
            modifier += sign * int(found["number"])
        else:
            letters.add(found["letter"])
            if len(letters) > 1:  # In 4d6+2k3, the k is not a die.
                raise Refused(f"Cannot read {typed.quote(*found.span('letter'))}. {_EXAMPLES}")
            terms.append(_term(found, sign))
        at = found.end()
    if at == start:
        raise Refused(_why_unreadable(typed, roll, at))
    return Dice(tuple(terms), modifier), at


def _term(found: re.Match[str], sign: int) -> Term:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if count < 1:
        raise Refused("Roll at least one die.")
    if sides < 1:
        raise Refused("A die needs at least one side.")
    if sides > MAX_NUMBER:
        raise Refused(f"That die has too many sides; the most is {MAX_NUMBER:,}.")
    if not found["mode"]:
        return Term(count, sides, count, sign=sign)
    mode, some = found["mode"].strip(), int(found["some"] or 1)
    if mode.startswith("d"):
        if some >= count:
            raise Refused("Drop fewer dice than you roll.")
        return Term(count, sides, count - some, mode != "dh", sign)
    if not 1 <= some <= count:
        raise Refused("Keep at least one die, and no more than you roll.")
    return Term(count, sides, some, mode != "kl", sign)


def _plain_number(text: str) -> int:
    """A number with separators in it, such as 1,000."""
    try:
        return parse_number(text)
    except Refused as refusal:
        cause = str(refusal)
        raise Refused(cause[0].upper() + cause[1:]) from None


def _read_label(typed: _Typed, roll: str, at: int) -> str:
    """The words that follow the dice, which end at `at`. Anything else there is refused."""
    start = _end_of(_CLOSING, roll, at)
    words = roll[start:]
    if not words:
        return ""
    separated = start > at or words.startswith(("(", "["))
    if not (separated and starts_label(words)) or re.match(r"d *(?:$|[\d%])", words):
        raise Refused(_why_unreadable(typed, roll, at))
    if more := _DICE_IN_WORDS.search(roll, start):
        raise Refused(
            f"{typed.quote(*more.span())} is among the words, where it would not be rolled. "
            "Put words last, or after #."
        )
    if span := operator_in(words):
        operator = typed.quote(start + span.start, start + span.stop - 1)
        raise Refused(f"Cannot do {operator} to a roll. If it is only a label, put it after #.")
    return typed.between(start, len(roll))


def _why_unreadable(typed: _Typed, roll: str, at: int) -> str:
    """The message for a roll that cannot be read from `at` on."""
    rest = roll[at:].rstrip()
    if not rest.strip("+- "):
        return "A number or a die is missing after the last sign."
    if re.fullmatch(r"[-+ ]*d", rest):
        return "Say how many sides the die has, as in d6."
    start = at + len(rest) - len(rest.lstrip("+- "))
    if re.match(r" +\d", rest):
        return f"There is no + or − before {typed.quote(start, start)}."
    return f"Cannot read {typed.quote(start, start)}. {_EXAMPLES}"


def parse_faces(typed: str, dice: Dice) -> tuple[int, ...]:
    """Read the faces of real dice, with spaces, commas or plus signs between them."""
    sides = dice.sides
    words = [word for word in re.split(r"[\s,;+]+", plain_text(typed)) if word]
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
            raise Refused(f"A d{size} shows 1 to {size}, not {quoted(word)}.")
        faces.append(face)
    return tuple(faces)
