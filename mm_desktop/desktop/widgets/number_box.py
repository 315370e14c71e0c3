"""The one widget for every number that is typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.fields import is_undo_key
from mm_desktop.desktop.widgets.text import restyle, run_or_explain
from mm_desktop.desktop.widgets.theme import px, themed_painter
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.views.forms import NumberField
from mm_desktop.views.marks import Tone

_BUTTON_WIDTH = 22
_FIRST_REPEAT_MS, _REPEAT_MS = 500, 100
_KEY_STEPS = {
    Qt.Key.Key_Up.value: 1,
    Qt.Key.Key_Down.value: -1,
    Qt.Key.Key_PageUp.value: 10,
    Qt.Key.Key_PageDown.value: -10,
}


class NumberBox(QLineEdit):
    """Draws a `NumberField`, with − and + at its ends. It takes any text; the form reads it.

    It is not a `QSpinBox`, which ignores keys that it does not expect, so that 2.50 becomes 250.
    """

    def __init__(self, field: NumberField, edited: Callable[[str], object]) -> None:
        super().__init__()
        self.field, self._edited = field, edited
        self._held_step = 0
        """The step of the button that the mouse is holding down, if any."""
        self._click_gave_focus = False
        self._repeat = timer(self, _REPEAT_MS, self._repeat_step)
        self.setAccessibleName(field.name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setTextMargins(px(_BUTTON_WIDTH), 0, px(_BUTTON_WIDTH), 0)
        self.setFixedWidth(px(60 + 9 * max(2, len(str(field.low)), len(str(field.high)))))
        self.textEdited.connect(self._report)

    def show_field(self, field: NumberField) -> None:
        """Show the field as it now is, without reporting that as an edit."""
        self.field = field
        if field.text != self.text():
            self.setText(field.text)
        restyle(self, "tone", Tone.BAD if field.problem else "")
        if field.problem:
            self.setAccessibleDescription(field.problem)
        self.update()

    def step_by(self, steps: int) -> None:
        self._report(str(self.field.stepped(steps)))
        self.selectAll()

    def _report(self, text: str) -> None:
        run_or_explain(self, lambda: self._edited(text))

    def _step_at(self, x: float) -> int:
        """-1 over the − button, 1 over the + button, and 0 over the text."""
        if x < px(_BUTTON_WIDTH):
            return -1
        return 1 if x > self.width() - px(_BUTTON_WIDTH) else 0

    def _repeat_step(self) -> None:
        if self._held_step and self.hasFocus():
            self.step_by(self._held_step)
            self._repeat.start(_REPEAT_MS)

    def event(self, event: QEvent) -> bool:
        return not is_undo_key(event) and super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._click_gave_focus = event.reason() == Qt.FocusReason.MouseFocusReason
        self.selectAll()  # What is typed replaces the number, however the focus came.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEY_STEPS:
            self.step_by(_KEY_STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gave_focus, self._click_gave_focus = self._click_gave_focus, False
        step = self._step_at(event.position().x())
        if step and event.button() == Qt.MouseButton.LeftButton:
            self._held_step = step
            self.step_by(step)
            self._repeat.start(_FIRST_REPEAT_MS)
        elif not gave_focus:  # That click would undo the selection.
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._step_at(event.position().x()):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._step_at(event.position().x()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.setCursor(Qt.CursorShape.IBeamCursor)
        if not self._held_step:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_step = 0
        self._repeat.stop()
        super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        right, y = unzoomed(self).right() - 12, unzoomed(self).center().y()
        down, up = (
            "accent" if self.isEnabled() and self.field.value != end else "border"
            for end in (self.field.low, self.field.high)
        )
        with QPainter(self) as qt_painter:
            painter = themed_painter(self, qt_painter)
            painter.line((8, y), (16, y), colour=down, weight=1.8)
            painter.line((right - 4, y), (right + 4, y), colour=up, weight=1.8)
            painter.line((right, y - 4), (right, y + 4), colour=up, weight=1.8)
