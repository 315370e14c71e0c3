"""The player's private notes, or the GM's."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor

from mm_desktop.ui.kit.layout import column
from mm_desktop.ui.kit.live import Handle, Live
from mm_desktop.ui.kit.text import attempt
from mm_desktop.ui.kit.text_box import TextBox


class Notes(Live[Handle[Any]]):
    def __init__(self, handle: Handle[Any], hint: str) -> None:
        super().__init__(handle)
        self.box = TextBox("Notes", hint=hint)
        self.box.setUndoRedoEnabled(False)  # There is one undo, and it is the window's.
        self.box.textChanged.connect(self._typed)
        self.setLayout(column(self.box))
        self._notes = ""

    def refresh(self) -> None:
        notes = self.handle.opened.value.notes
        if notes != self._notes:
            self._notes = notes
            with QSignalBlocker(self.box):
                self.box.setPlainText(notes)
            self.box.moveCursor(QTextCursor.MoveOperation.End)

    def _typed(self) -> None:
        opened, typed = self.handle.opened, self.box.words
        # A new line starts a new step, so that one undo does not take a whole evening's notes.
        key = f"notes {typed.count(chr(10))} {len(typed) // 200}"
        self._notes = typed
        if not attempt(self, lambda: opened.change("typing in the notes", key, notes=typed)):
            self._notes = opened.value.notes  # What was refused stays on screen, to be cut down.
