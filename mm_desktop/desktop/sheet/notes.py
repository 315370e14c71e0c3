"""The player's private notes, or the GM's."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor

from mm_desktop.desktop.widgets.layout import column
from mm_desktop.desktop.widgets.live import FileController, LiveWidget
from mm_desktop.desktop.widgets.text import run_or_explain
from mm_desktop.desktop.widgets.text_box import TextBox


class NotesTab(LiveWidget[FileController[Any]]):
    """A text box for the notes of an open character or campaign, saved as they are typed."""

    def __init__(self, controller: FileController[Any], hint: str) -> None:
        super().__init__(controller)
        self.box = TextBox("Notes", hint=hint)
        self.box.textChanged.connect(self._typed)
        self.setLayout(column(self.box))
        self._notes = ""

    def refresh(self) -> None:
        notes = self.controller.opened.value.notes
        if notes != self._notes:
            self._notes = notes
            with QSignalBlocker(self.box):
                self.box.setPlainText(notes)
            self.box.moveCursor(QTextCursor.MoveOperation.End)

    def _typed(self) -> None:
        opened, typed = self.controller.opened, self.box.clean_text
        self._notes = typed
        if not run_or_explain(self, lambda: opened.record_typing(opened.value.but(notes=typed))):
            self._notes = opened.value.notes  # Keep the refused text in view, to be shortened.
