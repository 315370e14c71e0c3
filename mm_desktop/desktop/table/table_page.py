"""The sheet's Table page."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.table.table_panels import StandingPanel, TurnsAndRolls
from mm_desktop.desktop.table.whispers_panel import WhispersPanel
from mm_desktop.desktop.widgets.layout import column, row


def extra_sections(controller: AnyCharacterController) -> list[QWidget]:
    """The panels for what passes between people. Each follows `controller.table_changed`."""
    return [WhispersPanel(controller)]


class TablePage(QWidget):
    """Where the player stands, the turn order, the table's rolls, and `extra_sections`."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__()
        standing, extras = StandingPanel(controller), extra_sections(controller)
        below = row((TurnsAndRolls(controller, side_by_side=not extras), 1))
        if extras:
            below.addLayout(column(*extras), 1)
        self.setLayout(column(standing, (below, 1)))
