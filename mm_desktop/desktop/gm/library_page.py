"""The library of pieces: one kind at a time, or whatever a search finds."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from mm_desktop.campaign import scene_actions
from mm_desktop.campaign.library_search import Entry, LibrarySearch
from mm_desktop.campaign.pieces import KINDS
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.piece_list import PieceList, game_question
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import Panel, column, row, start_focus_at
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.text import ElidedLabel
from mm_desktop.play.campaign_library import other_campaigns
from mm_desktop.storage.adventure import Piece
from mm_desktop.views.search import fold


class LibraryPage(LiveWidget[CampaignController]):
    """Lists the pieces of one kind. A search looks through every kind, and the scenes too."""

    def __init__(self, controller: CampaignController, open_scene: Callable[[str], object]) -> None:
        super().__init__(controller)
        self._kind, self._search = next(iter(KINDS)), LibrarySearch()
        self._listed: object = None
        self._entries: list[tuple[Entry, int]] = []
        self.title = ElidedLabel(role="heading")
        self.query = LineEdit("Search", hint="Search every scene and piece", action=self.refresh)
        self.query.on_enter = self._go_to_first
        self.list = PieceList(controller, "Library")
        self.list.open_scene = open_scene
        self._new = Button("", self._add, "primary")
        self._question = game_question(controller)
        take = Button("Take from another campaign…", self._take)
        head = row((self.title, 1), take, self._new, gap=5)
        self.setLayout(
            column(Panel(column(head, self._question, self.query, (self.list, 1), margin=12)))
        )
        start_focus_at(self, self.query)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.query.hasFocus():
            self._go_to_first()
        else:
            super().keyPressEvent(event)

    def show_kind(self, kind: type[Piece]) -> None:
        self._kind = kind
        self.query.clear()
        self.refresh()
        self.list.scrollToTop()

    def refresh(self) -> None:
        kind, query = KINDS[self._kind], self.query.clean_text
        adventure = self.controller.opened.value.adventure
        if (adventure, kind, query) != self._listed:
            self._listed = adventure, kind, query
            if query:
                found = self._search.find([*adventure.scenes, *adventure.pieces], query)
            else:
                found = [each for each in adventure.pieces if isinstance(each, self._kind)]
                found.sort(key=lambda each: fold(each.name))
            self._entries = [(each, 1) for each in found]
        self.title.setText(f"{len(self._entries)} found" if query else kind.many)
        self.list.empty = "Nothing has those words." if query else f"No {kind.many.lower()} yet."
        self.list.show_entries(self._entries)
        self.list.viewport().update()
        has_game = bool(self.controller.state().game)
        self._question.setVisible(not has_game)
        self._new.setEnabled(has_game)
        self._new.set_label(scene_actions.new_piece_action(self.controller.presenter, kind).label)

    def _go_to_first(self) -> None:
        if self._entries:
            self.list.set_current(0, 2)
            self.list.setFocus()

    def _add(self) -> None:
        controller = self.controller
        controller.perform(scene_actions.new_piece_action(controller.presenter, KINDS[self._kind]))

    def _take(self) -> None:
        self.controller.perform(
            scene_actions.taking_action(other_campaigns(self.controller.opened))
        )
