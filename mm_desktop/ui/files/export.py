"""Export PDF and Print, with a preview of every page."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QDialog, QWidget

from mm_desktop.drawing.ink import Ink
from mm_desktop.pdf import export
from mm_desktop.pdf.pages import Book
from mm_desktop.play.desk import Desk
from mm_desktop.presentation.words import counted
from mm_desktop.storage import disk
from mm_desktop.storage.attachment import characters_in
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.settings import Paper
from mm_desktop.ui.kit.buttons import Button, Tick
from mm_desktop.ui.kit.canvas import Canvas
from mm_desktop.ui.kit.dialogs import Dialog, ask_files, ask_where
from mm_desktop.ui.kit.fields import Picker
from mm_desktop.ui.kit.layout import column, fill, holding, row
from mm_desktop.ui.kit.text import Label, attempt, say
from mm_desktop.ui.kit.theme import px


class _Preview(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.book: Book | None = None
        self.page = 0
        self.setAccessibleName("Preview of the page")
        self.setMinimumSize(px(240), px(240))

    def draw(self, ink: Ink, rect: QRectF) -> None:
        if book := self.book:
            scale = min(rect.width() / book.width, rect.height() / book.height)
            ink.painter.translate((rect.width() - book.width * scale) / 2, 0)
            ink.painter.scale(scale, scale)
            ink.painter.fillRect(QRectF(0, 0, book.width, book.height), "white")
            book.draw(ink.painter, self.page)


class Printing(Dialog):
    """Shows whatever `compose` makes for a paper, and exports or prints it."""

    def __init__(
        self, parent: QWidget, desk: Desk, title: str, compose: Callable[[Paper], Book]
    ) -> None:
        super().__init__(parent, title, width=820)
        self.desk, self.compose = desk, compose
        papers: list[tuple[Paper, str]] = [("a4", "A4"), ("letter", "US Letter")]
        self.paper = Picker("Paper", papers, self._choose_paper)
        self.paper.choose(desk.settings.paper or export.local_paper())
        self.preview, self.count, self.options = _Preview(), Label(role="muted"), column()
        self.back = Button("Previous", lambda: self._turn(-1), "small")
        self.on = Button("Next", lambda: self._turn(1), "small")
        paging = row(self.back, None, self.count, None, self.on)
        side = holding(column(Label("Paper", "heading"), self.paper, self.options, None, paging))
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
        self.desk.prefer(paper=self.paper.value)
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
        say(self.parentWidget(), f"{path.name} is saved: {counted(len(self.book.pages), 'page')}.")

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
        if attempt(self, lambda: export.paint(self.book, printer, pages)):
            self.accept()


class Export(Printing):
    def __init__(
        self, parent: QWidget, desk: Desk, game: str, document: AnyDocument | None
    ) -> None:
        super().__init__(parent, desk, "Export PDF or print", self._compose)
        self.game, self.documents = game, [document] if document else []
        self.sheet = Tick("The character sheet", bool(document), self.refresh)
        self.notes = Tick("Private notes", False, self.refresh)
        self.chronicle = Tick("The chronicle and its chart", False, self.refresh)
        self.blank = Tick("A blank sheet", not document, self.refresh)
        self.reference = Tick("The one-page rules reference", False, self.refresh)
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
        job = export.Job(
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
        ask_files(self, "Add characters", kinds, self.add_files, folder=self.desk.folders.library)

    def add_files(self, paths: list[Path]) -> None:
        self.documents += [document for path in paths for document in characters_in(path)]
        self.sheet.setChecked(True)
        self.refresh()
