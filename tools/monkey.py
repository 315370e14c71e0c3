"""Random clicks and keys in the real windows: `python -m tools.monkey [ACTIONS [SEED]]`."""

import ctypes
import gc
import random
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
)

from mm_desktop.desktop.gm.display import PlayerDisplay
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.number_box import NumberBox
from mm_desktop.storage.document import decode
from tests.driver import User, items_of, qt_arguments, settle
from tests.making import BRAMBLE, BRANNOCH, ILSE, ODO, workspace_at

TEXTS = ("3", "1", "2d3", "9", "2 3", "5", "", "-1", "d", "Wren", "<b>&x", "李小龍 🐉", "W" * 600)
KEYS = (
    Qt.Key.Key_Return,
    Qt.Key.Key_Down,
    Qt.Key.Key_Right,
    Qt.Key.Key_Tab,
    Qt.Key.Key_4,
    Qt.Key.Key_Minus,
)
# They end the run, reach outside its folder, or only add windows.
AVOIDED = ("Quit", "Close window", "Move to the bin", "Delete", "Print", "Characters and library")
CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QTabBar, Grid)


def usable(things):
    return [each for each in things if each.isEnabled() and not each.text().startswith(AVOIDED)]


def choose_from(menus, dice):
    if actions := usable(items_of(menus)):
        dice.choice(actions).trigger()


def operate(control, dice):
    if isinstance(control, QAbstractButton):
        for button in usable([control]):
            button.click()
    elif isinstance(control, QComboBox | QTabBar):
        control.setCurrentIndex(dice.randrange(control.count()))
    elif isinstance(control, NumberBox) and dice.random() < 0.7:
        control.step_by(dice.choice((-1, 1, 1, 3)))
    elif isinstance(control, QPlainTextEdit):
        control.setPlainText(dice.choice(TEXTS))
    elif isinstance(control, QLineEdit):
        control.selectAll()
        control.insert(dice.choice(TEXTS))
        if dice.random() < 0.5:
            QTest.keyClick(control, Qt.Key.Key_Return)
    else:
        viewport = control.viewport()
        at = QPoint(dice.randint(1, viewport.width()), dice.randint(1, max(1, viewport.height())))
        QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=at)
        if control.menu_for and control.current_row is not None and dice.random() < 0.2:
            control.open_menu(at)
        elif dice.random() < 0.5 and not QApplication.activeModalWidget():
            QTest.keyClick(control, dice.choice(KEYS))


def act(user, dice):
    if popup := QApplication.activePopupWidget():
        popup.hide()
        if isinstance(popup, QMenu):
            choose_from([popup], dice)
            popup.deleteLater()
        return
    dialog = QApplication.activeModalWidget()
    if dialog and (not isinstance(dialog, Dialog) or dice.random() < 0.04):
        dialog.reject()
        return
    window = dialog or dice.choice(
        [w for w in user.app.windows if not isinstance(w, PlayerDisplay)]
    )
    controls = [w for w in user.shown(within=window) if isinstance(w, CONTROLS) and w.isEnabled()]
    controls += [w for w in controls if isinstance(w, Grid)] * 3
    if not dialog and dice.random() < 0.12:
        choose_from(window.menus, dice)
    elif controls:
        operate(dice.choice(controls), dice)


def seat_everyone(user):
    """Random play soon removes every character, so start again with fresh ones."""
    while top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        top.close()
        settle()
    for window in list(user.app.windows):
        window.close()
    user.app.apply_settings(user.workspace.settings.but(campaign="", zoom=100))
    user.start(BRANNOCH, ILSE, ODO, BRAMBLE)
    user.start(*(w.opened.path for w in user.app.windows[:3]), gm=True)


def run(user, actions, seed, report=lambda done: None):
    dice = random.Random(seed)
    for done in range(actions):
        if done % 500 == 0:
            seat_everyone(user)
            report(done)
        act(user, dice)
        settle()
    user.workspace.files.save()
    assert all(decode(path.read_bytes()) for path in user.workspace.library.paths())
    return done + 1


def memory(done):
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # What is free, but not yet given back, is not growth.
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20
    print(
        f"{done:>6} actions: {resident:.0f} MiB, {len(gc.get_objects()):,} objects, "
        f"{len(QApplication.allWidgets())} widgets",
        flush=True,
    )


if __name__ == "__main__":
    count, seed = map(int, [*sys.argv[1:], *["20000", "1"][len(sys.argv) - 1 :]])
    qt, faults = QApplication(qt_arguments()), []
    sys.excepthook = lambda *error: faults.append(error[1]) or sys.__excepthook__(*error)
    qInstallMessageHandler(
        lambda kind, _, said: "This plugin does not" in said or faults.append(said)
    )
    with tempfile.TemporaryDirectory() as home, User(workspace_at(Path(home) / "home")) as user:
        run(user, count, seed, lambda done: done % 2000 or memory(done))
        seat_everyone(user)
        memory(count)
    print(f"{len(faults)} errors and Qt warnings", *set(map(str, faults)), sep="\n")
    sys.exit(bool(faults))
