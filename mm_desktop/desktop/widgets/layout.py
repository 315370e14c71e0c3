"""Rows, columns, panels and scrolling."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px

LayoutPart = QWidget | QLayout | None
LayoutItem = LayoutPart | tuple[LayoutPart, int]
"""`None` is a spring. A number beside a part is its share of the spare room."""


def fill(box: QBoxLayout, items: Iterable[LayoutItem]) -> None:
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, int(item is None))
        if part is None:
            box.addStretch(stretch)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)


def _spaced(layout: QLayout, gap: int, margin: int | tuple[int, int]) -> None:
    across, down = map(px, margin if isinstance(margin, tuple) else (margin, margin))
    layout.setSpacing(px(gap))
    layout.setContentsMargins(across, down, across, down)


def row(*items: LayoutItem, gap: int = 8, margin: int | tuple[int, int] = 0) -> QHBoxLayout:
    box = QHBoxLayout()
    _spaced(box, gap, margin)
    fill(box, items)
    return box


def column(*items: LayoutItem, gap: int = 8, margin: int | tuple[int, int] = 0) -> QVBoxLayout:
    box = QVBoxLayout()
    _spaced(box, gap, margin)
    fill(box, items)
    return box


def table(
    rows: Iterable[Sequence[LayoutPart]], stretch: Sequence[int] = (), gap: int = 8
) -> QGridLayout:
    grid = QGridLayout()
    _spaced(grid, gap, 0)
    for down, parts in enumerate(rows):
        for across, part in enumerate(parts):
            if isinstance(part, QLayout):
                grid.addLayout(part, down, across)
            elif part is not None:
                grid.addWidget(part, down, across)
    for across, share in enumerate(stretch):
        grid.setColumnStretch(across, share)
    return grid


def tiles(parts: Sequence[LayoutPart], across: int, gap: int = 8) -> QGridLayout:
    rows = (parts[at : at + across] for at in range(0, len(parts), across))
    return table(rows, [1] * across, gap)


def as_widget(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def chain_focus(*widgets: QWidget) -> None:
    """Make Tab pass through these in turn, and through what is inside each."""
    stops = [stop for widget in widgets for stop in _stops(widget)]
    for one, other in pairwise(stops):
        QWidget.setTabOrder(one, other)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    else:
        for child in widget.children():
            if isinstance(child, QWidget) and not child.isWindow():
                yield from _stops(child)


def reveal(widget: QWidget) -> None:
    """Scroll whatever it takes to bring a widget into view."""
    holder = widget.parentWidget()
    while holder is not None:
        if isinstance(holder, ScrollArea) and widget.height() < holder.viewport().height():
            holder.ensureWidgetVisible(widget, 0, px(24))
        holder = holder.parentWidget()


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class Panel(QFrame):
    def __init__(self, layout: QLayout | None = None, role: str = "", tone: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setProperty("tone", str(tone))
        if layout is not None:
            self.setLayout(layout)


def section(title: str, beside: Iterable[LayoutItem], *items: LayoutItem) -> Panel:
    """A panel with a heading."""
    return Panel(
        column(row(Label(title, "heading"), None, *beside, gap=5), *items, gap=7, margin=12)
    )


def labelled(control: QWidget) -> QHBoxLayout:
    """A small control, with its accessible name written after it."""
    return row(control, Label(control.accessibleName()), None)


class Slot(QWidget):
    """A place whose contents are replaced whole."""

    def __init__(self) -> None:
        super().__init__()
        self._box = column()
        self.setLayout(self._box)
        self.content: QWidget | None = None
        self._key: object = self

    def stale(self, key: object) -> bool:
        """Whether the contents were made from something other than `key`."""
        was, self._key = self._key, key
        return was != key

    def put(self, part: LayoutPart) -> None:
        old, self.content = self.content, as_widget(part) if isinstance(part, QLayout) else part
        if self.content is not None:
            self._box.addWidget(self.content)
            self.content.show()
        if old is not None:
            self._box.removeWidget(old)
            discard(old)
        if self.parentWidget() or self.content is None:
            self.setVisible(self.content is not None)


class ScrollArea(QScrollArea):
    """Scrolls only when its contents cannot be squeezed to fit."""

    def __init__(self, content: QWidget | QLayout) -> None:
        super().__init__()
        widget = as_widget(content) if isinstance(content, QLayout) else content
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(widget)
        widget.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), px(30))
