"""`mm-desktop`: start the app, or hand the request to the one that is running."""

import gc
import linecache
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

from mm_desktop import __version__

_CHECK_REQUESTS_EVERY_MS = 150


def _parse_request() -> dict[str, Any]:
    """What the command line asks for, as JSON data that can be handed to a running app."""
    if not sys.argv[1:]:  # The usual start need not wait for a parser to load.
        return {"paths": [], "gm": False, "folder": None}
    from mm_desktop.arguments import Parser

    parser = Parser(prog="mm-desktop", description="A character sheet and GM screen.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="a character, pack, campaign or library"
    )
    parser.add_argument(
        "--gm", nargs="?", const="", metavar="FOLDER", help="open the GM screen, watching FOLDER"
    )
    options = parser.parse_args()
    if options.gm and not Path(options.gm).is_dir():
        parser.error(f"there is no folder at {options.gm}")
    return {
        "paths": [str(Path(name).absolute()) for name in options.files],
        "gm": options.gm is not None,
        "folder": options.gm and str(Path(options.gm).absolute()),
    }


def main() -> int:
    """Run the app until its last window closes. Returns the exit status."""
    gc.disable()  # Starting makes little garbage, so collecting would only slow it.
    request = _parse_request()
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        sys.exit("mm-desktop: There is no screen to open a window on. mm-sheet works without one.")
    # Once it is loaded, PySide inspects the source of every module that is imported. So all that
    # needs no Qt is imported first.
    from mm_desktop.games.registry import DEFAULT_GAME, game_named
    from mm_desktop.play.workspace import Workspace
    from mm_desktop.storage.folders import RESOURCES, user_folders

    _ = game_named(DEFAULT_GAME).rules, game_named(DEFAULT_GAME).presenter
    try:
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        sys.exit(f"mm-desktop: Qt cannot be loaded: {error}")

    from mm_desktop.desktop.instance import SingleInstance

    qt = QApplication(sys.argv[:1])
    qt.setApplicationName("MM Desktop")
    qt.setDesktopFileName("mm-desktop")
    folders = user_folders()
    instance = SingleInstance(folders.home)
    if instance.hand_over(request):
        return 0

    from mm_desktop.desktop import errors
    from mm_desktop.desktop.app import Application
    from mm_desktop.desktop.widgets.timers import timer

    app = Application(Workspace(folders))
    sys.excepthook = partial(errors.report, app)
    if sys.platform == "darwin":
        qt.installEventFilter(app)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: qt.exit())

    def handle(received: dict[str, Any]) -> None:
        folder = Path(received["folder"]) if received["folder"] else None
        app.start([Path(name) for name in received["paths"]], received["gm"], folder)

    handle(request)
    app.later(lambda: qt.setWindowIcon(QIcon(str(RESOURCES / "icons" / "mm-desktop.png"))))
    linecache.clearcache()  # PySide's inspection has left those sources in it.
    gc.freeze()
    timer(
        app, _CHECK_REQUESTS_EVERY_MS, partial(instance.check_requests, handle), repeat=True
    ).start()
    status = qt.exec()
    instance.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
