"""One character's place at a table, on a player's laptop."""

from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mm_desktop.table.network import greetings, keys
from mm_desktop.table.network.addresses import Destination, Listen
from mm_desktop.table.network.greetings import Goodbye
from mm_desktop.table.network.inbox import Watched
from mm_desktop.table.network.keys import GuestKeys, Ticket
from mm_desktop.table.network.limits import Limits

if TYPE_CHECKING:
    from mm_desktop.table.network.pipe import Pipe
    from mm_desktop.table.network.thread import NetworkThread


class State(Enum):
    """Where a guest stands."""

    CONNECTING = auto()
    KNOCKING = auto()
    CONNECTED = auto()
    RETRYING = auto()
    ENDED = auto()


class GuestListener(Protocol):
    """Hears from the table, on the main thread. Each `connected` has one `disconnected`."""

    def connected(self) -> object: ...
    def received(self, message: bytes, /) -> object: ...
    def disconnected(self, reason: str, /) -> object: ...


class Guest(Watched):
    """Connects, and reconnects, until it is closed or sent away. `Network.join` makes one."""

    def __init__(
        self,
        thread: "NetworkThread",
        path: Path,
        name: str,
        listener: GuestListener,
        destination: Destination,
        knock: bool,
        listen: Listen,
        limits: Limits,
    ) -> None:
        from mm_desktop.table.network.dialer import Callbacks, Dialer
        from mm_desktop.table.network.thread import Job

        super().__init__()
        self.state = State.CONNECTING
        self.reason = ""
        """Why it is retrying or has ended, in words for the player."""
        self.problem = ""
        """Why the token could not be saved, if it could not."""
        self.table_name, self.device_id = destination.name, ""
        self._path, self._listener, self._limits = path, listener, limits
        self._keys = keys.load(path, GuestKeys)
        self._pipe: Pipe | None = None
        callbacks = Callbacks(self._waiting, self._welcomed, self._received, self._ended)
        name = greetings.plain(name)
        dialer = Dialer(
            destination, self._keys, name, knock, callbacks, thread.inbox, listen, limits
        )
        self._job = Job(thread, dialer.run)

    @property
    def is_forgotten(self) -> bool:
        """Whether it has ended, with no table left to come back to."""
        return self.state is State.ENDED and not self._keys.ticket_for(self._keys.current)

    def send(self, message: bytes) -> None:
        """Queue a message. While the table is out of reach, it is dropped."""
        self._limits.require_size(message)
        if self._pipe:
            self._pipe.send(message)

    def close(self) -> None:
        """Disconnect for now. `Network.come_back` returns to the table."""
        self._job.stop()
        self._ended(Goodbye("You have left the table."), "")

    def _waiting(self, table_name: str) -> None:
        if self.state is not State.ENDED:
            self.state, self.reason, self.table_name = State.KNOCKING, "", table_name
            self._changed()

    def _welcomed(self, pipe: "Pipe", ticket: Ticket, device_id: str) -> None:
        if self.state is State.ENDED:
            return
        self._keep(GuestKeys((*self._keys.without(ticket.table).seats, ticket), ticket.table))
        self.state, self.reason, self.table_name = State.CONNECTED, "", ticket.name
        self._pipe, self.device_id = pipe, device_id
        self._listener.connected()
        self._changed()

    def _received(self, message: bytes) -> None:
        if self._pipe:
            self._listener.received(message)

    def _ended(self, goodbye: Goodbye, table: str) -> None:
        state = State.RETRYING if goodbye.retry else State.ENDED
        if self.state is State.ENDED or (state, goodbye.reason) == (self.state, self.reason):
            return
        if goodbye.forget:
            self._keep(self._keys.without(table))
        self.state, self.reason = state, goodbye.reason
        if self._pipe:
            self._pipe = None
            self._listener.disconnected(goodbye.reason)
        self._changed()

    def _keep(self, changed: GuestKeys) -> None:
        if changed != self._keys or self.problem:
            self._keys = changed
            self.problem = keys.save(self._path, changed)
