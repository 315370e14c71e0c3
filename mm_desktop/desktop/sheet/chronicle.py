"""The chronicle tab: a chart of the character's history, and the list of what happened."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, parent_of, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label, set_help, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.history_chart import DATES_HEIGHT, MARKS_HEIGHT, draw_history_chart
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.play import story
from mm_desktop.storage.document import OWN_ENTRY, AnyDocument, ChronicleEntry
from mm_desktop.views import evenings
from mm_desktop.views.chronicle import CauseVeil, chart_points, gist, search, title_with_cause
from mm_desktop.views.chronicle_forms import Annotation, OwnEntry, annotation_form, entry_form
from mm_desktop.views.english import counted, day_and_time
from mm_desktop.views.evenings import Evening, Line
from mm_desktop.views.presenter import MILESTONE

_QUIET = TextStyle(13, "muted")
_LOW_STRIP, _TALL_STRIP = 15, 25
_MIN_HEIGHT_FOR_TALL_STRIPS = 600


class _Chart(Canvas):
    """The character's main numbers over time."""

    def __init__(self, controller: AnyCharacterController) -> None:
        self.presenter = controller.opened.presenter
        super().__init__()
        self.set_strip_height(_LOW_STRIP)
        self.controller = controller
        self.setAccessibleName(f"Chart of {', '.join(self.presenter.series.values())} over time")

    def set_strip_height(self, height: int) -> None:
        strips = max(90, height * len(self.presenter.series))
        self.setFixedHeight(px(strips + MARKS_HEIGHT + DATES_HEIGHT))

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        points = chart_points(self.controller.opened.value)
        draw_history_chart(painter, rect, points, self.presenter.series)


class _HeadingCell(Cell, frozen=True):
    """An evening's date and what it brought, on a band across the list."""

    date: str
    brought: str
    folded: str

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.box(rect.adjusted(2, 2, -2, -2), "accent", radius=4, alpha=0.1)
        upper = rect.adjusted(10, 0, -10, 0).translated(0, -9)
        used = painter.text(upper, self.date, TextStyle(14, "accent", heading=True))
        painter.text(upper.adjusted(used + 12, 0, 0, 0), self.folded, _QUIET, RIGHT)
        painter.text(upper.translated(0, 18), self.brought, TextStyle(13))

    def accessible_text(self) -> str:
        return "\n".join(filter(None, (self.date, self.brought, self.folded)))


class _EntryCell(Cell, frozen=True):
    """An entry's time, with its text beside it."""

    time: str
    text: TextCell

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.text(rect.adjusted(10, 0, 0, 0), self.time, _QUIET)
        self.text.paint(painter, rect.adjusted(50, 0, 0, 0))

    def accessible_text(self) -> str:
        return f"{self.text.accessible_text()}\n{self.time}"


def _heading_cell(document: AnyDocument, evening: Evening, folded: bool) -> Cell:
    hidden = evenings.bookkeeping_in(document.chronicle, evening) if folded else 0
    return _HeadingCell(
        evenings.heading(document.chronicle, evening),
        " · ".join(evenings.brought(document, evening)),
        f"{counted(hidden, 'line')} folded" if hidden else "",
    )


def _entry_cell(entry: ChronicleEntry, cause: str) -> Cell:
    style = TextStyle(14, "affliction" if MILESTONE in entry.tags else "text", True)
    text = TextCell(
        title_with_cause(entry, cause),
        f"“{entry.note}”" if entry.note else gist(entry),
        TextStyle(14, "muted") if evenings.is_bookkeeping(entry) else style,
    )
    return _EntryCell(f"{entry.when:%H:%M}", text)


