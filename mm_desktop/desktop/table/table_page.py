"""The sheet's Table page."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.layout import column


def extra_sections(controller: AnyCharacterController) -> list[QWidget]:
    """The panels for what passes between people. Each follows `controller.table_changed`."""
    return []


class TablePage(QWidget):
    """Where the player stands, the turn order, the table's rolls, and `extra_sections`."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__()
        self.setLayout(column(*extra_sections(controller), None))
