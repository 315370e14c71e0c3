"""What all the benchmarks share: clocks, a large character, and a line of the report."""

import gc
import os
import statistics
import time

from PySide6.QtCore import QBuffer, QEvent, QEventLoop, QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from mm_desktop.desktop.widgets.timers import timer
from tests.driver import qt_arguments
from tests.making import (
    BRANNOCH,
    long_chronicle,
    sample,
)


def start_qt():
    """On the real screen if there is one, and otherwise on a simulated one."""
    return QApplication(
        ["benchmark", "-style", "Fusion"] if "DISPLAY" in os.environ else qt_arguments()
    )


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
