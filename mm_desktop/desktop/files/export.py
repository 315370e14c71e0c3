"""Export PDF and Print, with a preview of every page."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QDialog, QWidget

from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_files, ask_where, inform
from mm_desktop.desktop.widgets.fields import ComboBox
from mm_desktop.desktop.widgets.layout import as_widget, column, fill, parent_of, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label, run_or_explain, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.pdf import export
from mm_desktop.pdf.pages import Printout
from mm_desktop.play.copies import require_private
from mm_desktop.play.handouts import with_pictures
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.attachment import characters_in
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.settings import Paper
from mm_desktop.views.english import counted


class _Preview(Canvas):
    """One page of a printout, scaled to fit."""

    def __init__(self) -> None:
        super().__init__()
        self.printout: Printout | None = None
        self.page = 0
        self.setAccessibleName("Preview of the page")
        self.setMinimumSize(px(240), px(240))

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        if printout := self.printout:
            scale = min(rect.width() / printout.width, rect.height() / printout.height)
            painter.qt.translate((rect.width() - printout.width * scale) / 2, 0)
            painter.qt.scale(scale, scale)
            painter.qt.fillRect(QRectF(0, 0, printout.width, printout.height), "white")
            printout.draw(painter.qt, self.page)


class PrintPreview(Dialog):
    """Previews the printout that `compose` makes for a paper size, and exports or prints it."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        title: str,
        compose: Callable[[Paper], Printout],
    ) -> None:
        super().__init__(parent, title, width=820)
        self.workspace, self.compose = workspace, compose
        papers: list[tuple[Paper, str]] = [("a4", "A4"), ("letter", "US Letter")]
        self.paper = ComboBox("Paper", papers, self._choose_paper)
        self.paper.select(workspace.settings.paper or export.local_paper())
        self.preview, self.count, self.options = _Preview(), Label(role="muted"), column()
        self.previous_page = Button("Previous", lambda: self._move_page(-1), "small")
        self.next_page = Button("Next", lambda: self._move_page(1), "small")
        paging = row(self.previous_page, None, self.count, None, self.next_page)
        side = as_widget(column(Label("Paper", "heading"), self.paper, self.options, None, paging))
        side.setFixedWidth(px(270))
        self.missing_letters = Label(wrap=True)
        self.add((row(side, (self.preview, 1), gap=18), 1), self.missing_letters)
        self.save = Button("Export PDF…", self._ask_where, "primary")
        self.on_enter = self.save.click
        self.print = Button("Print…", self._print)
        fill(self.footer, [None, Button("Close", self.reject), self.print, self.save])

    def refresh(self) -> None:
        """Lay the pages out again, for the options as they now are."""
        self.printout = self.preview.printout = self.compose(self.paper.value)
        self.missing_letters.display(export.font_warning(self.printout), "warning")
        for button in (self.save, self.print):
            button.setEnabled(bool(self.printout.pages))
        self._move_page(0)

    def _choose_paper(self) -> None:
        self.workspace.save_settings(self.workspace.settings.but(paper=self.paper.value))
        self.refresh()

    def _move_page(self, by: int) -> None:
        pages = len(self.printout.pages)
        page = self.preview.page = max(0, min(self.preview.page + by, pages - 1))
        self.preview.printout = self.printout if pages else None
        self.count.setText(f"Page {page + 1} of {pages}" if pages else "Nothing ticked")
        self.previous_page.setEnabled(page > 0)
        self.next_page.setEnabled(page < pages - 1)
        self.preview.update()

    def _ask_where(self) -> None:
        ask_where(self, "Export PDF", f"{disk.safe_stem(self.printout.title)}.pdf", self.export_to)

    def is_for_everyone(self) -> bool:
        """Whether the pages hold nothing private, and so may be saved in a table's folder."""
        return False

    def export_to(self, path: Path) -> None:
        if not self.is_for_everyone():
            require_private(self.workspace, path)
        export.save(self.printout, path)
        self.accept()
        show_message(
            parent_of(self),
            f"{path.name} is saved: {counted(len(self.printout.pages), 'page')}.",
        )

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Loads the print system.

        self._printer = printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # With no printer Qt falls back on PDF, and on Windows and macOS its dialog never opens.
        if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
            advice = "This computer has no printer. Export a PDF, and print that on one that has."
            inform(self, "No printer", advice, MenuItem("Export PDF…", self._ask_where))
            return
        printer.setPageSize(export.page_size(self.printout.paper))
        printer.setDocName(self.printout.title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.printout.pages))
        dialog.accepted.connect(self._send)
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)  # The type stubs lack `QPrintDialog.open` with no arguments.

    def _send(self) -> None:
        """Print the pages chosen in the print dialog."""
        printer = self._printer
        pages = range(max(0, printer.fromPage() - 1), printer.toPage() or len(self.printout.pages))
        if run_or_explain(self, lambda: export.paint(self.printout, printer, pages)):
            self.accept()


class ExportDialog(PrintPreview):
    """A print preview with check boxes for what to include: sheets, notes, blanks and rules."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, game: str, document: AnyDocument | None
    ) -> None:
        super().__init__(parent, workspace, "Export PDF or print", self._compose)
        self.game, self.documents = game, [document] if document else []
        self.sheet = CheckBox("The character sheet", bool(document), self.refresh)
        self.notes = CheckBox("Private journal", False, self.refresh)
        self.chronicle = CheckBox("The chronicle and its chart", False, self.refresh)
        self.blank = CheckBox("A blank sheet", not document, self.refresh)
        self.reference = CheckBox("The one-page rules reference", False, self.refresh)
        self.fillable = CheckBox("Fillable, to type in", False, self.refresh)
        self.fillable.setToolTip("Fill it in with any PDF reader, then open it here again.")
        explanation = (
            "The PDF carries a copy that the app can open. The journal and chronicle are in it "
            "only if ticked."
        )
        more = Button("Add other characters…", self._ask_others, "small")
        boxes = (self.sheet, self.notes, self.chronicle, self.blank, self.reference)
        fill(
            self.options,
            [
                Label("Pages", "heading"),
                *boxes,
                more,
                self.fillable,
                Label(explanation, "muted", wrap=True),
            ],
        )
        self.refresh()
        self.present(680)

    def _compose(self, paper: Paper) -> Printout:
        self.sheet.setEnabled(bool(self.documents))
        if len(self.documents) > 1:
            self.sheet.setText(f"{len(self.documents)} character sheets")
        if any(each.handouts for each in self.documents):
            self.notes.setText("Private journal and handouts")
        for box in (self.notes, self.chronicle):
            box.setEnabled(self.sheet.isChecked())
        self.fillable.setEnabled(self.sheet.isChecked() or self.blank.isChecked())
        store = self.workspace.pictures
        job = export.PrintJob(
            paper,
            tuple(with_pictures(each, store) for each in self.documents)
            if self.sheet.isChecked()
            else (),
            self.notes.isChecked(),
            self.chronicle.isChecked(),
            self.game if self.blank.isChecked() else "",
            self.game if self.reference.isChecked() else "",
            fillable=self.fillable.isChecked(),
        )
        return export.compose(job)

    def is_for_everyone(self) -> bool:
        return not self.sheet.isChecked()

    def _ask_others(self) -> None:
        file_filter = "Characters (*.mmchar *.pdf)"
        ask_files(
            self,
            "Add characters",
            file_filter,
            self.add_files,
            folder=self.workspace.folders.library,
        )

    def add_files(self, paths: list[Path]) -> None:
        self.documents += [document for path in paths for document in characters_in(path)]
        self.sheet.setChecked(True)
        self.refresh()
