"""A network in memory, for playing the table's protocol without sockets."""

from collections import deque

from mm_desktop.table.player import PlayerSession


class Network:
    """Carries a host's messages. `heard` has all the bytes that each device was ever sent."""

    def __init__(self):
        self.host = None
        self.lines = {}
        self.heard = {}

    def send(self, device, content):
        self.heard.setdefault(device, []).append(content)
        self.lines[device].down.append(content)

    def join(self, device, opened):
        """Connect a character, and return its line."""
        line = self.lines[device] = Line(self, device, opened)
        line.connect()
        return line


class Line:
    """One device's connection. Messages wait on it, in order, until they are passed on."""

    def __init__(self, network, device, opened):
        self.network, self.device, self.opened = network, device, opened
        self.up, self.down, self.said = deque(), deque(), []
        self.session = PlayerSession(opened, self._send)
        self.is_open = False

    def _send(self, content):
        self.said.append(content)
        self.up.append(content)

    def connect(self):
        self.is_open = True
        self.network.host.connected(self.device)
        self.session.connected()

    def drop(self):
        """Cut the connection, and lose all that is on its way."""
        self.is_open = False
        self.session.disconnected()
        self.network.host.disconnected(self.device)
        self.up.clear()
        self.down.clear()

    def pass_up(self):
        self.network.host.received(self.device, self.up.popleft())

    def pass_down(self):
        self.session.received(self.down.popleft())

    def flush(self):
        """Pass on all that waits. True if there was anything."""
        for count in range(1_000):
            if not (self.up or self.down):
                return count > 0
            (self.pass_up if self.up else self.pass_down)()
        raise AssertionError("the two sides never fall silent")
