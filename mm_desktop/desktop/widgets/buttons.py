"""Buttons and ticks. Each has an accessible name, and shows a refusal where it happened."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QPushButton,
)

from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.menus import MenuItem, literal, pop_up
from mm_desktop.desktop.widgets.text import Callback, explain, run_or_explain
from mm_desktop.desktop.widgets.theme import themed_painter
from mm_desktop.views.marks import Mark


class Button(QPushButton):
    def __init__(
        self, text: str, action: Callback | None = None, role: str = "", tip: str = ""
    ) -> None:
        super().__init__()
        self.action = action
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.name(text)
        if tip:
            explain(self, tip)
        self.clicked.connect(self._run)

    def name(self, text: str, limit: int = 60) -> None:
        self.setText(literal(text, limit))
        self.setAccessibleName(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        if self.action:
            run_or_explain(self, self.action)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Toggle(Button):
    def __init__(
        self, text: str, action: Callback | None = None, tip: str = "", role: str = "small"
    ) -> None:
        super().__init__(text, action, role, tip)
        self.setCheckable(True)


class MenuButton(Button):
    def __init__(
        self, text: str, acts: Callable[[], Iterable[MenuItem | None]], role: str = ""
    ) -> None:
        super().__init__(text + "…", self._drop, role)
        self.acts = acts

    def _drop(self) -> None:
        pop_up(self, self.mapToGlobal(self.rect().bottomLeft()), self.acts())


class CheckBox(QCheckBox):
    def __init__(self, text: str, checked: bool = False, action: Callback | None = None) -> None:
        super().__init__(literal(text, 80))
        self.setAccessibleName(text)
        self.setChecked(checked)
        if action:
            self.clicked.connect(lambda: run_or_explain(self, action))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as qt_painter:
                themed_painter(self, qt_painter).mark(
                    Mark.GOOD, 9, unzoomed(self).center().y(), 4.5, "on_accent"
                )
