"""Export PDF and Print, with a preview of every page."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QDialog, QWidget

from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_files, ask_where
from mm_desktop.desktop.widgets.fields import ComboBox
from mm_desktop.desktop.widgets.layout import as_widget, column, fill, row
from mm_desktop.desktop.widgets.text import Label, run_or_explain, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.pdf import export
from mm_desktop.pdf.pages import Book
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.attachment import characters_in
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.settings import Paper
from mm_desktop.views.english import counted


class _Preview(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.book: Book | None = None
        self.page = 0
        self.setAccessibleName("Preview of the page")
        self.setMinimumSize(px(240), px(240))

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        if book := self.book:
            scale = min(rect.width() / book.width, rect.height() / book.height)
            painter.qt.translate((rect.width() - book.width * scale) / 2, 0)
            painter.qt.scale(scale, scale)
            painter.qt.fillRect(QRectF(0, 0, book.width, book.height), "white")
            book.draw(painter.qt, self.page)


class PrintPreview(Dialog):
    """Shows whatever `compose` makes for a paper, and exports or prints it."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, compose: Callable[[Paper], Book]
    ) -> None:
        super().__init__(parent, title, width=820)
        self.workspace, self.compose = workspace, compose
        papers: list[tuple[Paper, str]] = [("a4", "A4"), ("letter", "US Letter")]
        self.paper = ComboBox("Paper", papers, self._choose_paper)
        self.paper.choose(workspace.settings.paper or export.local_paper())
        self.preview, self.count, self.options = _Preview(), Label(role="muted"), column()
        self.back = Button("Previous", lambda: self._turn(-1), "small")
        self.on = Button("Next", lambda: self._turn(1), "small")
        paging = row(self.back, None, self.count, None, self.on)
        side = as_widget(column(Label("Paper", "heading"), self.paper, self.options, None, paging))
        side.setFixedWidth(px(270))
        self.add((row(side, (self.preview, 1), gap=18), 1))
        self.save = Button("Export PDF…", self._ask_where, "primary")
        self.on_enter = self.save.click
        self.print = Button("Print…", self._print)
        fill(self.foot, [None, Button("Close", self.reject), self.print, self.save])

    def refresh(self) -> None:
        self.book = self.preview.book = self.compose(self.paper.value)
        for button in (self.save, self.print):
            button.setEnabled(bool(self.book.pages))
        self._turn(0)

    def _choose_paper(self) -> None:
        self.workspace.save_settings(self.workspace.settings.but(paper=self.paper.value))
        self.refresh()

    def _turn(self, by: int) -> None:
        pages = len(self.book.pages)
        page = self.preview.page = max(0, min(self.preview.page + by, pages - 1))
        self.preview.book = self.book if pages else None
        self.count.setText(f"Page {page + 1} of {pages}" if pages else "Nothing ticked")
        self.back.setEnabled(page > 0)
        self.on.setEnabled(page < pages - 1)
        self.preview.update()

    def _ask_where(self) -> None:
        ask_where(self, "Export PDF", f"{disk.safe_stem(self.book.title)}.pdf", self.export_to)

    def export_to(self, path: Path) -> None:
        export.save(self.book, path)
        self.accept()
        show_message(
            self.parentWidget(), f"{path.name} is saved: {counted(len(self.book.pages), 'page')}."
        )

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Loads the print system.

        self._printer = printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(export.page_size(self.book.paper))
        printer.setDocName(self.book.title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.book.pages))
        dialog.accepted.connect(self._send)
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)  # The stubs lack the plain form.

    def _send(self) -> None:
        printer = self._printer
        pages = range(max(0, printer.fromPage() - 1), printer.toPage() or len(self.book.pages))
        if run_or_explain(self, lambda: export.paint(self.book, printer, pages)):
            self.accept()


class ExportDialog(PrintPreview):
    def __init__(
        self, parent: QWidget, workspace: Workspace, game: str, document: AnyDocument | None
    ) -> None:
        super().__init__(parent, workspace, "Export PDF or print", self._compose)
        self.game, self.documents = game, [document] if document else []
        self.sheet = CheckBox("The character sheet", bool(document), self.refresh)
        self.notes = CheckBox("Private notes", False, self.refresh)
        self.chronicle = CheckBox("The chronicle and its chart", False, self.refresh)
        self.blank = CheckBox("A blank sheet", not document, self.refresh)
        self.reference = CheckBox("The one-page rules reference", False, self.refresh)
        carried = (
            "The PDF carries a copy that the app can open. Notes and the chronicle are in it "
            "only if ticked."
        )
        more = Button("Add other characters…", self._ask_others, "small")
        ticks = (self.sheet, self.notes, self.chronicle, self.blank, self.reference)
        fill(
            self.options,
            [Label("Pages", "heading"), *ticks, more, Label(carried, "muted", wrap=True)],
        )
        self.refresh()
        self.present(680)

    def _compose(self, paper: Paper) -> Book:
        self.sheet.setEnabled(bool(self.documents))
        if len(self.documents) > 1:
            self.sheet.setText(f"{len(self.documents)} character sheets")
        for tick in (self.notes, self.chronicle):
            tick.setEnabled(self.sheet.isChecked())
        job = export.PrintJob(
            paper,
            tuple(self.documents) * self.sheet.isChecked(),
            self.notes.isChecked(),
            self.chronicle.isChecked(),
            self.game * self.blank.isChecked(),
            self.game * self.reference.isChecked(),
        )
        return export.compose(job)

    def _ask_others(self) -> None:
        kinds = "Characters (*.mmchar *.pdf)"
        ask_files(
            self, "Add characters", kinds, self.add_files, folder=self.workspace.folders.library
        )

    def add_files(self, paths: list[Path]) -> None:
        self.documents += [document for path in paths for document in characters_in(path)]
        self.sheet.setChecked(True)
        self.refresh()
