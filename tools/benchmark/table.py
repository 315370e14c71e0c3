"""How soon an action shows on every other screen of a live table, over loopback.

The GM's window is in this process, and each player's in one of its own. They share a clock.
"""

import gc
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSocketNotifier

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.storage.disk import new_id
from mm_desktop.table.network.addresses import parse_destination
from tests.driver import User
from tests.making import hero, set_next_rolls, workspace_at
from tools.benchmark.measuring import brannoch, high, idle, report, start_qt

ACTIONS = 60
_LONGEST_WAIT, _LONGEST_LIFE = 60, 900


class Screen(QObject):
    """Notes when a window was last painted after `shown` gave something new."""

    def __init__(self, window, shown):
        super().__init__()
        self._shown, self._last, self.painted_at = shown, shown(), 0.0
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        if self._shown() != self._last:
            self._last, self.painted_at = self._shown(), time.monotonic()
        return True


def be_a_player(home, link):
    """Join, and answer each line of standard input with a time."""
    qt, user = start_qt(), User(workspace_at(Path(home)), waits_for_disk=False)
    sheet = brannoch(200).but(id=new_id(), name=Path(home).name)
    opened = user.open(sheet.but(character=sheet.character.but(afflictions=hero().afflictions)))
    window, controller = user.window, user.window.sheet.controller
    window.resize(1366, 768)
    window.join_table(parse_destination(link))
    seat = controller.seat
    screen = Screen(window, lambda: (seat.session and seat.session.rolls, opened.character))

    def answer():
        line, now = sys.stdin.readline(), time.monotonic()
        if line == "roll\n":
            set_next_rolls(user.workspace, 2 + len(opened.value.chronicle) % 4)
            controller.run(commands.MakeCheck(Check(Ability.FOCUS, modifier=2)))
        print(now if line == "roll\n" else screen.painted_at, flush=True)

    QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, qt).activated.connect(answer)
    timer(qt, _LONGEST_LIFE * 1000, qt.exit).start()
    gc.freeze()
    qt.exec()


class Player:
    """A process that runs `be_a_player`."""

    def __init__(self, processes, home, link):
        command, pipe = [sys.executable, "-m", __name__, home, link], subprocess.PIPE
        self._process = processes.enter_context(
            subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        )
        processes.callback(self._process.kill)

    def tell(self, word):
        print(word, file=self._process.stdin, flush=True)

    def reply(self):
        return float(self._process.stdout.readline())

    @property
    def painted_at(self):
        self.tell("when")
        return self.reply()


def wait_until(is_true):
    end = time.monotonic() + _LONGEST_WAIT
    while not is_true():
        if time.monotonic() > end:
            raise TimeoutError("The table has stopped answering.")
        idle(50)


def until_shown(began, screens):
    """The milliseconds from `began` until the last of these screens showed a change."""
    wait_until(lambda: all(screen.painted_at > began for screen in screens))
    return (max(screen.painted_at for screen in screens) - began) * 1000


def play(scratch, devices):
    """The times of players' rolls to all the other screens, and of the GM's hits to a player's."""
    home, pause = scratch / f"table-{devices}", 250 + 6 * devices
    with User(workspace_at(home / "gm"), waits_for_disk=False) as gm, ExitStack() as processes:
        window, players = gm.start(gm=True), []
        window.resize(1920, 1050)
        link, campaign = window.open_table().host.link, window.campaign
        for number in range(devices):
            players.append(Player(processes, home / f"P{number:02}", link))
            wait_until(lambda: len(campaign.party.members) == len(players))
        board, rolls, hits = Screen(window, lambda: len(campaign.value.log)), [], []
        gc.freeze()
        idle(pause)
        for number in range(ACTIONS):
            player, member = players[number % devices], campaign.party.members[number % devices]
            player.tell("roll")
            idle(pause)
            others = [each for each in players if each is not player]
            rolls.append(until_shown(player.reply(), [board, *others]))
            began = time.monotonic()
            hit = GiveOrders("the hit", {member.id: commands.Hit(Track.FEAR, "1")})
            window.page.controller.run(hit)
            idle(250)
            hits.append(until_shown(began, [player]))
            campaign.undo()
            idle(250)
    return high(rolls), high(hits)


def tables(scratch):
    few, many = play(scratch, 8), play(scratch, 80)
    names = ("A roll to every other screen", "The GM's hit to its player's screen")
    for what, small, large in zip(names, few, many, strict=True):
        report(f"{what}, 8 devices, 95th", small, 50, "ms")
        report(f"{what}, 80 against 8", large / small, 10, "times", f"{large:.0f} ms")


if __name__ == "__main__":
    be_a_player(*sys.argv[1:])
