"""Speed and memory against their budgets: `python3 packaging/launch.py benchmark`.

Starts are measured beside an empty Qt window, in turns, in the same run.
"""

import compileall
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QEventLoop, QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

import mm_desktop
from mm_desktop.campaign.commands import GiveOrders, Strike
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Answer, Choice, resolve
from mm_desktop.engine.forecast import is_exact
from mm_desktop.engine.odds import distribution
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.held import gain_results
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import TRACKS, Ability, Affliction, Track
from mm_desktop.games.machines.views import prices
from mm_desktop.storage.campaign import MAX_LOG, Encounter, Foe, LogLine
from mm_desktop.storage.stored import encode, now
from tests import cases
from tests.disks import slow_writes
from tests.driver import User, qt_arguments
from tests.making import (
    ALL_SEVERE,
    BRANNOCH,
    DATA,
    document,
    hero,
    long_chronicle,
    sample,
    workspace_at,
)
from tests.random_play import random_answer, random_character, random_command, random_hurt_character

STARTS, ACTIONS = 21, 300

# Stands in for the event loop: runs it until a window has been painted, then reports and leaves.
UNTIL_PAINTED = """
import os, resource, time
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMainWindow
class Watch(QObject):
    painted = False
    def eventFilter(self, watched, event):
        self.painted = self.painted or event.type() == QEvent.Type.Paint
        return False
def until_painted(*_):
    watch = Watch()
    for window in QApplication.topLevelWidgets():
        window.installEventFilter(watch)
    while not watch.painted:
        QApplication.processEvents()
    if "LINGER" in os.environ:  # Memory is read once all that was put off has been done.
        end = time.time() + 1
        while time.time() < end:
            QApplication.processEvents()
            time.sleep(0.01)
    status = "/proc/self/status"
    peak = open(status).read().split("VmHWM:")[1].split()[0] if os.path.exists(status) else 0
    print(peak or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, flush=True)
    os._exit(0)
QApplication.exec = until_painted
"""
EMPTY = UNTIL_PAINTED + "qt = QApplication([]); window = QMainWindow(); window.show(); qt.exec()"
# The stand-in goes in once the app has imported PySide itself, in its own order.
APP = f"""
import sys
class StandIn:
    def find_spec(self, name, *_):
        if name == "mm_desktop.desktop.instance":
            exec({UNTIL_PAINTED!r}, globals())
sys.meta_path.insert(0, StandIn())
from mm_desktop.__main__ import main; main()
"""
SHEET = "from mm_desktop.cli import main; main()"


def report(what, figure, budget, unit, note=""):
    verdict = "ok" if figure <= budget else "OVER"
    print(f"{what:<58}{figure:>7.2f} {unit:<6}of {budget:<5}{verdict:<5}{note}", flush=True)


def timed(action):
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def idle(milliseconds):
    """Run the event loop as the app does. `QTest.qWait` would keep other threads from running."""
    loop = QEventLoop()
    timer(loop, milliseconds, loop.quit).start()
    loop.exec()


def portrait():
    image, buffer = (
        QImage(os.urandom(512 * 512 * 4), 512, 512, QImage.Format.Format_RGB32),
        QBuffer(),
    )
    image.save(buffer, "JPEG", 60)
    return bytes(buffer.data().data())


def brannoch(entries):
    return sample(BRANNOCH).but(chronicle=long_chronicle(entries), portrait=portrait())


def home_with(folder, last, others=0):
    workspace = workspace_at(folder)
    workspace.save_settings(workspace.settings.but(toured=True))
    workspace.save_settings(
        workspace.settings.but(last=str(workspace.library.add(last).path) if last else "")
    )
    workspace.folders.library.mkdir(parents=True, exist_ok=True)
    for number in range(others):
        (workspace.folders.library / f"{number}.mmchar").write_bytes(encode(sample(BRANNOCH)))
    return folder


def starts(scratch):
    compileall.compile_dir(Path(mm_desktop.__file__).parent, quiet=1)  # As an install does.
    usual = sample(BRANNOCH)
    runs = {
        "empty": (EMPTY, scratch),
        "sheet": (APP, home_with(scratch / "a", usual, 4)),
        "500": (APP, home_with(scratch / "b", usual, 499)),
        "library of 5": (APP, home_with(scratch / "c", None, 5)),
        "library of 500": (APP, home_with(scratch / "d", None, 500)),
        "2,000": (APP, home_with(scratch / "e", brannoch(2_000))),
        "20,000": (APP, home_with(scratch / "f", brannoch(20_000))),
        "pdf": (SHEET, scratch, "pdf", BRANNOCH, "-o", scratch / "out.pdf"),
    }
    screen = {} if "DISPLAY" in os.environ else {"QT_QPA_PLATFORM": "offscreen"}

    def launch(code, home, *arguments, **more):
        (home / "running.lock").unlink(missing_ok=True)
        environment = os.environ | screen | {"MM_DESKTOP_HOME": str(home)} | more
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    times = {name: [] for name in runs}
    for _ in range(STARTS):
        for name, run in runs.items():
            times[name].append(timed(partial(launch, *run)))
    peaks = {name: int(launch(*runs[name], LINGER="yes")) / 1024 for name in ("empty", "sheet")}
    ms = {name: statistics.median(each) for name, each in times.items()}

    def ratio(what, one, other, budget):
        report(what, ms[one] / ms[other], budget, "times", f"{ms[one]:.0f} / {ms[other]:.0f} ms")

    ratio("Start to a painted sheet, against an empty window", "sheet", "empty", 2.8)
    sizes = f"{peaks['sheet']:.0f} / {peaks['empty']:.0f} MiB"
    report(
        "Peak memory, against an empty window", peaks["sheet"] / peaks["empty"], 1.6, "times", sizes
    )
    ratio("Start with 500 characters, against 5: to the sheet", "500", "sheet", 1.2)
    ratio(
        "Start with 500 characters, against 5: to the library",
        "library of 500",
        "library of 5",
        1.2,
    )
    ratio("Opening 20,000 entries, against 2,000", "20,000", "2,000", 10)
    ratio("mm-sheet pdf, against an empty window", "pdf", "empty", 3)


