"""Making, adding and sharing content packs."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.bin import binned_notice
from mm_desktop.desktop.files.copies import ask_copy_for_others
from mm_desktop.desktop.files.report import report
from mm_desktop.desktop.files.returning import ask_about_pack
from mm_desktop.desktop.files.versions import VersionsDialog
from mm_desktop.desktop.forms.view import FormDialog, ask_text
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_files
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill
from mm_desktop.desktop.widgets.live import FileController
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.engine.values import Refused, require_name
from mm_desktop.games.registry import DEFAULT_GAME, game_named
from mm_desktop.play import bin, pack_library
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, packs
from mm_desktop.storage.kinds import SPREADSHEET_SUFFIXES
from mm_desktop.storage.packs import AnyPack, Pack
from mm_desktop.views.english import counted
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.form_builder import FormOf
from mm_desktop.views.marks import Tone
from mm_desktop.views.packs import SaveEntry, about_form

FILE_FILTER = f"Content packs (*{packs.SUFFIX});;All files (*)"
SHEET_FILTER = f"Spreadsheets (*{' *'.join(SPREADSHEET_SUFFIXES)});;All files (*)"


def add_packs(
    parent: QWidget,
    workspace: Workspace,
    paths: Sequence[Path],
    then: Callable[[list[FileResult]], object],
) -> None:
    """Add packs in turn, asking where that is needed. `then` gets the result for every one."""
    waiting = list(paths)
    results: list[FileResult] = []

    def go_on() -> None:
        while waiting:
            path = waiting.pop(0)
            if path.suffix.lower() in SPREADSHEET_SUFFIXES:
                _preview(parent, workspace, path, results.append).finished.connect(go_on)
                return
            result = pack_library.add_pack_file(workspace, path)
            if isinstance(result, pack_library.DoubtfulPack):
                name = result.pack.name
                results.append(FileResult(name, "Left as it is", "Yours is kept.", Tone.QUIET))
                ask_about_pack(parent, result, partial(replace, result.pack)).finished.connect(
                    go_on
                )
                return
            results.append(result)
        then(results)

    def replace(pack: AnyPack) -> None:
        workspace.files.release(pack_library.install_pack(workspace, pack))
        results[-1] = FileResult(pack.name, "Replaced", "Yours is among its Earlier versions.")

    go_on()


def _preview(
    parent: QWidget, workspace: Workspace, path: Path, added: Callable[[FileResult], None]
) -> Dialog:
    from mm_desktop.desktop.files.pack_sheets import SheetPreview

    return SheetPreview(parent, workspace, path, added)


class PackLibraryDialog(Dialog):
    """Lists the installed content packs, to add, create, open or delete one."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        intro = (
            "A pack holds your table’s races, classes, powers and gear. The wizard and the sheet "
            "offer what is in them, and a character keeps its own copy of what it takes."
        )
        super().__init__(parent, "Content packs", intro, 760)
        self.workspace = workspace
        self.list = Grid("Content packs", [Column("", 200, 1)], (50, 50))
        self.list.on_enter = lambda *_: self._open()
        self.banners = Banners()
        self.add(self.banners, (Panel(column(self.list, margin=6)), 1))
        add = partial(ask_files, self, "Add content packs", FILE_FILTER, self._install)
        new = partial(ask_text, self, "New pack", "Name", "", "Create", self._create)
        sheet = partial(ask_files, self, "Import a spreadsheet", SHEET_FILTER, self._import, False)
        buttons = [
            Button("Add a file…", add),
            Button("Import a spreadsheet…", sheet),
            Button("New pack…", new),
            Button("Delete", self._delete),
        ]
        fill(
            self.footer,
            [*buttons, None, Button("Close", self.reject), Button("Open", self._open, "primary")],
        )
        self._refresh()
        self.list.set_current(0)
        self.present(440)

    def _refresh(self) -> None:
        self.banners.set_notices([])
        self.packs = list(pack_library.installed_packs(self.workspace).items())
        self.list.show_rows(
            [
                [TextCell(path.name, str(pack), TextStyle(15, "bad", True))]
                if isinstance(pack, Exception)
                else [
                    TextCell(
                        pack.name,
                        " · ".join(filter(None, (counted(len(pack.entries), "item"), pack.about))),
                        TextStyle(15, bold=True),
                    )
                ]
                for path, pack in self.packs
            ]
        )

    def _install(self, paths: list[Path]) -> None:
        def added(results: list[FileResult]) -> None:
            self._refresh()
            report(self, results)

        self.problem.hide()
        add_packs(self, self.workspace, paths, added)

    def _import(self, paths: list[Path]) -> None:
        def added(result: FileResult) -> None:
            self._refresh()
            report(self, [result])

        _preview(self, self.workspace, paths[0], added)

    def _create(self, name: str) -> None:
        new: AnyPack = Pack(game=DEFAULT_GAME, name=require_name(name), id=disk.new_id())
        self._edit(pack_library.install_pack(self.workspace, new))

    def _open(self) -> None:
        path, pack = self.packs[self.list.current_row or 0]
        if pack_library.is_read_only(self.workspace, path) and not isinstance(pack, Exception):
            copy = pack.but(id=disk.new_id(), name=f"{pack.name} (copy)")
            self._edit(pack_library.install_pack(self.workspace, copy), is_example_copy=True)
        else:
            file_problems.open_or_recover(
                self,
                self.workspace,
                path,
                packs.decode,
                lambda: self._edit(pack_library.open_pack(self.workspace, path)),
            )

    def _edit(self, opened: OpenFile[AnyPack], is_example_copy: bool = False) -> None:
        def closed() -> None:
            if is_example_copy and not opened.done:  # An unchanged copy is not worth keeping.
                self.workspace.files.discard(opened.path)
            self._refresh()

        PackEditor(self, self.workspace, opened).finished.connect(closed)

    def _delete(self) -> None:
        path, _ = self.packs[self.list.current_row or 0]
        if path.parent == pack_library.EXAMPLES:
            raise Refused("The example is part of the app, and cannot be deleted.")
        if pack_library.is_read_only(self.workspace, path):
            self.workspace.files.discard(path)  # It comes again for as long as the GM shares it.
            self._refresh()
            return
        item = bin.move_to_bin(self.workspace, path, packs.SUFFIX)

        def undo() -> None:
            bin.bring_back(self.workspace, item)
            self._refresh()

        self._refresh()
        self.banners.set_notices([binned_notice(item, undo, self._refresh)])


