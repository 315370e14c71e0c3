"""What a character has sent to others, and whom it may send to, as they are stored."""

from typing import Any, Generic

from mm_desktop.engine.flow import K
from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Id, Many, Name, Value

ROSTER_SUFFIX = ".mmparty"


class Outgoing(Value, frozen=True, omit_defaults=True):
    """A command for another character. Its sender's file keeps it until it has arrived."""

    id: Id
    order: Id
    """The id of the order that it becomes, which its withdrawal shares."""
    to: Companion
    name: Name
    """What the sender did, as their chronicle has it."""
    command: dict[str, Any]
    campaign: Id | None = None
    """The campaign that is to carry it. None for any that has both characters."""
    contest: Id | None = None
    """Entries with the same one are answered together, and then their check goes on."""
    withdrawn: bool = False
    sealed: bytes = b""
    """In the table's folder, the command with its secrets, which only the GM can read."""

    @property
    def is_hand_over(self) -> bool:
        return self.command.get("do") == "Receive"


class Handed(Value, Generic[K], frozen=True):
    """A command that gave or took something. Its id is that of its chronicle entry."""

    id: Id
    command: K


class Roster(Value, frozen=True, omit_defaults=True):
    """Who is in a campaign's party."""

    campaign: Id
    members: Many[Companion] = ()
    arrived: Many[Id] = ()
    """The outgoing entries that their senders may now forget."""
    lock: bytes = b""
    """In the table's folder, the public key of the GM's laptop."""