class Painted(QObject):
    def __init__(self, window):
        super().__init__()
        self.times = 0
        gc.freeze()  # As the app does, once its window is open.
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.times += event.type() == QEvent.Type.UpdateRequest
        return False

    def after(self, action):
        """Act, and return once the window has been repainted and nothing more is due."""
        before = self.times
        action()
        while self.times == before:
            QApplication.processEvents()
        QApplication.processEvents()


def high(times):
    return statistics.quantiles(times, n=20)[-1]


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
        player.window.share(folder)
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


def odds():
    worst = hero(afflictions=ALL_SEVERE, scores=dict.fromkeys(TRACKS, 5), points={"fear": 3})

    def afresh(action):
        prices.endings_of.cache_clear()
        gain_results.cache_clear()
        distribution.cache_clear()
        return timed(action)

    for what, action in {
        "Forecast of a 3d6 Stress hit, all afflictions Severe": lambda: prices.preview(
            worst, commands.Hit(Track.STRESS, "3d6")
        ),
        "The distribution of 100d20": lambda: distribution(parse("100d20")),
    }.items():
        report(what, statistics.median(afresh(action) for _ in range(15)), 50, "ms")


def random_forecasts(dice):
    """What the window would forecast in random play: each command, and each option asked."""
    for _ in range(400):
        character = dice.choice((random_character, random_hurt_character))(dice)
        for _ in range(30):
            command = random_command(dice, character)
            if isinstance(command, commands.SheetEdit):
                continue
            try:
                progress = resolve(perform, character, command)
            except Refused:
                continue
            yield character, command, ()
            while question := progress.question:
                for option in question.options if isinstance(question, Choice) else ():
                    yield character, command, (*progress.answers, Answer(question.key, option))
                answer = Answer(question.key, random_answer(dice, question))
                progress = resolve(perform, character, command, (*progress.answers, answer))
            character = progress.character


def forecasts():
    """Each with its sentence, and with nothing cached. Those with one ending are left out."""
    times, inexact = [], 0
    gc.freeze()  # As the app does, once its window is open.
    for character, command, answers in random_forecasts(random.Random(1)):
        prices.endings_of.cache_clear()
        gain_results.cache_clear()
        began = time.process_time()
        endings = prices.endings_of(character, command, answers)
        prices.price(character, endings, in_full=True)
        if len(endings) > 1 or not is_exact(endings):
            times.append((time.process_time() - began) * 1000)
            inexact += not is_exact(endings)
    note = f"of {len(times):,}; median {statistics.median(times):.1f}, 95th {high(times):.1f}"
    report("The slowest forecast in random play", max(times), 50, "ms", note)
    report("Forecasts that say “at least”", 100 * inexact / len(times), 10, "%")


def worked_cases(scratch):
    lines = (DATA / "cases.jsonl").read_bytes().splitlines()
    (scratch / "cases.jsonl").write_bytes(b"\n".join((lines * 19)[:3_000]))
    command = [sys.executable, "-m", cases.__name__, scratch / "cases.jsonl"]
    report(
        "3,000 worked cases",
        timed(lambda: subprocess.run(command, capture_output=True, check=True)) / 1000,
        40,
        "s",
    )


def boards(scratch):
    eight = board(scratch, 8)
    report("A hit to the repaint of a board of 8, 95th percentile", eight, 16, "ms")
    report("A board of 80, against 8", board(scratch, 80) / eight, 10, "times")


if __name__ == "__main__":
    qt = QApplication(sys.argv[:1] if "DISPLAY" in os.environ else qt_arguments())
    with tempfile.TemporaryDirectory() as folder:
        parts = {
            "starts": starts,
            "repaints": lambda at: [repaints(at, 2_000, 16), repaints(at, 20_000, 50)],
            "boards": boards,
            "crowds": crowds,
            "disk": slow_disk,
            "odds": lambda at: odds(),
            "forecasts": lambda at: forecasts(),
            "cases": worked_cases,
        }
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
