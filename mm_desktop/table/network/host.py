"""An open table on the GM's laptop: who is let in, and who is here."""

import errno
import secrets
import socket
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Protocol

from mm_desktop.engine.values import Refused, Value, replaced, without
from mm_desktop.storage import stored
from mm_desktop.storage.disk import new_id
from mm_desktop.table.network import addresses, greetings, keys
from mm_desktop.table.network.addresses import EVERYWHERE, LOOPBACK, Address, Listen, OwnAddress
from mm_desktop.table.network.greetings import Hello
from mm_desktop.table.network.inbox import Watched
from mm_desktop.table.network.keys import Device, HostKeys
from mm_desktop.table.network.limits import Limits
from mm_desktop.table.network.links import Links

if TYPE_CHECKING:
    from mm_desktop.table.network.pipe import Pipe
    from mm_desktop.table.network.thread import NetworkThread


class Knock(Value, frozen=True):
    """A device with no invitation, which waits for the GM. It has chosen its own name."""

    id: str
    name: str
    ip: str
    token_hash: str
    is_display: bool = False


class HostListener(Protocol):
    """Hears of a table's devices, on the main thread. Each `connected` has one `disconnected`.

    It never hears of a display, so none can take a seat or act.
    """

    def connected(self, device_id: str, /) -> object: ...
    def received(self, device_id: str, message: bytes, /) -> object: ...
    def disconnected(self, device_id: str, /) -> object: ...
    def knocked(self, knock: Knock, /) -> object: ...


