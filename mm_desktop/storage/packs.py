"""Content packs: entries that tables share. A pack is data and never runs code."""

import json
import re
from contextlib import suppress
from typing import Any, Generic, TypeVar

import msgspec

from mm_desktop.engine.values import Id, Many, Refused, Text
from mm_desktop.games.registry import game_named
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.stored import StoredFile, game_of, parse, text_of

SUFFIX = ".mmpack"
SHARED_SUFFIX = f"-shared{SUFFIX}"
MAX_SHARED, MAX_SHARED_BYTES = 20, 2**20
"""How many packs a campaign can share, and how large each can be."""
E = TypeVar("E")


class Pack(StoredFile, Generic[E], frozen=True, kw_only=True):
    """All that a `.mmpack` file holds. `E` is its game's kind of entry."""

    id: Id
    about: Text = ""
    entries: Many[E] = ()


AnyPack = Pack[Any]


class _EntryName(msgspec.Struct):
    """An entry's name alone, to say which entry is at fault."""

    name: str = ""


class _RawEntries(msgspec.Struct):
    """A pack's entries, left undecoded."""

    entries: list[msgspec.Raw]


def decode(raw: bytes) -> AnyPack:
    """Read a pack of any format up to today's. A faulty one is refused whole."""
    text = current_text(raw, "pack")
    rules = game_named(game_of(text)).rules
    if not rules.pack_entry or not rules.validate_pack:
        raise Unreadable("Field game: that game has no content packs.")
    generic: Any = Pack
    try:
        pack: AnyPack = parse(text, generic[rules.pack_entry])
        _refuse_repeated_keys(json.loads(text_of(raw), object_pairs_hook=tuple, parse_int=str))
        rules.validate_pack(pack.entries)
    except Refused as refusal:
        raise Unreadable(_name_the_entry(str(refusal), text)) from None
    return pack


def _refuse_repeated_keys(value: object, place: str = "") -> None:
    """A decoder would take the last silently. Objects come here as tuples of (key, value)."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            _refuse_repeated_keys(item, f"{place}[{index}]")
    elif isinstance(value, tuple):
        seen = set()
        for key, item in value:
            inner = f"{place}.{key[:60]}" if place else key[:60]
            if key in seen:
                raise Unreadable(f"Field {inner}: it is given twice.")
            seen.add(key)
            _refuse_repeated_keys(item, inner)


def _name_the_entry(message: str, text: str) -> str:
    """A message about `entries[3]`, with that entry's number and name in its place."""
    found = re.match(r"Field entries\[(\d+)\]\.?([^:]*)", message)
    if not found:
        return message
    index, name = int(found[1]), ""
    with suppress(Unreadable):
        name = parse(bytes(parse(text, _RawEntries).entries[index]), _EntryName).name[:60]
    entry = f"Entry {index + 1}" + (f", “{name}”" if name else "")
    return entry + (f", field {found[2]}" if found[2] else "") + message[found.end() :]
