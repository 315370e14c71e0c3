"""How soon an action shows on every other screen of a live table, over loopback.

All the windows are in this one process, so their work is done in turn and not side by side.
"""

import time
from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.storage.disk import new_id
from mm_desktop.table.network.addresses import parse_destination
from tests.driver import User
from tests.making import hero, set_next_rolls, workspace_at
from tools.benchmark.measuring import Painted, brannoch, high, idle, report, timed

ACTIONS = 100
_LONGEST_WAIT = 20


def wait_until(is_true):
    end = time.monotonic() + _LONGEST_WAIT
    while not is_true():
        if time.monotonic() > end:
            raise TimeoutError("The table has stopped answering.")
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


class Screen:
    """A window, and a call that gives what it should be showing of the table."""

    def __init__(self, window, shown):
        self.painted, self.shown = Painted(window), shown

    def watch(self):
        """Returns a call that says whether a change has since arrived, and been painted."""
        before, paints = self.shown(), self.painted.times

        def is_painted():
            nonlocal paints
            if self.shown() == before:
                paints = self.painted.times
            return self.painted.times > paints

        return is_painted


def until_shown(action, screens):
    watches = [screen.watch() for screen in screens]

    def act():
        action()
        wait_until(lambda: all([is_painted() for is_painted in watches]))  # noqa: C419

    return timed(act)


def seated_player(laptops, home, link):
    """The controller of a new laptop's sheet, once the table has let it in."""
    user = laptops.enter_context(User(workspace_at(home), waits_for_disk=False))
    sheet = brannoch(200).but(id=new_id(), name=home.name)
    user.open(sheet.but(character=sheet.character.but(afflictions=hero().afflictions)))
    user.window.resize(1366, 768)
    user.window.join_table(parse_destination(link))
    controller = user.window.sheet.controller
    wait_until(lambda: controller.seat.session and controller.seat.session.welcome)
    return controller, user.window


def play(scratch, devices):
    """The times of players' rolls to all the other screens, and of the GM's hits to a player's."""
    with ExitStack() as laptops:
        home = scratch / f"table-{devices}"
        gm = laptops.enter_context(User(workspace_at(home / "gm"), waits_for_disk=False))
        window = gm.start(gm=True)
        window.resize(1920, 1050)
        link, campaign = window.open_table().host.link, window.campaign
        players = [seated_player(laptops, home / f"P{n:02}", link) for n in range(devices)]
        board = Screen(window, lambda: len(campaign.value.log))
        tables = [Screen(shown, lambda p=player: p.seat.session.rolls) for player, shown in players]
        rolls, hits = [], []
        for number in range(ACTIONS):
            at = number % devices
            player, shown = players[at]
            idle(150 + 5 * devices)
            set_next_rolls(player.workspace, 2 + number % 3)
            roll = partial(player.run, commands.MakeCheck(Check(Ability.FOCUS, modifier=2)))
            rolls.append(until_shown(roll, [board, *tables[:at], *tables[at + 1 :]]))
            idle(150 + 5 * devices)
            hit = GiveOrders("the hit", {player.opened.value.id: commands.Hit(Track.FEAR, "1")})
            sheet = Screen(shown, lambda p=player: p.opened.character)
            hits.append(until_shown(partial(window.page.controller.run, hit), [sheet]))
            campaign.undo()
    return high(rolls), high(hits)


def tables(scratch):
    few, many = play(scratch, 8), play(scratch, 80)
    names = ("A roll to every other screen", "The GM's hit to its player's screen")
    for what, small, large in zip(names, few, many, strict=True):
        report(f"{what}, 8 devices, 95th percentile", small, 50, "ms")
        report(f"{what}, 80 devices against 8", large / small, 10, "times", f"{large:.0f} ms")
