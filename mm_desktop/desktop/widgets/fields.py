"""Fields for a choice or a line of text. Each has an accessible name."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
)

from mm_desktop.desktop.widgets.buttons import is_enter
from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.text import Callback, run_or_explain
from mm_desktop.desktop.widgets.theme import px, themed_painter
from mm_desktop.views.english import one_line

T = TypeVar("T")


def is_undo_key(event: QEvent) -> bool:
    """Whether Qt is asking a field if it wants the Undo or Redo shortcut for itself."""
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
    )


class ComboBox(QComboBox, Generic[T]):
    """A drop-down list of (value, label) options, which runs `action` when the user picks one."""

    def __init__(
        self, name: str, options: Iterable[tuple[T, str]] = (), action: Callback | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self.options: Sequence[tuple[T, str]] = []
        self.set_options(options)
        if action:
            self.currentIndexChanged.connect(lambda _: run_or_explain(self, action))

    @property
    def value(self) -> T:
        return self.options[self.currentIndex()][0]

    def set_options(self, options: Iterable[tuple[T, str]]) -> None:
        """Replace the options, keeping the choice if it is still among them."""
        options, chosen = list(options), [self.value] if self.options else []
        if options != self.options:
            self.options = options
            with QSignalBlocker(self):
                self.clear()
                self.addItems([one_line(label, 60) for _, label in options])
            for value in chosen:
                self.select(value)

    def select(self, value: T) -> "ComboBox[T]":
        """Select a value without running the action."""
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
        with QPainter(self) as qt_painter:
            chevron = ((x - 4, y - 2), (x, y + 2), (x + 4, y - 2))
            themed_painter(self, qt_painter).line(*chevron, colour="muted", weight=1.6)


class LineEdit(QLineEdit):
    """A field for one line of text. Enter runs `on_enter`, if that is set."""

    def __init__(
        self, name: str, text: str = "", hint: str = "", action: Callback | None = None
    ) -> None:
        """`action` runs on each change that the user makes."""
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setCursorPosition(0)
        self.on_enter: Callback | None = None
        if action:
            self.textEdited.connect(lambda _: run_or_explain(self, action))

    @property
    def clean_text(self) -> str:
        """The text with no space at its ends, and single spaces between its words."""
        return " ".join(self.text().split())

    def event(self, event: QEvent) -> bool:
        # With no typing to undo, leave the shortcut to the window.
        if is_undo_key(event) and not (self.isUndoAvailable() or self.isRedoAvailable()):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.on_enter and is_enter(event):
            run_or_explain(self, self.on_enter)
        else:
            super().keyPressEvent(event)
