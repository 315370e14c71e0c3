"""Ties widgets to an open file."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace

F = TypeVar("F", bound=OpenFile[Any])
H = TypeVar("H", bound="FileController[Any]")


class FileController(QObject, Generic[F]):
    """One widget's hold on an open file, with its changes as a signal."""

    changed = Signal()

    def __init__(self, host: QWidget, workspace: Workspace, opened: F) -> None:
        super().__init__(host)
        self.host, self.workspace, self.opened = host, workspace, opened
        opened.listeners.append(self._heard)

    def _heard(self) -> None:
        self.changed.emit()

    def detach(self) -> None:
        if self._heard in self.opened.listeners:
            self.opened.listeners.remove(self._heard)

    def close(self) -> None:
        self.detach()
        self.workspace.files.release(self.opened)


class LiveWidget(QWidget, Generic[H]):
    """Follows its file while it is in view, and catches up when it comes back."""

    def __init__(self, controller: H) -> None:
        super().__init__()
        self.controller = controller
        self._behind = True
        controller.changed.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def _follow(self) -> None:
        self._behind = not self.isVisible()
        if not self._behind:
            self.refresh()

    def catch_up(self) -> None:
        if self._behind:
            self._behind = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)
