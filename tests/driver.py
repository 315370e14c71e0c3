"""A user at the real windows: clicks, keys and menus."""

import atexit
import json
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QMenu,
    QTabBar,
    QWidget,
)

from mm_desktop.desktop.app import Application
from mm_desktop.desktop.gm.window import GmWindow
from mm_desktop.desktop.player import PlayerWindow
from mm_desktop.storage.worker import LONGEST_WAIT

SCREENS = ((1920, 1080), (1280, 720))


def qt_arguments(screens=SCREENS):
    """Simulated screens, side by side."""
    left, described = 0, []
    for width, height in screens:
        described.append(
            {"name": f"at {left}", "x": left, "y": 0, "width": width, "height": height}
        )
        left += width
    # A relative path, because Qt splits its platform argument at the colon of a drive letter.
    handle, name = tempfile.mkstemp(".json", dir=Path.cwd() if os.name == "nt" else None)
    with os.fdopen(handle, "w") as file:
        json.dump({"screens": described}, file)
    atexit.register(Path(name).unlink)
    platform = f"offscreen:configfile={os.path.relpath(name)}"
    return ["test", "-style", "Fusion", "-platform", platform]


def settle():
    for _ in range(4):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def items_of(tops):
    """Without `QAction.menu`, after which PySide takes living menus for deleted ones."""
    menus = [menu for top in tops for menu in (top, *top.findChildren(QMenu))]
    titles = {"", *(menu.title() for menu in menus)}
    return [action for menu in menus for action in menu.actions() if action.text() not in titles]


class User:
    def __init__(self, workspace, waits_for_disk=True, is_new=False):
        """With `waits_for_disk`, each action ends only when its disk work has, however slow."""
        if not is_new:  # Only a newcomer is shown the tour.
            workspace.save_settings(workspace.settings.but(toured=True))
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        self.workspace, self.app = workspace, Application(workspace)
        self.waits_for_disk = waits_for_disk
        if waits_for_disk:
            workspace.worker.patience = LONGEST_WAIT

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.quit()

    def quit(self):
        while popup := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            popup.close()
            settle()
        for window in list(self.app.windows):
            window._discard_unsaved = True
            window.close()
        self.app.stop()
        settle()

    def start(self, *paths, **options):
        self.app.start(paths, **options)
        settle()
        return self.app.windows[-1]

    def open(self, document):
        """Put a character in the library and open its sheet."""
        opened = self.workspace.library.add(document)
        self.start(opened.path)
        self.workspace.files.release(opened)
        return opened

    @property
    def window(self):
        return next(w for w in reversed(self.app.windows) if isinstance(w, PlayerWindow | GmWindow))

    @property
    def dialog(self):
        settle()
        return QApplication.activeModalWidget()

    @property
    def front(self):
        return self.dialog or self.window

    def pause(self):
        """Let what waits for a pause, such as a forecast or a save, happen without the wait."""
        for _ in range(2):
            settle()
            for timer in [
                t for top in (self.app, *self.app.windows) for t in top.findChildren(QTimer)
            ]:
                soon = timer.parent() is self.app or timer.interval() <= 100
                if soon and timer.isActive() and timer.isSingleShot():
                    timer.stop()
                    timer.timeout.emit()
            if self.waits_for_disk:
                self.workspace.files.save()
        settle()

    def shown(self, kind=QWidget, within=None):
        within = within or self.front
        return [
            w for w in within.findChildren(kind) if w.isVisible() and w.window() is within.window()
        ]

    def find(self, name, kind=QWidget, within=None):
        """By accessible name: the whole of it, or else its start."""
        self.pause()
        shown = self.shown(kind, within)
        found = [w for w in shown if w.accessibleName() == name]
        found = found or [w for w in shown if w.accessibleName().startswith(name)]
        assert found, (
            f"no {name!r} among {[w.accessibleName() for w in shown if w.accessibleName()]}"
        )
        return found[0]

    def click(self, name, within=None):
        button = self.find(name, QAbstractButton, within)
        assert button.isEnabled(), f"{name} is disabled"
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))
        settle()

    def click_cell(self, name, down, across, at=0.5):
        grid = self.find(name)
        grid.scrollTo(grid.model().index(down, across))
        rect = grid.visualRect(grid.model().index(down, across))
        place = QPoint(rect.x() + int(rect.width() * at), rect.center().y())
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=place)
        settle()

    def do(self, name):
        """Click one of the sheet's actions."""
        grid = self.find("Actions")
        self.click_cell("Actions", [entry.name for entry in grid.entries].index(name), 0)

    def fill(self, name, text):
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        if hasattr(field, "insertPlainText"):
            field.insertPlainText(text)
        else:
            field.insert(str(text))
        settle()

    def pick(self, name, label):
        combo = self.find(name)
        combo.setCurrentIndex(
            next(at for at, (_, text) in enumerate(combo.options) if text.startswith(label))
        )
        settle()

    def turn_to(self, title):
        """Open a tab of the dialog, or a page of the GM's sidebar."""
        for button in self.front.findChildren(QAbstractButton):
            if button.accessibleName() == f"{title} page":
                button.click()
                settle()
                return
        tabs = ((bar, at) for bar in self.shown(QTabBar) for at in range(bar.count()))
        bar, at = next((bar, at) for bar, at in tabs if bar.tabText(at) == title)
        bar.setCurrentIndex(at)
        settle()

    def press(self, *keys):
        for key in keys:
            self.front.activateWindow()
            settle()
            QTest.keySequence(self.front.focusWidget() or self.front, QKeySequence(key))
            settle()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(self.front.focusWidget(), letter)
        settle()

    def menu(self, label):
        """From the menu that is open, or else from the menu bar."""
        popup = QApplication.activePopupWidget()
        actions = items_of([popup] if popup else self.window.menus)
        action = next(each for each in actions if each.text().replace("&&", "&").startswith(label))
        assert action.isEnabled(), f"{label} is disabled"
        if popup:
            popup.hide()
        action.trigger()
        settle()

    def wait_for_report(self):
        """Until the list of results in front is whole."""
        for _ in range(1_000):
            if not self.dialog.intro.text().startswith("Working"):
                return
        raise AssertionError("the report never finished")

    def choose_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.filesSelected.emit([str(path)])
        dialog.reject()
        settle()

    def reads(self, within=None):
        """All the text in view, painted cells included."""
        self.pause()
        texts = [w.text() for w in self.shown(QLabel, within) + self.shown(QAbstractButton, within)]
        for widget in self.shown(within=within):
            if hasattr(widget, "cells"):
                texts += [cell.accessible_text() for row in widget.cells.rows[:100] for cell in row]
        return "\n".join(texts)
