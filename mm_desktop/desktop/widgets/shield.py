"""Keeps a click from landing on something that has only just come under the pointer."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from mm_desktop.desktop.widgets.layout import Panel
from mm_desktop.desktop.widgets.timers import timer

SHIELD_MS = 500
"""About as long as it takes to see a change, and to hold back a click."""


class _Look(NamedTuple):
    """What someone who aims at a widget goes by. A widget that is built again can look the same."""

    kind: type
    place: tuple[int, int, int, int]
    words: tuple[str, ...]


def shield(area: QWidget) -> None:
    """Call this before a change that comes unasked.

    For a moment, whatever in `area` is new, has moved or reads differently ignores clicks. The
    rest of it, and the keyboard, work as ever.
    """
    if area.isVisible():
        Shield(area)


class Shield(QObject):
    """Remembers how an area looked, and until its timer ends, stops clicks on what differs."""

    def __init__(self, area: QWidget) -> None:
        super().__init__(area)
        self._area, self._has_stopped_press = area, False
        self._before = dict(_in_view(area, _place(area)))
        # The native window hears of each click before any widget does.
        area.window().windowHandle().installEventFilter(self)
        self.timer = timer(self, SHIELD_MS, self.deleteLater)
        self.timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point = event.position().toPoint()
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            self._has_stopped_press = self._newcomer_at(point) is not None
            return self._has_stopped_press
        if event.type() == QEvent.Type.MouseButtonRelease:
            if isinstance(button := self._newcomer_at(point), QAbstractButton):
                button.setDown(False)  # It has changed since it was pressed.
            return self._has_stopped_press
        return False

    def _newcomer_at(self, point: QPoint) -> QWidget | None:
        """The widget at this point of the window, unless it was to be seen there before."""
        widget = self._area.window().childAt(point)
        if widget is None or not self._area.isAncestorOf(widget):
            return None
        was_there = self._before.get(_look(widget), QRect()).contains(point)
        return None if was_there else widget


def _place(widget: QWidget) -> QRect:
    corner = widget.mapTo(widget.window(), QPoint())
    return QRect(int(corner.x()), int(corner.y()), widget.width(), widget.height())


def _look(widget: QWidget) -> _Look:
    words = []
    if isinstance(widget, QAbstractButton):
        words.append(widget.accessibleName())
        # What OK or Apply does is said by the banner or the card that it is on.
        if isinstance(card := widget.parentWidget(), Panel):
            words += [each.text() for each in card.children() if isinstance(each, QLabel)]
    place = _place(widget)
    return _Look(type(widget), (place.x(), place.y(), place.width(), place.height()), tuple(words))


def _in_view(widget: QWidget, bounds: QRect) -> Iterator[tuple[_Look, QRect]]:
    """The look of a widget and of all that is in it, each with the part that can be seen."""
    look = _look(widget)
    seen = bounds.intersected(QRect(*look.place))
    if seen.isEmpty():
        return
    yield look, seen
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            yield from _in_view(child, seen)
