"""Showing text that has simple formatting."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QLabel

from mm_desktop.desktop.widgets.theme import px
from mm_desktop.views import formatted

_COMFORTABLE_WIDTH = 400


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
    from html import escape  # Its table of entities is large, and few sheets open with such text.

    words = escape(span.text).replace("\n", "<br>")
    if span.bold:
        words = f"<b>{words}</b>"
    return f"<i>{words}</i>" if span.italic else words


class FormattedLabel(QLabel):
    """Wrapped text with its bold, italic, headings and lists. It is hidden while it has none."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self._heights: dict[int, int] = {}
        self.setProperty("role", role)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)  # One endless word must not widen the window.
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.source = ""
        self.display(text)

    def sizeHint(self) -> QSize:
        """Layouts ask for the height at their own width. Qt's hint lays the text out many times."""
        return QSize(px(_COMFORTABLE_WIDTH), self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def heightForWidth(self, width: int) -> int:
        """Remembered, since each layout asks several times and each answer sets all the text."""
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        self._heights.clear()  # The font or the style may be another.
        super().changeEvent(event)

    def display(self, text: str) -> None:
        if text != self.source:
            self.source = text
            self._heights.clear()
            self.setText(rich_text(text))
        if self.parentWidget() or not text:
            self.setVisible(bool(text))
