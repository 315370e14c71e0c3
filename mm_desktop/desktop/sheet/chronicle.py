"""The chronicle tab: a chart of the character's history, and the list of what happened."""

from functools import partial

from PySide6.QtCore import QRectF

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.drawing.history_chart import DATES_HEIGHT, MARKS_HEIGHT, draw_history_chart
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.views.chronicle import CauseVeil, chart_points, search
from mm_desktop.views.chronicle_forms import Annotation, OwnEntry, annotation_form, entry_form
from mm_desktop.views.english import day, day_and_time
from mm_desktop.views.presenter import MILESTONE


class _Chart(Canvas):
    """The character's main numbers over time."""

    def __init__(self, controller: AnyCharacterController) -> None:
        self.presenter = controller.opened.presenter
        super().__init__(
            height=max(90, 25 * len(self.presenter.series)) + MARKS_HEIGHT + DATES_HEIGHT
        )
        self.controller = controller
        self.setAccessibleName(f"Chart of {', '.join(self.presenter.series.values())} over time")

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        points = chart_points(self.controller.opened.value)
        draw_history_chart(painter, rect, points, self.presenter.series)


class ChronicleTab(LiveWidget[AnyCharacterController]):
    """The chart, a searchable list of entries, and the text of the selected one."""

    def __init__(self, controller: AnyCharacterController) -> None:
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
        self.list.moved.connect(self._show_selected)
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
        self._list_entries()

    def _search(self) -> None:
        self._list_entries()
        self.list.set_current(0, 1)

    def _list_entries(self) -> None:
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
                    f"{entry.title} ({cause})" if cause else entry.title,
                    f"“{entry.note}”" if entry.note else brief,
                    TextStyle(14, colour, True),
                ),
            ]

        self.list.show_rows(LazyRows(len(found), cells))
        if self.list.current_row is None:
            self.list.set_current(0, 1)
        self._show_selected()

    @property
    def _index(self) -> int | None:
        """The selected entry's position in the chronicle."""
        at = self.list.current_row
        return self.found[at] if at is not None and at < len(self.found) else None

    def _show_selected(self) -> None:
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
            return
        opened, entry = self.opened, self.opened.value.chronicle[index]
        form = partial(annotation_form, entry, CauseVeil(opened.value).hides(index, entry))

        def save(typed: Annotation, _: str) -> None:
            opened.annotate(entry.id, typed.cause, typed.note)

        FormDialog(self, form, lambda: opened.value, save)

    def _write(self) -> None:
        def save(typed: OwnEntry, _: str) -> None:
            self.opened.add_entry(typed.title, typed.note)

        FormDialog(self, entry_form, lambda: self.opened.value, save)
