"""The app's one way onto the network. Until it is asked to, it loads and opens nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mm_desktop.engine.values import Refused
from mm_desktop.table.network import keys
from mm_desktop.table.network.addresses import Address, Destination, Listen
from mm_desktop.table.network.guest import Guest, GuestListener, State
from mm_desktop.table.network.host import Host, HostListener
from mm_desktop.table.network.inbox import Inbox
from mm_desktop.table.network.keys import GuestKeys
from mm_desktop.table.network.limits import Limits

if TYPE_CHECKING:
    from mm_desktop.table.network.thread import NetworkThread


class Network:
    """Opens, finds and joins tables. Listeners are called on the main thread.

    A `key` is the id of the campaign or the character whose secrets are meant.
    """

    def __init__(
        self, folder: Path, listen: Listen | None = None, limits: Limits | None = None
    ) -> None:
        self.inbox = Inbox()
        self.listen = listen or Listen()
        """Where tables open. With a loopback address, none is announced or looked for."""
        self._folder, self._limits = folder, limits or Limits()
        self._thread: NetworkThread | None = None
        self._hosts: dict[str, Host] = {}
        self._guests: dict[str, Guest] = {}

    def listen_at(self, listen: Listen) -> None:
        """Open tables there from now on. Refused while one is open somewhere else."""
        for host in self._hosts.values():
            is_there = host.listen.ip == listen.ip and listen.port in (None, 0, host.port)
            if not is_there:
                where = Address(host.listen.ip, host.port)
                raise Refused(f"A table is already open at {where}. Close it first.")
        self.listen = listen

    def open_table(self, key: str, name: str, listener: HostListener) -> Host:
        """Start listening, or raise `Refused`. It replaces any table open under this key."""
        if key in self._hosts:
            self._hosts.pop(key).close()
        path = keys.path_for(self._folder, "host", key)
        host = Host(self._started(), path, name, listener, self.listen, self._limits)
        host.watchers.append(self._forget_closed)
        self._hosts[key] = host
        return host

    def join(self, key: str, name: str, listener: GuestListener, destination: Destination) -> Guest:
        """Ask to join a table as `name`. It replaces any connection under this key."""
        return self._guest(key, name, listener, destination, knock=True)

    def come_back(self, key: str, name: str, listener: GuestListener) -> Guest | None:
        """Return to the table last joined under this key, if there is one."""
        saved = keys.load(keys.path_for(self._folder, "guest", key), GuestKeys)
        if not (ticket := saved.ticket_for(saved.current)):
            return None
        destination = Destination((ticket.address,), table=ticket.table, name=ticket.name)
        return self._guest(key, name, listener, destination, knock=False)

    def has_guest(self, key: str) -> bool:
        """Whether a connection under this key is open, or being tried."""
        return key in self._guests and self._guests[key].state is not State.ENDED

    def share_keys(self, key: str, other_key: str) -> None:
        """Let `other_key` come back to the tables of `key`, as the same device."""
        saved = keys.load(keys.path_for(self._folder, "guest", key), GuestKeys)
        if problem := keys.save(keys.path_for(self._folder, "guest", other_key), saved):
            raise Refused(problem)

    def search(self, found: Callable[[tuple[Destination, ...]], object]) -> Callable[[], None]:
        """Tell `found` the open tables as they change. Returns the call that stops the search."""
        if self.listen.is_loopback:
            return lambda: None
        from mm_desktop.table.network import mdns
        from mm_desktop.table.network.thread import Job

        def deliver(tables: tuple[Destination, ...]) -> None:
            if not job.stopping:
                found(tables)

        def post(tables: tuple[Destination, ...]) -> None:
            self.inbox.post(partial(deliver, tables))

        job = Job(self._started(), partial(mdns.search, self.listen, post))
        return job.stop

    def close(self) -> None:
        """Close every table and connection, and end the thread."""
        for guest in self._guests.values():
            guest.close()
        for host in self._hosts.values():
            host.close()
        if self._thread:
            self._thread.close()
        self._thread, self._hosts, self._guests = None, {}, {}

    def _guest(
        self, key: str, name: str, listener: GuestListener, destination: Destination, knock: bool
    ) -> Guest:
        if key in self._guests:
            self._guests.pop(key).close()
        path = keys.path_for(self._folder, "guest", key)
        guest = Guest(
            self._started(), path, name, listener, destination, knock, self.listen, self._limits
        )
        guest.watchers.append(self._forget_closed)
        self._guests[key] = guest
        return guest

    def _forget_closed(self) -> None:
        """Through its listener, each would keep a closed window and its file in memory."""
        self._hosts = {key: host for key, host in self._hosts.items() if host.is_open}
        self._guests = {key: guest for key, guest in self._guests.items() if self.has_guest(key)}

    def _started(self) -> "NetworkThread":
        from mm_desktop.table.network.thread import NetworkThread

        self._thread = self._thread or NetworkThread(self.inbox)
        return self._thread
