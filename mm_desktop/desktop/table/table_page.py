"""The sheet's Table page."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.table.table_panels import StandingPanel, TurnsAndRolls
from mm_desktop.desktop.table.whispers_panel import WhispersPanel
from mm_desktop.desktop.widgets.layout import column, row


class TablePage(QWidget):
    """Where the player stands, the turn order, the table's rolls, and whispers."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__()
        standing = StandingPanel(controller)
        below = row((TurnsAndRolls(controller), 1), (WhispersPanel(controller), 1))
        self.setLayout(column(standing, (below, 1)))
