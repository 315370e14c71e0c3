"""Buttons and fields. Each has an accessible name, and shows a refusal where it happened."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QWidget,
)

from mm_desktop.drawing.ink import Ink
from mm_desktop.presentation.telling import Mark
from mm_desktop.presentation.words import one_line
from mm_desktop.ui.kit.text import Action, attempt, explain
from mm_desktop.ui.kit.theme import IN_FORCE, ink_for, px

T = TypeVar("T")


def literal(text: str, limit: int = 60) -> str:
    """For a button or a menu, where an ampersand would become a shortcut."""
    return one_line(text, limit).replace("&", "&&")


def unzoomed(widget: QWidget) -> QRectF:
    return QRectF(0, 0, widget.width() / IN_FORCE.zoom, widget.height() / IN_FORCE.zoom)


def is_undo_key(event: QEvent) -> bool:
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
    )


class Act(NamedTuple):
    """A menu item or a button. With no `run`, it is shown but cannot be chosen."""

    label: str
    run: Action | None
    keys: "str | QKeySequence.StandardKey" = ""
    checked: bool | None = None
    within: "Sequence[Act]" = ()
    """Makes it a submenu."""


def add_acts(menu: QMenu, acts: Iterable[Act | None]) -> list[QAction]:
    """`None` is a separator."""
    actions = []
    for act in acts:
        if act and act.within:
            inner = QMenu(literal(act.label), menu)
            menu.addMenu(inner)
            actions += add_acts(inner, act.within)
            continue
        # Made here, since PySide never frees its wrapper of an action that Qt has made.
        action = QAction(literal(act.label) if act else "", menu)
        menu.addAction(action)
        if act is None:
            action.setSeparator(True)
            continue
        action.setEnabled(act.run is not None)
        if isinstance(act.keys, str):
            action.setShortcuts([QKeySequence(keys) for keys in act.keys.split()])
        else:
            action.setShortcuts(act.keys)
        if act.checked is not None:
            action.setCheckable(True)
            action.setChecked(act.checked)
        action.triggered.connect(lambda _=False, run=act.run: attempt(menu.parentWidget(), run))
        actions.append(action)
    return actions


def pop_up(parent: QWidget, at: QPoint, acts: Iterable[Act | None]) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    add_acts(menu, acts)
    menu.popup(at)
    return menu


class Button(QPushButton):
    def __init__(
        self, text: str, action: Action | None = None, role: str = "", tip: str = ""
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
            attempt(self, self.action)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Toggle(Button):
    def __init__(self, text: str, action: Action | None = None, tip: str = "") -> None:
        super().__init__(text, action, "small", tip)
        self.setCheckable(True)


class MenuButton(Button):
    def __init__(self, text: str, acts: Callable[[], Iterable[Act | None]], role: str = "") -> None:
        super().__init__(text + "…", self._drop, role)
        self.acts = acts

    def _drop(self) -> None:
        pop_up(self, self.mapToGlobal(self.rect().bottomLeft()), self.acts())


class Tick(QCheckBox):
    def __init__(self, text: str, checked: bool = False, action: Action | None = None) -> None:
        super().__init__(literal(text, 80))
        self.setAccessibleName(text)
        self.setChecked(checked)
        if action:
            self.clicked.connect(lambda: attempt(self, action))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                ink_for(self, painter).mark(
                    Mark.GOOD, 9, unzoomed(self).center().y(), 4.5, "on_accent"
                )


class Picker(QComboBox, Generic[T]):
    def __init__(
        self, name: str, options: Iterable[tuple[T, str]] = (), action: Action | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self.options: Sequence[tuple[T, str]] = []
        self.offer(options)
        if action:
            self.currentIndexChanged.connect(lambda _: attempt(self, action))

    @property
    def value(self) -> T:
        return self.options[self.currentIndex()][0]

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        """Replace the options, keeping the choice if it is still among them."""
        options, chosen = list(options), [self.value] if self.options else []
        if options != self.options:
            self.options = options
            with QSignalBlocker(self):
                self.clear()
                self.addItems([one_line(label, 60) for _, label in options])
            for value in chosen:
                self.choose(value)

    def choose(self, value: T) -> "Picker[T]":
        """Without running the action."""
        values = [each for each, _ in self.options]
        with QSignalBlocker(self):
            self.setCurrentIndex(values.index(value) if value in values else 0)
        return self

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + px(24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a page must not change what passes under the pointer.

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x, y = unzoomed(self).right() - 13, unzoomed(self).center().y()
        with QPainter(self) as painter:
            chevron = ((x - 4, y - 2), (x, y + 2), (x + 4, y - 2))
            ink_for(self, painter).line(*chevron, colour="muted", weight=1.6)


class Stepper(QSpinBox):
    def __init__(
        self, name: str, value: int = 0, low: int = 0, high: int = 99, action: Action | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # A value that is there already is never clamped just by being shown.
        self.setRange(min(low, value), max(high, value))
        self.setValue(value)
        self.setFixedWidth(px(60 + 9 * max(len(str(low)), len(str(high)))))
        if action:
            self.valueChanged.connect(lambda _: attempt(self, action))

    def put(self, value: int) -> None:
        """Without running the action."""
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def limit(self, high: int) -> None:
        with QSignalBlocker(self):
            self.setMaximum(high)
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()  # What is typed replaces the number, however the focus came.

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        checked: tuple[QValidator.State, str, int]
        checked = super().validate(text.replace("−", "-"), position)  # type: ignore[assignment]
        return checked

    def event(self, event: QEvent) -> bool:
        return not is_undo_key(event) and super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        right, y = unzoomed(self).right() - 12, unzoomed(self).center().y()
        down, up = (
            "accent" if self.isEnabled() and self.value() != end else "border"
            for end in (self.minimum(), self.maximum())
        )
        with QPainter(self) as painter:
            ink = ink_for(self, painter)
            ink.line((8, y), (16, y), colour=down, weight=1.8)
            ink.line((right - 4, y), (right + 4, y), colour=up, weight=1.8)
            ink.line((right, y - 4), (right, y + 4), colour=up, weight=1.8)


class Field(QLineEdit):
    def __init__(
        self, name: str, text: str = "", hint: str = "", action: Action | None = None
    ) -> None:
        """`action` runs on each change that the user makes."""
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setCursorPosition(0)
        self.on_enter: Action | None = None
        if action:
            self.textEdited.connect(lambda _: attempt(self, action))

    @property
    def words(self) -> str:
        return " ".join(self.text().split())

    def event(self, event: QEvent) -> bool:
        # With no typing to take back, the key is the window's.
        if is_undo_key(event) and not (self.isUndoAvailable() or self.isRedoAvailable()):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.on_enter and is_enter(event):
            attempt(self, self.on_enter)
        else:
            super().keyPressEvent(event)


class Canvas(QWidget):
    """A widget that is drawn with ink, in unzoomed units."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        super().__init__()
        if width:
            self.setFixedWidth(px(width))
        if height:
            self.setFixedHeight(px(height))

    def draw(self, ink: Ink, rect: QRectF) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(ink_for(self, painter), unzoomed(self))
