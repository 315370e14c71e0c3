"""Changing the zoom of a window in place, so that all that is open, typed or selected stays."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QMargins, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QScrollArea,
    QTableView,
    QWidget,
)

from mm_desktop.desktop.widgets.layout import reveal
from mm_desktop.desktop.widgets.theme import APPEARANCE, px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon

_UNLIMITED = 16_777_215
"""Qt's maximum size for a widget that has been given none."""


def _scroll_unit(area: QAbstractScrollArea) -> float:
    """A length that grows with what is scrolled. Rounding makes a row's differ from the zoom."""
    if isinstance(area, QTableView):
        return area.verticalHeader().defaultSectionSize()
    return APPEARANCE.zoom


class ZoomChange:
    """Made before the zoom changes, it notes how a window stands, and then takes it across.

    Text follows the style sheet, and painting follows the zoom. This converts the rest: the sizes,
    gaps and margins that were set with `px`.
    """

    def __init__(self, window: QWidget) -> None:
        self._window, self._old_zoom = window, APPEARANCE.zoom
        self._widgets: list[QWidget] = list(window.findChildren(QWidget))
        focused = window.focusWidget()
        self._kept_in_view = focused if focused and not focused.visibleRegion().isEmpty() else None
        self._scrolled = [
            (each, each.verticalScrollBar().value() / _scroll_unit(each))
            for each in self._widgets
            if isinstance(each, QScrollArea | QTableView)
        ]

    def convert_sizes(self) -> None:
        """Call this once `APPEARANCE` has the new zoom, before the style sheet is changed."""
        for widget in self._widgets:
            if not widget.isWindow():
                self._convert_widget(widget)
        layouts: list[QLayout] = list(self._window.findChildren(QLayout))
        for layout in layouts:
            self._convert_layout(layout)

    def finish(self) -> None:
        """With the new style sheet on, lay out again, and scroll back to what was in view."""
        for widget in self._widgets:
            widget.updateGeometry()
            # What a widget makes of its size depends on the zoom, even if that size is the same.
            QCoreApplication.sendEvent(widget, QResizeEvent(widget.size(), widget.size()))
        for _ in range(3):  # Nested layouts report their size upwards by posted events.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for area, position in self._scrolled:
            area.verticalScrollBar().setValue(round(position * _scroll_unit(area)))
        if self._kept_in_view:
            soon(self._kept_in_view, partial(reveal, self._kept_in_view), AFTER_PAINT_MS)

    def _length(self, length: int) -> int:
        if not 0 < length < _UNLIMITED:
            return length
        return px(round(length / self._old_zoom))

    def _size(self, size: QSize) -> QSize:
        return QSize(self._length(size.width()), self._length(size.height()))

    def _margins(self, margins: QMargins) -> QMargins:
        sides = margins.left(), margins.top(), margins.right(), margins.bottom()
        return QMargins(*map(self._length, sides))

    def _convert_widget(self, widget: QWidget) -> None:
        smallest, largest = self._size(widget.minimumSize()), self._size(widget.maximumSize())
        widget.setMaximumSize(largest)
        widget.setMinimumSize(smallest)
        if isinstance(widget, QLineEdit):
            widget.setTextMargins(self._margins(widget.textMargins()))
        elif isinstance(widget, QLabel):
            widget.setIndent(self._length(widget.indent()))

    def _convert_layout(self, layout: QLayout) -> None:
        if isinstance(layout, QGridLayout):
            layout.setHorizontalSpacing(self._length(layout.horizontalSpacing()))
            layout.setVerticalSpacing(self._length(layout.verticalSpacing()))
        elif isinstance(layout, QBoxLayout):
            layout.setSpacing(self._length(layout.spacing()))
        else:
            return  # One of Qt's own, such as the main window's.
        layout.setContentsMargins(self._margins(layout.contentsMargins()))
