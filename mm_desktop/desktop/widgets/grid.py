"""`Grid`, the table view used for every list and table, with its delegate and header."""

import sys
from collections.abc import Callable, Sequence
from math import floor

from PySide6.QtCore import (
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
    QWidget,
)

from mm_desktop.desktop.widgets.buttons import is_enter
from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.layout import new_viewport
from mm_desktop.desktop.widgets.menus import MenuItem, pop_up
from mm_desktop.desktop.widgets.model import Column, GridModel, Index, Rows
from mm_desktop.desktop.widgets.text import run_or_explain, tooltip
from mm_desktop.desktop.widgets.theme import APPEARANCE, px, style_for, themed_painter
from mm_desktop.drawing.painter import CENTRE, LEFT, TextStyle, ThemedPainter

HEADER_HEIGHT = 26
_MAX_MAGNIFICATION = 1.5
_HEADING_STYLES = (
    *(TextStyle(size, "accent", heading=True) for size in (13, 12, 11)),
    TextStyle(12, "accent", bold=True),
)
"""A header uses the first in which all its titles fit, or else the last."""


def _unzoom(rect: QRect, magnification: float = 1) -> QRectF:
    zoom = APPEARANCE.zoom * magnification
    return QRectF(rect.x() / zoom, rect.y() / zoom, rect.width() / zoom, rect.height() / zoom)


