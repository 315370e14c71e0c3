"""The chronicle tab: the chart of a life, and all that happened in it."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.descent import DATES, MARKS, draw_descent
from mm_desktop.drawing.ink import Ink, Type
from mm_desktop.presentation.chronicle import FORGOTTEN, Veil, descent, search
from mm_desktop.presentation.telling import MILESTONE
from mm_desktop.presentation.words import day, day_and_time
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.canvas import Canvas
from mm_desktop.ui.kit.cells import Words
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field, Picker
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, Scroll, column, row
from mm_desktop.ui.kit.live import Live
from mm_desktop.ui.kit.model import Cell, Column, LazyRows
from mm_desktop.ui.kit.text import Label
from mm_desktop.ui.kit.text_box import TextBox


class _Chart(Canvas):
    def __init__(self, seat: Seat) -> None:
        self.telling = seat.opened.telling
        super().__init__(height=max(90, 25 * len(self.telling.series)) + MARKS + DATES)
        self.seat = seat
        self.setAccessibleName(f"Chart of {', '.join(self.telling.series.values())} over time")

    def draw(self, ink: Ink, rect: QRectF) -> None:
        moments = descent(self.seat.opened.value)
        draw_descent(ink, rect, moments, self.telling.series)


class Chronicle(Live[Seat]):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.opened = seat.opened
        self.found: list[int] = []
        self.chart = _Chart(seat)
        self.query = Field("Search the chronicle", hint="Search", action=self._search)
        tags = [("", "Everything"), *self.opened.telling.filters.items(), ("note", "My entries")]
        self.tag = Picker("Show", tags, self._search)
        columns = [Column("", 104), Column("", 200, 1)]
        self.list = Grid("Chronicle", columns, (44, 44), "Nothing found")
        self.list.on_enter = lambda *_: self._annotate()
        self.list.moved.connect(self._describe)
        self.title, self.detail = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.annotate = Button("Annotate…", self._annotate, "small")
        tools = row((self.query, 3), (self.tag, 2), Button("Write an entry…", self._write))
        reading = Scroll(column(self.title, self.detail, None, gap=4))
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
        veil = Veil(document)

        def cells(at: int) -> list[Cell]:
            entry = document.chronicle[found[at]]
            cause = veil.cause(found[at], entry)
            brief = entry.result or " · ".join(
                x for x in entry.detail.splitlines() if x != entry.title
            )
            colour = "affliction" if MILESTONE in entry.tags else "text"
            return [
                Words(day(entry.when), f"{entry.when:%H:%M}", Type(13, "muted")),
                Words(
                    entry.title + (f" ({cause})" if cause else ""),
                    f"“{entry.note}”" if entry.note else brief,
                    Type(14, colour, True),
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
        cause = Veil(document).cause(index, entry)
        parts = (day_and_time(entry.when), cause and f"Cause: {cause}", entry.detail, entry.note)
        self.title.setText(entry.title)
        self.detail.setText("\n\n".join(filter(None, parts)))

    def _annotate(self) -> None:
        if (index := self._index) is None:
            raise Refused("Choose an entry first.")
        entry = self.opened.value.chronicle[index]
        form, cause = Form(self, entry.title, day_and_time(entry.when)), None
        if Veil(self.opened.value).hides(index, entry):
            form.field("Cause", Label(FORGOTTEN))
        else:
            cause = form.field("Cause", Field("Cause", entry.cause, "such as a steam vent"))
        note = form.field("Note", TextBox("Note", entry.note, lines=5))
        form.ask(
            "Save",
            lambda: self.opened.annotate(
                entry.id, cause.text() if cause else entry.cause, note.words
            ),
        )

    def _write(self) -> None:
        form = Form(self, "A new entry")
        title = form.field("Title", Field("Title", hint="such as We reach the foundry"))
        note = form.field("Note", TextBox("Note", lines=5))
        form.ask("Add", lambda: self.opened.add_entry(title.text(), note.words))
