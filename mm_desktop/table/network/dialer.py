"""A laptop's connection to a table, made again whenever it is lost."""

import asyncio
import random
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import aiohttp

from mm_desktop.table.network import greetings
from mm_desktop.table.network.addresses import Address, Destination, Listen
from mm_desktop.table.network.greetings import Goodbye, Hello, Table, Wait, Welcome
from mm_desktop.table.network.inbox import Inbox
from mm_desktop.table.network.keys import GuestKeys, Ticket, new_secret
from mm_desktop.table.network.limits import Limits
from mm_desktop.table.network.pipe import Pipe

NO_ANSWER = Goodbye(
    "The table does not answer. It may be closed, or the GM’s laptop asleep or on another network.",
    retry=True,
)
LOST = Goodbye("The connection to the table was lost.", retry=True)
OTHER_TABLE = Goodbye("Another table is open at that address.", retry=True)
_LEAVING = Goodbye("This device has left.")
_STEADY_SECONDS = 5


@dataclass(frozen=True)
class Callbacks:
    """What the dialer calls on the main thread."""

    waiting: Callable[[str], None]
    welcomed: Callable[[Pipe, Ticket, str], None]
    received: Callable[[bytes], None]
    ended: Callable[[Goodbye, str], None]


@dataclass
class Dialer:
    """Keeps trying one table, until it is cancelled or told not to."""

    destination: Destination
    keys: GuestKeys
    name: str
    knock: bool
    callbacks: Callbacks
    inbox: Inbox
    listen: Listen
    limits: Limits

    def __post_init__(self) -> None:
        self._new_token = new_secret()
        self._announced: tuple[Address, ...] = ()
        self._welcomed_at: float | None = None
        self._try_now = asyncio.Event()
        self._search: asyncio.Task[None] | None = None

    async def run(self) -> None:
        pause, clock = self.limits.first_retry, asyncio.get_running_loop().time
        async with (
            aiohttp.ClientSession(middlewares=[_follow_no_redirect]) as session,
            asyncio.TaskGroup() as tasks,
        ):
            while True:
                goodbye = await self._try_each_address(session)
                self.inbox.post(partial(self.callbacks.ended, goodbye, self.destination.table))
                if not goodbye.retry:
                    self._stop_searching()
                    return
                # A connection that fails as soon as it is made is no reason to hurry.
                if self._welcomed_at and clock() - self._welcomed_at > _STEADY_SECONDS:
                    pause = self.limits.first_retry
                self._welcomed_at = None
                self._start_searching(tasks)
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause * random.uniform(0.7, 1)):
                        await self._try_now.wait()
                pause = min(pause * 2, self.limits.longest_retry)

    def _start_searching(self, tasks: asyncio.TaskGroup) -> None:
        """Look for the table at other addresses. One on loopback is never announced."""
        on_loopback = self.listen.is_loopback or self.destination.addresses[0].is_loopback
        if self.destination.table and not on_loopback and not self._search:
            from mm_desktop.table.network import mdns

            self._search = tasks.create_task(mdns.search(self.listen, self._found))

    def _stop_searching(self) -> None:
        if self._search:
            self._search.cancel()
        self._search, self._announced = None, ()

    def _found(self, tables: tuple[Destination, ...]) -> None:
        for table in tables:
            if table.table == self.destination.table and table.addresses != self._announced:
                self._announced = table.addresses
                self._try_now.set()

    async def _try_each_address(self, session: aiohttp.ClientSession) -> Goodbye:
        self._try_now.clear()
        goodbye = NO_ANSWER
        for address in dict.fromkeys((*self._announced, *self.destination.addresses)):
            goodbye = await self._try(session, address)
            if goodbye not in (NO_ANSWER, OTHER_TABLE):
                break
        return goodbye

    async def _try(self, session: aiohttp.ClientSession, address: Address) -> Goodbye:
        try:
            async with asyncio.timeout(self.limits.greeting_wait):
                websocket = await session.ws_connect(
                    f"http://{address}{greetings.SOCKET_PATH}",
                    heartbeat=self.limits.silence,
                    max_msg_size=self.limits.message_bytes + 1,
                )
        except (aiohttp.ClientError, OSError):
            return NO_ANSWER
        pipe = Pipe(websocket, partial(_cut, websocket), self.inbox, self.limits)
        try:
            return await self._converse(pipe, address)
        finally:
            await pipe.close(_LEAVING)

    async def _converse(self, pipe: Pipe, address: Address) -> Goodbye:
        try:
            async with asyncio.timeout(self.limits.greeting_wait):
                table = await pipe.receive()
        except TimeoutError:
            return NO_ANSWER
        if not isinstance(table, Table):
            return NO_ANSWER
        if self.destination.table not in ("", table.id):
            return OTHER_TABLE
        if table.version != greetings.VERSION:
            return greetings.version_mismatch(table.version, greetings.VERSION)
        self.destination = self.destination.but(table=table.id)
        known, name = self.keys.ticket_for(table.id), greetings.plain(table.name)
        ticket = Ticket(table.id, name, known.token if known else self._new_token, address)
        pipe.send(
            Hello(greetings.VERSION, ticket.token, self.name, self.destination.secret, self.knock)
        )
        while (message := await pipe.receive()) is not None:
            if isinstance(message, Goodbye):
                return Goodbye(greetings.plain(message.reason, 200), message.retry, message.forget)
            if isinstance(message, Wait) and not self._welcomed_at:
                self._stop_searching()
                await pipe.hand_over(partial(self.callbacks.waiting, name))
            elif isinstance(message, Welcome) and not self._welcomed_at:
                self._welcomed_at = asyncio.get_running_loop().time()
                self._stop_searching()
                # From now on only the token speaks, so a removed device stays out.
                self.destination, self.knock = Destination((address,), table=table.id), False
                self.inbox.post(partial(self.callbacks.welcomed, pipe, ticket, message.device))
            elif isinstance(message, bytes) and self._welcomed_at:
                await pipe.hand_over(partial(self.callbacks.received, message))
        return LOST


async def _follow_no_redirect(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    response = await handler(request)
    if response.status != 101:
        response.close()
        raise aiohttp.ClientError("Not a table")
    return response


def _cut(websocket: aiohttp.ClientWebSocketResponse) -> None:
    """End a connection at once. Closing it politely would wait for what is still unsent."""
    if connection := websocket.get_extra_info("socket"):
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
