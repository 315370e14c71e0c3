"""Tries what no test may: discovery, the default address, a partition and a host that moves.

    python -m tools.network_trial

A host and two players run in the namespaces of `tools.namespaces`. Each prints what happens.
"""

import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from mm_desktop.table.network.addresses import Listen, parse_destination
from mm_desktop.table.network.network import Network
from tools.namespaces import Namespaces, address_of

_LONGEST_STEP = 40
_LONGEST_LIFE = 240


def say(*words):
    print(*words, flush=True)


class Gm:
    """Lets in whoever knocks, and echoes."""

    def __init__(self, network):
        self.host = network.open_table("campaign", "Friday", self)
        say("link", self.host.link)

    def knocked(self, knock):
        self.host.let_in(knock)

    def connected(self, device_id):
        say("connected", device_id)

    def received(self, device_id, message):
        self.host.send(device_id, message)

    def disconnected(self, device_id):
        say("disconnected", device_id)


class Player:
    """Joins by a link, or else the first table that it finds."""

    def __init__(self, network, link):
        self.network, self.guest = network, network.come_back("character", "Wren", self)
        if link:
            self.guest = network.join("character", "Wren", self, parse_destination(link))
        elif not self.guest:
            self.stop_searching = network.search(self.found)

    def found(self, tables):
        if tables:
            self.stop_searching()
            self.guest = self.network.join("character", "Wren", self, tables[0])

    def connected(self):
        self.guest.send(self.guest.device_id.encode())

    def received(self, message):
        say("echoed", message.decode())

    def disconnected(self, reason):
        say("disconnected", reason)


def _own_namespace():
    return str(Path("/proc/self/ns/net").readlink())


def act(role, folder, option=""):
    """Play one part until standard input closes."""
    if os.environ.get("OUTER_NETWORK") in (None, _own_namespace()):
        sys.exit("A part is played only inside the trial's namespaces.")
    port = int(option) if role == "gm" and option else None
    network, woken = Network(Path(folder), Listen(port=port)), threading.Event()
    network.inbox.wake = woken.set
    Gm(network) if role == "gm" else Player(network, option)
    reader = threading.Thread(target=sys.stdin.read, daemon=True)
    reader.start()
    end = time.monotonic() + _LONGEST_LIFE
    while reader.is_alive() and time.monotonic() < end:
        woken.wait(0.1)
        woken.clear()
        network.inbox.deliver()
    network.close()
    say("closed")


class Actor:
    """A part, played by a process on one of the laptops."""

    def __init__(self, wifi, number, command):
        outer = {**os.environ, "OUTER_NETWORK": _own_namespace()}
        self.process = wifi.start(
            number, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=outer
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.strip())

    def expect(self, word):
        """The rest of the next line that starts with `word`."""
        end = time.monotonic() + _LONGEST_STEP
        while True:
            line = self._lines.get(timeout=max(0, end - time.monotonic()))
            if line.startswith(word):
                return line.removeprefix(word).strip()

    def quit(self):
        self.process.stdin.close()
        self.expect("closed")


def trial(wifi, folder, program):
    """Yields the name of each step once it has worked."""

    def actor(number, role, *options):
        return Actor(wifi, number, [*program, role, f"{folder}/{number}", *options])

    wifi.ip(1, "link add name docker0 type bridge")
    wifi.ip(1, "address add 192.168.5.1/24 dev docker0")
    wifi.ip(1, "link set dev docker0 up")
    gm = actor(1, "gm")
    link = gm.expect("link")
    assert link.startswith(f"http://{address_of(1)}:7457/#")
    yield "The link has the Wi-Fi's address, not the virtual adapter's"
    finder = actor(2, "player")
    ids = [finder.expect("echoed")]
    yield "A player finds the table, knocks and is let in"
    invited = actor(3, "player", link)
    ids.append(invited.expect("echoed"))
    yield "A player joins by the link"
    wifi.cut(2)
    finder.expect("disconnected")
    assert gm.expect("disconnected") == ids[0]
    yield "Both sides notice a partition"
    wifi.mend(2)
    assert finder.expect("echoed") == ids[0]
    yield "The player is back when it ends"
    wifi.move(1, address_of(41))
    assert [finder.expect("echoed"), invited.expect("echoed")] == ids
    yield "Both follow the host to another address"
    gm.quit()
    assert finder.expect("disconnected") == "The GM has closed the table."
    finder.quit()
    wifi.move(1, address_of(42))
    gm, finder = actor(1, "gm", "0"), actor(2, "player")
    assert [finder.expect("echoed"), invited.expect("echoed")] == ids
    yield "After restarts, both find it at another address and port"


def main(program):
    with tempfile.TemporaryDirectory() as folder, Namespaces() as wifi:
        began = time.monotonic()
        for step in trial(wifi, folder, program):
            say(f"{time.monotonic() - began:5.1f} s  {step}")
            began = time.monotonic()


if __name__ == "__main__":
    if sys.argv[1:]:
        act(*sys.argv[1:])
    else:
        main([sys.executable, "-m", "tools.network_trial"])
