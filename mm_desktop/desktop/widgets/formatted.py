"""Showing text that has simple formatting."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from mm_desktop.desktop.widgets.theme import px
from mm_desktop.views import formatted


def rich_text(text: str) -> str:
    """Formatted text as Qt's rich text. The only tags are ours, since the words are escaped."""
    parts: list[str] = []
    for block in formatted.parse(text):
        words = "".join(map(_span, block.spans))
        if block.kind == "heading":
            words = f"<big><b>{words}</b></big>"
        gap = px(2 if block.kind == "item" else 7) if parts else 0
        style = f"margin: {gap}px 0 0 {px(18 * block.depth)}px"
        if block.marker:
            style, words = f"{style}; text-indent: -{px(11)}px", f"{block.marker} {words}"
        parts.append(f'<p style="{style}">{words}</p>')
    return "".join(parts)


def _span(span: formatted.Span) -> str:
    words = escape(span.text).replace("\n", "<br>")
    if span.bold:
        words = f"<b>{words}</b>"
    return f"<i>{words}</i>" if span.italic else words


class FormattedLabel(QLabel):
    """Wrapped text with its bold, italic, headings and lists. It is hidden while it has none."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)  # One endless word must not widen the window.
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.source = ""
        self.display(text)

    def display(self, text: str) -> None:
        if text != self.source:
            self.source = text
            self.setText(rich_text(text))
        if self.parentWidget() or not text:
            self.setVisible(bool(text))
