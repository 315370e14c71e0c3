"""The dialogs that find any action, and that arrange those on the sheet."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from mm_desktop.desktop.sheet.action_list import ActionList
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button, is_enter
from mm_desktop.desktop.widgets.cells import ButtonCell, TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.views.action_rows import ActionRow, Arrangement
from mm_desktop.views.keys import control_key

NAME, UP, DOWN, HIDE = range(4)


class FinderDialog(Dialog):
    """Finds and runs any action or menu command, from any page of the sheet."""

    def __init__(self, controller: AnyCharacterController) -> None:
        intro = "Any action, trained or not, or any menu command. Enter runs it."
        super().__init__(controller.host, "Do anything", intro, 520)
        self.list = ActionList(controller, "What is found")
        self.list.field.setPlaceholderText("A few letters: “first aid”, “sneak”, “rest”")
        self.list.before_running = self.accept
        self.add(self.list.field, (Panel(column(self.list, margin=4)), 1))
        fill(self.footer, [None, Button("Close", self.reject)])
        self.list.refresh()
        controller.changed.connect(self._changed)
        self.present(540)
        self.list.field.setFocus()

    def _changed(self) -> None:
        self.list.refresh()


class _ArrangeGrid(Grid):
    """Rows that are moved by dragging, by their buttons or by Ctrl and an arrow."""

    def __init__(self, rows: Sequence[ActionRow[Any]], arrangement: Arrangement) -> None:
        columns = [Column("", 200, 1), Column("", 48), Column("", 60), Column("", 60)]
        super().__init__("Order of the actions", columns, (42, 42))
        self._all = rows
        self.on_enter = self._press
        self.on_click = self._click
        self.arrange(arrangement)

    def arrange(self, arrangement: Arrangement) -> None:
        self.arrangement = arrangement.including(self._all)
        rows = self._rows = self.arrangement.ordered(self._all)

        def cells(at: int) -> list[Cell]:
            name, hidden = rows[at].name, rows[at].key in arrangement.hidden
            verb, style = "Hide", TextStyle(15, bold=True)
            if hidden:
                verb, style = "Show", TextStyle(15, "muted")
            return [
                TextCell(name, "Hidden" if hidden else rows[at].detail, style),
                ButtonCell("Up", f"Move {name} up"),
                ButtonCell("Down", f"Move {name} down"),
                ButtonCell(verb, f"{verb} {name}", on=hidden),
            ]

        self.show_rows(LazyRows(len(rows), cells))

    def _move(self, at: int, to: int) -> None:
        if at != to and 0 <= to < len(self._rows):
            self.arrange(self.arrangement.moved(self._rows[at].key, self._rows[to].key))
            self.set_current(to, self.currentIndex().column())

    def _click(self, at: int, column_index: int, *_: object) -> None:
        if column_index != NAME:
            self._press(at, column_index)

    def _press(self, at: int, column_index: int) -> None:
        if column_index in (UP, DOWN):
            self._move(at, at - 1 if column_index == UP else at + 1)
        else:
            self.arrange(self.arrangement.switched(self._rows[at].key))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, on_name = self.current_row, self.currentIndex().column() == NAME
        if at is not None and on_name and event.buttons() & Qt.MouseButton.LeftButton:
            self._move(at, self.rowAt(round(event.position().y())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        at = self.current_row
        if step and at is not None and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._move(at, at + step)
        elif is_enter(event) and self.currentIndex().column() == NAME:
            event.ignore()  # The dialog saves.
        else:
            super().keyPressEvent(event)


class ArrangeDialog(Dialog):
    """Orders and hides the sheet's actions, as one undo step."""

    def __init__(self, controller: AnyCharacterController) -> None:
        intro = (
            f"Drag a row, or move it with {control_key()} and an arrow. Space hides or shows it. "
            f"{control_key()}+K still finds what is hidden."
        )
        super().__init__(controller.host, "Arrange the actions", intro, 560)
        self.controller, self._presenter = controller, controller.opened.presenter.action_rows
        arrangement = self._presenter.arrangement(controller.character)
        self.grid = _ArrangeGrid(controller.check_form.rows(), arrangement)
        self.add((Panel(column(self.grid, margin=4)), 1))
        reset = Button("As at first", lambda: self.grid.arrange(Arrangement((), ())))
        save = Button("Save", self._save, "primary")
        fill(self.footer, [reset, None, Button("Cancel", self.reject), save])
        self.on_enter = self._save
        self.present(560)
        self.grid.set_current(0)
        self.grid.setFocus()

    def _save(self) -> None:
        self.controller.run(self._presenter.command_for(self.grid.arrangement))
        self.accept()
