"""Ties widgets to an open file."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.play.desk import Desk
from mm_desktop.play.open_file import OpenFile

F = TypeVar("F", bound=OpenFile[Any])
H = TypeVar("H", bound="Handle[Any]")


class Handle(QObject, Generic[F]):
    """One widget's hold on an open file, with its changes as a signal."""

    changed = Signal()

    def __init__(self, host: QWidget, desk: Desk, opened: F) -> None:
        super().__init__(host)
        self.host, self.desk, self.opened = host, desk, opened
        opened.listeners.append(self._heard)

    def _heard(self) -> None:
        self.changed.emit()

    def detach(self) -> None:
        if self._heard in self.opened.listeners:
            self.opened.listeners.remove(self._heard)

    def close(self) -> None:
        self.detach()
        self.desk.release(self.opened)


class Live(QWidget, Generic[H]):
    """Follows its file while it is in view, and catches up when it comes back."""

    def __init__(self, handle: H) -> None:
        super().__init__()
        self.handle = handle
        self._behind = True
        handle.changed.connect(self._follow)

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
