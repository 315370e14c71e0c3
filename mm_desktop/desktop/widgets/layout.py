"""Rows, columns, panels and scrolling."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px

LayoutPart = QWidget | QLayout | None
LayoutItem = LayoutPart | tuple[LayoutPart, int]
"""A part, or a (part, stretch factor) pair. `None` is stretchable empty space."""


def fill(box: QBoxLayout, items: Iterable[LayoutItem]) -> None:
    """Add items to a box layout."""
    for item in items:
        if isinstance(item, tuple):
            part, stretch = item
        else:
            part, stretch = item, 1 if item is None else 0
        if part is None:
            box.addStretch(stretch)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)


def _set_spacing(layout: QLayout, gap: int, margin: int | tuple[int, int]) -> None:
    horizontal, vertical = map(px, margin if isinstance(margin, tuple) else (margin, margin))
    layout.setSpacing(px(gap))
    layout.setContentsMargins(horizontal, vertical, horizontal, vertical)


def row(*items: LayoutItem, gap: int = 8, margin: int | tuple[int, int] = 0) -> QHBoxLayout:
    """A horizontal layout. `margin` is one number, or (horizontal, vertical)."""
    box = QHBoxLayout()
    _set_spacing(box, gap, margin)
    fill(box, items)
    return box


def column(*items: LayoutItem, gap: int = 8, margin: int | tuple[int, int] = 0) -> QVBoxLayout:
    """A vertical layout. `margin` is one number, or (horizontal, vertical)."""
    box = QVBoxLayout()
    _set_spacing(box, gap, margin)
    fill(box, items)
    return box


def grid_layout(
    rows: Iterable[Sequence[LayoutPart]], stretch: Sequence[int] = (), gap: int = 8
) -> QGridLayout:
    """A grid of rows of parts, with a stretch factor for each column."""
    grid = QGridLayout()
    _set_spacing(grid, gap, 0)
    for row_index, parts in enumerate(rows):
        for column_index, part in enumerate(parts):
            if isinstance(part, QLayout):
                grid.addLayout(part, row_index, column_index)
            elif part is not None:
                grid.addWidget(part, row_index, column_index)
    for column_index, share in enumerate(stretch):
        grid.setColumnStretch(column_index, share)
    return grid


def tiles(parts: Sequence[LayoutPart], columns: int, gap: int = 8) -> QGridLayout:
    """A grid of equal columns, filled row by row."""
    rows = (parts[at : at + columns] for at in range(0, len(parts), columns))
    return grid_layout(rows, [1] * columns, gap)


def as_widget(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def chain_focus(*widgets: QWidget) -> None:
    """Set the tab order to these widgets in turn, including what is inside each."""
    stops = [stop for widget in widgets for stop in _tab_stops(widget)]
    for one, other in pairwise(stops):
        QWidget.setTabOrder(one, other)


def parent_of(widget: QWidget) -> QWidget:
    """The parent of a widget that is known to have one."""
    parent = widget.parentWidget()
    assert parent
    return parent


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif isinstance(widget, QSplitter):  # Its children are not in the order of its panes.
        for at in range(widget.count()):
            yield from _tab_stops(widget.handle(at))
            if pane := widget.widget(at):
                yield from _tab_stops(pane)
    else:
        for child in widget.children():
            if isinstance(child, QWidget) and not child.isWindow():
                yield from _tab_stops(child)


class _FocusForwarder(QObject):
    """Passes on the focus that its parent is given."""

    target: QWidget

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.target.setFocus()
        return False


def start_focus_at(page: QWidget, target: QWidget) -> None:
    """Make the focus go to `target` when the page is given it.

    This is no focus proxy, since Tab would then jump over all of the page that comes before that.
    """
    own = Qt.FindChildOption.FindDirectChildrenOnly
    forwarder = page.findChild(_FocusForwarder, options=own) or _FocusForwarder(page)
    forwarder.target = target
    page.installEventFilter(forwarder)


def reveal(widget: QWidget) -> None:
    """Scroll every scroll area around a widget so that it is in view."""
    ancestor = widget.parentWidget()
    while ancestor is not None:
        if isinstance(ancestor, ScrollArea) and widget.height() < ancestor.viewport().height():
            ancestor.ensureWidgetVisible(widget, 0, px(24))
        ancestor = ancestor.parentWidget()


def new_viewport() -> QWidget:
    """A viewport for a scroll area, which is quicker for PySide to wrap than one that Qt made."""
    viewport = QWidget()
    viewport.setObjectName("viewport")
    return viewport


def discard(widget: QWidget) -> None:
    """Hide a widget now, and delete it once control returns to the event loop."""
    widget.hide()
    widget.deleteLater()


class Panel(QFrame):
    """A rounded box behind a layout. A `tone` colours its border."""

    def __init__(self, layout: QLayout | None = None, role: str = "", tone: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setProperty("tone", str(tone))
        if layout is not None:
            self.setLayout(layout)


def section(title: str, beside: Iterable[LayoutItem], *items: LayoutItem) -> Panel:
    """A panel with a heading, more items `beside` that, and `items` below."""
    return Panel(
        column(row(Label(title, "heading"), None, *beside, gap=5), *items, gap=7, margin=12)
    )


class Slot(QWidget):
    """A container for one widget or layout at a time. It is hidden while empty."""

    def __init__(self) -> None:
        super().__init__()
        self._box = column()
        self.setLayout(self._box)
        self.content: QWidget | None = None
        self._key: object = self

    def needs_rebuild(self, key: object) -> bool:
        """Whether `key`, which describes the wanted contents, differs from the last call's."""
        was, self._key = self._key, key
        return was != key

    def set_content(self, part: LayoutPart) -> None:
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
    """A scroll area that scrolls only when its contents cannot shrink to fit."""

    def __init__(self, content: QWidget | QLayout) -> None:
        super().__init__()
        widget = as_widget(content) if isinstance(content, QLayout) else content
        self.setViewport(new_viewport())
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(widget)
        widget.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), px(30))