class _Delegate(QAbstractItemDelegate):
    """Paints each cell by calling its own `paint`."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid
        self.painter: ThemedPainter | None = None
        """Shared by the cells of one repaint, since making it takes longer than painting one."""

    def paint(self, qt_painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if self.painter is None:
            style = style_for(self._grid)
            self.painter = ThemedPainter(qt_painter, style.theme, style.colours)
        self.painter.qt = qt_painter
        rect = _unzoom(option.rect, self._grid.magnification)  # type: ignore[attr-defined, unused-ignore]
        qt_painter.save()
        try:
            self.painter.smooth(APPEARANCE.zoom * self._grid.magnification)
            self._grid.cells.rows[index.row()][index.column()].paint(self.painter, rect)
        finally:
            qt_painter.restore()

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        explain = self._grid.explain_at
        if explain and index.isValid() and (text := explain(*self._grid.place_of(event.pos()))):
            QToolTip.showText(event.globalPos(), tooltip(text), view)
            return True
        return super().helpEvent(event, view, option, index)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, 1)


class _Header(QHeaderView):
    """Column titles. One may extend over the untitled columns after it, unless it is centred."""

    def __init__(self, columns: Sequence[Column], parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setViewport(new_viewport())
        self._columns = columns

    def sizeHint(self) -> QSize:
        return QSize(1, px(HEADER_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        titled = [at for at, each in enumerate(self._columns) if each.title]
        with QPainter(self.viewport()) as qt_painter:
            painter, headings = themed_painter(self, qt_painter), []
            for at, until in zip(titled, [*titled[1:], None], strict=True):
                title, left = self._columns[at].title, self.sectionViewportPosition(at)
                right = self.width() if until is None else self.sectionViewportPosition(until)
                if self._columns[at].centred:
                    rect = _unzoom(QRect(left, 0, self.sectionSize(at), self.height()))
                    painter.text(rect.adjusted(-6, 0, 6, 0), title, TextStyle(12, "muted"), CENTRE)
                else:
                    rect = _unzoom(QRect(left + px(8), 0, right - left - px(8), self.height()))
                    headings.append((title, rect if until is None else rect.adjusted(0, 0, 4, 0)))
            for style in _HEADING_STYLES:
                if all(painter.width(title, style) <= rect.width() for title, rect in headings):
                    break
            for title, rect in headings:
                painter.text(rect, title, style, LEFT)


class Grid(QTableView):
    """A table of `Cell`s, whose columns and rows stretch to fill it.

    Set `on_click`, `on_enter`, `on_key` and `menu_for` to make it respond. Each is called with the
    row and the column first.
    """

    moved = Signal()
    """The current cell has changed."""

    def __init__(
        self, name: str, columns: Sequence[Column], heights: tuple[int, int], empty: str = ""
    ) -> None:
        """`heights` is a row's minimum and maximum. `empty` is shown when there are no rows."""
        super().__init__()
        self.setViewport(new_viewport())
        self.cells = GridModel(columns, self)
        self.heights, self.empty = heights, empty
        self.on_click: Callable[[int, int, QRectF, float], object] | None = None
        """Also given the cell's rectangle and the click's x, both unzoomed."""
        self.on_enter: Callable[[int, int], object] | None = None
        self.on_key: Callable[[int, int, str], object] | None = None
        self.menu_for: Callable[[int, int], list[MenuItem | None]] | None = None
        self.explain_at: Callable[[int, int, QRectF, float], str] | None = None
        """Called like `on_click`, for the tooltip of a part of a cell, if it has its own."""
        self.row_lines, self.outlines_current_row = True, True
        self.magnifies_above = 0
        """If set, cells are drawn larger where there is width, and rows are taller than this."""
        self.magnification = 1.0
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Header(columns, self))
        self.setModel(self.cells)
        self._delegate = _Delegate(self)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.horizontalHeader().setVisible(any(each.title for each in columns))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(px(heights[0]))

    @property
    def current_row(self) -> int | None:
        return self.currentIndex().row() if self.currentIndex().isValid() else None

    def set_current(self, row: int, column: int = 0) -> None:
        self.setCurrentIndex(self.cells.index(row, column))

    def show_rows(self, rows: Rows) -> None:
        """Replace the rows, keeping the current cell and the scroll position."""
        was, scrolled = self.currentIndex(), self.verticalScrollBar().value()
        row, column, resized = was.row(), was.column(), len(rows) != len(self.cells.rows)
        self.cells.show(rows)
        if resized:
            if row >= 0 and rows:
                self.set_current(min(row, len(rows) - 1), column)
            self.verticalScrollBar().setValue(scrolled)
            self._fit()

    def height_for(self, rows: int, tall: bool = False) -> int:
        """The height of this many rows: at their minimum, or if `tall`, at their maximum."""
        header = 0 if self.horizontalHeader().isHidden() else px(HEADER_HEIGHT)
        shortest, tallest = self.heights
        return header + rows * px(tallest if tall else shortest)

    def topic(self, at: QPoint | None) -> str:
        """The rules topic of the cell at a global position, or with none, of the current cell."""
        index = self.indexAt(self.viewport().mapFromGlobal(at)) if at else self.currentIndex()
        return self.cells.explanation(index.row(), index.column())[1] if index.isValid() else ""

    def minimumSizeHint(self) -> QSize:
        return QSize(
            px(0.92 * sum(each.min_width for each in self.cells.columns)), self.height_for(2)
        )

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _fit(self) -> None:
        """Share the view's width among the columns, and its height among the rows."""
        columns, room = self.cells.columns, self.viewport().size()
        height = room.height() // max(1, len(self.cells.rows))
        height = min(max(height, px(self.heights[0])), px(self.heights[1]))
        min_width = sum(px(each.min_width) for each in columns)
        if self.magnifies_above:
            fitting = min(height / px(self.magnifies_above), room.width() / min_width / 1.1)
            self.magnification = min(max(1, floor(fitting * 10) / 10), _MAX_MAGNIFICATION)
        scale = min(self.magnification, room.width() / min_width)
        spare = max(0, room.width() - min_width * scale)
        shares = sum(each.share for each in columns) or 1
        widths = [int(px(each.min_width) * scale + spare * each.share / shares) for each in columns]
        widest = max(range(len(columns)), key=lambda at: (columns[at].share, at))
        widths[widest] += max(0, room.width() - sum(widths))
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _row_rect(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        count, current = len(self.cells.rows), self.currentIndex()
        first, last = self.rowAt(event.rect().top()), self.rowAt(event.rect().bottom())
        if last < 0:  # The rows end above the bottom of the view.
            last = count - 1
        visible_rows = range(first, last + 1) if first >= 0 else range(0)
        highlighted = {index.row() for index in self.selectionModel().selectedRows()}
        if (
            self.selectionMode() == QTableView.SelectionMode.NoSelection
            and self.outlines_current_row
        ):
            highlighted = {current.row()}
        with QPainter(self.viewport()) as qt_painter:
            painter = themed_painter(self, qt_painter)
            if not count:
                room = unzoomed(self.viewport())
                room.setHeight(min(room.height(), 70))
                painter.text(room, self.empty, TextStyle(13, "muted"), CENTRE)
            for row in visible_rows:
                rect = _unzoom(self._row_rect(row))
                if row in highlighted:
                    painter.box(rect, "raised", "accent", painter.theme.radius)
                elif self.row_lines and row and row - 1 not in highlighted:
                    painter.box(
                        QRectF(8, rect.y(), rect.width() - 16, 1), "border", radius=0, alpha=0.6
                    )
            if self.hasFocus() and current.isValid():
                focus = _unzoom(self.visualRect(current)).adjusted(1, 2, -1, -2)
                line = "" if current.row() in highlighted else "accent"
                painter.box(focus, "accent", line, painter.theme.radius, alpha=0.1)
        super().paintEvent(event)
        self._delegate.painter = None

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.row() != previous.row():
            for index in (current, previous):
                if index.isValid():
                    self.viewport().update(self._row_rect(index.row()).adjusted(0, -1, 0, 2))
        self.moved.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.moved.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._clicked(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index, enter = self.indexAt(event.position().toPoint()), self.on_enter
        if self.on_click:
            self._clicked(event)
        elif enter and index.isValid():
            run_or_explain(self, lambda: enter(index.row(), index.column()))

    def _clicked(self, event: QMouseEvent) -> None:
        index, click = self.indexAt(event.position().toPoint()), self.on_click
        if click and index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            run_or_explain(self, lambda: click(*self.place_of(event.position().toPoint())))

    def place_of(self, point: QPoint) -> tuple[int, int, QRectF, float]:
        """The row and column at a point, with the cell's rectangle and the x, as cells see them."""
        index = self.indexAt(point)
        rect = _unzoom(self.visualRect(index), self.magnification)
        return index.row(), index.column(), rect, point.x() / APPEARANCE.zoom / self.magnification

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        enter, key, text = self.on_enter, self.on_key, event.text()
        held = event.modifiers()
        # Windows reports AltGr, which types letters, as Ctrl and Alt together.
        plain = not held & Qt.KeyboardModifier.ControlModifier or (
            bool(held & Qt.KeyboardModifier.AltModifier) and sys.platform == "win32"
        )
        if row >= 0 and enter and plain and (is_enter(event) or text == " "):
            run_or_explain(self, lambda: enter(row, column))
        elif row >= 0 and key and plain and text and text.isprintable():
            run_or_explain(self, lambda: key(row, column, text))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Disabled, since Qt's search would build every row of a `LazyRows`."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(event.globalPos())

    def open_menu(self, at: QPoint) -> None:
        index = self.currentIndex()
        if self.menu_for and index.isValid():
            pop_up(self, at, self.menu_for(index.row(), index.column()))
