"""What two devices say before and around the game's messages.

These are JSON, in a WebSocket's text frames. The game's messages are its binary frames.
The host says `Table`, the device `Hello`, and the host `Welcome`, `Wait` or `Goodbye`.
"""

from typing import Annotated

from msgspec import Meta, Struct, json

from mm_desktop.engine.values import Id

VERSION = 1
SOCKET_PATH = "/table"
DISPLAY_PATH = "/display"
NAME_LENGTH = 60
_LONGEST = 2_000


class _Greeting(Struct, frozen=True, tag=str.lower):
    """Unknown fields are ignored, so that a later version can still be told that it is later."""


class Table(_Greeting, frozen=True):
    """Says which table this is, so that a device offers only the token that belongs here."""

    version: int
    id: Id
    name: str


class Hello(_Greeting, frozen=True):
    """Asks to come in."""

    version: int
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{32,128}\Z")]
    """Made by the device, so that asking twice never makes two devices of it."""
    name: str
    secret: str = ""
    knock: bool = False
    """Whether to ask the GM, if the token is not known and there is no secret."""
    display: bool = False
    """Whether it asks to show the players' display, which has a secret of its own."""


class Wait(_Greeting, frozen=True):
    """The GM has been told of the knock."""


class Welcome(_Greeting, frozen=True):
    """The device is in, and the game's messages may flow."""

    device: Id


class Goodbye(_Greeting, frozen=True):
    """Why the connection is about to close."""

    reason: str
    retry: bool = False
    forget: bool = False
    """The device's token is of no more use."""


class Beat(_Greeting, frozen=True):
    """A sign of life. A web page cannot see the WebSocket's own pings."""


Greeting = Table | Hello | Wait | Welcome | Goodbye | Beat

CLOSED = Goodbye("The GM has closed the table.", retry=True)
BUSY = Goodbye("Too many are knocking just now.", retry=True)
TOO_LARGE = Goodbye("A message was too large for the table.", retry=True)
NOT_UNDERSTOOD = Goodbye("The table did not understand this device.")
FULL = Goodbye("The table is full. The GM can remove devices that are no longer used.")
TURNED_AWAY = Goodbye("The GM did not let you in.")
REMOVED = Goodbye("The GM has removed this device from the table.", forget=True)
OLD_INVITATION = Goodbye("That invitation is not the table’s current one. Ask the GM for it.")
OTHER_ROLE = Goodbye("A device is let in to play or as a display, and cannot be both.", forget=True)
ELSEWHERE = Goodbye("You have joined the table from another window or device.")


def version_mismatch(host: int, device: int) -> Goodbye:
    """Tells a device which side needs an update."""
    older = "This device" if device < host else "The GM’s laptop"
    return Goodbye(f"{older} has an older MM Desktop, which must be updated to share a table.")


def encode(greeting: Greeting) -> str:
    return json.encode(greeting).decode()


def decode(text: str) -> Greeting | None:
    """The greeting in a text frame, or None if it holds anything else."""
    if len(text) > _LONGEST:
        return None
    try:
        greeting: Greeting = json.decode(text, type=Greeting)
    except (ValueError, RecursionError):
        return None
    return greeting


def plain(text: str, limit: int = NAME_LENGTH) -> str:
    """Another device's words on one short line, with no control characters."""
    # The two joiners are part of the spelling of Persian, of Indian scripts and of emoji.
    kept = (each if each.isprintable() or each in "\u200c\u200d" else " " for each in text)
    return " ".join("".join(kept).split())[:limit]
