"""Handling an exception that nothing else caught."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtWidgets import QApplication

from mm_desktop import __version__
from mm_desktop.desktop.app import Application
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.engine.values import Refused

_LOG_BYTES = 200_000


def report(
    app: Application, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Show a short message, and add the traceback to the log. Used as `sys.excepthook`."""
    message = str(error)
    if not isinstance(error, Refused):
        text = "".join(traceback.format_exception(kind, error, trace))
        entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} version {__version__}\n{text}\n"
        log, earlier = app.workspace.folders.log, b""
        with suppress(OSError):
            earlier = log.read_bytes()[-_LOG_BYTES:]
        with suppress(OSError):
            log.write_bytes(earlier + entry.encode(errors="backslashreplace"))
        if sys.stderr:
            sys.stderr.write(text)
        message = f"Something went wrong, and that was not done. Nothing is lost. Details: {log}"
    if window := QApplication.activeWindow() or next(iter(app.windows), None):
        show_message(window, message)
