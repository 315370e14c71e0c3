"""The whole log on a page of its own, with a search and filters."""

from itertools import chain

from PySide6.QtCore import QRectF

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.play.players_view import whole_log
from mm_desktop.storage.campaign import LogLine
from mm_desktop.views.campaign_log import KINDS, Heading, LogFilter, LoggedEvening, Row, by_evening

_QUIET = TextStyle(13, "muted")


class _HeadingCell(Cell, frozen=True):
    """An evening's date, on a band across the list."""

    text: str

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.box(rect.adjusted(2, 2, -2, -2), "accent", radius=4, alpha=0.1)
        painter.text(rect.adjusted(10, 0, 0, 0), self.text, TextStyle(14, "accent", heading=True))

    def accessible_text(self) -> str:
        return self.text


class _RowCell(Cell, frozen=True):
    """A line's time and text, and whether the players saw it."""

    line: Row

    @property
    def _seen(self) -> str:
        return "seen by players" if self.line.public and not self.line.undone else ""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(10, 0, -10, 0)
        painter.text(rect, f"{self.line.when:%H:%M}", _QUIET)
        used = painter.text(rect, self._seen, _QUIET, RIGHT)
        style = TextStyle(14, "muted" if self.line.undone else "text")
        painter.text(rect.adjusted(50, 0, -used - 10, 0), self.line.text[:400], style)

    def accessible_text(self) -> str:
        return "\n".join(filter(None, (self.line.text, f"{self.line.when:%H:%M}", self._seen)))


class LogPage(LiveWidget[CampaignController]):
    """The log's lines under their evenings, and the selected one in full."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.rows: list[Heading | Row] = []
        self._lines: list[LogLine] = []
        self._names: dict[str, str] | None = None
        self._evenings: list[LoggedEvening] = []
        self.query = LineEdit("Search the log", hint="Search", action=self._search)
        self.evening: ComboBox[int | None] = ComboBox("Evening", (), self._search)
        self.who: ComboBox[str] = ComboBox("Character", (), self._search)
        self.kind = ComboBox("Show", [(label, label) for label in KINDS], self._search)
        self.list = Grid("Log", [Column("", 300, 1)], (28, 28), "Nothing found")
        self.list.moved.connect(self._show_selected)
        self.detail = TextBox("The selected line", hint="Select a line to read all of it.", lines=2)
        self.detail.setReadOnly(True)
        tools = row((self.query, 3), (self.evening, 2), (self.who, 2), (self.kind, 2))
        self.setLayout(column(tools, (Panel(column(self.list, margin=6)), 1), self.detail))

    def refresh(self) -> None:
        campaign = self.controller.opened
        lines, names = whole_log(campaign), dict(campaign.names)
        if (lines, names) == (self._lines, self._names):
            return  # Most changes to a campaign are not to its log.
        self._lines, self._names = lines, names
        self._evenings = by_evening(lines, names, self._evenings)
        dates = [(at, each.heading) for at, each in enumerate(self._evenings)]
        self.evening.set_options([(None, "Every evening"), *reversed(dates)])
        self.who.set_options([("", "Everyone"), *campaign.names.items()])
        self._list_rows()

    def _search(self) -> None:
        self._list_rows()
        self.list.scrollToTop()

    def _list_rows(self) -> None:
        chosen = self.evening.value
        shown = self._evenings if chosen is None else [self._evenings[chosen]]
        wanted = LogFilter(self.kind.value, self.who.value, self.query.text())
        rows = self.rows = list(chain.from_iterable(each.rows(wanted) for each in shown[::-1]))

        def cells(at: int) -> list[Cell]:
            line = rows[at]
            return [_HeadingCell(line.text) if isinstance(line, Heading) else _RowCell(line)]

        self.list.show_rows(LazyRows(len(rows), cells))
        self._show_selected()

    def _show_selected(self) -> None:
        at = self.list.current_row
        text = self.rows[at].text if at is not None and at < len(self.rows) else ""
        if text != self.detail.clean_text:
            self.detail.setPlainText(text)
