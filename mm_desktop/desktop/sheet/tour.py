"""The tour of a first sheet: a card that points at one part after another."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QRegion
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import (
    Panel,
    column,
    discard,
    parent_of,
    reveal,
    row,
    start_focus_at,
)
from mm_desktop.desktop.widgets.text import Callback, Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.views.marks import Tone
from mm_desktop.views.tour import TourStep

_WIDTH, _GAP = 320, 10
_FOLLOW_EVERY_MS = 100
"""A part moves when the sheet scrolls, is resized or gains a banner, and no one signal says so."""


class _Outline(Canvas):
    """A frame around the part that is being explained. Clicks pass through it."""

    def __init__(self, page: QWidget) -> None:
        super().__init__()
        self.setParent(page)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def surround(self, part: QRect) -> None:
        self.setGeometry(part.adjusted(-px(3), -px(3), px(3), px(3)))
        # Only its rim, so that it is not painted again with every change inside it.
        hole = self.rect().adjusted(px(8), px(8), -px(8), -px(8))
        self.setMask(QRegion(self.rect()).subtracted(QRegion(hole)))
        self.show()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.box(rect, line="accent", radius=8, weight=3)


class TourCard(Panel):
    """Floats over a sheet, which stays in play. It takes the keyboard only if it is given it."""

    def __init__(self, page: QWidget, steps: Sequence[TourStep], ended: Callback) -> None:
        super().__init__(role="raised", tone=Tone.ACCENT)
        self.setParent(page)
        self.setAccessibleName("Tour")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._page, self._steps, self._ended, self._at = page, steps, ended, 0
        self.outline = _Outline(page)
        self._title, self._count = Label(role="strong"), Label(role="muted")
        self._text = Label(wrap=True)
        self._back = Button("Back", lambda: self._go_to(self._at - 1), "small")
        self._next = Button("", lambda: self._go_to(self._at + 1), "primary")
        skip = Button("End the tour", self.end, "link")
        for button in (skip, self._back, self._next):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        head, foot = row(self._title, None, self._count), row(skip, None, self._back, self._next)
        self.setLayout(column(head, self._text, foot, margin=14))
        start_focus_at(self, self._next)
        self.show()
        self._go_to(0)
        timer(self, _FOLLOW_EVERY_MS, self._follow, repeat=True).start()

    def end(self) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            self._page.setFocus()
        discard(self.outline)
        discard(self)
        self._ended()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        else:
            super().keyPressEvent(event)

    def _go_to(self, at: int) -> None:
        if at == len(self._steps):
            self.end()
            return
        self._at, step = at, self._steps[at]
        self._title.setText(step.title)
        self._count.setText(f"{at + 1} of {len(self._steps)}")
        self._text.setText(step.text)
        if at == 0 and self._back.hasFocus():
            self._next.setFocus()
        self._back.setVisible(at > 0)
        self._next.set_label("Done" if step is self._steps[-1] else "Next")
        self._next.setAccessibleDescription(f"{step.title}. {step.text}")
        parts: Iterable[QWidget] = self._page.findChildren(QWidget)
        self._part = next(each for each in parts if each.accessibleName() == step.part)
        if self._part.isVisible():
            reveal(self._part)
        self._follow()

    def _part_in_view(self) -> QRect:
        """As much of the step's part as can be seen, in the page's coordinates."""
        part, columns = self._part, self._steps[self._at].columns
        rect, ancestor = part.rect(), parent_of(part)
        if isinstance(part, Grid) and columns:
            rect.setLeft(part.columnViewportPosition(columns[0]))
            rect.setWidth(sum(map(part.columnWidth, columns)))
        rect.translate(part.mapTo(self._page, QPointF()).toPoint())
        while ancestor is not self._page:
            rect &= ancestor.rect().translated(ancestor.mapTo(self._page, QPointF()).toPoint())
            ancestor = parent_of(ancestor)
        return rect if part.isVisible() else QRect()

    def _past_the_buttons(self) -> int:
        """Where a table's last column starts. The card stands there, to cover nothing clickable."""
        part = self._part
        if not (isinstance(part, Grid) and self._steps[self._at].columns):
            return 0
        start = part.columnViewportPosition(len(part.cells.columns) - 1)
        return round(part.mapTo(self._page, QPointF(start, 0)).x())

    def _follow(self) -> None:
        """Stand beside the part, or in the bottom corner while the part is out of view."""
        part, room, gap = self._part_in_view(), self._page.rect(), px(_GAP)
        width = min(px(_WIDTH), room.width())
        height = self.heightForWidth(width)
        if part.isEmpty():
            x, y = room.right(), room.bottom()
        elif part.height() < height:
            x, y = part.center().x() - width // 2, part.bottom() + gap
        elif (right := max(part.right() + gap, self._past_the_buttons())) + width <= room.right():
            x, y = right, part.top() + gap
        elif part.left() - gap - width >= 0:
            x, y = part.left() - gap - width, part.top() + gap
        else:
            x, y = part.center().x() - width // 2, part.top() - gap - height
        x, y = min(x, room.width() - width), min(y, room.height() - height)
        self.setGeometry(max(0, x), max(0, y), width, height)
        if part.isEmpty():
            self.outline.hide()
        else:
            self.outline.surround(part)
        self.raise_()