class ChronicleTab(LiveWidget[AnyCharacterController]):
    """The chart, a searchable list of evenings and their entries, and the selected one's text."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self.opened = controller.opened
        self.lines: list[Line] = []
        self._evenings: list[Evening] = []
        self.chart = _Chart(controller)
        self.query = LineEdit("Search the chronicle", hint="Search", action=self._search)
        filters = self.opened.presenter.filters.items()
        tags = [("", "Everything"), *filters, (OWN_ENTRY, "My entries")]
        self.tag = ComboBox("Show", tags, self._search)
        self.bookkeeping = CheckBox("Show bookkeeping", False, self._fold_or_unfold)
        set_help(self.bookkeeping, "Edits to the sheet, pools, turns and arranging.")
        self.list = Grid("Chronicle", [Column("", 300, 1)], (44, 44), "Nothing found")
        self.list.on_enter = lambda *_: self._edit()
        self.list.moved.connect(self._show_selected)
        self.title, self.detail = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.edit = Button("Annotate…", self._edit, "small")
        self.delete = Button("Delete", self._delete, "small")
        write = Button("Write an entry…", partial(self._write, None))
        controller.unless_read_only(write)
        controller.unless_read_only(self.edit)
        tools = row((self.query, 3), (self.tag, 2), self.bookkeeping, write)
        reading = ScrollArea(column(self.title, self.detail, None, gap=4))
        entry = Panel(column((reading, 1), row(self.edit, self.delete, None), margin=12))
        entries = row((Panel(column(self.list, margin=6)), 3), (entry, 2))
        self.setLayout(column(Panel(column(self.chart, margin=(14, 6))), tools, (entries, 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a low screen the chart gives way to the list."""
        has_room = self.height() >= px(_MIN_HEIGHT_FOR_TALL_STRIPS)
        self.chart.set_strip_height(_TALL_STRIP if has_room else _LOW_STRIP)

    def refresh(self) -> None:
        self.chart.update()
        parent_of(self.chart).setVisible(bool(self.opened.value.chronicle))
        self._evenings = evenings.evenings(self.opened.value.chronicle)
        self._list_entries()

    def _veil(self) -> CauseVeil:
        """Whoever can only read the sheet is the GM, from whom no cause is hidden."""
        veil = CauseVeil(self.opened.value)
        if self.controller.read_only:
            veil.covers_from = None
        return veil

    def _search(self) -> None:
        self._list_entries()
        self._select_latest()

    def _select_latest(self) -> None:
        """The latest entry, with its evening's heading in view."""
        self.list.set_current(min(1, len(self.lines) - 1))
        self.list.scrollToTop()

    def _fold_or_unfold(self) -> None:
        selected = self._line
        self._list_entries()
        if selected is not None and selected in self.lines:
            self.list.set_current(self.lines.index(selected))

    def _list_entries(self) -> None:
        document = self.opened.value
        entries, veil = document.chronicle, self._veil()
        found = search(document, self.query.text(), self.tag.value)
        folded = not (self.bookkeeping.isChecked() or self.query.clean_text or self.tag.value)
        lines = self.lines = evenings.lines(entries, self._evenings, found, folded)

        def cells(at: int) -> list[Cell]:
            line = lines[at]
            if isinstance(line, int):
                return [_entry_cell(entries[line], veil.cause(line, entries[line]))]
            return [_heading_cell(document, line, folded)]

        self.list.show_rows(LazyRows(len(lines), cells))
        if self.list.current_row is None:
            self._select_latest()
        self._show_selected()

    @property
    def _line(self) -> Line | None:
        """The selected line, unless the chronicle has shrunk since it was listed."""
        at = self.list.current_row
        if at is None or at >= len(self.lines):
            return None
        line = self.lines[at]
        last = line if isinstance(line, int) else line[-1]
        return line if last < len(self.opened.value.chronicle) else None

    def _show_selected(self) -> None:
        line, document = self._line, self.opened.value
        title, detail, is_own = "", "", False
        if isinstance(line, int):
            entry = document.chronicle[line]
            cause = self._veil().cause(line, entry)
            when = day_and_time(entry.when)
            parts = (when, cause and f"Cause: {cause}", entry.detail, entry.note)
            title, detail, is_own = entry.title, "\n\n".join(filter(None, parts)), entry.is_own
        elif line is not None:
            title = evenings.heading(document.chronicle, line)
            detail = "\n".join(evenings.brought(document, line))
        self.title.setText(title)
        self.detail.setText(detail)
        self.edit.set_label("Edit…" if is_own else "Annotate…")
        self.edit.setEnabled(isinstance(line, int))
        self.delete.setVisible(is_own)

    def _edit(self) -> None:
        """Rewrite an entry of the player's own, or annotate any other."""
        if self.controller.read_only or not isinstance(index := self._line, int):
            return
        opened, entry = self.opened, self.opened.value.chronicle[index]
        if entry.is_own:
            self._write(entry)
            return
        form = partial(annotation_form, entry, CauseVeil(opened.value).hides(index, entry))

        def save(typed: Annotation, _: str) -> None:
            opened.annotate(entry.id, typed.cause, typed.note)

        FormDialog(self, form, lambda: opened.value, save)

    def _write(self, held: ChronicleEntry | None) -> None:
        def save(typed: OwnEntry, _: str) -> None:
            if held:
                story.edit_entry(self.opened, held.id, typed.title, typed.note)
            else:
                self.opened.add_entry(typed.title, typed.note)
                self.query.clear()
                self.tag.select(OWN_ENTRY if self.tag.value == OWN_ENTRY else "")
                self._search()

        FormDialog(self, partial(entry_form, held), lambda: self.opened.value, save)

    def _delete(self) -> None:
        if isinstance(index := self._line, int):
            self.list.setFocus()  # The button is about to be hidden.
            story.delete_entry(self.opened, self.opened.value.chronicle[index].id)
            show_message(self, "The entry is deleted. Edit › Undo brings it back.")
