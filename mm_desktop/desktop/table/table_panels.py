"""The Table page's own panels: where the player stands, the turn order and the public rolls."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.dice_panel import public_roll_cell
from mm_desktop.desktop.sheet.table_badge import table_item
from mm_desktop.desktop.sheet.table_menu import folder_items
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.cells import line_list
from mm_desktop.desktop.widgets.layout import Panel, Slot, chain_focus, column, row, section
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.views.my_table import Connection, TurnRow, folder_text, standing

_NOT_CONNECTED = "Shown while you are connected"


class TablePanel(LiveWidget[AnyCharacterController]):
    """A widget that is refreshed when the table changes, as well as the character."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        controller.table_changed.connect(self._file_changed)


class StandingPanel(TablePanel):
    """The two ways to the table, live and through a folder, and what can be done about each."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self._title, self._text = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self._buttons = Slot()
        self._folders = Label(role="muted", wrap=True).centred_vertically()
        self._folder_menu = MenuButton("Folder", partial(folder_items, controller), "small")
        live = row((column(self._title, self._text, gap=1), 1), self._buttons, gap=14)
        folder = row((self._folders, 1), self._folder_menu, gap=14)
        self.setLayout(column(Panel(column(live, folder, gap=4, margin=(12, 8)))))

    def refresh(self) -> None:
        controller, table = self.controller, self.controller.seat.table
        notice = standing(table).notice
        self._title.display(notice.title, notice.tone)
        self._text.display(notice.text)
        if self._buttons.needs_rebuild((notice.actions, table.connection is Connection.NO_TABLE)):
            role = "primary" if table.connection is Connection.NO_TABLE else "small"
            items = [table_item(controller, action) for action in notice.actions]
            self._buttons.set_content(row(*(Button(e.label, e.run, role) for e in items), gap=6))
            chain_focus(self)
        links = controller.workspace.sharing.links_of(controller.opened)
        self._folders.display(folder_text([str(link.folder) for link in links]))


class _TurnCell(Cell, frozen=True):
    """A place in the turn order. The current one is filled."""

    number: int
    place: TurnRow

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        place = self.place
        colour, quiet = "muted" if place.is_out else "text", "muted"
        if place.is_current:
            painter.box(rect.adjusted(0, 1, 0, -1), "accent", radius=painter.theme.radius)
            colour = quiet = "on_accent"
        number = QRectF(rect.x(), rect.y(), 30, rect.height())
        painter.text(number, str(self.number), TextStyle(13, quiet), CENTRE)
        rect = rect.adjusted(32, 0, -10, 0)
        used = painter.text(rect, place.remark, TextStyle(13, quiet), RIGHT)
        style = TextStyle(15, colour, place.is_mine or place.is_current)
        painter.text(rect.adjusted(0, 0, -used - 8, 0), place.name, style)

    def accessible_text(self) -> str:
        return ", ".join(filter(None, (self.place.name, self.place.remark)))


class TurnsAndRolls(TablePanel):
    """The turn order with its round, and the table's latest public rolls."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self._round = Label(role="bold")
        self._order = line_list("Turn order", 28, "No encounter is running")
        self._rolls = line_list("The table’s rolls", 24, "Nothing rolled yet")
        for grid in (self._order, self._rolls):
            grid.setMinimumHeight(px(28))
            grid.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._shown: object = None
        order = section("Turn order", [self._round], (self._order, 1))
        self.setLayout(column((order, 3), (section("At the table", [], (self._rolls, 1)), 2)))

    def refresh(self) -> None:
        table = self.controller.seat.table
        if table == self._shown:
            return
        self._shown = table
        seated = table.connection is Connection.SEATED
        self._order.empty = "No encounter is running" if seated else _NOT_CONNECTED
        self._rolls.empty = "Nothing rolled yet" if seated else _NOT_CONNECTED
        self._round.setText(f"Round {table.round}" if table.round else "")
        places = list(enumerate(table.turn_order))
        self._order.show_rows([[_TurnCell(at + 1, place)] for at, place in places])
        for at, place in places:
            if place.is_current:
                self._order.scrollTo(self._order.cells.index(at, 0))
        self._rolls.show_rows([[public_roll_cell(line)] for line in table.rolls])
