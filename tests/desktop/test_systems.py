"""What differs in the windows on Windows and macOS. Each system is simulated."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from mm_desktop.desktop import instance
from mm_desktop.desktop.request import Request
from mm_desktop.desktop.widgets import grid, theme
from mm_desktop.storage.stored import encode
from mm_desktop.views import keys
from tests.driver import items_of
from tests.making import document

CTRL_ALT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


@pytest.fixture
def play_system(monkeypatch):
    def play(platform):
        for module in (instance, grid, keys):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))

    return play


def test_a_second_start_lets_the_running_window_come_forward(tmp_path, monkeypatch, play_system):
    """It must do so before the running app can see the request."""
    calls = []

    def allow(process):
        calls.append((process, list(tmp_path.glob("*.request"))))

    play_system("win32")
    libraries = SimpleNamespace(user32=SimpleNamespace(AllowSetForegroundWindow=allow))
    monkeypatch.setattr(ctypes, "windll", libraries, raising=False)
    monkeypatch.setattr(instance, "_TIMEOUT_SECONDS", 0)
    running = instance.SingleInstance(tmp_path)
    running.hand_over(Request())
    assert not calls
    instance.SingleInstance(tmp_path).hand_over(Request())
    running.close()
    assert calls == [(-1, [])]


@pytest.mark.parametrize(
    ("platform", "scheme", "chosen", "shown"),
    [
        ("windows", "Unknown", "system", "contrast"),
        ("windows", "Unknown", "light", "light"),
        ("windows", "Light", "system", "light"),
        ("windows", "Dark", "system", "dark"),
        ("xcb", "Unknown", "system", "dark"),
    ],
)
def test_windows_high_contrast(user, monkeypatch, platform, scheme, chosen, shown):
    user.start()
    user.app.apply_settings(user.app.workspace.settings.but(theme=chosen))
    hints = SimpleNamespace(colorScheme=lambda: Qt.ColorScheme[scheme])
    system = SimpleNamespace(platformName=lambda: platform, styleHints=lambda: hints)
    monkeypatch.setattr(theme, "QGuiApplication", system)
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme[scheme])
    look = user.window.theme
    assert user.window.styleSheet() == theme.style_sheet(look, getattr(look, shown), 1.0)


@pytest.mark.parametrize(
    ("platform", "types_letters", "second_tab"),
    [
        ("darwin", Qt.KeyboardModifier.AltModifier, "Ctrl+Alt+2"),
        ("win32", CTRL_ALT, "Alt+2"),
    ],
)
def test_no_shortcut_takes_a_key_that_types(user, play_system, platform, types_letters, second_tab):
    play_system(platform)
    user.open(document())
    sheet = user.window
    user.press(second_tab)
    assert sheet.sheet.tabs.bar.currentIndex() == 1
    held = [
        shortcut[0].keyboardModifiers() & ~Qt.KeyboardModifier.ShiftModifier
        for window in (sheet, user.app.open_gm())
        for action in items_of(window.menus)
        for shortcut in action.shortcuts()
        if shortcut[0].key().value < Qt.Key.Key_Escape.value
    ]
    assert held and types_letters not in held


def test_a_letter_typed_with_altgr_starts_a_search(user, play_system):
    play_system("win32")
    user.open(document())
    actions = user.find("Actions", grid.Grid)
    actions.setCurrentIndex(actions.model().index(0, 0))
    QApplication.sendEvent(actions, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_S, CTRL_ALT, "ś"))
    assert user.find("Do anything").text() == "ś"


def test_a_mac_is_told_its_own_keys(user, play_system):
    play_system("darwin")
    user.open(document())
    assert user.find("Do anything").placeholderText().endswith("Cmd+K")


@pytest.mark.parametrize(("platform", "shortcut"), [("darwin", "Ctrl+Meta+F"), ("win32", "F11")])
def test_the_key_for_full_screen(user, qtbot, play_system, platform, shortcut):
    play_system(platform)
    user.start(gm=True)
    user.click("Player display")
    display, sequence = user.window.display, QKeySequence(shortcut)
    assert sequence.toString(QKeySequence.SequenceFormat.NativeText) in display.windowTitle()
    was_full = display.isFullScreen()
    qtbot.keyClick(display, sequence[0].key(), sequence[0].keyboardModifiers())
    assert display.isFullScreen() != was_full


def test_a_macs_double_click_opens_the_file_without_a_filter(tmp_path):
    (tmp_path / "Wren.mmchar").write_bytes(encode(document(name="Wren")))
    script = """
import sys
from PySide6.QtGui import QFileOpenEvent
from mm_desktop.__main__ import main
from mm_desktop.desktop.qt_application import QtApplication

path = sys.argv.pop()

def double_click(qt):
    qt.sendEvent(qt, QFileOpenEvent(path))
    print([w.opened.value.name for w in qt.topLevelWidgets() if getattr(w, "opened", None)])
    qt.aboutToQuit.emit()
    return 0

QtApplication.exec, QtApplication.installEventFilter = double_click, None
sys.exit(main())
"""
    done = subprocess.run(
        [sys.executable, "-c", script, str(tmp_path / "Wren.mmchar")],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stdout) == (0, "['Wren']\n"), done.stderr