class PackEditor(Dialog):
    """Lists one pack's entries, to add or edit them. Each change is saved at once."""

    def __init__(self, parent: QWidget, workspace: Workspace, opened: OpenFile[AnyPack]) -> None:
        super().__init__(parent, opened.value.name, "", 760)
        self.opened, self.controller = opened, FileController(self, workspace, opened)
        presenter = game_named(opened.value.game).pack_presenter
        assert presenter  # A pack for a game without packs cannot be read.
        self.presenter = presenter
        self.banners = Banners()
        self.list = Grid("Entries", [Column("", 200, 1)], (46, 46), "Empty so far. Add an entry.")
        self.list.on_enter = lambda at, _: self._edit(opened.value.entries[at])
        self.add(self.banners, (Panel(column(self.list, margin=6)), 1))
        self.undo = Button("Undo", opened.undo)
        more = [
            MenuItem("Name and description…", self._about),
            MenuItem("Export as a workbook (XLSX)…", lambda: self._export(".xlsx")),
            MenuItem("Export for LibreOffice (ODS)…", lambda: self._export(".ods")),
            MenuItem("Export as CSV…", lambda: self._export(".csv")),
            MenuItem("Earlier versions…", lambda: VersionsDialog(self, opened)),
        ]
        fill(
            self.footer,
            [
                Button("Add an entry…", lambda: self._edit(None)),
                Button("Edit…", self._edit_current),
                self.undo,
                MenuButton("More", lambda: more),
                None,
                Button("Share as a file…", lambda: ask_copy_for_others(self, workspace, opened)),
                Button("Done", self.accept, "primary"),
            ],
        )
        self.controller.changed.connect(self._refresh)
        self.finished.connect(self.controller.close)
        self._refresh()
        self.present(520)

    def _refresh(self) -> None:
        pack = self.opened.value
        self.retitle(pack.name)
        self.intro.display(pack.about[:600])
        self.banners.set_notices(
            file_problems.notices(self, self.controller.workspace, self.opened)
        )
        self.undo.setEnabled(bool(self.opened.done))
        described = map(self.presenter.describe, pack.entries)
        self.list.show_rows([[TextCell(*words, TextStyle(bold=True))] for words in described])

    def _edit_current(self) -> None:
        if self.list.current_row is None:
            raise Refused("Choose an entry first.")
        self._edit(self.opened.value.entries[self.list.current_row])

    def _edit(self, entry: object) -> None:
        self._open_form(self.presenter.entry_form(entry))

    def _about(self) -> None:
        self._open_form(about_form)

    def _export(self, suffix: str) -> None:
        from mm_desktop.desktop.files.pack_sheets import ask_export

        ask_export(self, self.opened.value, suffix)

    def _open_form(self, form: FormOf[AnyPack, Any]) -> None:
        def run(edit: Any, _: str) -> None:
            pack_library.edit_pack(self.opened, edit)
            if isinstance(edit, SaveEntry) and edit.then_another:
                soon(self, lambda: self._edit(None))  # Once this form has closed.

        FormDialog(self, form, lambda: self.opened.value, run)
