"""The sheet's panel of actions."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from mm_desktop.desktop.sheet.action_list import ActionList
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, column, row, start_focus_at
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import after_paint

MIN_WIDTH = 270


class ActionsPanel(LiveWidget[AnyCharacterController]):
    """The character's actions, each rolled in one click with the dice panel's options."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self.list = ActionList(controller, "Actions")
        arrange = Button("Arrange", self._arrange, "link", "Change their order, or hide some.")
        head = row(Label("Actions", "heading"), None, arrange, margin=(8, 0))
        controller.unless_read_only(arrange)
        if controller.read_only:
            self.list.field.setPlaceholderText("Search their actions")
        search = row(self.list.field, margin=(6, 0))
        self.setLayout(column(Panel(column(head, (self.list, 1), search, gap=6, margin=(4, 10)))))
        self.setMinimumWidth(px(MIN_WIDTH))
        self._timer = after_paint(self, self.list.refresh)
        controller.check_form_changed.connect(self._file_changed)

    def refresh(self) -> None:
        """A roll or a hit is painted first. Only an empty list is filled at once."""
        if self.list.entries:
            self._timer.start()
        else:
            self.list.refresh()

    def _arrange(self) -> None:
        from mm_desktop.desktop.sheet.action_dialogs import ArrangeDialog

        ArrangeDialog(self.controller)


class WithActions(QWidget):
    """A game's main panel with the actions beside it, or under it where that is too narrow."""

    def __init__(self, main: QWidget, controller: AnyCharacterController) -> None:
        super().__init__()
        self._main, self._actions = main, ActionsPanel(controller)
        self._sides = row((main, 7), (self._actions, 3))
        self.setLayout(self._sides)
        start_focus_at(self, main)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._main.minimumSizeHint().width(), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < self._main.minimumSizeHint().width() + px(MIN_WIDTH + 8)
        direction = QBoxLayout.Direction
        self._sides.setDirection(direction.TopToBottom if narrow else direction.LeftToRight)
        self._actions.setMinimumHeight(px(300) if narrow else 0)
