"""The two ways to a character's table: live on the network, and through a shared folder."""

from functools import partial
from pathlib import Path

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.table_badge import table_item
from mm_desktop.desktop.widgets.dialogs import ask_folder
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.views.my_table import TableAction, folder_text

_SHARE, _OWN_WORDS, _STOP = (
    "Share through a folder…",
    "Put my own words in the folder",
    "Stop sharing the folder",
)


def live_items(controller: AnyCharacterController | None) -> list[MenuItem]:
    join, leave = (MenuItem(each.value, None) for each in (TableAction.JOIN, TableAction.LEAVE))
    if controller:
        join = table_item(controller, TableAction.JOIN)
        if controller.seat.has_table:
            leave = table_item(controller, TableAction.LEAVE)
    return [join, leave]


def folder_items(controller: AnyCharacterController | None) -> list[MenuItem]:
    if controller is None:
        return [MenuItem(_SHARE, None)]
    sharing = controller.workspace.sharing
    links, take = sharing.links_of(controller.opened), partial(share, controller)
    choose = MenuItem(
        _SHARE, partial(ask_folder, controller.host, "Choose the table’s folder", take)
    )
    if not links:
        return [choose]
    own_words = any(link.own_words for link in links)
    switch = partial(sharing.show_own_words, controller.opened, not own_words)
    return [
        choose,
        MenuItem(_OWN_WORDS, switch, checked=own_words),
        MenuItem(_STOP, partial(take, None)),
    ]


def share(controller: AnyCharacterController, folder: Path | None) -> None:
    """Share the character through this folder, or stop sharing if it is None."""
    controller.workspace.sharing.share(controller.opened, folder)
    done = folder_text([str(folder)]) if folder else "The shared copy has been removed."
    show_message(controller.host, done)
