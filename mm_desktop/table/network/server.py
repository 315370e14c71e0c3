"""The GM's HTTP and WebSocket server. It guards the door; `Host` decides who comes in."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from aiohttp import web

from mm_desktop.engine.values import Refused
from mm_desktop.table.network import greetings, links
from mm_desktop.table.network.greetings import Goodbye, Hello, Table
from mm_desktop.table.network.inbox import Inbox
from mm_desktop.table.network.limits import Limits
from mm_desktop.table.network.page_files import PageFile, page_file
from mm_desktop.table.network.pipe import Pipe

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self'; connect-src 'self'; require-trusted-types-for 'script'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "MM Desktop",
}
# aiohttp would print each malformed request, whatever it holds.
_UNLOGGED = logging.Logger("table", logging.CRITICAL)


@dataclass(frozen=True)
class Callbacks:
    """What the server calls on the main thread."""

    greeted: Callable[[Pipe, str, Hello], None]
    received: Callable[[Pipe, bytes], None]
    ended: Callable[[Pipe], None]
    fetch: Callable[[str], links.Content]


class Server(web.Server):
    """Serves one table. It is made and run on the network's thread."""

    def __init__(
        self, table: Callable[[], Table], callbacks: Callbacks, inbox: Inbox, limits: Limits
    ) -> None:
        super().__init__(
            self._answer, access_log=None, logger=_UNLOGGED, keepalive_timeout=limits.greeting_wait
        )
        self._table, self._callbacks, self._inbox, self._limits = table, callbacks, inbox, limits
        self._addresses: dict[asyncio.Transport, str] = {}
        self._pipes: dict[asyncio.Transport, Pipe] = {}

    async def serve(self, listener: socket.socket) -> None:
        """Serve until cancelled, and then say goodbye to everyone."""
        listening = await self._loop.create_server(self, sock=listener, start_serving=False)
        try:
            await listening.start_serving()  # In here, since a cancellation can interrupt it.
            await asyncio.Event().wait()
        finally:
            listening.close()
            await asyncio.gather(*(pipe.close(greetings.CLOSED) for pipe in self._pipes.values()))
            for transport in list(self._addresses):
                transport.abort()
            await self.shutdown(0.2)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._addresses = {t: ip for t, ip in self._addresses.items() if not t.is_closing()}
        peer = transport.get_extra_info("peername")
        if peer and self._has_room_for(peer[0]):
            self._addresses[transport] = peer[0]
        else:
            transport.abort()

    def _has_room_for(self, ip: str) -> bool:
        members = {transport for transport, pipe in self._pipes.items() if pipe.welcomed}
        strangers = [t for t, at in self._addresses.items() if at == ip and t not in members]
        return (
            len(self._addresses) < self._limits.connections
            and len(strangers) < self._limits.strangers_per_address
        )

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        transport = request.transport
        if transport not in self._addresses:
            return _refusal(503, "The table is busy.")
        assert transport
        # A web site can point a name of its own at this laptop, so only its address is answered.
        host = request.headers.get("Host", "").lower()
        if host.partition(":")[0] not in (transport.get_extra_info("sockname")[0], "localhost"):
            return _refusal(403, "Use the address in the GM’s invitation.")
        # A browser names the page that is asking. A laptop names none.
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _refusal(403, "Only the table’s own page may connect.")
        if request.method not in ("GET", "HEAD"):
            return _refusal(405, "Nothing can be sent here.")
        if request.path == greetings.SOCKET_PATH:
            return await self._upgrade(request, transport)
        if request.path.startswith(links.PREFIX):
            return await self._follow_link(request.path)
        if file := page_file(request.path):
            return _file_response(request, file)
        return _refusal(404, "There is no such page.")

    async def _follow_link(self, url: str) -> web.Response:
        """Answer with what the main thread makes for a link."""
        made: Future[links.Content | str] = Future()

        def make() -> None:
            if not made.set_running_or_notify_cancel():
                return
            try:
                made.set_result(self._callbacks.fetch(url))
            except Refused as refusal:
                made.set_result(str(refusal))
            except Exception:
                made.set_result("The GM’s laptop could not make that.")
                raise

        self._inbox.post(make)
        content = await asyncio.wrap_future(made)
        if isinstance(content, str):
            return _refusal(404, content)
        response = web.Response(
            body=content.body, content_type=content.media_type, headers=_HEADERS
        )
        if content.file_name:
            name = quote(content.file_name, safe="")
            response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{name}"
        return response

    async def _upgrade(
        self, request: web.BaseRequest, transport: asyncio.Transport
    ) -> web.StreamResponse:
        websocket = web.WebSocketResponse(
            heartbeat=self._limits.silence,
            max_msg_size=self._limits.message_bytes + 1,  # aiohttp refuses this size itself.
            compress=False,
        )
        if not websocket.can_prepare(request):
            return _refusal(400, "This address is for MM Desktop, not for reading.")
        await websocket.prepare(request)
        pipe = self._pipes[transport] = Pipe(websocket, transport.abort, self._inbox, self._limits)
        goodbye = None
        try:
            goodbye = await self._converse(pipe, self._addresses.get(transport, ""))
        except Exception as error:
            self._inbox.report(error)
        finally:
            self._inbox.post(partial(self._callbacks.ended, pipe))
            await pipe.close(goodbye)
            del self._pipes[transport]
        return websocket

    async def _converse(self, pipe: Pipe, ip: str) -> Goodbye | None:
        """Pass on what a device says. Returns what to tell it, if it must be sent away."""
        pipe.send(self._table())
        try:
            async with asyncio.timeout(self._limits.greeting_wait):
                hello = await pipe.receive(paced=True)
        except TimeoutError:
            return None
        if not isinstance(hello, Hello):
            return greetings.NOT_UNDERSTOOD
        self._inbox.post(partial(self._callbacks.greeted, pipe, ip, hello))
        while (message := await pipe.receive(paced=True)) is not None:
            if isinstance(message, Goodbye) and message != greetings.NOT_UNDERSTOOD:
                break
            if not (isinstance(message, bytes) and pipe.welcomed):
                return greetings.NOT_UNDERSTOOD
            await pipe.hand_over(partial(self._callbacks.received, pipe, message))
        return None


def _file_response(request: web.BaseRequest, file: PageFile) -> web.Response:
    """A browser may keep a file, but asks each time, since the GM may have updated the app."""
    headers = _HEADERS | {
        "Cache-Control": "no-cache",
        "Content-Type": file.media_type,
        "ETag": f'W/"{file.etag}"',
        "Vary": "Accept-Encoding",
    }
    if any(tag.value == file.etag for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=file.body, headers=headers)


def _refusal(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text, headers=_HEADERS)
    response.force_close()
    return response
