"""Starts and memory, measured beside an empty Qt window, in turns, in the same run."""

import compileall
import os
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import mm_desktop
from mm_desktop.storage.stored import encode
from tests.making import (
    BRANNOCH,
    sample,
    workspace_at,
)
from tools.benchmark.measuring import brannoch, report, timed

STARTS = 21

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
