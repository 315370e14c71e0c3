"""A laptop sleeps, leaves or is killed. The one that does is a process of its own, on loopback."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.storage import disk
from mm_desktop.storage.document import decode
from mm_desktop.table.network.addresses import parse_destination
from mm_desktop.table.network.limits import Limits
from mm_desktop.views.my_table import Connection
from tests.making import document, workspace_at

by_signal = pytest.mark.skipif(sys.platform == "win32", reason="It is played by a POSIX signal.")
WAYS = [
    pytest.param("sleeps", marks=by_signal),
    pytest.param("leaves", marks=by_signal),
    "is killed",
]
IMPATIENT = Limits(heartbeat=0.2, silence=2.0, greeting_wait=2.0, longest_retry=0.3)


class OtherLaptop:
    """The real app, in another process and with a library of its own."""

    def __init__(self, home):
        self.workspace, self.process = workspace_at(home), None

    def start(self, *arguments):
        home = str(self.workspace.folders.home)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mm_desktop", *map(str, arguments)],
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "MM_DESKTOP_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
        )

    def go_away(self, way):
        if way == "sleeps":
            self.process.send_signal(signal.SIGSTOP)
            return
        if way == "leaves":
            self.process.terminate()
        else:
            self.process.kill()
        self.process.communicate(timeout=30)

    def come_back(self, way, *arguments):
        if way == "sleeps":
            self.process.send_signal(signal.SIGCONT)
        else:
            self.start(*arguments)


@pytest.fixture
def other(tmp_path, monkeypatch):
    monkeypatch.setattr("mm_desktop.table.network.network.Limits", lambda: IMPATIENT)
    laptop = OtherLaptop(tmp_path / "other")
    yield laptop
    if laptop.process and laptop.process.poll() is None:
        laptop.go_away("is killed")


def character_in(path):
    with suppress(disk.ReadFailed):  # It is not there yet, or Windows is just replacing it.
        return decode(disk.read(path)).character


@pytest.mark.parametrize("way", WAYS)
def test_a_players_laptop_catches_up(user, other, until, way):
    wren = other.workspace.library.add(document())
    other.workspace.finish()
    window = user.start(gm=True)
    campaign, own, listen = window.campaign, wren.value.id, ("--listen", "127.0.0.1")
    other.start(wren.path, "--join", window.open_table().host.link, *listen)

    def give(amount):
        campaign.run(GiveOrders("experience", {own: commands.GainExperience(amount)}))

    until(lambda: own in campaign.names)
    give(1)
    until(lambda: not campaign.value.outbox)
    other.go_away(way)
    give(10)
    until(lambda: not campaign.party.member(own).connected)
    give(100)
    other.come_back(way, *listen)
    until(lambda: not campaign.value.outbox)
    experience = character_in(wren.path).experience
    assert experience == campaign.party.member(own).document.character.experience
    assert experience == 111 and len(window.table.host.devices) == 1


@pytest.mark.parametrize("way", WAYS)
def test_a_player_plays_on_without_the_gm_who_catches_up(user, other, until, way):
    campaign = new_campaign(other.workspace, "Ashfall")
    other.workspace.finish()
    other.start(campaign.path, "--open-table", "--listen", "127.0.0.1:0")
    with ThreadPoolExecutor() as pool:
        try:
            table = parse_destination(pool.submit(other.process.stdout.readline).result(180))
        except TimeoutError:
            other.process.kill()
            raise
    wren = user.open(document())
    sheet, kept = user.window.sheet, campaign.sheets.path_of(wren.value.id)
    user.window.join_table(table)
    until(lambda: character_in(kept) == wren.character)
    other.go_away(way)
    sheet.controller.run(commands.GainExperience(5))
    until(lambda: sheet.controller.seat.table.connection is Connection.OUT_OF_REACH)
    assert sheet.table_badge.accessibleName() == "Table out of reach: Play on; it will catch up"
    sheet.controller.run(commands.Hit(Track.WOUNDS, "2"))
    other.come_back(way, campaign.path, "--open-table", "--listen", table.addresses[0])
    until(lambda: character_in(kept) == wren.character)
    until(lambda: sheet.table_badge.accessibleName() == "Ashfall: Connected")
    assert (wren.character.experience, wren.character.points.wounds) == (5, 2)


def test_someone_who_has_never_joined_loads_no_network_code(workspace):
    opened = workspace.library.add(document())
    workspace.finish()
    script = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from mm_desktop.desktop.app import Application
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage.folders import user_folders
qt = QApplication([])
app = Application(Workspace(user_folders()))
app.start([Path(sys.argv[1])])
QTest.qWait(400)
assert app.windows[0].sheet
print([name for name in sys.modules if "table.network" in name or name == "aiohttp"])
app.stop()
"""
    done = subprocess.run(
        [sys.executable, "-c", script, str(opened.path)],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )
    assert done.stdout == "[]\n", done.stderr
