"""The server's guards, tried with a hand-made client against a table of the test's own."""

import http.client
import json
import select
import socket
import struct
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.table.network import dialer, greetings
from mm_desktop.table.network.guest import State

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def request(host, path="/", method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", host.port, timeout=5)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


class Device:
    """A WebSocket that reads only when asked, and answers no ping."""

    def __init__(self, room, host):
        self.room, self.host = room, host
        self.socket = socket.create_connection(("127.0.0.1", host.port), timeout=5)
        headers = {"Host": host.address, "Origin": f"http://{host.address}", **UPGRADE}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.socket.sendall(f"GET /table HTTP/1.1\r\n{lines}\r\n".encode())
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += self._read(1)
        assert self.next()["type"] == "table"

    def send(self, message):
        kind, data = (0x82, message) if isinstance(message, bytes) else (0x81, message.encode())
        self.socket.sendall(struct.pack("!BBHI", kind, 0xFE, len(data), 0) + data)

    def hello(self, **changes):
        secret = self.host.link.partition("#")[2]
        hello = {"type": "hello", "version": 1, "token": "a" * 32, "name": "P", "secret": secret}
        self.send(json.dumps(hello | changes))
        return self.next()

    def next(self):
        """The next greeting, or the code with which the connection closes."""
        self.room.until(lambda: select.select([self.socket], [], [], 0)[0])
        kind, size = self._read(2)
        data = self._read(int.from_bytes(self._read(2)) if size == 126 else size)
        return int.from_bytes(data[:2]) if kind == 0x88 else json.loads(data)

    def _read(self, size):
        data = b""
        while len(data) < size:  # Windows has no MSG_WAITALL for a socket with a timeout.
            more = self.socket.recv(size - len(data))
            assert more, "The connection was closed."
            data += more
        return data


def is_dropped(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_a_browser_gets_the_page_and_nothing_else(room):
    host, _ = room.open()
    status, headers, body = request(host)
    assert status == 200 and b"Join a table" in body
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert request(host, "/page.css")[1]["Content-Type"].startswith("text/css")
    assert {request(host, path)[0] for path in ("/../rules", "/index.html", "//")} == {404}
    assert request(host, method="POST")[0] == 405 and request(host, "/table")[0] == 400


@pytest.mark.parametrize(
    "header",
    [{"Host": "example.test"}, {"Host": ""}, {"Origin": "http://example.test"}, {"Origin": "null"}],
)
def test_another_site_is_refused(room, header):
    host, _ = room.open()
    assert request(host, **header)[0] == request(host, "/table", **UPGRADE, **header)[0] == 403


@pytest.mark.parametrize(
    "first", [b"early", "{", "[" * 1900, '{"type":"welcome","device":"a"}', '{"type":"hello"}']
)
def test_anything_but_a_hello_is_refused(room, first):
    host, gm = room.open()
    device = Device(room, host)
    device.send(first)
    assert device.next()["reason"] == greetings.NOT_UNDERSTOOD.reason and gm == []


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 0}, "This device has an older"),
        ({"version": 2, "new": 1}, "The GM’s laptop has an older"),
        ({"secret": "é"}, "not the table’s current one"),
        ({"secret": ""}, "removed"),
        ({"token": "short"}, "did not understand"),
    ],
)
def test_a_hello_that_will_not_do_is_told_why(room, changes, words):
    host, gm = room.open()
    assert words in Device(room, host).hello(**changes)["reason"] and gm == []


def test_a_device_that_is_only_knocking_is_not_heard(room):
    host, gm = room.open()
    device = Device(room, host)
    assert device.hello(secret="", knock=True, name=" A\u202e\x00\nB" + "c" * 99)["type"] == "wait"
    device.send(b"order")
    assert device.next()["type"] == "goodbye"
    assert gm == [("knocked", "A B" + "c" * 57)]


def test_a_second_connection_takes_the_place_of_the_first(room):
    host, gm = room.open()
    old = Device(room, host)
    device = old.hello()["device"]
    new = Device(room, host)
    assert new.hello()["device"] == device
    assert old.next()["reason"] == greetings.ELSEWHERE.reason
    assert gm == [("connected", device), ("disconnected", device), ("connected", device)]


def test_an_oversized_message_is_refused_at_both_ends(room):
    host, gm = room.open(message_bytes=1_000)
    device = Device(room, host)
    device_id = device.hello()["device"]
    device.send(b"x" * 1_000)
    room.until(lambda: gm.messages)
    device.send(b"x" * 1_001)
    assert device.next() == 1009 and gm.messages == [b"x" * 1_000]
    with pytest.raises(Refused, match="too large"):
        host.send(device_id, b"x" * 1_001)


def test_a_device_that_reads_nothing_is_dropped_and_the_others_play_on(room):
    host, gm = room.open(queued_bytes=2**21)
    other, heard = room.join("Wren", host.link)
    slow = Device(room, host)
    device_id = slow.hello()["device"]
    room.until(lambda: other.device_id)
    for _ in range(40):
        host.send(device_id, b"x" * 2**20)
    host.send(other.device_id, b"on")
    room.until(lambda: ("disconnected", device_id) in gm and heard.messages == [b"on"])


def test_a_silent_device_is_dropped_and_an_idle_one_is_not(room):
    host, gm = room.open(silence=0.4, heartbeat=0.05)
    idle, heard = room.join("Wren", host.link, silence=0.4, heartbeat=0.05)
    room.until(lambda: idle.device_id)
    silent = Device(room, host)
    silent.hello()
    room.until(lambda: gm[-1][0] == "disconnected")
    assert heard == [("connected",)] and host.is_connected(idle.device_id)
    assert silent.next() == {"type": "beat"}


@pytest.mark.parametrize("limit", ["connections", "strangers_per_address"])
def test_connections_are_limited(room, limit):
    host, _ = room.open(**{limit: 1})
    first = Device(room, host)
    with socket.create_connection(("127.0.0.1", host.port), timeout=2) as second:
        assert is_dropped(second)
    assert first.hello()["type"] == "welcome"


def test_a_request_that_never_ends_is_dropped(room):
    host, _ = room.open(greeting_wait=0.1)
    with socket.create_connection(("127.0.0.1", host.port), timeout=5) as connection:
        connection.sendall(b"GET / HT")
        assert is_dropped(connection)


def test_a_laptop_follows_no_redirect(room):
    host, gm = room.open()

    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Location", f"http://{host.address}/table")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirect) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        guest, _ = room.join("Wren", f"127.0.0.1:{server.server_port}")
        room.until(lambda: guest.state is not State.CONNECTING)
        assert guest.reason == dialer.NO_ANSWER.reason and gm == []
        guest.close()
