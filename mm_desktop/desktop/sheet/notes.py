"""Fields whose text is saved as it is typed, and the GM's notes, which are one of them.

Each field keeps its own history of typing. The file's undo never takes any of it back.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor

from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column
from mm_desktop.desktop.widgets.live import FileController, LiveWidget
from mm_desktop.desktop.widgets.text import run_or_explain
from mm_desktop.desktop.widgets.text_box import TextBox

Save = Callable[[str], object]


class SavedBox(TextBox):
    """A box for several lines, which passes its text to `save` after each change."""

    def __init__(self, name: str, hint: str, save: Save) -> None:
        super().__init__(name, hint=hint)
        self._save, self._saved = save, ""
        self.textChanged.connect(self._typed)

    def show_saved(self, text: str) -> None:
        """Show what the file holds, if that has changed by any means but typing here."""
        if text != self._saved:
            self._saved = text
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def _typed(self) -> None:
        was, self._saved = self._saved, self.clean_text
        if not run_or_explain(self, partial(self._save, self._saved)):
            self._saved = was  # The refused text stays in view, to be shortened.


class SavedLine(LineEdit):
    """The same for one line."""

    def __init__(self, name: str, hint: str, save: Save) -> None:
        super().__init__(name, hint=hint, action=self._typed)
        self._save, self._saved = save, ""

    def show_saved(self, text: str) -> None:
        """Show what the file holds, if that has changed by any means but typing here."""
        if text != self._saved:
            self._saved = text
            self.setText(text)
            self.setCursorPosition(0)

    def _typed(self) -> None:
        was, self._saved = self._saved, self.clean_text
        if not run_or_explain(self, partial(self._save, self._saved)):
            self._saved = was


class NotesTab(LiveWidget[FileController[Any]]):
    """A text box for the notes of an open campaign."""

    def __init__(self, controller: FileController[Any], hint: str) -> None:
        super().__init__(controller)
        self.box = SavedBox("Notes", hint, self._save)
        self.setLayout(column(self.box))

    def refresh(self) -> None:
        self.box.show_saved(self.controller.opened.value.notes)

    def _save(self, typed: str) -> None:
        self.controller.opened.record_typing(lambda campaign: campaign.but(notes=typed))
