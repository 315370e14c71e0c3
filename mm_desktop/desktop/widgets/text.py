"""Labels, tooltips and messages. Whatever users typed is shown as text, never as markup."""

from collections.abc import Callable, Iterable
from typing import Self

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.engine.values import Refused

Callback = Callable[[], object]
CLEAR_OF_TOASTS = "clear of toasts"
"""The object name of a widget at the foot of a window, which toasts stay above."""
_ESCAPE_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})


def tooltip(text: str, topic: str = "") -> str:
    """Plain text as a tooltip that wraps, with a mention of F1 if there is a rules topic."""
    link = "<br><i>F1 opens the rules on this.</i>" if topic else ""
    return f"<qt>{text[:2_000].translate(_ESCAPE_HTML)}{link}</qt>" if text else ""


def set_help(widget: QWidget, text: str, topic: str = "") -> None:
    """Set a widget's tooltip, its accessible description, and the rules topic for F1."""
    widget.setToolTip(tooltip(text, topic))
    widget.setAccessibleDescription(text)
    widget.setProperty("topic", topic)


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on, and apply the change."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, str(value))
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()


class Label(QLabel):
    """A label of plain text. Its `role` picks a font, and its `tone` a colour."""

    def __init__(self, text: str = "", role: str = "", tone: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setProperty("tone", str(tone))
        self.setText(text)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # One endless word must not widen the window.
            self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)

    def centred_vertically(self) -> Self:
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        return self

    def display(self, text: str, tone: str = "") -> None:
        """Show some text, or hide the label if there is none."""
        self.setText(text)
        restyle(self, "tone", tone)
        if self.parentWidget() or not text:
            self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that is cut short with an ellipsis when it does not fit."""

    def __init__(self, text: str = "", role: str = "", tone: str = "") -> None:
        super().__init__(text, role, tone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        if not self.accessibleDescription():
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, room.width()
        )
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), shown)


class Toast(Label):
    """A message that floats over a window until it times out or is clicked."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(role="toast", wrap=True)
        self.setParent(window)
        self.hide()
        self._timer = timer(self, 0, self.hide)

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        room = self.window().size()
        width = min(self.fontMetrics().size(0, text).width() + px(48), px(620), room.width())
        self.resize(width, self.heightForWidth(width))
        self.place()
        self.show()
        self.raise_()
        self._timer.start(4_000 + 50 * len(text))

    def place(self) -> None:
        """Move to the foot of the window, above any banners there."""
        window = self.window()
        bottom = window.height() - 24
        found: Iterable[QWidget] = window.findChildren(QWidget, CLEAR_OF_TOASTS)
        for banners in found:
            if banners.isVisible() and banners.window() is window:
                bottom = min(bottom, int(banners.mapTo(window, QPoint()).y()) - px(6))
        self.move((window.width() - self.width()) // 2, max(0, bottom - self.height()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


def show_message(widget: QWidget, text: str) -> None:
    """Show a message in the nearest visible dialog or window around a widget."""
    ancestor: QWidget | None = widget
    while ancestor is not None:
        if hasattr(ancestor, "show_message") and (
            ancestor.isVisible() or not ancestor.parentWidget()
        ):
            ancestor.show_message(text)
            return
        ancestor = ancestor.parentWidget()


def run_or_explain(widget: QWidget, action: Callback) -> bool:
    """Run an action. If it raises `Refused`, show the reason and return False."""
    window = widget.window()  # The widget itself may be gone by then.
    try:
        action()
    except Refused as refusal:
        show_message(window, str(refusal))
        return False
    return True
