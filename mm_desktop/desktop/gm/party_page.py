"""The middle of the GM's screen in play: the board, the current scene and the table's log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.gm.board import PartyBoard
from mm_desktop.desktop.gm.table_log import TableLogPanel
from mm_desktop.desktop.widgets.buttons import Toggle
from mm_desktop.desktop.widgets.layout import Panel, Slot, as_widget, chain_focus, column, row
from mm_desktop.desktop.widgets.panes import Panes
from mm_desktop.desktop.widgets.text import ElidedLabel
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.play.players_view import campaign_log

if TYPE_CHECKING:
    from mm_desktop.desktop.gm.scene_panel import ScenePanel

_FEWEST_ROWS = 2
_AROUND_ROWS = 44
"""The height of the board's margins and legend."""
_WIDE = 1_150
"""The width at which the log goes beside the scene."""
_SCENE_HEIGHT = 460
"""The height that a scene gets before the board's rows grow."""
_SCENE_AND_LOG = 430
"""With less height than this below the board, the log is folded to its latest line."""


class PartyPage(QWidget):
    """Shares its room among the three. A campaign with no scenes gives theirs to the log."""

    def __init__(self, board: PartyBoard) -> None:
        super().__init__()
        self.board, self.controller = board, board.controller
        self.table_log = TableLogPanel(self.controller)
        self._scene_panel: ScenePanel | None = None
        self._scene_slot = Slot()
        self._legend = ElidedLabel(board.parts.legend, "muted")
        legend = row(self._legend, margin=(10, 0))
        self._board_panel = Panel(column((board, 1), legend, gap=0, margin=6))
        workspace, down = self.controller.workspace, Qt.Orientation.Vertical
        lower = [(self._scene_slot, 2400), (self.table_log, 1000)]
        self._lower = Panes(workspace, "gm-scene", "Size of the scene", down, lower)
        whole = [(self._board_panel, 4000), (self._lower, 1000)]
        self._latest = ElidedLabel(role="muted")
        tip = "Show the table log, your notes and the dice in place of the scene."
        self._unfold = Toggle("Log, notes and dice", self.arrange, tip)
        self._folded_log = as_widget(row((self._latest, 1), self._unfold, margin=(4, 0)))
        self._folded_log.hide()
        panes = Panes(workspace, "gm-board", "Height of the board", down, whole)
        self.setLayout(column((panes, 1), self._folded_log, gap=3))

    @property
    def scene_panel(self) -> "ScenePanel":
        """Built when there is first a scene to show."""
        if not self._scene_panel:
            from mm_desktop.desktop.gm.scene_panel import ScenePanel

            self._scene_panel = ScenePanel(self.controller)
            self._scene_panel.room_wanted_changed.connect(self.arrange)
            self._scene_slot.set_content(self._scene_panel)
            chain_focus(self.board, self._scene_panel)
        return self._scene_panel

    def refresh_scene(self) -> None:
        if self._scene_panel or self.controller.opened.value.scene:
            self.scene_panel.refresh()

    def refresh_log(self) -> None:
        self.table_log.refresh()
        self._show_latest()

    def _show_latest(self) -> None:
        if not self._folded_log.isHidden():
            lines = campaign_log(self.controller.opened, 1)
            self._latest.setText(lines[0].text if lines else "")

    def reveal_scene(self) -> None:
        """Fold the log again, if it has taken the scene's place."""
        self._unfold.setChecked(False)
        self.arrange()

    def arrange(self) -> None:
        has_scene = bool(self.controller.opened.value.scene)
        is_writing = bool(self._scene_panel and self._scene_panel.editor)
        is_wide = has_scene and self.width() >= px(_WIDE)
        rows = max(_FEWEST_ROWS, len(self.board.shown))
        spare = self.height() - self.board.height_for(rows, tall=True)
        is_cramped = has_scene and spare < px(_SCENE_HEIGHT)
        below = self.height()
        if self.board.shown:
            below -= self.board.height_for(rows)
        is_short = has_scene and below < px(_SCENE_AND_LOG)
        is_enlarged = has_scene and self.scene_panel.enlarge.isChecked()
        is_alone = is_enlarged or (is_writing and is_short)
        is_folded = (is_enlarged or (is_short and not is_wide)) and not is_writing
        is_unfolded = is_folded and self._unfold.isChecked()
        self._scene_slot.setVisible(has_scene and not is_unfolded)
        self._board_panel.setVisible(not has_scene or (bool(self.board.shown) and not is_alone))
        self.table_log.setVisible(is_unfolded or not (is_writing or is_folded))
        if is_folded == self._folded_log.isHidden():
            self._folded_log.setVisible(is_folded)
            self._show_latest()
        self.table_log.set_upright(is_wide)
        self._lower.setOrientation(
            Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical
        )
        self._legend.setVisible(not is_cramped)
        # What is below gets the height that a small party has no use for.
        around = px(16 if is_cramped else _AROUND_ROWS)
        self._board_panel.setMaximumHeight(self.board.height_for(rows, not is_cramped) + around)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._board_panel.isHidden():
            self.scene_panel.focus_on_adding()
        else:
            self.board.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
