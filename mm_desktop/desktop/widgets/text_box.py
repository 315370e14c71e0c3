"""A field for many lines."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPlainTextEdit

from mm_desktop.desktop.widgets.fields import is_undo_key
from mm_desktop.desktop.widgets.theme import px


class TextBox(QPlainTextEdit):
    """A field for several lines of plain text. Tab moves on to the next widget."""

    def __init__(self, name: str, text: str = "", hint: str = "", lines: int = 0) -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        if lines:
            self.setFixedHeight(px(22 + 19 * lines))

    @property
    def clean_text(self) -> str:
        # Not `toPlainText`, which turns no-break spaces into plain ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def event(self, event: QEvent) -> bool:
        """Leave Undo and Redo to the window, if the box keeps no history of its own."""
        return (self.isUndoRedoEnabled() or not is_undo_key(event)) and super().event(event)
