"""The chronicle tab: the chart of a life, and all that happened in it."""

from PySide6.QtCore import QRectF

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.drawing.history_chart import DATES, MARKS, draw_descent
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.engine.values import Refused
from mm_desktop.views.chronicle import FORGOTTEN, CauseVeil, descent, search
from mm_desktop.views.english import day, day_and_time
from mm_desktop.views.presenter import MILESTONE


class _Chart(Canvas):
    def __init__(self, controller: CharacterController) -> None:
        self.presenter = controller.opened.presenter
        super().__init__(height=max(90, 25 * len(self.presenter.series)) + MARKS + DATES)
        self.controller = controller
        self.setAccessibleName(f"Chart of {', '.join(self.presenter.series.values())} over time")

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        moments = descent(self.controller.opened.value)
        draw_descent(painter, rect, moments, self.presenter.series)


class ChronicleTab(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        self.opened = controller.opened
        self.found: list[int] = []
        self.chart = _Chart(controller)
        self.query = LineEdit("Search the chronicle", hint="Search", action=self._search)
        tags = [("", "Everything"), *self.opened.presenter.filters.items(), ("note", "My entries")]
        self.tag = ComboBox("Show", tags, self._search)
        columns = [Column("", 104), Column("", 200, 1)]
        self.list = Grid("Chronicle", columns, (44, 44), "Nothing found")
        self.list.on_enter = lambda *_: self._annotate()
        self.list.moved.connect(self._describe)
        self.title, self.detail = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.annotate = Button("Annotate…", self._annotate, "small")
        tools = row((self.query, 3), (self.tag, 2), Button("Write an entry…", self._write))
        reading = ScrollArea(column(self.title, self.detail, None, gap=4))
        entry = Panel(column((reading, 1), row(self.annotate, None), margin=12))
        entries = row((Panel(column(self.list, margin=6)), 3), (entry, 2))
        self.setLayout(column(Panel(column(self.chart, margin=(14, 6))), tools, (entries, 1)))

    def refresh(self) -> None:
        self.chart.update()
        self.chart.parentWidget().setVisible(bool(self.opened.value.chronicle))
        self._list()

    def _search(self) -> None:
        self._list()
        self.list.go_to(0, 1)

    def _list(self) -> None:
        document = self.opened.value
        found = self.found = search(document, self.query.text(), self.tag.value)
        veil = CauseVeil(document)

        def cells(at: int) -> list[Cell]:
            entry = document.chronicle[found[at]]
            cause = veil.cause(found[at], entry)
            brief = entry.result or " · ".join(
                x for x in entry.detail.splitlines() if x != entry.title
            )
            colour = "affliction" if MILESTONE in entry.tags else "text"
            return [
                TextCell(day(entry.when), f"{entry.when:%H:%M}", TextStyle(13, "muted")),
                TextCell(
                    entry.title + (f" ({cause})" if cause else ""),
                    f"“{entry.note}”" if entry.note else brief,
                    TextStyle(14, colour, True),
                ),
            ]

        self.list.show_rows(LazyRows(len(found), cells))
        if self.list.current_row is None:
            self.list.go_to(0, 1)
        self._describe()

    @property
    def _index(self) -> int | None:
        at = self.list.current_row
        return self.found[at] if at is not None and at < len(self.found) else None

    def _describe(self) -> None:
        index, document = self._index, self.opened.value
        self.annotate.setEnabled(index is not None)
        if index is None or index >= len(document.chronicle):
            self.title.clear()
            self.detail.clear()
            return
        entry = document.chronicle[index]
        cause = CauseVeil(document).cause(index, entry)
        parts = (day_and_time(entry.when), cause and f"Cause: {cause}", entry.detail, entry.note)
        self.title.setText(entry.title)
        self.detail.setText("\n\n".join(filter(None, parts)))

    def _annotate(self) -> None:
        if (index := self._index) is None:
            raise Refused("Choose an entry first.")
        entry = self.opened.value.chronicle[index]
        form, cause = FormDialog(self, entry.title, day_and_time(entry.when)), None
        if CauseVeil(self.opened.value).hides(index, entry):
            form.field("Cause", Label(FORGOTTEN))
        else:
            cause = form.field("Cause", LineEdit("Cause", entry.cause, "such as a steam vent"))
        note = form.field("Note", TextBox("Note", entry.note, lines=5))
        form.ask(
            "Save",
            lambda: self.opened.annotate(
                entry.id, cause.text() if cause else entry.cause, note.clean_text
            ),
        )

    def _write(self) -> None:
        form = FormDialog(self, "A new entry")
        title = form.field("Title", LineEdit("Title", hint="such as We reach the foundry"))
        note = form.field("Note", TextBox("Note", lines=5))
        form.ask("Add", lambda: self.opened.add_entry(title.text(), note.clean_text))
