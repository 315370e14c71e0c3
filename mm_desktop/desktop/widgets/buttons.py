"""Buttons and check boxes. Each has an accessible name, and shows why an action is refused."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QPushButton,
)

from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.menus import MenuItem, literal, pop_up
from mm_desktop.desktop.widgets.text import Callback, run_or_explain, set_help
from mm_desktop.desktop.widgets.theme import themed_painter
from mm_desktop.views.marks import Mark


class Button(QPushButton):
    """A push button that runs `action`. Its `role` picks a rule of the style sheet."""

    def __init__(
        self, text: str, action: Callback | None = None, role: str = "", tip: str = ""
    ) -> None:
        super().__init__()
        self.action = action
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.set_label(text)
        if tip:
            set_help(self, tip)
        self.clicked.connect(self._run)

    def set_label(self, text: str, limit: int = 60) -> None:
        """Set the text, cut to `limit` characters, and the accessible name."""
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


class SingleClickButton(Button):
    """For a card that goes when it is clicked, so that another slides under the pointer."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted. The second was not meant for what is here now."""


class Toggle(Button):
    """A button that stays down."""

    def __init__(
        self, text: str, action: Callback | None = None, tip: str = "", role: str = "small"
    ) -> None:
        super().__init__(text, action, role, tip)
        self.setCheckable(True)


class MenuButton(Button):
    """A button that opens a menu, whose items are asked for at each click."""

    def __init__(
        self, text: str, items: Callable[[], Iterable[MenuItem | None]], role: str = ""
    ) -> None:
        super().__init__(text + "…", self._open_menu, role)
        self.items = items

    def _open_menu(self) -> None:
        pop_up(self, self.mapToGlobal(self.rect().bottomLeft()), self.items())


class CheckBox(QCheckBox):
    """A check box that runs `action` when clicked, and paints its mark in the theme's colour."""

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
