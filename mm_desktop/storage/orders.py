"""The GM's commands to a character, and the small files that carry them to another laptop."""

from pathlib import Path
from typing import Any

import msgspec

from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Id, Name
from mm_desktop.games.registry import game_named
from mm_desktop.storage import disk
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.stored import StoredFile, encode, known_game, parse, text_of

SUFFIX = ".mmorder"


class Order(StoredFile, frozen=True, kw_only=True):
    """Its `name` says what it does. Undo and redo send it again, later in sequence."""

    id: Id
    to: Id
    sequence: int
    command: dict[str, Any]
    withdrawn: bool = False
    cause: Name = ""
    contest: Name = ""
    """Orders with the same contest are the sides of one opposed check."""

    def decoded(self) -> Command:
        commands: Any = game_named(known_game(self.game)).rules.command
        command: Command = parse(encode(self.command), commands)
        return command

    def path_in(self, folder: Path) -> Path:
        return folder / f"{self.to}.{self.id}{SUFFIX}"


def as_data(command: Command) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(command))
    return data


def orders_for(folder: Path, character_id: str) -> list[Order]:
    """In the order sent. One that is only half synced is left for the next look."""
    orders = []
    for path in files_in(folder, SUFFIX):
        if path.name.startswith(f"{character_id}."):
            try:
                orders.append(parse(text_of(disk.read(path)), Order))
            except disk.Unreadable:
                continue
    return sorted((o for o in orders if o.to == character_id), key=lambda order: order.sequence)
