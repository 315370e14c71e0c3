"""What a start, and a plain PDF, must do without. Their speed is measured by the benchmark."""

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.timers import after_paint
from tests.making import BRANNOCH, sample, workspace_at

HEAVY = (
    "PIL",
    "PySide6.QtNetwork",
    "PySide6.QtPrintSupport",
    "aiohttp",
    "asyncio",
    "hashlib",
    "html",
    "nacl",
    "pypdf",
    "ssl",
    "zeroconf",
    "mm_desktop.campaign",
    "mm_desktop.desktop.gm",
    "mm_desktop.storage.campaign",
    "mm_desktop.table.network",
    "mm_desktop.web",
)
NOT_FOR_A_SHEET = ("mm_desktop.desktop.wizard", "mm_desktop.pdf")

START = """
import sys
from mm_desktop.__main__ import main
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
def briefly(qt):
    QTest.qWait(400)
    assert any(getattr(window, "sheet", None) for window in qt.topLevelWidgets())
    print(*sys.modules)
    qt.aboutToQuit.emit()
QApplication.exec = briefly
main()
"""
PDF = """
import builtins, sys
from mm_desktop.cli import main
plain_import = builtins.__import__
assert main() == 0 and builtins.__import__ is plain_import
print(*sys.modules)
"""


def modules_after(script, home, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "MM_DESKTOP_HOME": str(home)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    modules = set(done.stdout.split())
    assert "mm_desktop.games.machines.rules" in modules
    return modules


def test_a_sheet_opens_without_the_heavy_modules(tmp_path):
    workspace = workspace_at(tmp_path)
    workspace.save_settings(workspace.settings.but(toured=True))
    opened = workspace.library.add(sample(BRANNOCH))
    workspace.finish()
    opened.file.close()
    modules = modules_after(START, tmp_path, opened.path)
    assert not modules & {*HEAVY, *NOT_FOR_A_SHEET, "mm_desktop.games.faunae.rules"}


def test_a_plain_pdf_is_made_without_the_heavy_modules(tmp_path):
    modules = modules_after(PDF, tmp_path, "pdf", BRANNOCH, "-o", tmp_path / "sheet.pdf")
    assert not modules & {*HEAVY, "PySide6.QtWidgets"}


@pytest.mark.parametrize(("is_shown", "rounds"), [(True, 2), (False, 1)])
def test_slow_work_waits_once_for_a_window_that_is_about_to_appear(qtbot, is_shown, rounds):
    window, done = QWidget(), []
    qtbot.addWidget(window)
    timer = after_paint(window, lambda: done.append(True))
    window.setVisible(is_shown)
    for _ in range(rounds):
        assert not done
        timer.timeout.emit()  # With no event loop, the window never reaches the screen.
    assert done == [True]
