"""One WebSocket, at either end: its queue, its heartbeat and its pace."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from aiohttp import ClientError, ClientWebSocketResponse, WSCloseCode, WSMsgType
from aiohttp.web import WebSocketResponse

from mm_desktop.table.network import greetings
from mm_desktop.table.network.greetings import Beat, Goodbye, Greeting, Welcome
from mm_desktop.table.network.inbox import Inbox
from mm_desktop.table.network.limits import Limits

_BYTES_TO_QUEUE_ONE = 100
_LAST_WORDS_WAIT = 0.5


class Allowance:
    """A steady rate, of which one second's worth may be used at once."""

    def __init__(self, per_second: int) -> None:
        self._rate, self._left, self._counted = per_second, float(per_second), monotonic()

    def spend(self, amount: int) -> float:
        """Use some. Returns the seconds to wait for it to be earned."""
        now = monotonic()
        self._left = min(self._rate, self._left + (now - self._counted) * self._rate) - amount
        self._counted = now
        return max(0.0, -self._left / self._rate)


class Pipe:
    """Made on the network's thread. Only `send` may be called from another."""

    def __init__(
        self,
        socket: WebSocketResponse | ClientWebSocketResponse,
        abort: Callable[[], None],
        inbox: Inbox,
        limits: Limits,
    ) -> None:
        self._socket, self._abort, self._inbox, self._limits = socket, abort, inbox, limits
        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[tuple[bytes | str, bool]] = asyncio.Queue()
        self._queued_bytes = 0
        self._undelivered = asyncio.Semaphore(limits.undelivered_messages)
        self._messages = Allowance(limits.messages_per_second)
        self._bytes = Allowance(limits.bytes_per_second)
        self._ending = False
        self.welcomed = False
        """Whether this end has let the other in."""
        self._writer = asyncio.create_task(self._write())
        self._beat = self._loop.call_later(limits.heartbeat, self._send_beat)

    def send(self, message: bytes | Greeting) -> None:
        """Queue a message. After a `Goodbye`, the connection closes."""
        self._loop.call_soon_threadsafe(self._enqueue, message)

    async def receive(self, paced: bool = False) -> bytes | Greeting | None:
        """The next message, or None once the connection has ended.

        A text frame that is no greeting comes as the goodbye `NOT_UNDERSTOOD`.
        """
        while True:
            frame = await self._socket.receive()
            if frame.type not in (WSMsgType.BINARY, WSMsgType.TEXT):
                too_big = frame.data == WSCloseCode.MESSAGE_TOO_BIG
                return greetings.TOO_LARGE if too_big else None
            if paced:
                await asyncio.sleep(
                    max(self._messages.spend(1), self._bytes.spend(len(frame.data)))
                )
            if isinstance(frame.data, bytes):
                return frame.data
            greeting = greetings.decode(frame.data)
            if not isinstance(greeting, Beat):
                return greeting or greetings.NOT_UNDERSTOOD

    async def hand_over(self, call: Callable[[], object]) -> None:
        """Post a call to the main thread, first waiting if that has fallen behind."""

        def deliver() -> None:
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._undelivered.release)
            call()

        await self._undelivered.acquire()
        self._inbox.post(deliver)

    async def close(self, goodbye: Goodbye | None = None) -> None:
        """End the connection. With a goodbye, what is queued has a moment to go first."""
        self._beat.cancel()
        try:
            if goodbye:
                self._enqueue(goodbye)
                await asyncio.wait([self._writer], timeout=_LAST_WORDS_WAIT)
        finally:
            self._ending = True
            self._writer.cancel()
            self._abort()

    def _send_beat(self) -> None:
        # Sent even while receiving: the other side's ping may be stuck behind a long message.
        self._enqueue(Beat())
        self._beat = self._loop.call_later(self._limits.heartbeat, self._send_beat)

    def _enqueue(self, message: bytes | Greeting) -> None:
        if self._ending:
            return
        frame = message if isinstance(message, bytes) else greetings.encode(message)
        self._queued_bytes += len(frame) + _BYTES_TO_QUEUE_ONE
        if self._queued_bytes > self._limits.queued_bytes:
            self._ending = True
            self._abort()
            return
        if isinstance(message, Welcome):
            self.welcomed = True
        elif isinstance(message, Goodbye):
            self._ending = True
            self._loop.call_later(_LAST_WORDS_WAIT, self._abort)
        self._queue.put_nowait((frame, self._ending))

    async def _write(self) -> None:
        with suppress(OSError, ClientError):  # The reader finds that the connection has ended.
            is_last = False
            while not is_last:
                frame, is_last = await self._queue.get()
                if isinstance(frame, bytes):
                    await self._socket.send_bytes(frame)
                else:
                    await self._socket.send_str(frame)
                self._queued_bytes -= len(frame) + _BYTES_TO_QUEUE_ONE
            await self._socket.close()
