"""Keeping widgets up to date with an open file."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace

F = TypeVar("F", bound=OpenFile[Any])
H = TypeVar("H", bound="FileController[Any]")


class FileController(QObject, Generic[F]):
    """Gives widgets an open file, and emits `changed` whenever the file changes."""

    changed = Signal()

    def __init__(self, host: QWidget, workspace: Workspace, opened: F) -> None:
        super().__init__(host)
        self.host, self.workspace, self.opened = host, workspace, opened
        opened.listeners.append(self._emit_changed)

    def _emit_changed(self) -> None:
        self.changed.emit()

    def detach(self) -> None:
        """Stop listening to the file."""
        if self._emit_changed in self.opened.listeners:
            self.opened.listeners.remove(self._emit_changed)

    def close(self) -> None:
        """Stop listening, and release the file so that it can be closed."""
        self.detach()
        self.workspace.files.release(self.opened)


class LiveWidget(QWidget, Generic[H]):
    """A widget that calls `refresh` when its file changes, or if hidden, when next shown."""

    def __init__(self, controller: H) -> None:
        super().__init__()
        self.controller = controller
        self._stale = True
        controller.changed.connect(self._file_changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def _file_changed(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def catch_up(self) -> None:
        """Refresh now if the file has changed since the last refresh."""
        if self._stale:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)
