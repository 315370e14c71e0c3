"""Bringing the files of earlier releases up to today's format.

A file is upgraded in memory as it is read. It is rewritten only when the user changes it, and
`keep_original` then puts it among the backups as it was.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from mm_desktop.engine.rules import JsonObject
from mm_desktop.engine.values import Count
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.storage import disk
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.stored import FORMAT, TooNew, parse, text_of

Kind = Literal["character", "campaign", "pack", "draft", "order", "settings", "archive"]
Step = Callable[[JsonObject], None]
"""Changes a file's JSON in place. A step may raise `msgspec.ValidationError` for faulty data."""

_TODAYS_START = b'{\n "format": %d,' % FORMAT


class _FormatField(msgspec.Struct):
    """The field that says which format a file is in."""

    format: Count


class _SettingsFormatField(_FormatField):
    """The same for settings, which had no such field in format 1."""

    format: Count = 1


def current_text(raw: bytes, kind: Kind) -> str:
    """The JSON text of a file, in today's format. Raises `Unreadable`, or `TooNew`."""
    text = text_of(raw)
    version = parse(text, _SettingsFormatField if kind == "settings" else _FormatField).format
    if version == FORMAT:
        return text
    if version > FORMAT:
        raise TooNew(
            f"It was saved by a newer MM Desktop (format {version}). Update the app to open it."
        )
    if (kind, version) not in STEPS:
        raise disk.Unreadable(f"Field format: there has never been a format {version}.")
    data = parse(text, dict[str, Any])
    for earlier in range(version, FORMAT):
        _upgrade(data, kind, earlier)
    return msgspec.json.encode(data).decode()


def keep_original(path: Path, backups: Backups) -> None:
    """Call before replacing a file. One of another format gets a backup that is never thinned.

    Raises `OSError` if it cannot have one, and the file must then be left alone.
    """
    try:
        with path.open("rb") as file:
            if file.read(len(_TODAYS_START)) == _TODAYS_START:
                return
        content = disk.read(path)
        version = parse(text_of(content), _SettingsFormatField).format
    except disk.ReadFailed as error:
        raise OSError(str(error).rstrip(".")) from error
    except (FileNotFoundError, disk.Unreadable):
        return
    label = f"format {version}"
    kept = (backup.path.read_bytes() for backup in backups.all() if backup.label == label)
    if version != FORMAT and content not in kept:
        backups.set_aside(content, label)


def _upgrade(data: JsonObject, kind: Kind, version: int) -> None:
    """Take a file's JSON from one version to the next."""
    for step in STEPS[kind, version]:
        # Faulty data is left as it is, for the reader of its kind to refuse with the field's name.
        with suppress(msgspec.ValidationError):
            step(data)
    data["format"] = version + 1


def _object(value: object) -> JsonObject:
    """The value itself, which must be a JSON object."""
    if not isinstance(value, dict):
        raise msgspec.ValidationError("Expected an object")
    return value


def _command_from_format_1(game: object, command: object, character: JsonObject) -> JsonObject:
    """A command as its game says it today."""
    key = msgspec.convert(game, str)
    upgrade = game_named(key).rules.command_from_format_1 if key in GAMES else None
    return upgrade(_object(command), character) if upgrade else _object(command)


def waiting_command_from_format_1(document: JsonObject) -> None:
    """Reword the command that waits for an answer. Its answers stay, since it asks the same."""
    if document.get("pending"):
        pending, character = _object(document["pending"]), _object(document.get("character"))
        game = document.get("game")
        pending["command"] = _command_from_format_1(game, pending.get("command"), character)


def ordered_command_from_format_1(order: JsonObject) -> None:
    """Reword an order's command. The character that it is for is not at hand."""
    order["command"] = _command_from_format_1(order.get("game"), order.get("command"), {})


def outbox_from_format_1(campaign: JsonObject) -> None:
    """Upgrade the orders that a campaign has yet to see carried out."""
    for order in msgspec.convert(campaign.get("outbox", []), list[Any]):
        _upgrade(_object(order), "order", 1)


def attacks_from_format_1(campaign: JsonObject) -> None:
    """Make the damage that each foe dealt its first attack."""
    fighting = _object(campaign.get("encounter", {})).get("foes", [])
    for foes in (fighting, campaign.get("bestiary", [])):
        for foe in map(_object, msgspec.convert(foes, list[Any])):
            if damage := foe.pop("attack", ""):
                foe["attacks"] = [{"name": "Attack", "damage": damage}]


def bestiary_from_format_1(campaign: JsonObject) -> None:
    """Make the kinds of foe that were kept for reuse the first pieces of the library."""
    campaign["adventure"] = {"foes": campaign.pop("bestiary", [])}


STEPS: dict[tuple[Kind, int], tuple[Step, ...]] = {
    ("character", 1): (waiting_command_from_format_1,),
    ("campaign", 1): (outbox_from_format_1, attacks_from_format_1, bestiary_from_format_1),
    ("pack", 1): (),
    ("draft", 1): (),
    ("order", 1): (ordered_command_from_format_1,),
    ("settings", 1): (),
}
"""For each kind of file and each earlier format, the steps to the next format, in order."""
