"""The columns of a pack's spreadsheet, and how their cells are read."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Generic, TypeVar

import msgspec

from mm_desktop.engine.numbers import parse_number, quoted
from mm_desktop.engine.values import NAME_LENGTH, TEXT_LENGTH, Id, Refused, RuleEnum, Value
from mm_desktop.views.english import numeral
from mm_desktop.views.search import fold

E = TypeVar("E")
Word = TypeVar("Word", bound=RuleEnum)
Fields = dict[str, Any]
"""What a row holds, by the `field` of each column that is filled in."""


class SheetColumn(Value, frozen=True):
    """A column: its heading, the field that it fills, and the way to and from a cell."""

    heading: str
    field: str
    """As in a pack's file, with dots between the levels: `weapon.damage.track`."""
    read: Callable[[str], object]
    write: Callable[[Any], str] | None = None
    """For a value that is not plain text, a number, or yes or no."""
    also: tuple[str, ...] = ()
    """Other headings that people give it."""
    always: bool = False
    """Whether it is exported even if it is empty."""


class BadCell(Refused):
    """A cell that does not agree with the rest of its row."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


class EntryColumns(Value, Generic[E], frozen=True):
    """How a game's entries are set out in a spreadsheet."""

    columns: Sequence[SheetColumn]
    entry: Callable[[Fields], E]
    """The entry of a row, which has a name and an id. Raises `BadCell`."""
    fields: Callable[[E], Fields]
    figures: Callable[[E], tuple[str, str]]
    """An entry's price and weight, as the preview shows them."""


def flattened(value: Mapping[str, Any], prefix: str = "") -> Fields:
    """Nested objects as one, whose keys have dots."""
    fields: Fields = {}
    for key, inner in value.items():
        if isinstance(inner, dict):
            fields |= flattened(inner, f"{prefix}{key}.")
        else:
            fields[prefix + key] = inner
    return fields


def nested(fields: Fields) -> dict[str, Any]:
    """The reverse of `flattened`."""
    whole: dict[str, Any] = {}
    for field, value in fields.items():
        *outer, key = field.split(".")
        inner = whole
        for each in outer:
            inner = inner.setdefault(each, {})
        inner[key] = value
    return whole


def long_text(typed: str, most: int = TEXT_LENGTH) -> str:
    if len(typed) > most:
        raise Refused(f"it has {len(typed):,} characters; the most is {most:,}.")
    return typed


def short_text(typed: str) -> str:
    return long_text(typed, NAME_LENGTH)


def name_text(typed: str) -> str:
    if typed.isspace():
        raise Refused("it needs a name.")
    return short_text(typed)


def identifier(typed: str) -> str:
    try:
        msgspec.convert(typed, Id)
    except msgspec.ValidationError:
        raise Refused("an id is 1 to 64 plain letters, digits, dots or dashes.") from None
    return typed


def without_exponent(typed: str) -> str:
    """A number that a spreadsheet saved as `2.5E-01`, in plain digits. Other text is kept."""
    if re.fullmatch(r"\d([.,]\d{1,20})?[eE][-+]?\d{1,2}", typed):
        return f"{Decimal(typed.replace(',', '.')).normalize():f}"
    return typed


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """A reader of whole numbers in this range."""

    def read(typed: str) -> int:
        # A column that shows decimals is saved as 12,00 where the comma is the decimal mark.
        number = parse_number(re.sub(r"(?<=\d),00?$", "", without_exponent(typed)))
        if not low <= number <= high:
            raise Refused(f"it must be from {numeral(low)} to {numeral(high)}.")
        return number

    return read


def yes_or_no(typed: str) -> bool:
    if fold(typed) in ("yes", "y", "true", "1", "x", "✓"):
        return True
    if fold(typed) in ("no", "n", "false", "0"):
        return False
    raise Refused(f"{quoted(typed)} is neither yes nor no.")


def word_in(words: type[Word], typed: str) -> Word | None:
    """The word that was typed, in any case, singular or plural."""
    plain = "_".join(fold(typed).replace("-", " ").split())
    spellings = (plain, f"{plain}s", plain.removesuffix("s"), plain.removesuffix("es"))
    return next((word for word in words if word in spellings), None)


def one_of(words: type[Word]) -> Callable[[str], Word]:
    """A reader of one of the rules' words."""

    def read(typed: str) -> Word:
        if word := word_in(words, typed):
            return word
        raise Refused(f"{quoted(typed)} is not one of {', '.join(map(spaced, words))}.")

    return read


def spaced(word: str) -> str:
    return word.replace("_", " ")
