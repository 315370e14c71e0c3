"""The GM's sidebar: the scenes in their order, and the way to every page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from mm_desktop.campaign import scene_actions
from mm_desktop.campaign.pieces import KINDS
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import Button, Toggle
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.storage.adventure import Scene
from mm_desktop.storage.disk import new_id
from mm_desktop.views.marks import Mark

PARTY, LOG, RECAP = "Party", "Log", "Recap"
NARROWEST = 150


class SceneCell(Cell, frozen=True):
    """A scene's name, after a tick if it has been played."""

    name: str
    done: bool
    current: bool

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        if self.current:
            painter.box(rect.adjusted(0, 1, 0, -1), "raised", radius=painter.theme.radius)
        rect = rect.adjusted(9, 0, -4, 0)
        colour = "accent" if self.current else "muted" if self.done else "text"
        if self.done:
            painter.mark(Mark.GOOD, rect.x() + 5, rect.center().y(), 4, colour)
            rect = rect.adjusted(16, 0, 0, 0)
        painter.text(rect, self.name, TextStyle(14, colour, self.current))

    def accessible_text(self) -> str:
        parts = [self.name]
        if self.done:
            parts.append("played")
        if self.current:
            parts.append("the current scene")
        return ", ".join(parts)


class SceneList(Grid):
    """The scenes. A click or Enter goes to one; dragging, or − and +, moves it."""

    def __init__(self, controller: CampaignController, open_scene: Callable[[str], object]) -> None:
        super().__init__("Scenes", [Column("", 100, 1)], (28, 28), "None yet")
        self.controller, self._drag_key = controller, ""
        self.row_lines = self.outlines_current_row = False
        self.scenes: tuple[Scene, ...] = ()
        self._current_id: str | None = None
        self.on_enter = lambda at, _: open_scene(self.scenes[at].id)
        self.on_click = lambda at, *_: open_scene(self.scenes[at].id)
        self.on_key, self.menu_for = self._key, self._menu
        set_help(self, "Drag a scene, or press − and +, to move it. X ticks it; M opens its menu.")

    def refresh(self) -> None:
        campaign = self.controller.opened.value
        scenes, current = campaign.adventure.scenes, campaign.scene
        current_id = current.id if current else ""
        if scenes is self.scenes and current_id == self._current_id:
            return
        self.scenes = scenes
        self.show_rows([[SceneCell(each.name, each.done, each is current)] for each in scenes])
        self.setMaximumHeight(self.height_for(max(1, len(scenes))))
        self.setMinimumHeight(self.height_for(min(2, max(1, len(scenes)))))
        if current and current_id != self._current_id:
            self.set_current(scenes.index(current))
        self._current_id = current_id

    def _move(self, at: int, to: int, undo_key: str = "") -> None:
        if 0 <= to < len(self.scenes):
            self.controller.perform(scene_actions.move_scene_action(self.scenes[at], to), undo_key)
            self.refresh()
            self.set_current(to)

    def _key(self, at: int, _: int, text: str) -> None:
        if text in "-+=":
            self._move(at, at - 1 if text == "-" else at + 1)
        elif text in "xX":
            self.controller.perform(scene_actions.tick_action(self.scenes[at]))
        elif text in "mM":
            self.open_menu(
                self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
            )

    def _menu(self, at: int, _: int) -> list[MenuItem | None]:
        campaign = self.controller.opened.value
        return self.controller.menu_items(scene_actions.scene_actions(campaign, self.scenes[at]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete and (at := self.current_row) is not None:
            remove = scene_actions.remove_scene_action(self.scenes[at])
            run_or_explain(self, partial(self.controller.perform, remove))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_key = new_id()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, to = self.current_row, self.rowAt(round(event.position().y()))
        if event.buttons() & Qt.MouseButton.LeftButton and at is not None and to not in (-1, at):
            run_or_explain(self, partial(self._move, at, to, self._drag_key))


class Sidebar(Panel):
    """The scenes, and a button for each page, of which the one in view stays down."""

    def __init__(
        self,
        scenes: SceneList,
        turn_to: Callable[[str], object],
        add_scene: Callback,
        search: Callback,
    ) -> None:
        super().__init__()
        self.scenes = scenes
        library = [kind.many for kind in KINDS.values()]
        self._buttons: dict[str, Toggle] = {}
        for title in (PARTY, *library, LOG, RECAP):
            self._buttons[title] = Toggle(title, partial(turn_to, title), role="place")
            self._buttons[title].setAccessibleName(f"{title} page")
        add, find = Button("Add", add_scene, "link"), Button("Search", search, "link")
        add.setAccessibleName("Add a scene")
        find.setAccessibleName("Find a scene or a piece")
        self.setLayout(
            column(
                self._buttons[PARTY],
                row(Label("Scenes", "heading"), None, add, margin=(3, 5)),
                (scenes, 1000),
                row(Label("Library", "heading"), None, find, margin=(3, 5)),
                *(self._buttons[title] for title in library),
                row(Label("Afterwards", "heading"), margin=(3, 7)),
                self._buttons[LOG],
                self._buttons[RECAP],
                None,
                gap=0,
                margin=8,
            )
        )
        self.setMinimumWidth(px(NARROWEST))

    def mark_page(self, shown: str) -> None:
        for title, button in self._buttons.items():
            button.setChecked(title == shown)
