"""The base of every stored value, and the limits that its fields share."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any, Protocol, Self, TypeVar
from unicodedata import normalize

from msgspec import Meta, Struct, structs

NAME_LENGTH = 500
TEXT_LENGTH = 20_000
LIST_LENGTH = 2_000

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}\Z")]
Name = Annotated[str, Meta(max_length=NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]
Count = Annotated[int, Meta(ge=0, le=999)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Amount = Annotated[int, Meta(ge=-999_999_999, le=999_999_999)]

T = TypeVar("T")
Many = Annotated[tuple[T, ...], Meta(max_length=LIST_LENGTH)]


class RuleEnum(StrEnum):
    """One of the rules' own words, read however it is capitalised or spaced in a file."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = "_".join(str(value).casefold().split())
        return next((word for word in cls if word == typed), None)


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record. Unknown fields are refused, since saving would drop them."""

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class EnumCounts(Value, frozen=True):
    """A number for each member of an enumeration, read by that member."""

    def __getitem__(self, key: str) -> int:
        number: int = getattr(self, key)
        return number

    def set(self, key: str, number: int) -> Self:
        return self.but(**{key: number})

    def add(self, key: str, number: int) -> Self:
        return self.set(key, self[key] + number)


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


E = TypeVar("E", bound=_Identified)


def replaced(entries: Sequence[E], entry: E) -> tuple[E, ...]:
    """With `entry` in place of the one that has its id, or else added at the end."""
    if all(each.id != entry.id for each in entries):
        return (*entries, entry)
    return tuple(entry if each.id == entry.id else each for each in entries)


def without(entries: Sequence[E], entry: E) -> tuple[E, ...]:
    return tuple(each for each in entries if each.id != entry.id)


def same_name(one: str, other: str) -> bool:
    """However each was typed."""
    return normalize("NFC", one).casefold().split() == normalize("NFC", other).casefold().split()


class Refused(Exception):
    """Something that is not allowed. The message tells the player why; nothing has changed."""
