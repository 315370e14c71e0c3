"""The GM's commands to a character, as they are stored and sent."""

from typing import Any

import msgspec

from mm_desktop.engine.flow import Answer
from mm_desktop.engine.requests import Request
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Id, Many, Name
from mm_desktop.games.registry import game_named
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.pictures import PictureBytes
from mm_desktop.storage.stored import StoredFile, encode, known_game, parse

SUFFIX = ".mmorder"
MAX_ORDER_BYTES = 2**20


class Order(StoredFile, frozen=True, kw_only=True):
    """A command from the GM to one character. Its `name` says what it does.

    Undo sends it again as `withdrawn`, and redo once more, each time with the next `sequence`.
    """

    id: Id
    to: Id
    sequence: int
    """Counts from 1 for each campaign and character."""
    command: dict[str, Any]
    withdrawn: bool = False
    cause: Name = ""
    contest: Name = ""
    """Orders with the same contest are the sides of one opposed check."""
    campaign: Id | None = None
    """None in an order that was stored before they were counted. Its `sequence` is then a time."""
    first: bool = False
    """Whether the GM is waiting for no earlier order, so that no gap before it will close."""
    played: Many[Answer] | None = None
    """In a hand-over, the dice and choices with which the GM played it for an absent owner."""
    request: Request | None = None
    """If set, the command waits for its player's own choices."""
    settles: Id | None = None
    """If set, all that this order does is run that request as asked, if it still waits."""
    continues: bool = False
    """Whether it is the next step of a check that several take part in, and not the GM's doing."""
    handout: Handout | None = None
    """If set, all that this order does is give it."""
    picture: PictureBytes = b""
    """The handout's picture. It is added on the way out, and a campaign never stores it."""
    sealed: bytes = b""
    """In the table's folder, the whole of an order that only its character may read."""

    @property
    def is_from_a_player(self) -> bool:
        """Whether its command is a `Passed` one, which the host has only carried."""
        return "sender" in self.command

    def decoded(self) -> Command:
        """The command, as its game's own type."""
        command: Command = from_data(self.game, self.command)
        return command


def handout_order(game: str, order_id: str, to: str, handout: Handout) -> Order:
    """The order that gives a handout. Its name tells nothing, since everyone can read that."""
    return Order(
        game=game, name="A handout", id=order_id, to=to, sequence=0, command={}, handout=handout
    )


def decode(raw: bytes) -> Order:
    """Read an order of any format up to today's, or raise `Unreadable`."""
    return parse(current_text(raw, "order"), Order)


def from_data(game: str, data: dict[str, Any]) -> Any:
    """The command that `as_data` was given, or `Unreadable`."""
    commands: Any = game_named(known_game(game)).rules.command
    return parse(encode(data), commands)


def as_data(command: object) -> dict[str, Any]:
    """A command as JSON data, which an order can hold without knowing its game."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(command))
    return data
