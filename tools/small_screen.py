"""Print what is clipped or out of reach at 1024x600: `python -m tools.small_screen SCALE`.

A process of its own, because Qt fixes its scale when it starts.
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from mm_desktop.desktop.widgets.grid import Grid
from tests.driver import User, qt_arguments
from tests.making import workspace_at
from tests.tour import tour

WIDTH, HEIGHT = 1024, 600


def faults(user, window):
    if window.width() > WIDTH or window.height() > HEIGHT:
        yield f"is {window.width()}x{window.height()}"
    for scroll in user.shown(QScrollArea, window):
        if scroll.horizontalScrollBar().maximum():
            yield f"scrolls sideways by {scroll.horizontalScrollBar().maximum()}"
    for button in user.shown(QAbstractButton, window):
        if button.width() < min(button.sizeHint().width(), button.maximumWidth()) - 2:
            yield f"clips {button.text()!r}"
    for grid in user.shown(Grid, window):
        fixed = grid.verticalScrollBarPolicy().name == "ScrollBarAlwaysOff"
        if fixed and grid.verticalHeader().length() > grid.viewport().height():
            yield f"clips a row of {grid.accessibleName()}"


if __name__ == "__main__":
    os.environ["QT_SCALE_FACTOR"] = sys.argv[1]
    scale = float(sys.argv[1])
    qt = QApplication(qt_arguments([(round(WIDTH * scale), round(HEIGHT * scale))]))
    with tempfile.TemporaryDirectory() as home, User(workspace_at(Path(home) / "home")) as user:
        for name, window in tour(user, (WIDTH, HEIGHT - 30)):
            for fault in faults(user, window):
                print(name, fault)
