"""The GM's commands to a character, and the small files that carry them to another laptop."""

from pathlib import Path
from typing import Any

import msgspec

from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Id, Name
from mm_desktop.games.registry import game_named
from mm_desktop.storage import disk
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.stored import StoredFile, encode, known_game, parse

SUFFIX = ".mmorder"


class Order(StoredFile, frozen=True, kw_only=True):
    """A command from the GM to one character. Its `name` says what it does.

    Undo sends it again as `withdrawn`, and redo once more, each time with a higher `sequence`.
    """

    id: Id
    to: Id
    sequence: int
    command: dict[str, Any]
    withdrawn: bool = False
    cause: Name = ""
    contest: Name = ""
    """Orders with the same contest are the sides of one opposed check."""

    def decoded(self) -> Command:
        """The command, as its game's own type."""
        commands: Any = game_named(known_game(self.game)).rules.command
        command: Command = parse(encode(self.command), commands)
        return command

    def path_in(self, folder: Path) -> Path:
        return folder / f"{self.to}.{self.id}{SUFFIX}"


def decode(raw: bytes) -> Order:
    """Read an order of any format up to today's, or raise `Unreadable`."""
    return parse(current_text(raw, "order"), Order)


def as_data(command: Command) -> dict[str, Any]:
    """A command as JSON data, which an order can hold without knowing its game."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(command))
    return data


def orders_for(folder: Path, character_id: str) -> list[Order]:
    """A character's orders in a folder, oldest first. One that is half synced is skipped."""
    orders = []
    for path in files_in(folder, SUFFIX):
        if path.name.startswith(f"{character_id}."):
            try:
                orders.append(decode(disk.read(path)))
            except disk.Unreadable:
                continue
    return sorted((o for o in orders if o.to == character_id), key=lambda order: order.sequence)
