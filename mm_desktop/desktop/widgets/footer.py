"""Banners at the foot of a page, which come and go without moving what is under the pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QMoveEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import CLEAR_OF_TOASTS, Toast
from mm_desktop.views.actions import Notice


class FootBanners(Banners):
    """Stacks each new banner on top, so that the older ones stay where they are."""

    def __init__(self) -> None:
        super().__init__()
        self._titles: list[str] = []
        """Of the banners in view, the oldest first."""
        self.setMinimumWidth(1)  # Many buttons must not widen the window.
        self.setObjectName(CLEAR_OF_TOASTS)

    def set_notices(self, notices: Sequence[Notice[MenuItem]]) -> None:
        titles = [each.title for each in notices]
        staying = [title for title in self._titles if title in titles]
        self._titles = list(dict.fromkeys(staying + titles))
        oldest_first = sorted(notices, key=lambda each: self._titles.index(each.title))
        super().set_notices(oldest_first[::-1])

    def moveEvent(self, event: QMoveEvent) -> None:
        self._move_toast()

    def showEvent(self, event: QShowEvent) -> None:
        self._move_toast()

    def _move_toast(self) -> None:
        own = Qt.FindChildOption.FindDirectChildrenOnly
        if toast := self.window().findChild(Toast, options=own):
            toast.place()


class SteadyArea(QWidget):
    """Holds what is above the banners. They cover its foot until the pointer leaves it."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content, self._window_size = content, QSize()
        content.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        was, self._window_size = self._window_size, self.window().size()
        is_for_a_banner = was == self._window_size and self.width() == self._content.width()
        if not (is_for_a_banner and self.underMouse()):
            self._content.resize(self.size())

    def leaveEvent(self, event: QEvent) -> None:
        self._content.resize(self.size())
