"""`mm-desktop`: start the app, or hand the request to the one that is running."""

import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from mm_desktop import streams
from mm_desktop.desktop.request import Reply, parse_request
from mm_desktop.drawing.qt import load_qt

_CHECK_REQUESTS_EVERY_MS = 150


def _print(reply: Reply) -> int:
    """Returns the exit status. With no console, as on Windows, `print` does nothing."""
    with suppress(OSError):  # Whoever was reading may have gone.
        if reply.link:
            print(reply.link, flush=True)
        if reply.error and sys.stderr:
            print(f"mm-desktop: {reply.error}", file=sys.stderr, flush=True)
    if reply.error and not sys.stderr:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(QMessageBox.Icon.Warning, "MM Desktop", reply.error)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
    return 1 if reply.error else 0


def _settle_library() -> str:
    """On Windows, see that the library is in a folder that lasts. Returns any problem."""
    if sys.platform != "win32" or os.environ.get("MM_DESKTOP_HOME"):
        return ""
    from mm_desktop.storage.folders import usual_home
    from mm_desktop.storage.store_python import settle_library

    return settle_library(usual_home())


def main() -> int:
    """Run the app until its last window closes. Returns the exit status."""
    gc.disable()  # Starting makes little garbage, so collecting would only slow it.
    streams.prepare()
    request = parse_request()
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        sys.exit("mm-desktop: There is no screen to open a window on. mm-sheet works without one.")
    try:
        load_qt()
        from PySide6.QtGui import QIcon

        from mm_desktop.desktop.qt_application import QtApplication
    except ImportError as error:
        sys.exit(f"mm-desktop: Qt cannot be loaded: {error}")

    from mm_desktop.desktop.instance import SingleInstance
    from mm_desktop.drawing import fonts
    from mm_desktop.play.workspace import Workspace
    from mm_desktop.storage.folders import RESOURCES, user_folders

    # Naming the style here is quicker than `setStyle`.
    qt = QtApplication([*sys.argv[:1], "-style", "Fusion", *fonts.engine_arguments()])
    qt.setApplicationName("MM Desktop")
    qt.setDesktopFileName("mm-desktop")
    left_behind = _settle_library()
    folders = user_folders()
    instance = SingleInstance(folders.home)
    if (reply := instance.hand_over(request)) is not None:
        return _print(reply)

    from mm_desktop.desktop import errors
    from mm_desktop.desktop.app import Application
    from mm_desktop.desktop.launch import carry_out
    from mm_desktop.desktop.widgets.dialogs import inform
    from mm_desktop.desktop.widgets.timers import timer

    app = Application(Workspace(folders))
    sys.excepthook = partial(errors.report, app)
    qt.file_opened.connect(lambda name: app.open_paths([Path(name)]))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: qt.exit())

    handle = partial(carry_out, app)
    if status := _print(handle(request)):
        app.stop()
        instance.close()
        return status
    if left_behind:
        inform(app.windows[0], "Some files are not in your library yet", left_behind)
    app.later(lambda: qt.setWindowIcon(QIcon(str(RESOURCES / "icons" / "mm-desktop.png"))))
    gc.freeze()
    timer(
        app, _CHECK_REQUESTS_EVERY_MS, partial(instance.check_requests, handle), repeat=True
    ).start()
    status = qt.exec()
    instance.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
