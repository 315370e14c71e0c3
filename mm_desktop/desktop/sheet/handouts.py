"""A player's handouts: their list, and the dialog in which one is read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.formatted import FormattedLabel
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import column, fill, section, start_focus_at
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.picture import PictureView
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.play.handouts import mark_seen
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.storage.handouts import KeptHandout
from mm_desktop.views import handouts


class HandoutDialog(Dialog):
    """One handout. It closes if the GM takes the handout back."""

    def __init__(self, parent: QWidget, opened: AnyOpenCharacter, kept: KeptHandout) -> None:
        super().__init__(parent, kept.handout.name, width=680)
        self._opened, self._id = opened, kept.id
        text = FormattedLabel(kept.handout.text)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._enlarge = Button("Enlarge", self._switch_size)
        if kept.handout.picture:
            picture = PictureView(kept.handout.picture)
            picture.setMinimumHeight(px(300))
            self.add((picture, 1), text)
        else:
            self.add(text, None)
        fill(self.footer, [self._enlarge, None, Button("Close", self.accept, "primary")])
        self.on_enter = self.accept
        mark_seen(opened, kept.id)
        opened.listeners.append(self._follow)
        self.finished.connect(self._stop_following)
        self.present(560 if kept.handout.picture else 0)

    def _switch_size(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowMaximized)
        self._enlarge.set_label("Shrink" if self.isMaximized() else "Enlarge")

    def _follow(self) -> None:
        if all(each.id != self._id for each in self._opened.value.handouts):
            self.reject()

    def _stop_following(self) -> None:
        self._opened.listeners.remove(self._follow)


class HandoutsPanel(LiveWidget[AnyCharacterController]):
    """The list of what the GM has handed to this character."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self._rows: list[handouts.HandoutRow] = []
        self.list = Grid(
            "Your handouts", [Column("", 120, 1)], (46, 46), "The GM has given you none"
        )
        self.list.on_enter = lambda at, *_: self._read(at)
        self.list.on_click = lambda at, *_: self._read(at)
        hint = Label("Click one to read it", "muted")
        self.setLayout(column(section("Handouts", [hint], (self.list, 1))))
        start_focus_at(self, self.list)

    def refresh(self) -> None:
        self._rows = handouts.rows(self.controller.opened.value.handouts)
        bold = TextStyle(bold=True)
        self.list.show_rows([[TextCell(row.title, row.detail, bold)] for row in self._rows])

    def _read(self, at: int) -> None:
        HandoutDialog(self, self.controller.opened, self._rows[at].kept)
