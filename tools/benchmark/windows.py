"""How soon the windows repaint, and how long they stall."""

import gc
import statistics
import time
from functools import partial

from PySide6.QtWidgets import QApplication

from mm_desktop.campaign.commands import GiveOrders, Strike
from mm_desktop.desktop.sheet import table_menu
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.tables import TRACKS, Ability, Affliction, Track
from mm_desktop.storage.campaign import MAX_LOG, Encounter, LogLine
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.stored import now
from tests.disks import slow_writes
from tests.driver import User
from tests.making import (
    BRANNOCH,
    document,
    hero,
    long_chronicle,
    sample,
    workspace_at,
)
from tools.benchmark.measuring import Painted, brannoch, high, idle, report, timed

ACTIONS = 300


def repaints(scratch, entries, budget):
    with User(workspace_at(scratch / f"repaint-{entries}"), waits_for_disk=False) as user:
        opened = user.open(brannoch(entries))
        user.window.resize(1366, 768)
        controller, painted = user.window.sheet.controller, Painted(user.window)
        times, saves = {"roll": [], "hit": [], "undo": []}, []
        for number in range(ACTIONS):
            # A different character each time, so that no cache has seen it.
            opened.run(commands.Override(money=number, afflictions={Affliction.SAFETY: 1}))
            user.pause()  # Or this set-up's own save and forecasts would be timed.
            user.workspace.files.save()
            kind, command = (
                ("hit", commands.Hit(TRACKS[number % 7], "1d2"))
                if number % 2
                else ("roll", commands.MakeCheck(Check(Ability.PHYSIQUE)))
            )
            began = time.perf_counter()
            times[kind].append(timed(partial(painted.after, partial(controller.run, command))))
            while opened.file.unsaved:
                idle(1)
            saves.append((time.perf_counter() - began) * 1000)
            times["undo"].append(timed(partial(painted.after, opened.undo)))
            idle(entries // 40)  # A person's pause, in which that save is done.
    for kind, each in times.items():
        report(
            f"{kind.title()} to its repaint, {entries:,} entries, 95th percentile",
            high(each),
            budget,
            "ms",
        )
    report(f"The change on disk, {entries:,} entries, 95th percentile", high(saves), 250, "ms")


def board(scratch, size):
    with User(workspace_at(scratch / f"board-{size}"), waits_for_disk=False) as user:
        party = [
            user.workspace.library.add(
                document(sample(BRANNOCH).character.but(afflictions=hero().afflictions), f"P{n:02}")
            )
            for n in range(size)
        ]
        user.workspace.files.save()
        window = user.start(*(each.path for each in party), gm=True)
        window.resize(1920, 1050)
        idle(100)
        painted, times = Painted(window), []
        for number in range(ACTIONS // 2):
            hit = {party[number % 8].value.id: commands.Hit(TRACKS[number % 7], "1d2")}
            times.append(
                timed(
                    partial(
                        painted.after,
                        partial(window.page.controller.run, GiveOrders("the hit", hit)),
                    )
                )
            )
            window.campaign.undo()
            idle(70)
    return high(times)


def settled(user, action):
    """The time that an action takes, with all the forecasts, panels and saves that follow it."""
    user.pause()
    return timed(lambda: (action(), user.pause()))


def armed_hit(scratch, weapons):
    sword = Weapon(damage=Harm(Track.WOUNDS, "1d6"))
    gear = tuple(
        Feature(id=f"w{n}", kind=Kind.GEAR, name=f"Sword {n}", equipped=True, weapon=sword)
        for n in range(weapons)
    )
    with User(workspace_at(scratch / f"weapons-{weapons}")) as user:
        user.open(document(hero(features=gear)))
        run = user.window.sheet.controller.run
        return statistics.median(
            settled(user, partial(run, commands.Hit(track, "1"))) for track in TRACKS
        )


def crowded_board(scratch, scale):
    """With `scale` times 8 members, 20 foes (half of them hidden) and a tenth of a full log."""
    with User(workspace_at(scratch / f"crowd-{scale}")) as user:
        party = [
            user.workspace.library.add(document(chronicle=long_chronicle(200)))
            for _ in range(8 * scale)
        ]
        window = user.start(*(each.path for each in party), gm=True)
        foes = tuple(Foe(f"f{n}", f"Ghoul {n}", hidden=n % 2 == 0) for n in range(20 * scale))
        log = (LogLine(now(), "Ghoul 1 is hit for 2", True, "f1"),) * (MAX_LOG * scale // 10)
        campaign, run = window.campaign, window.page.controller.run
        campaign.change("set-up", campaign.value.but(encounter=Encounter(foes=foes), log=log))
        assert len(campaign.party.members) == len(party)
        window.show_display()
        everyone = (*(each.value.id for each in party), *(foe.id for foe in foes))
        return statistics.median(
            settled(
                user, partial(run, Strike(everyone, commands.Hit(track, "1"), "1", False, "fog"))
            )
            for track in TRACKS[:5]
        )


def crowds(scratch):
    for what, measure, few in (
        ("A hit with 2,000 equipped weapons, against 200", armed_hit, 200),
        ("A hit on 80 members and 200 foes, against a tenth", crowded_board, 1),
    ):
        small, large = measure(scratch, few), measure(scratch, 10 * few)
        report(what, large / small, 10, "times", f"{large:.0f} / {small:.0f} ms")


def longest_stall(actions):
    """Run the event loop, with an action every 100 ms. Returns its longest turn, in ms."""
    longest = 0
    for action in actions:
        longest, until = max(longest, timed(action)), time.monotonic() + 0.1
        while time.monotonic() < until:
            longest = max(longest, timed(QApplication.processEvents))
            time.sleep(0.001)
    return longest


def slow_disk(scratch):
    """A shared sheet and a GM's screen, played while every write takes a second."""
    folder, hit = scratch / "table", commands.Hit(Track.WOUNDS, "1")
    folder.mkdir()
    with (
        User(workspace_at(scratch / "slow-player"), waits_for_disk=False) as player,
        User(workspace_at(scratch / "slow-gm"), waits_for_disk=False) as gm,
    ):
        opened = player.open(brannoch(2_000))
        table_menu.share(player.window.sheet.controller, folder)
        gm.start(gm=True, folder=folder)
        idle(1_500)
        order = GiveOrders("the hit", {opened.value.id: commands.GainExperience(1)})
        actions = [
            partial(player.window.sheet.controller.run, hit),
            opened.undo,
            partial(gm.window.page.controller.run, order),
            player.workspace.files.save_soon,
            lambda: player.workspace.save_settings(
                player.workspace.settings.but(campaign=str(time.time()))
            ),
        ]
        longest_stall(actions)  # The first of each loads code.
        gc.freeze()
        with slow_writes(1):
            stall = longest_stall(actions * 20)
    report("Longest stall of the window, with a second for each write", stall, 100, "ms")


def boards(scratch):
    eight = board(scratch, 8)
    report("A hit to the repaint of a board of 8, 95th percentile", eight, 16, "ms")
    report("A board of 80, against 8", board(scratch, 80) / eight, 10, "times")
