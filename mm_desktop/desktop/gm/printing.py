"""The GM's menu items that print the adventure. Their dialogs load when one is chosen."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.play.open_campaign import OpenCampaign


def print_items(window: QWidget, campaign: OpenCampaign) -> list[MenuItem]:
    def booklet() -> None:
        from mm_desktop.desktop.gm.print_dialogs import BookletDialog

        BookletDialog(window, campaign)

    def handouts() -> None:
        from mm_desktop.desktop.gm.print_dialogs import HandoutsDialog

        HandoutsDialog(window, campaign)

    return [MenuItem("Print the adventure…", booklet), MenuItem("Print handouts…", handouts)]
