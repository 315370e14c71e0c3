"""Panes that the user can resize, and whose sizes are remembered."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QWidget

from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.theme import px, themed_painter
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.play.workspace import Workspace

_STEPS = {Qt.Key.Key_Left: -24, Qt.Key.Key_Up: -24, Qt.Key.Key_Right: 24, Qt.Key.Key_Down: 24}
_SAVE_AFTER_MS = 100


class _Divider(QSplitterHandle):
    """The gap between two panes. It is dragged, or moved with the arrow keys."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            across = self.orientation() == Qt.Orientation.Horizontal
            self.moveSplitter((self.x() if across else self.y()) + px(step))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        x, y = unzoomed(self).center().x(), unzoomed(self).center().y()
        if self.orientation() == Qt.Orientation.Horizontal:
            ends = (x, y - 14), (x, y + 14)
        else:
            ends = (x - 14, y), (x + 14, y)
        with QPainter(self) as qt_painter:
            colour = "accent" if self.hasFocus() else "edge"
            themed_painter(self, qt_painter).line(*ends, colour=colour, weight=2)


class Panes(QSplitter):
    """Two widgets with a divider between them, whose place the settings keep under `key`."""

    def __init__(
        self,
        workspace: Workspace,
        key: str,
        name: str,
        orientation: Qt.Orientation,
        panes: Sequence[tuple[QWidget, int]],
    ) -> None:
        """Each pane comes with the size that it has until the divider is first moved."""
        super().__init__(orientation)
        self._workspace, self._key = workspace, key
        for pane, _ in panes:
            self.addWidget(pane)
        self.setSizes([px(size) for _, size in panes])
        if saved := workspace.settings.windows.get(key):
            self.restoreState(QByteArray(saved))
        self.setChildrenCollapsible(False)
        self.setHandleWidth(px(7))
        self.handle(1).setAccessibleName(name)
        self.handle(1).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._save_timer = timer(self, _SAVE_AFTER_MS, self._save)
        self.splitterMoved.connect(self._save_soon)

    def createHandle(self) -> QSplitterHandle:
        return _Divider(self.orientation(), self)

    def _save_soon(self) -> None:
        self._save_timer.start()

    def _save(self) -> None:
        settings, state = self._workspace.settings, bytes(self.saveState().data())
        self._workspace.save_settings(settings.but(windows=settings.windows | {self._key: state}))
