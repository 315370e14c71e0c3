"""The dialog of a file's earlier versions."""

from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.file_problems import when
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import LineCell, TextCell, line_list
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill, parent_of, row
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label, show_message
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.engine.values import Refused
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage import disk
from mm_desktop.views.marks import Mark
from mm_desktop.views.overview import overview
from mm_desktop.views.results import ReceiptLine


class VersionsDialog(Dialog):
    """Lists a file's backups, shows how each differs from now, and restores one."""

    def __init__(self, parent: QWidget, opened: OpenFile[Any]) -> None:
        intro = (
            "Backups are made as you play, and older ones are thinned. A dash marks what "
            "differs from now."
        )
        super().__init__(parent, "Earlier versions", intro, 820)
        opened.save()
        self.opened, self.backups = opened, opened.file.backups.all()
        self.chosen: Any = None
        self.list = Grid("Versions", [Column("", 200, 1)], (44, 44), "No backups yet")
        self.preview, self.read_error = line_list("The chosen version", 24), Label(wrap=True)
        self.add(
            (
                row(
                    (Panel(column(self.list, margin=6)), 1),
                    (Panel(column(self.read_error, (self.preview, 1), margin=10)), 2),
                ),
                1,
            )
        )
        self.restore = Button("Bring this version back", self._restore, "primary")
        fill(self.footer, [None, Button("Close", self.reject), self.restore])
        self.list.show_rows(
            [[TextCell(when(each.when), each.label, TextStyle(bold=True))] for each in self.backups]
        )
        self.list.moved.connect(self._show_chosen)
        self.list.set_current(0)
        self._show_chosen()
        self.present(520)

    def _show_chosen(self) -> None:
        at, problem, self.chosen = self.list.current_row, "", None
        try:
            if at is not None:
                self.chosen = self.opened.file.decode(disk.read(self.backups[at].path))
        except disk.Unreadable as error:
            problem = (
                f"This one cannot be read. {error}\n\nIt is kept at {self.backups[at or 0].path}"
            )
        self.read_error.display(problem)
        facts = overview(self.chosen) if self.chosen else {}
        current = overview(self.opened.value)
        lines = [
            ReceiptLine(Mark.NONE if current.get(name) == value else Mark.FALL, name, value)
            for name, value in facts.items()
        ]
        self.preview.show_rows([[LineCell(line)] for line in lines])
        self.restore.setEnabled(self.chosen is not None)

    def _restore(self) -> None:
        if self.opened.value.game and self.chosen.game not in ("", self.opened.value.game):
            raise Refused("That version belongs to another game.")
        self.opened.file.backups.pin_latest()
        self.opened.restore_version(self.chosen)
        self.accept()
        show_message(parent_of(self), "The earlier version is back.")
