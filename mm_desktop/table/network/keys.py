"""Invitations and tokens on disk. They stay in one private folder, which nothing exports."""

import hashlib
import secrets
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from msgspec import field, json

from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage import disk
from mm_desktop.table.network.addresses import SECRET_DIGITS, USUAL_PORT, Address

R = TypeVar("R", bound=Value)


def new_secret() -> str:
    """128 random bits, for an invitation or a token."""
    return secrets.token_hex(SECRET_DIGITS // 2)


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Device(Value, frozen=True):
    """A device that has been let in."""

    id: str
    name: str
    token_hash: str
    is_display: bool = False
    """Whether it only shows the players' display. Nothing that it says is heard."""
    last_seen: datetime | None = None
    """When it last came or went."""


class HostKeys(Value, frozen=True, forbid_unknown_fields=False):
    """What the GM's laptop remembers of one table."""

    table: str = field(default_factory=disk.new_id)
    secret: str = field(default_factory=new_secret)
    display_secret: str = field(default_factory=new_secret)
    devices: tuple[Device, ...] = ()
    port: int = USUAL_PORT
    chosen_ip: str = ""

    def renewed(self) -> "HostKeys":
        """The same, with a new invitation and a new link for displays."""
        return self.but(secret=new_secret(), display_secret=new_secret())


class Ticket(Value, frozen=True):
    """What a player's laptop needs to come back to a table."""

    table: str
    name: str
    token: str
    address: Address


class GuestKeys(Value, frozen=True, forbid_unknown_fields=False):
    """The tables that have let one character in."""

    seats: tuple[Ticket, ...] = ()
    current: str = ""
    """The id of the table to come back to, if any."""

    def ticket_for(self, table: str) -> Ticket | None:
        return next((ticket for ticket in self.seats if ticket.table == table), None)

    def without(self, table: str) -> "GuestKeys":
        return self.but(seats=tuple(ticket for ticket in self.seats if ticket.table != table))


def path_for(folder: Path, side: str, key: str) -> Path:
    return folder / f"{side}-{hashed(key)[:24]}.json"


def load(path: Path, kind: type[R]) -> R:
    """The saved keys. If they are missing or damaged, new ones: devices are let in afresh."""
    try:
        return json.decode(disk.read(path), type=kind)
    except (disk.Missing, ValueError):
        return kind()
    except disk.Unreadable as error:
        raise Refused(f"The table’s keys in {path} cannot be read. {error}") from error


def save(path: Path, keys: HostKeys | GuestKeys) -> str:
    """Save keys. Returns what to tell the user if that failed, since play can go on without."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        disk.write(path, json.encode(keys))
    except OSError as error:
        cause = disk.cause_of(error)
        return f"Changes to who may join will be forgotten when the app closes. {cause}"
    return ""
