"""The base of every stored value, and the limits that its fields share."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import chain
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar
from unicodedata import normalize

from msgspec import Meta, Struct, structs

NAME_LENGTH = 500
TEXT_LENGTH = 20_000
LIST_LENGTH = 2_000
MAX_MODIFIER = 99

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}\Z")]
Name = Annotated[str, Meta(max_length=NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]
Count = Annotated[int, Meta(ge=0, le=999)]
Modifier = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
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
        """A copy with some fields changed. `tools/mypy_plugin.py` has mypy check the names."""
        return structs.replace(self, **changes)


Key = TypeVar("Key", bound=RuleEnum)


class EnumCounts(Value, Generic[Key], frozen=True):
    """A number for each member of an enumeration. Each field is named after its member."""

    def __getitem__(self, key: Key) -> int:
        number: int = getattr(self, key)
        return number

    def set(self, key: Key, number: int) -> Self:
        """A copy with one number replaced."""
        return structs.replace(self, **{key: number})

    def add(self, key: Key, number: int) -> Self:
        """A copy with `number` added to one entry."""
        return self.set(key, self[key] + number)

    def updated(self, numbers: Mapping[Key, int]) -> Self:
        """A copy with several numbers replaced."""
        return structs.replace(self, **{str(key): number for key, number in numbers.items()})


class _Identified(Protocol):
    """Anything that has an id."""

    @property
    def id(self) -> str: ...


class _IdentifiedValue(_Identified, Protocol):
    """A `Value` that has an id."""

    def but(self, **changes: Any) -> Self: ...


E = TypeVar("E", bound=_Identified)
V = TypeVar("V", bound=_IdentifiedValue)


def replaced(entries: Sequence[E], entry: E) -> tuple[E, ...]:
    """The entries, with `entry` in place of the one that has its id, or else added at the end."""
    if all(each.id != entry.id for each in entries):
        return (*entries, entry)
    return tuple(entry if each.id == entry.id else each for each in entries)


def joined(entries: Sequence[V], more: Sequence[V]) -> tuple[V, ...]:
    """The entries followed by `more`, of which any whose id is taken is given another."""
    result, taken = list(entries), {each.id for each in entries}
    for entry in more:
        numbered = (f"{entry.id[:56]}-{number}" for number in range(2, len(taken) + 3))
        free = next(each for each in chain([entry.id], numbered) if each not in taken)
        taken.add(free)
        result.append(entry.but(id=free))
    return tuple(result)


def first_id(entry_id: str) -> str:
    """The id that an entry had before `joined` gave it another."""
    return re.sub(r"(-\d+)+$", "", entry_id)


def without(entries: Sequence[E], entry_id: str) -> tuple[E, ...]:
    """The entries, less the one that has this id."""
    return tuple(each for each in entries if each.id != entry_id)


def with_id(entries: Sequence[E], entry_id: str) -> E:
    """The entry that has this id. Someone else may have removed it meanwhile."""
    for entry in entries:
        if entry.id == entry_id:
            return entry
    raise Refused("That is no longer on the sheet.")


def same_name(one: str, other: str) -> bool:
    """Whether two names match, ignoring case, spacing and how accents are encoded."""
    return normalize("NFC", one).casefold().split() == normalize("NFC", other).casefold().split()


class Refused(Exception):
    """Something that is not allowed. The message tells the player why; nothing has changed."""


def require_name(typed: str) -> str:
    """A name with its spaces tidied. An empty or overlong one is refused."""
    name = " ".join(typed.split())
    if not name:
        raise Refused("Type a name.")
    if len(name) > NAME_LENGTH:
        raise Refused(f"That name has {len(name):,} characters; the most is {NAME_LENGTH}.")
    return name
