"""Where the player stands at the live table, beside the character's name."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback, restyle, set_help
from mm_desktop.desktop.widgets.theme import px, themed_painter
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.my_table import Connection, MyTable, TableAction, standing

_SIZE = QSize(186, 44)
_MARKS = {Tone.GOOD: Mark.GOOD, Tone.BAD: Mark.OUT}


class TableBadge(Button):
    """A button to join a table, or once there is one, two lines that lead to its page."""

    def __init__(self, controller: AnyCharacterController, show_page: Callback) -> None:
        super().__init__("")
        self._controller, self._show_page = controller, show_page
        self._table = MyTable()
        controller.table_changed.connect(self._follow_table)
        self._display(controller.seat.table)

    def _follow_table(self) -> None:
        was, table = self._table, self._controller.seat.table
        if table.is_my_turn and not (was.is_my_turn and was.round == table.round):
            QApplication.alert(self.window())  # Which does nothing to an active window.
        self._display(table)

    def _display(self, table: MyTable) -> None:
        self._table, self.standing = table, standing(table)
        if table.connection is Connection.NO_TABLE:
            self.set_label(self.standing.title)
            self.action = self._controller.join_requested.emit
        else:
            self.setText("")
            self.setAccessibleName(f"{self.standing.title}: {self.standing.detail}")
            self.action = self._show_page
        set_help(self, self.standing.notice.text)
        restyle(self, "role", "primary" if table.is_my_turn else "")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        if self._table.connection is Connection.NO_TABLE:
            return super().sizeHint()
        return QSize(px(_SIZE.width()), px(_SIZE.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._table.connection is Connection.NO_TABLE:
            return
        tone, rect = self.standing.notice.tone, unzoomed(self)
        mark, colour = _MARKS.get(tone, Mark.DIE), str(tone)
        title, detail = TextStyle(14, colour, True), TextStyle(13, "muted")
        if self._table.is_my_turn:
            mark, colour = Mark.AFFLICTION, "on_accent"
            title, detail = TextStyle(16, colour, True), TextStyle(13, colour)
        with QPainter(self) as qt_painter:
            painter, middle = themed_painter(self, qt_painter), rect.center().y()
            painter.mark(mark, 15, middle, 4.5, colour)
            line = QRectF(28, middle - 18, rect.width() - 34, 19)
            painter.text(line, self.standing.title, title)
            painter.text(line.translated(0, 17), self.standing.detail, detail)


def table_item(controller: AnyCharacterController, action: TableAction) -> MenuItem:
    """What carries out one of a notice's actions."""
    if action is TableAction.JOIN:
        return MenuItem(action.value, controller.join_requested.emit)
    return MenuItem(action.value, partial(controller.seat.perform, action))
