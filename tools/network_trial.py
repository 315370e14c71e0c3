"""Plays what no test may: discovery, the default address, a partition and a host that moves.

    python -m tools.network_trial

A GM and two players each run the real windows, off screen, in a namespace of `tools.namespaces`.
"""

import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.games.machines.rules import commands
from mm_desktop.table.network.addresses import Listen, parse_destination
from tests.driver import User, qt_arguments
from tests.making import document, workspace_at
from tools.namespaces import Namespaces, address_of

_LONGEST_STEP = 60
_LONGEST_LIFE = 400


class Gm:
    """What the trial can have the GM do or say."""

    def __init__(self, user):
        self.user, self.window = user, user.start(gm=True)

    def open(self):
        return self.window.open_table().host.link

    def open_on_another_port(self):
        self.user.workspace.listen = Listen(port=0)
        return self.open()

    def rename(self, name):
        campaign = self.window.campaign
        campaign.change("rename", campaign.value.but(name=name))

    def let_in(self):
        knocks = self.window.table.host.knocks
        if knocks:
            self.user.click("Let in")
        return len(knocks)

    def award(self, amount):
        award = commands.GainExperience(int(amount))
        everyone = dict.fromkeys(self.window.campaign.names, award)
        self.window.page.controller.run(GiveOrders("the award", everyone))

    def board(self):
        members = self.window.campaign.party.members
        return ", ".join(f"{m.name} {m.presence} {m.character.experience}" for m in members)


class Player:
    """What the trial can have a player do or say."""

    def __init__(self, user):
        self.user = user
        user.start()

    def create(self, name):
        self.user.open(document(name=name))

    def look(self):
        self.user.menu("Join a")

    def tables(self):
        names = (widget.accessibleName() for widget in self.user.shown())
        return ", ".join(name.removeprefix("Join ") for name in names if name.startswith("Join "))

    def knock(self, name):
        self.user.click(f"Join {name}")

    def join(self, link):
        self.user.window.join_table(parse_destination(link))

    def gain(self, amount):
        self.user.window.sheet.controller.run(commands.GainExperience(int(amount)))

    def sheet(self):
        controller = self.user.window.sheet.controller
        return f"{controller.seat.guest.state.name} {controller.opened.character.experience}"


def _own_namespace():
    return str(Path("/proc/self/ns/net").readlink())


def _lines_of(stream):
    lines = queue.Queue()
    threading.Thread(target=lambda: [lines.put(each) for each in stream], daemon=True).start()
    return lines


def act(role, home):
    """Play one part. Each line of standard input names a method, whose result is printed."""
    if os.environ.get("OUTER_NETWORK") in (None, _own_namespace()):
        sys.exit("A part is played only inside the trial's namespaces.")
    qt, workspace = QApplication(qt_arguments()), workspace_at(Path(home))
    workspace.listen = None
    part = {"gm": Gm, "player": Player}[role](User(workspace))
    lines = _lines_of(sys.stdin)

    def obey():
        if not lines.empty():
            method, *arguments = lines.get().split()
            print(getattr(part, method)(*arguments), flush=True)

    timer(qt, 20, obey, repeat=True).start()
    timer(qt, _LONGEST_LIFE * 1000, qt.exit).start()
    qt.exec()


class Laptop:
    """A part, played by a process in one of the namespaces."""

    def __init__(self, wifi, number, role, folder):
        outer = {**os.environ, "OUTER_NETWORK": _own_namespace()}
        command = [sys.executable, "-m", "tools.network_trial", role, f"{folder}/{number}"]
        self.process = wifi.start(
            number, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=outer
        )
        self._lines = _lines_of(self.process.stdout)

    def do(self, words):
        print(words, file=self.process.stdin, flush=True)
        return self._lines.get(timeout=_LONGEST_STEP).strip()

    def until(self, words, wanted):
        end = time.monotonic() + _LONGEST_STEP
        while (said := self.do(words)) != wanted:
            assert time.monotonic() < end, f"“{words}” gives “{said}”, not “{wanted}”"
            time.sleep(0.1)

    def crash(self):
        self.process.kill()
        self.process.wait()


def trial(wifi, folder):
    """Yields the name of each step once it has worked."""
    wifi.ip(1, "link add name docker0 type bridge")
    wifi.ip(1, "address add 192.168.5.1/24 dev docker0")
    wifi.ip(1, "link set dev docker0 up")
    gm = Laptop(wifi, 1, "gm", folder)
    ann, bo = (Laptop(wifi, number, "player", folder) for number in (2, 3))
    ann.do("create Ann")
    bo.do("create Bo")
    link = gm.do("open")
    assert link.startswith(f"http://{address_of(1)}:7457/#")
    yield "The link has the Wi-Fi's address, not the virtual adapter's"
    ann.do("look")
    ann.until("tables", "Our campaign")
    gm.do("rename Ashfall")
    ann.until("tables", "Ashfall")
    yield "A player finds the table, and sees its new name"
    ann.do("knock Ashfall")
    gm.until("let_in", "1")
    ann.until("sheet", "CONNECTED 0")
    yield "They knock, and are let in"
    bo.do(f"join {link}")
    gm.until("board", "Ann here 0, Bo here 0")
    gm.do("award 1")
    gm.until("board", "Ann here 1, Bo here 1")
    yield "Another joins by the link, and an award reaches both"
    wifi.cut(2)
    gm.do("award 10")
    ann.do("gain 100")
    ann.until("sheet", "RETRYING 101")
    gm.until("board", "Ann away 1, Bo here 11")
    yield "Both sides notice a partition, and play on"
    wifi.mend(2)
    ann.until("sheet", "CONNECTED 111")
    gm.until("board", "Ann here 111, Bo here 11")
    yield "They catch up when it ends"
    wifi.move(1, address_of(41))
    gm.do("award 1")
    gm.until("board", "Ann here 112, Bo here 12")
    yield "Both follow the host to another address"
    gm.crash()
    ann.crash()
    bo.do("gain 5")
    wifi.move(1, address_of(42))
    gm, ann = Laptop(wifi, 1, "gm", folder), Laptop(wifi, 2, "player", folder)
    gm.do("open_on_another_port")
    gm.do("award 1")
    gm.until("board", "Ann here 113, Bo here 18")
    yield "After two crashes, both find it at another address and port"


def main():
    with tempfile.TemporaryDirectory() as folder, Namespaces() as wifi:
        began = time.monotonic()
        for step in trial(wifi, folder):
            print(f"{time.monotonic() - began:5.1f} s  {step}", flush=True)
            began = time.monotonic()


if __name__ == "__main__":
    if sys.argv[1:]:
        act(*sys.argv[1:])
    else:
        main()
