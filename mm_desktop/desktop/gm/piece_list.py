"""Rows of pieces, each with the button that puts it in play."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent

from mm_desktop.campaign import scene_actions
from mm_desktop.campaign.library_search import Entry, kind_title, summary
from mm_desktop.campaign.pieces import kind_of
from mm_desktop.campaign.presenter import AnyGmAction
from mm_desktop.campaign.scene_rules import scene_in
from mm_desktop.campaign.state import CampaignState
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import ButtonCell, TextCell
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.storage.adventure import Piece, Scene
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_COLUMNS = [Column("", 72), Column("", 200, 1), Column("", 112), Column("", 32)]
_PLAY, _MENU = 2, 3


class NameCell(Cell, frozen=True):
    """A name, and a quieter summary after it."""

    name: str
    summary: str
    price: str = ""
    """A second line, with what it may do to the party, or who has been given it."""
    tone: Tone = Tone.QUIET

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(4, 0, -6, 0)
        if self.price:
            below = rect.adjusted(0, rect.height() * 0.55, 0, 0)
            painter.text(below, self.price, TextStyle(12, self.tone))
            rect.setBottom(below.top() + 1)
        used = painter.text(rect, self.name, TextStyle(15, bold=True)) + 9
        if rect.width() - used > 30:
            painter.text(rect.adjusted(used, 1, 0, 1), self.summary, TextStyle(13, "muted"))

    def accessible_text(self) -> str:
        return f"{self.name}\n{self.summary}\n{self.price}".strip()


class MenuCell(Cell, frozen=True):
    """Three dots, which open the row's menu."""

    name: str

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        for step in (-5, 0, 5):
            painter.dot(rect.center().x(), rect.center().y() + step, 1.5, "muted")

    def accessible_text(self) -> str:
        return f"More for {self.name}"


def _at_rest(label: str) -> TextCell:
    """In place of a button that has nothing to do, such as for foes that are in play."""
    return TextCell(label, style=TextStyle(13, "muted"), align=CENTRE)


class PieceList(Grid):
    """A scene's pieces, or what the library has found. A click on a name edits it."""

    def __init__(self, controller: CampaignController, name: str) -> None:
        super().__init__(name, _COLUMNS, (36, 36))
        self.controller, self.outlines_current_row = controller, False
        self.entries: Sequence[tuple[Entry, int]] = ()
        self.open_scene: Callable[[str], object] = controller.go_to_scene
        self.price_of: Callable[[Piece], tuple[str, Tone]] = lambda piece: ("", Tone.QUIET)
        self._scene_id = ""
        self.on_enter = self._activate
        self.on_click = lambda at, across, *_: self._activate(at, across)
        self.on_key, self.menu_for = self._key, self._menu

    def show_entries(self, entries: Sequence[tuple[Entry, int]], scene_id: str = "") -> None:
        """Each comes with its count. Without a `scene_id`, they are the library's."""
        self.entries, self._scene_id = entries, scene_id
        state = self.controller.state()
        rows = LazyRows(len(entries), lambda at: self._row(*entries[at], state))
        # A scene's few rows are compared, so that only those that change are painted again.
        self.show_rows(list(rows) if scene_id else rows)

    def refresh(self) -> None:
        self.show_entries(self.entries, self._scene_id)

    def _play_action(
        self, piece: Piece, count: int, state: CampaignState[Any]
    ) -> AnyGmAction | None:
        presenter = self.controller.presenter
        ways = scene_actions.play_actions(presenter, piece, count, self._scene_id, state)
        return ways[0] if ways else None

    def _row(self, entry: Entry, count: int, state: CampaignState[Any]) -> list[Cell]:
        name, label, enabled = one_line(entry.name, 200), "Go to it", True
        price, tone = "", Tone.QUIET
        if not isinstance(entry, Scene):
            price, tone = self.price_of(entry)
            action = self._play_action(entry, count, state)
            label, enabled = (action.label, action.enabled) if action else ("", False)
            if status := kind_of(entry).status(entry, state):
                price, tone = one_line(status, 300), Tone.GOOD
        detail = one_line(summary(self.controller.presenter, entry), 300)
        return [
            TextCell(kind_title(entry), style=TextStyle(13, "muted"), inset=6),
            NameCell(f"{count} × {name}" if count > 1 else name, detail, price, tone),
            ButtonCell(label, f"{label}: {name}") if enabled else _at_rest(label),
            MenuCell(name),
        ]

    def _activate(self, at: int, across: int) -> None:
        (entry, count), controller = self.entries[at], self.controller
        if across == _MENU:
            self.set_current(at, across)
            corner = self.visualRect(self.currentIndex()).bottomLeft()
            self.open_menu(self.viewport().mapToGlobal(corner))
        elif isinstance(entry, Scene):
            self.open_scene(entry.id)
        elif across != _PLAY:
            edit = scene_actions.edit_piece_action(controller.presenter, entry, self._scene_id)
            controller.perform(edit)
        elif (action := self._play_action(entry, count, controller.state())) and action.enabled:
            controller.perform(action)

    def _key(self, at: int, _: int, text: str) -> None:
        entry, scene = self.entries[at][0], self.controller.opened.value.scene
        if text in "mM":
            self._activate(at, _MENU)
        elif text in "-+=" and self._scene_id and scene and not isinstance(entry, Scene):
            self._move(at, scene_actions.move_piece_action(scene, entry, -1 if text == "-" else 1))

    def _move(self, at: int, move: AnyGmAction) -> None:
        """The keyboard stays on the piece, so that the next key moves the same one."""
        (entry, _), across = self.entries[at], self.currentIndex().column()
        if move.enabled:
            self.controller.perform(move)
            adventure = self.controller.opened.value.adventure
            pieces = adventure.pieces_of(scene_in(adventure, self._scene_id))
            self.show_entries(pieces, self._scene_id)
            self.set_current([each.id for each, _ in pieces].index(entry.id), across)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted. A second would call a hazard twice."""

    def _menu(self, at: int, _: int) -> list[MenuItem | None]:
        (entry, count), controller = self.entries[at], self.controller
        state = controller.state()
        if isinstance(entry, Scene):
            return controller.menu_items(scene_actions.scene_actions(state.campaign, entry))
        return controller.menu_items(
            scene_actions.piece_actions(controller.presenter, entry, count, self._scene_id, state)
        )


def game_question(controller: CampaignController) -> Panel:
    """Asks which game a campaign with no party is for, since its pieces depend on that."""
    buttons = [
        Button(each.label, each.run, "small")
        for each in map(controller.menu_item, scene_actions.game_actions())
    ]
    question = Label("Which game is this for? Its foes, hazards and loot depend on it.", wrap=True)
    return Panel(column(question, row(*buttons, None, gap=5), gap=5, margin=8), "raised", "accent")
