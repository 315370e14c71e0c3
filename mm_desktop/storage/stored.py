"""What every kind of saved file has in common, and its way to and from JSON."""

import json
import re
from datetime import datetime
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, field

from mm_desktop.engine.values import Count, Id, Name, Refused, Value
from mm_desktop.games.registry import GAMES
from mm_desktop.storage.disk import MAX_BYTES, Unreadable, new_id, safe_stem

FORMAT = 2
MAX_VALUES = 4_000_000
NOT_OURS = "It is not one of MM Desktop’s files, or its start is damaged."

Timestamp = Annotated[datetime, Meta(tz=True)]
T = TypeVar("T")

# The decoder's messages, and what the user is told instead.
_PLAIN_WORDING = {
    r"expected str of length <= (\d+)": r"it may have at most \1 characters",
    r"expected array of length <= (\d+)": r"it may have at most \1 entries",
    r"expected bytes of length <= (\d+)": r"it may have at most \1 bytes",
    r"expected int <= (-?\d+)": r"it may be at most \1",
    r"expected int >= (-?\d+)": r"it must be at least \1",
    r"expected int < (\d+)": r"it must be less than \1",
    r"expected str matching regex.*": "it must be 1 to 64 plain letters, digits, dots or dashes",
    r"invalid enum value (.*)": r"\1 is not one of the allowed values",
    r"object contains unknown field": "there is an unknown field,",
    r"object missing required field": "it lacks the field",
    r"(expected|got) int\b": r"\1 a whole number",
    r"(expected|got) str\b": r"\1 text",
}


class TooNew(Unreadable):
    """A file from a later release. It is never rewritten."""


def now() -> datetime:
    """The time, with this laptop's time zone."""
    return datetime.now().astimezone()


class StoredFile(Value, frozen=True, kw_only=True):
    """The fields that characters, campaigns, packs, drafts and orders all have."""

    format: Count = FORMAT
    game: Name
    name: Name
    id: Id = field(default_factory=new_id)
    saved: Timestamp | None = None
    versions: Annotated[dict[Id, int], Meta(max_length=1_000)] = field(default_factory=dict)
    """How often each laptop has saved the file. The last one named saved it last."""
    imported: Name = ""
    """A checksum of the file as it last came from a copy. See `lineage.py`."""
    taken_back: Annotated[dict[Id, int], Meta(max_length=1_000)] = field(default_factory=dict)
    """For each laptop, the first of its saves that an update brought, if that was then undone."""

    def descends_from(self, other: "StoredFile") -> bool:
        """Whether this has every save that `other` has."""
        return all(self.versions.get(laptop, 0) >= n for laptop, n in other.versions.items())

    def is_newer_than(self, other: "StoredFile", laptop: str) -> bool:
        """Whether this is the later of two versions of a file, as seen from this `laptop`.

        Other laptops' saves are compared first, then this one's, and the clocks last.
        """
        for ignored in ({laptop: 0}, {}):
            ours, theirs = (each.but(versions=each.versions | ignored) for each in (self, other))
            if ours.descends_from(theirs) != theirs.descends_from(ours):
                return ours.descends_from(theirs)
        return bool(self.saved and other.saved and self.saved > other.saved)

    def file_name(self, suffix: str) -> str:
        # The id keeps two of one name apart, and a name such as CON from meaning a device.
        return f"{safe_stem(self.name)}-{self.id[:16]}{suffix}"


class _Game(msgspec.Struct):
    """The field that says which game a file is for."""

    game: Name


def starts_like_json(raw: bytes) -> bool:
    """Whether these bytes open a JSON object, in any Unicode encoding."""
    return re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\{", raw) is not None


def text_of(raw: bytes) -> str:
    """A file's bytes as text, in whichever Unicode encoding an editor has saved it."""
    if raw.count(b",") > MAX_VALUES:
        raise Unreadable(f"It holds more than the limit of {MAX_VALUES:,} values.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        if not starts_like_json(raw):
            raise Unreadable(NOT_OURS) from None
        raise Unreadable(
            "It is not UTF-8 or UTF-16 text. If you edited it, save it again as UTF-8."
        ) from None
    if not text or text.isspace():
        raise Unreadable("It is empty.")
    if not starts_like_json(raw):
        raise Unreadable(NOT_OURS)
    return text


def game_of(text: str) -> str:
    """The key of the game that a file belongs to, which decides how the rest is read."""
    return known_game(parse(text, _Game).game)


def known_game(game: str) -> str:
    """The same key. One that names no game is refused."""
    if game not in GAMES:
        raise Unreadable(f"Field game: “{game[:40]}” is not one of {', '.join(GAMES)}.")
    return game


def parse(text: str | bytes, kind: type[T]) -> T:
    """JSON as a value of this type. Raises `Unreadable`, naming the field or the line."""
    try:
        return msgspec.json.decode(text, type=kind, strict=False)
    except msgspec.ValidationError as error:
        raise Unreadable(_in_plain_words(str(error))) from None
    except msgspec.DecodeError as error:
        content = text.encode() if isinstance(text, str) else text
        detail = re.sub(
            r"\(byte (\d+)\)",
            lambda at: f"on line {content.count(10, 0, int(at[1])) + 1}",
            str(error),
        )
        raise Unreadable(f"It is damaged, or not one of our files ({detail}).") from None
    except RecursionError:
        raise Unreadable("It is nested far deeper than any of our files.") from None


def _in_plain_words(message: str) -> str:
    """The decoder's complaint as a sentence that begins with the field."""
    problem, _, place = message.rpartition(" - at ") if " - at " in message else (message, "", "")
    problem = " ".join(problem.replace("`", "").split())
    problem = problem[:1].lower() + problem[1:200]
    for pattern, plain in _PLAIN_WORDING.items():
        problem = re.sub(pattern, plain, problem)
    path = re.sub(r"`|\$\.?", "", place)
    return (
        f"Field {path}: {problem}."
        if path
        else f"It is another kind of file, or a wrong one: {problem}."
    )


def encode(value: object) -> bytes:
    """A file's content: indented JSON. A value too large to be read back is refused."""
    content = msgspec.json.format(compact(value), indent=1) + b"\n"
    if len(content) > MAX_BYTES or content.count(b",") > MAX_VALUES:
        raise Refused(f"It would be larger than the limit of {MAX_BYTES // 2**20} MiB.")
    return content


def compact(value: object) -> bytes:
    """JSON with no spaces."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        raise Refused("The text holds half of a character. Type it again.") from None
