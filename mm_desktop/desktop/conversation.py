"""A conversation in whispers, as both the GM and a player see it."""

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column, row, start_focus_at
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.desktop.widgets.theme import px, style_for
from mm_desktop.table.whispers import Conversation
from mm_desktop.views import whispers


class ConversationView(QWidget):
    """What has been whispered, and a field for more. Everything in it is plain text."""

    def __init__(self) -> None:
        super().__init__()
        self._conversation: Conversation | None = None
        self._shown: object = None
        self._history = TextBox("Whispers so far", hint="Nothing has been whispered yet.")
        self._history.setReadOnly(True)
        self._history.setUndoRedoEnabled(False)
        self._history.setMinimumHeight(px(60))
        # On a small screen the history shrinks, so that the field stays in view.
        self._history.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.field = LineEdit("Your whisper", hint="Type, and press Enter")
        self.field.on_enter = self._send
        self._button, self._remark = Button("Whisper", self._send), Label(role="muted", wrap=True)
        self.setLayout(
            column((self._history, 1), row((self.field, 1), self._button), self._remark, gap=6)
        )
        start_focus_at(self, self.field)

    def display(self, conversation: Conversation | None, partner: str, obstacle: str = "") -> None:
        """`obstacle` says why nothing more can be whispered, if that is so."""
        self._conversation = conversation
        for control in (self.field, self._button):
            control.setEnabled(not obstacle)
        self._remark.display(obstacle or whispers.PROMISE)
        lines = whispers.lines(conversation.whispers if conversation else (), partner)
        if (shown := (lines, style_for(self).colours)) != self._shown:
            self._shown = shown
            self._write(lines)

    def _write(self, lines: list[whispers.WhisperLine]) -> None:
        colours = style_for(self).colours
        self._history.clear()
        cursor = QTextCursor(self._history.document())
        for at, line in enumerate(lines):
            speaker, remark = QTextCharFormat(), QTextCharFormat()
            speaker.setFontWeight(QFont.Weight.Bold)
            if not line.ours:
                speaker.setForeground(QColor(colours.accent))
            remark.setForeground(QColor(colours.muted))
            if at:
                cursor.insertBlock()
            cursor.insertText(line.speaker, speaker)
            cursor.insertText(f"  {line.remark}\n", remark)
            cursor.insertText(" ".join(line.text.split()), QTextCharFormat())
        self._history.moveCursor(QTextCursor.MoveOperation.End)

    def _send(self) -> None:
        if self._conversation:
            self._conversation.say(self.field.text())
            self.field.setText("")