class Host(Watched):
    """A table that listens from now until `close`. `Network.open_table` makes one."""

    def __init__(
        self,
        thread: "NetworkThread",
        path: Path,
        name: str,
        listener: HostListener,
        listen: Listen,
        limits: Limits,
    ) -> None:
        super().__init__()
        self.name, self.listen = greetings.plain(name), listen
        self._path, self._listener, self._limits = path, listener, limits
        self._keys = keys.load(path, HostKeys)
        self.addresses: Sequence[OwnAddress] = addresses.own_addresses(listen)
        """Where other devices might reach this laptop, the likeliest first."""
        self._socket = _bind(listen, self._keys.port)
        self.port: int = self._socket.getsockname()[1]
        self._keys = self._keys.but(port=self.port)
        self.problem = keys.save(path, self._keys)
        """Why the latest change could not be saved, if it could not."""
        self.is_open = True
        self.links = Links()
        self.display_connected: Callable[[str], object] = lambda device_id: None
        """Told of each display that connects, and so needs all that it should show."""
        self._displays: set[Pipe] = set()
        self._pipes: dict[str, Pipe] = {}
        self._device_ids: dict[Pipe, str] = {}
        self._knocks: dict[Pipe, Knock] = {}
        self._recent_knocks: list[tuple[float, str]] = []
        self._thread = thread
        self._start()

    @property
    def address(self) -> Address:
        """The address in the invitation: the GM's choice, or else the likeliest."""
        ips = [each.ip for each in self.addresses]
        ips.append(LOOPBACK if self.listen.ip == EVERYWHERE else self.listen.ip)
        return Address(self._keys.chosen_ip if self._keys.chosen_ip in ips else ips[0], self.port)

    @property
    def link(self) -> str:
        return addresses.invitation_link(self.address, self._keys.secret)

    @property
    def display_address(self) -> str:
        """What to type into a television, which then knocks."""
        return f"{self.address}{greetings.DISPLAY_PATH}"

    @property
    def display_link(self) -> str:
        return f"http://{self.display_address}#{self._keys.display_secret}"

    @property
    def devices(self) -> tuple[Device, ...]:
        """Every device that has been let in, here or away."""
        return self._keys.devices

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(self._knocks.values())

    @property
    def connected_displays(self) -> list[str]:
        """The ids of the displays that are here."""
        return [self._device_ids[pipe] for pipe in self._displays]

    def is_connected(self, device_id: str) -> bool:
        return device_id in self._pipes

    def send(self, device_id: str, message: bytes) -> None:
        """Queue a message. One for a device that is away is dropped."""
        self._limits.require_size(message)
        if pipe := self._pipes.get(device_id):
            pipe.send(message)

    def let_in(self, knock: Knock) -> None:
        if pipe := self._take_knock(knock):
            self._admit(pipe, Device(new_id(), knock.name, knock.token_hash, knock.is_display))

    def turn_away(self, knock: Knock) -> None:
        if pipe := self._take_knock(knock):
            pipe.send(greetings.TURNED_AWAY)
            self._changed()

    def remove(self, device_id: str) -> None:
        """Shut a device out. The invitation is renewed too, or it could come straight back."""
        devices = without(self.devices, device_id)
        self._keep(self._keys.renewed().but(devices=devices))
        self._send_away(device_id, greetings.REMOVED)
        self.links.revoke(device_id)
        self._changed()

    def renew(self) -> None:
        """Make a new invitation. Devices that are already in stay in."""
        self._keep(self._keys.renewed())
        self._changed()

    def choose_address(self, ip: str) -> None:
        self._keep(self._keys.but(chosen_ip=ip))
        self._changed()

    def rename(self, name: str) -> None:
        """Greet devices, and announce the table, under another name from now on."""
        if not self.is_open or greetings.plain(name) == self.name:
            return
        self.name = greetings.plain(name)
        for announcing in self._jobs[1:]:
            announcing.stop()
        self._announce()
        self._changed()

    def close(self) -> None:
        """Stop listening and announcing. Devices are told, and keep trying."""
        if not self.is_open:
            return
        self.is_open = False
        for job in self._jobs:
            job.stop()
        for job in self._jobs:
            job.wait()
        self._socket.close()
        self._knocks.clear()
        for pipe in list(self._device_ids):
            self._ended(pipe)
        self._changed()

    def _greeting(self) -> greetings.Table:
        return greetings.Table(greetings.VERSION, self._keys.table, self.name)

    def _start(self) -> None:
        from mm_desktop.table.network.server import Callbacks, Server
        from mm_desktop.table.network.thread import Job

        thread = self._thread
        callbacks = Callbacks(self._greeted, self._received, self._ended, self.links.fetch)

        async def serve() -> None:
            await Server(self._greeting, callbacks, thread.inbox, self._limits).serve(self._socket)

        self._jobs = [Job(thread, serve)]
        self._announce()

    def _announce(self) -> None:
        if self.listen.is_loopback:
            return
        from mm_desktop.table.network import mdns
        from mm_desktop.table.network.thread import Job

        def moved(now: Sequence[OwnAddress]) -> None:
            self._thread.inbox.post(partial(self._moved, now))

        announce = partial(mdns.announce, self._greeting(), self.listen.but(port=self.port), moved)
        self._jobs.append(Job(self._thread, announce))

    def _moved(self, now: Sequence[OwnAddress]) -> None:
        self.addresses = now
        self._changed()

    def _greeted(self, pipe: "Pipe", ip: str, hello: Hello) -> None:
        if not self.is_open:
            return
        name, token_hash = greetings.plain(hello.name) or "A device", keys.hashed(hello.token)
        known = next((each for each in self.devices if each.token_hash == token_hash), None)
        secret = self._keys.display_secret if hello.display else self._keys.secret
        if hello.version != greetings.VERSION:
            pipe.send(greetings.version_mismatch(greetings.VERSION, hello.version))
        elif known and known.is_display != hello.display:
            pipe.send(greetings.OTHER_ROLE)
        elif known:
            self._admit(pipe, known.but(name=name))
        elif secrets.compare_digest(hello.secret.encode(), secret.encode()):
            self._admit(pipe, Device(new_id(), name, token_hash, hello.display))
        elif hello.secret:
            pipe.send(greetings.OLD_INVITATION)
        elif hello.knock:
            self._knock(pipe, Knock(new_id(), name, ip, token_hash, hello.display))
        else:
            pipe.send(greetings.REMOVED)

    def _knock(self, pipe: "Pipe", knock: Knock) -> None:
        self._drop_knocks(knock.token_hash)
        now = monotonic()
        self._recent_knocks = [(at, ip) for at, ip in self._recent_knocks if now - at < 60]
        recent = [ip for _, ip in self._recent_knocks].count(knock.ip)
        waiting = len(self._knocks)
        if recent >= self._limits.knocks_per_minute or waiting >= self._limits.waiting_knocks:
            pipe.send(greetings.BUSY)
        else:
            self._recent_knocks.append((now, knock.ip))
            self._knocks[pipe] = knock
            pipe.send(greetings.Wait())
            self._listener.knocked(knock)
        self._changed()

    def _take_knock(self, knock: Knock) -> "Pipe | None":
        pipe = next((pipe for pipe, each in self._knocks.items() if each == knock), None)
        if pipe:
            del self._knocks[pipe]
        return pipe

    def _drop_knocks(self, token_hash: str) -> None:
        """Forget a device's earlier knock, whose connection may be dead without a sign."""
        for knock in self.knocks:
            if knock.token_hash == token_hash and (pipe := self._take_knock(knock)):
                pipe.send(greetings.ELSEWHERE)

    def _admit(self, pipe: "Pipe", device: Device) -> None:
        self._drop_knocks(device.token_hash)
        devices = replaced(self.devices, device.but(last_seen=stored.now()))
        if len(devices) > self._limits.devices:
            pipe.send(greetings.FULL)
        else:
            self._keep(self._keys.but(devices=devices))
            self._send_away(device.id, greetings.ELSEWHERE)
            self._pipes[device.id], self._device_ids[pipe] = pipe, device.id
            pipe.send(greetings.Welcome(device.id))
            if device.is_display:
                self._displays.add(pipe)
                self.display_connected(device.id)
            else:
                self._listener.connected(device.id)
        self._changed()

    def _send_away(self, device_id: str, goodbye: greetings.Goodbye) -> None:
        if pipe := self._pipes.get(device_id):
            pipe.send(goodbye)
            self._ended(pipe)

    def _received(self, pipe: "Pipe", message: bytes) -> None:
        if pipe not in self._displays and (device_id := self._device_ids.get(pipe)):
            self._listener.received(device_id, message)

    def _ended(self, pipe: "Pipe") -> None:
        if device_id := self._device_ids.pop(pipe, None):
            del self._pipes[device_id]
            for device in self.devices:
                if device.id == device_id:
                    seen = replaced(self.devices, device.but(last_seen=stored.now()))
                    self._keep(self._keys.but(devices=seen))
            if pipe in self._displays:
                self._displays.remove(pipe)
            else:
                self._listener.disconnected(device_id)
            self._changed()
        elif self._knocks.pop(pipe, None):
            self._changed()

    def _keep(self, changed: HostKeys) -> None:
        if changed != self._keys or self.problem:
            self._keys = changed
            self.problem = keys.save(self._path, changed)


def _bind(listen: Listen, last_port: int) -> socket.socket:
    port = last_port if listen.port is None else listen.port
    try:
        return socket.create_server((listen.ip, port))
    except OSError as error:
        if listen.port is None:
            return _bind(listen.but(port=0), 0)
        cause = {
            errno.EADDRINUSE: "Another program is using that port.",
            errno.EADDRNOTAVAIL: "That is not one of this laptop’s addresses.",
            errno.EACCES: "The system does not allow that port.",
        }.get(error.errno or 0, f"{error.strerror}.")
        where = Address(listen.ip, port) if port else listen.ip
        raise Refused(f"The table cannot open at {where}. {cause}") from error
