"""The rules reference, and the list of keys."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser, QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import LineCell, TextCell, line_list
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill, row
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px, style_for
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.games.registry import game_named
from mm_desktop.views.marks import Mark
from mm_desktop.views.reference import Topic, reference_of
from mm_desktop.views.results import ReceiptLine


class ReferenceDialog(Dialog):
    """The searchable rules of a game. It is not modal, so it can stay open beside the sheet."""

    def __init__(self, parent: QWidget, game: str) -> None:
        super().__init__(parent, f"The rules of {game_named(game).presenter.title}", width=940)
        self.game, self.reference = game, reference_of(game)
        self.topics: list[Topic] = []
        self.query = LineEdit("Search the rules", hint="Search the rules", action=self._search)
        self.list = Grid("Topics", [Column("", 250, 1)], (30, 30), "Nothing found")
        self.list.row_lines = False
        self.list.moved.connect(self._show_page)
        self.page = QTextBrowser()
        self.page.setAccessibleName("The topic")
        topics = column(self.query, (Panel(column(self.list, margin=6)), 1))
        self.add((row((topics, 2), (self.page, 5), gap=12), 1))
        credit = Label(self.reference.credit, "muted", wrap=True)
        fill(self.footer, [(credit, 1), Button("Close", self.reject)])
        self.fit(640)

    def show_topic(self, key: str) -> None:
        self.query.clear()
        self._search()
        self.list.set_current(
            next((at for at, topic in enumerate(self.topics) if topic.key == key), 0)
        )
        self.show()
        self.raise_()
        self.activateWindow()
        self.query.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # The page has the theme's colours in it.
            soon(self, self._show_page)
        super().changeEvent(event)

    def _search(self) -> None:
        self.topics = self.reference.search(self.query.text())
        self.list.show_rows([[TextCell(topic.title)] for topic in self.topics])
        self.list.set_current(0)
        self._show_page()

    def _show_page(self) -> None:
        at = self.list.current_row
        shown = self._html(self.topics[at]) if at is not None and at < len(self.topics) else ""
        if shown != self.page.property("shown"):
            self.page.setProperty("shown", shown)
            self.page.setHtml(shown)

    def _html(self, topic: Topic) -> str:
        style = style_for(self)
        colours = style.colours
        heading = f"font-family: '{style.theme.heading_font}'; font-size: {px(21)}px"
        parts = [f'<p style="{heading}; font-weight: bold">{escape(topic.title)}</p>']
        parts += [f"<p>{escape(paragraph)}</p>" for paragraph in topic.text]
        if topic.rows:
            head = "".join(
                f'<th align="left" style="color: {colours.accent}">{escape(c)}</th>'
                for c in topic.rows[0]
            )
            rows = (
                f'<tr bgcolor="{colours.sunken if at % 2 else colours.panel}">'
                + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
                + "</tr>"
                for at, cells in enumerate(topic.rows[1:])
            )
            parts.append(
                '<table width="100%" cellspacing="0" '
                f'cellpadding="{px(5)}"><tr>{head}</tr>{"".join(rows)}</table>'
            )
        parts += [
            f'<p><b style="color: {colours.affliction}">{mark}.</b> {escape(paragraph)}</p>'
            for mark, paragraph in topic.marked
        ]
        return "".join(parts)


def show_keys(parent: QWidget, keys: Sequence[tuple[str, str]]) -> None:
    """Open a dialog that lists keyboard shortcuts, given as (keys, what they do)."""
    dialog = Dialog(parent, "Keys", "Tab and the arrow keys reach everything else.", 560)
    listing = line_list("Keys", 25)
    listing.show_rows([[LineCell(ReceiptLine(Mark.NONE, what, pressed))] for pressed, what in keys])
    dialog.add((Panel(column(listing, margin=8)), 1))
    fill(dialog.footer, [None, Button("Close", dialog.reject, "primary")])
    dialog.present(600)
    listing.setFocus(Qt.FocusReason.OtherFocusReason)
