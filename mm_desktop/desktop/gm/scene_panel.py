"""The current scene: what to read aloud, the GM's notes, and its pieces."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.campaign import scene_actions
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.piece_list import PieceList, game_question
from mm_desktop.desktop.gm.prices import PriceTable
from mm_desktop.desktop.sheet.notes import SavedBox, SavedLine
from mm_desktop.desktop.widgets.buttons import Button, CheckBox, MenuButton, Toggle
from mm_desktop.desktop.widgets.formatted import FormattedLabel
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, Slot, chain_focus, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import ElidedLabel, Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.storage.adventure import Scene
from mm_desktop.storage.disk import new_id
from mm_desktop.views.formatted import HINT

_TEXT_SHARE = 0.5
"""Of the panel's room, what long text keeps however many pieces there are."""
_GAP = 6


class SceneEditor(QWidget):
    """A scene's texts, saved as they are typed. One undo takes back all of one sitting."""

    def __init__(
        self, controller: CampaignController, scene_id: str, finish: Callable[[], object]
    ) -> None:
        super().__init__()
        self._controller, self.scene_id, self._finish = controller, scene_id, finish
        self._undo_key = new_id()
        # An emptied name is on its way to being another, so the scene keeps its last one.
        self.name = SavedLine("Scene’s name", "", lambda text: self._save(name=text or None))
        self.read_aloud = SavedBox(
            "Read aloud", "What the party sees and hears", lambda text: self._save(read_aloud=text)
        )
        self.notes = SavedBox(
            "Private notes", "What only you know", lambda text: self._save(notes=text)
        )
        self.name.on_enter = self.read_aloud.setFocus
        boxes = [
            (column(Label(box.accessibleName(), "muted"), (box, 1), gap=2), 1)
            for box in (self.read_aloud, self.notes)
        ]
        done = Button("Done", finish, "primary")
        hint = ElidedLabel(HINT, "muted")
        self.setLayout(column(row((self.name, 1), done), (row(*boxes), 1), hint, gap=5))
        chain_focus(self.name, self.read_aloud, self.notes, done)

    def show_scene(self, scene: Scene) -> None:
        if self.name.clean_text or not self.name.hasFocus():
            self.name.show_saved(scene.name)
        self.read_aloud.show_saved(scene.read_aloud)
        self.notes.show_saved(scene.notes)

    def _save(self, **texts: str | None) -> None:
        action = scene_actions.edit_scene_action(self.scene_id, **texts)
        self._controller.perform(action, self._undo_key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)


