"""The private journal: a searchable list of pages, and the one that is being written."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.notes import SavedBox, SavedLine
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import (
    as_widget,
    chain_focus,
    column,
    discard,
    row,
    section,
    start_focus_at,
)
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.text import Label, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.play import story
from mm_desktop.storage.document import JournalPage
from mm_desktop.views.journal import UNTITLED, PageRow, page_rows, pages_of

_HINT = "Clues, suspicions, secrets. This is not shared, and is printed only if you ask."


class JournalPanel(LiveWidget[AnyCharacterController]):
    """The journal. Each page that has been opened keeps its own box, and so its own undo."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self.opened = controller.opened
        self.page_id, self._place = "", 0
        self.rows: list[PageRow] = []
        self._boxes: dict[str, SavedBox] = {}
        self.query = LineEdit("Search the journal", hint="Search", action=self._search)
        self.query.on_enter = self._go_to_next_match
        self.list = Grid("Journal pages", [Column("", 120, 1)], (46, 46), "Nothing found")
        self.list.moved.connect(self._open_selected)
        self.list.on_enter = lambda *_: self.box.setFocus()
        self.title = SavedLine("Page title", UNTITLED, self._save_title)
        self.title.setProperty("role", "writing")
        self.title.on_enter = lambda: self.box.setFocus()
        self.up = Button("Move up", partial(self._move, -1), "small")
        self.down = Button("Move down", partial(self._move, 1), "small")
        self.delete = Button("Delete page", self._delete, "small")
        self._paper = column()
        side = as_widget(column(self.query, (self.list, 1), Button("New page", self._add, "small")))
        side.setFixedWidth(px(180))
        tools = row(self.up, self.down, None, self.delete, gap=4)
        body = row(side, (column(self.title, (self._paper, 1), tools), 1), gap=12)
        readers = Label("Only you can read this", "muted")
        panel = section("Private journal", [readers], (body, 1))
        panel.setProperty("tone", "affliction")
        self.setLayout(column(panel))
        self.refresh()

    @property
    def box(self) -> SavedBox:
        """The open page's text."""
        return self._boxes[self.page_id]

    def refresh(self) -> None:
        pages = pages_of(self.opened.value)
        ids = [page.id for page in pages]
        # If the open page has gone, the one that took its place is opened.
        at = ids.index(self.page_id) if self.page_id in ids else min(self._place, len(ids) - 1)
        self._place = at
        self._show_page(pages[at])
        for gone in self._boxes.keys() - set(ids):
            discard(self._boxes.pop(gone))
        self._list_pages()
        whole_list = not self.query.clean_text
        self.up.setEnabled(whole_list and at > 0)
        self.down.setEnabled(whole_list and at < len(pages) - 1)

    def _show_page(self, page: JournalPage) -> None:
        if page.id != self.page_id:
            was, self.page_id = self._boxes.get(self.page_id), page.id
            if page.id not in self._boxes:
                self._add_box(page.id)
            self.box.show()
            if was:
                if was.hasFocus():
                    self.box.setFocus()
                was.hide()
            start_focus_at(self, self.box)
            chain_focus(self.title, self.box, self.up, self.down, self.delete)
        self.title.show_saved(page.title)
        self.box.show_saved(page.text)

    def _add_box(self, page_id: str) -> None:
        box = SavedBox("Page text", _HINT, partial(story.type_text, self.opened, page_id))
        box.setProperty("role", "writing")
        self._boxes[page_id] = box
        self._paper.addWidget(box)

    def _list_pages(self) -> None:
        self.rows = page_rows(self.opened.value, self.query.text())
        ids, style = [each.id for each in self.rows], TextStyle(14, bold=True)
        with QSignalBlocker(self.list):
            self.list.show_rows([[TextCell(r.title, r.excerpt, style)] for r in self.rows])
            self.list.set_current(ids.index(self.page_id) if self.page_id in ids else -1)

    def _open(self, page_id: str) -> None:
        self._show_page(next(page for page in pages_of(self.opened.value) if page.id == page_id))
        self.refresh()

    def _open_selected(self) -> None:
        at = self.list.current_row
        if at is not None and self.rows[at].id != self.page_id:
            self._open(self.rows[at].id)
            self._go_to_first_match()

    def _search(self) -> None:
        self.refresh()
        if self.rows and self.list.current_row is None:
            self._open(self.rows[0].id)
        self._go_to_first_match()

    def _go_to_first_match(self) -> None:
        if self.query.clean_text:
            self.box.moveCursor(QTextCursor.MoveOperation.Start)
            self._select_next_match()

    def _go_to_next_match(self) -> None:
        """On this page, or else on the next one that was found."""
        if self.query.clean_text and self.rows and not self._select_next_match():
            self._open(self.rows[((self.list.current_row or 0) + 1) % len(self.rows)].id)
            self._go_to_first_match()

    def _select_next_match(self) -> bool:
        return self.box.find(self.query.clean_text.split()[0])

    def _save_title(self, typed: str) -> None:
        story.type_title(self.opened, self.page_id, typed)

    def _add(self) -> None:
        self.query.clear()
        self._open(story.add_page(self.opened))
        self.title.setFocus()

    def _move(self, by: int) -> None:
        story.move_page(self.opened, self.page_id, by)

    def _delete(self) -> None:
        story.delete_page(self.opened, self.page_id)
        self.delete.setFocus()  # From a text box, the undo key would not reach the window.
        show_message(self, "The page is deleted. Edit › Undo brings it back.")
