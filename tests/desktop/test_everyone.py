"""Usable by anyone, on any screen; and Qt's own checks."""

import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QWidget

from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.games.registry import GAMES, game_named
from tests.making import BRAMBLE, ILSE, document, long_chronicle
from tests.tour import tour
from tools import monkey


def contrast(one, other):
    def luminance(name):
        parts = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(name).getRgbF()[:3]
        )
        return sum(
            weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True)
        )

    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
@pytest.mark.parametrize("game", GAMES)
def test_contrast_meets_wcag_aa(game, theme):
    colours = getattr(game_named(game).theme, theme)
    surfaces = ("ground", "panel", "raised", "sunken")
    texts = ("text", "muted", "accent", "good", "warning", "bad", "affliction")
    pairs = [(text, surface, 4.5) for text in texts for surface in surfaces]
    pairs += [("on_accent", "accent", 4.5), ("on_fill", "fill", 4.5)]
    pairs += [
        (shape, surface, 3)
        for shape in ("edge", "fill")
        for surface in ("ground", "panel", "sunken")
    ]
    assert [(a, b) for a, b, least in pairs if contrast(colours[a], colours[b]) < least] == []


def test_every_control_and_cell_has_a_name_and_every_model_is_sound(user, qtmodeltester):
    unnamed, models = [], set()
    for screen, window in tour(user, (1366, 720)):
        for widget in user.shown(QWidget, window):
            inner = widget.parentWidget().focusPolicy() & Qt.FocusPolicy.TabFocus
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not (
                inner or widget.accessibleName()
            ):
                unnamed.append((screen, widget))
            if isinstance(widget, Grid) and widget.accessibleName() not in models:
                models.add(widget.accessibleName())
                model = widget.model()
                qtmodeltester.check(model, force_py=False)
                cells = (
                    model.index(r, c)
                    for r in range(model.rowCount())
                    for c in range(model.columnCount())
                )
                unnamed += [
                    (screen, cell)
                    for cell in cells
                    if not cell.data(Qt.ItemDataRole.AccessibleTextRole)
                ]
    assert unnamed == [] and len(models) > 15


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_every_screen_fits_1024_by_600(scale):
    command = [sys.executable, "-m", "tools.small_screen", scale]
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=Path(__file__).parents[2], env=os.environ
    )
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_the_sheet_needs_no_scrolling_at_1366_by_768(user):
    for path in (ILSE, BRAMBLE):
        window = user.start(path)
        window.resize(1366, 700)
        bars = [w.verticalScrollBar() for w in user.shown() if type(w).__name__ == "ScrollArea"]
        assert bars and not any(bar.maximum() for bar in bars)


def test_zoom_enlarges_text_and_keeps_the_undo(user):
    opened = user.open(document(chronicle=long_chronicle(3)))
    user.press("2", "Return")
    before = user.window.sheet.name.font().pixelSize()
    user.press("Ctrl+=")
    assert user.window.sheet.name.font().pixelSize() > before and user.window.opened is opened
    user.press("Ctrl+Z")
    assert opened.character.points.wounds == 0


def test_the_list_of_keys_has_the_menus_shortcuts(user):
    user.open(document())
    user.menu("Keys")
    assert "Next turn: " in user.reads() and "take damage" in user.reads()


def test_a_random_user_meets_no_error(user):
    assert monkey.run(user, actions=500, seed=1) == 500


def test_what_is_put_off_keeps_its_object_alive(qapp, qtbot):
    parent, rung = QObject(), []

    class Bell:
        def ring(self):
            rung.append(type(self))

    soon(parent, Bell().ring)
    gc.collect()
    qtbot.waitUntil(lambda: rung == [Bell])


def test_this_pyside_does_not_drop_references_to_none_and_true(qapp):
    class Bell(QObject):
        rung = Signal()

    label, bell = QLabel(), Bell()
    before = sys.getrefcount(None), sys.getrefcount(True)
    for _ in range(500):
        label.setText("")
        bell.rung.emit()
    assert sys.getrefcount(None) > before[0] - 100 and sys.getrefcount(True) > before[1] - 100
