"""Importing a content pack from a spreadsheet, with a preview, and exporting one."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_where
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label, show_message
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import game_named
from mm_desktop.play import pack_library, pack_sheets
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.packs import AnyPack
from mm_desktop.views.english import counted, listed, one_line
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone

_COLUMNS = (Column("", 200, 1), Column("", 130), Column("", 130))
_FITS_A_ROW = 70


class SheetPreview(Dialog):
    """Shows the pack in a spreadsheet before it is added, or the cells that are in its way."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, path: Path, added: Callable[[FileResult], None]
    ) -> None:
        super().__init__(parent, f"Import {path.name}", "", 820)
        self._workspace, self._path, self._added = workspace, path, added
        self.list = Grid("Preview", _COLUMNS, (46, 46), "Nothing to import.")
        self.left_out, self.detail = Label(wrap=True), Label(role="small", wrap=True)
        self.add(self.left_out, (Panel(column(self.list, margin=6)), 1), self.detail)
        self.list.moved.connect(self._show_detail)
        self._as_new = Button("Add as a new pack", self._import_as_new)
        self._replace = Button("Replace my pack", self._import, "primary")
        self._add = Button("Import", self._import, "primary")
        again, cancel = Button("Read the file again", self._read), Button("Cancel", self.reject)
        fill(self.footer, [again, None, cancel, self._as_new, self._replace, self._add])
        self._read()
        self.present(520)
        self.list.setFocus()

    def _read(self) -> None:
        self._pack: AnyPack | None = None
        self._lines: Sequence[tuple[str, str, str, str]] = []
        """For each row: its title, a line about it, and two figures."""
        left_out: list[str] = []
        replaced = None
        try:
            self._pack, left_out = pack_sheets.read_sheet(self._path)
        except pack_sheets.BadCells as bad:
            self._lines = [(place, reason, "", "") for place, reason in bad.faults]
            self.intro.display("Nothing is imported. Mend these cells, save, and read it again.")
        except Refused as refusal:
            self.intro.display(f"Nothing is imported. {refusal}")
        if pack := self._pack:
            game = game_named(pack.game)
            presenter, layout = game.pack_presenter, game.pack_columns
            assert presenter and layout  # Only a game with packs reads a spreadsheet.
            self._lines = [
                (*presenter.describe(each), *layout.figures(each)) for each in pack.entries
            ]
            own = pack_library.own_packs(self._workspace).values()
            replaced = next((each for each in own if each.id == pack.id), None)
            summary = f"“{one_line(pack.name, 60)}”, with {counted(len(pack.entries), 'item')}."
            if replaced:
                had = counted(len(replaced.entries), "item")
                summary += f" You have it already, as “{one_line(replaced.name, 60)}” with {had}."
            self.intro.display(summary)
        unused = f"Left out: {one_line(listed(left_out), 300)}."
        self.left_out.display(unused if left_out else "", Tone.WARNING)
        style = TextStyle(bold=True) if pack else TextStyle(14, "bad", True)
        self.list.show_rows(
            [
                [TextCell(title, about, style), TextCell(price), TextCell(weight)]
                for title, about, price, weight in self._lines
            ]
        )
        self._as_new.setVisible(replaced is not None)
        self._replace.setVisible(replaced is not None)
        self._add.setVisible(replaced is None)
        self._add.setEnabled(pack is not None)
        self.on_enter = self._import if pack else self._read
        self.detail.display("")

    def _show_detail(self) -> None:
        at = self.list.current_row
        about = "" if at is None else self._lines[at][1]
        self.detail.display(one_line(about, 400) if len(about) > _FITS_A_ROW else "")

    def _import_as_new(self) -> None:
        assert self._pack
        self._install(self._pack.but(id=disk.new_id()))

    def _import(self) -> None:
        assert self._pack
        self._install(self._pack)

    def _install(self, pack: AnyPack) -> None:
        self._workspace.files.release(pack_library.install_pack(self._workspace, pack))
        self._added(FileResult(pack.name, "Imported", "It is among your content packs."))
        self.accept()


def ask_export(parent: QWidget, pack: AnyPack, suffix: str) -> None:
    """Ask where to save a pack as a spreadsheet, and write it there."""

    def write(path: Path) -> None:
        pack_sheets.save(pack, path)
        show_message(parent, f"{path.name} is saved.")

    ask_where(parent, "Export as a spreadsheet", disk.safe_stem(pack.name) + suffix, write)