class ScenePanel(Panel):
    """Shows the campaign's current scene, or edits it in the same place."""

    room_wanted_changed = Signal()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller = controller
        self.editor: SceneEditor | None = None
        self._scene_id = ""
        self.title = ElidedLabel(role="heading")
        self.played = CheckBox("Played", action=self._tick)
        self.read_aloud, self.notes = FormattedLabel(role="aloud"), FormattedLabel(role="aside")
        self.list = PieceList(controller, "In this scene")
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.moved.connect(self._reveal_row)
        self.prices = PriceTable(controller)
        self.list.price_of = self.prices.line_for
        self.prices.lines_changed.connect(self.list.refresh)
        self._hint = Label("Edit gives it text. Add gives it foes, hazards and more.", "muted")
        self._question = game_question(controller)
        self._add = MenuButton("Add", self._adding_items, "link")
        self._add.setAccessibleName("Add to this scene")
        self._edit = Button("Edit", self.edit, "link")
        self._edit.setAccessibleName("Edit this scene")
        self._next = Button("Next scene", self._go_on, "link", "Tick this one, and go to the next.")
        texts = self.read_aloud, self.notes, self._hint
        self._texts = column(*texts, None, gap=7)
        self.text_area = ScrollArea(self._texts)
        self.text_area.setProperty("role", "text")
        self.text_area.setAccessibleName("The scene’s text")
        self.text_area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll = ScrollArea(column(self.list, self.prices, None, gap=7))
        tip = "Give the scene the room of the board and the log."
        self.enlarge = Toggle("Enlarge", self.room_wanted_changed.emit, tip)
        buttons = self.played, self._next, self._add, self._edit, self.enlarge
        head = row((self.title, 1), *buttons, gap=6)
        areas = (self.text_area, 1000), (self._scroll, 1)
        self._reading, self._writing = QWidget(), Slot()
        self._reading.setLayout(column(head, self._question, *areas, gap=_GAP))
        self._writing.hide()
        self.setLayout(column(self._reading, self._writing, gap=0, margin=(12, 8)))
        self.setMinimumHeight(px(150))

    @property
    def scene(self) -> Scene | None:
        return self.controller.opened.value.scene

    def refresh(self) -> None:
        scene, adventure = self.scene, self.controller.opened.value.adventure
        if self.editor and not (scene and scene.id == self.editor.scene_id):
            self._set_editor(None)
        if not scene:
            return
        if self.editor:
            self.editor.show_scene(scene)
            return
        if scene.id != self._scene_id:
            self._scene_id = scene.id
            for area in (self.text_area, self._scroll):
                area.verticalScrollBar().setValue(0)
        pieces, has_game = adventure.pieces_of(scene), bool(self.controller.state().game)
        self.title.setText(scene.name)
        self.played.setChecked(scene.done)
        self.read_aloud.display(scene.read_aloud)
        self.notes.display(scene.notes)
        self._hint.setVisible(not (scene.read_aloud or scene.notes or pieces))
        self._question.setVisible(not has_game)
        self._add.setEnabled(has_game)
        self._next.setVisible(scene is not adventure.scenes[-1])
        self.list.show_entries(pieces, scene.id)
        self.list.setFixedHeight(self.list.height_for(len(pieces)))
        self.list.setVisible(bool(pieces))
        self.prices.show_pieces([piece for piece, _ in pieces])
        self._share_room()

    def _share_room(self) -> None:
        """Long text scrolls by itself, so that it never pushes the pieces out of view."""
        room = self._reading.height() - self.enlarge.sizeHint().height() - 2 * px(_GAP)
        most = room
        if not self.list.isHidden():
            left_over = room - self.list.height_for(len(self.list.entries))
            most = max(left_over, round(room * _TEXT_SHARE))
        needed = self._texts.totalHeightForWidth(self._reading.width()) + px(_GAP)
        self.text_area.setMaximumHeight(max(0, min(needed, most)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def focus_on_adding(self) -> None:
        (self._add if self._add.isEnabled() else self._edit).setFocus()

    def edit(self, rename: bool = False) -> None:
        if scene := self.scene:
            editor = SceneEditor(self.controller, scene.id, self._finish)
            editor.show_scene(scene)
            self._set_editor(editor)
            if rename:
                editor.name.selectAll()
            (editor.name if rename else editor.read_aloud).setFocus()

    def _finish(self) -> None:
        self._set_editor(None)
        self.refresh()
        self._edit.setFocus()

    def _set_editor(self, editor: SceneEditor | None) -> None:
        self.editor = editor
        self._writing.set_content(editor)
        self._reading.setVisible(editor is None)
        self.room_wanted_changed.emit()

    def _tick(self) -> None:
        if scene := self.scene:
            self.controller.perform(scene_actions.tick_action(scene))

    def _go_on(self) -> None:
        scene, scenes = self.scene, self.controller.opened.value.adventure.scenes
        if scene and scene is not scenes[-1]:
            following = scenes[scenes.index(scene) + 1]
            if not scene.done:
                self._tick()
            self.controller.go_to_scene(following.id)

    def _adding_items(self) -> list[MenuItem | None]:
        controller, scene = self.controller, self.scene
        if not scene:
            return []
        return controller.menu_items(scene_actions.adding_actions(controller.presenter, scene))

    def _reveal_row(self) -> None:
        """Keep the keyboard's row in view. Scrolling under a click would move its target."""
        at = self.list.current_row
        if at is not None and self.list.hasFocus() and not self.list.underMouse():
            middle = self.list.y() + self.list.rowViewportPosition(at) + px(18)
            self._scroll.ensureVisible(0, middle, 0, px(18))
