"""The items of a player's File menu that open a dialog. Each is imported when first shown."""

from functools import partial

from mm_desktop.desktop.forms.view import ask_text
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.window import Keys, Window
from mm_desktop.play.open_character import AnyOpenCharacter


def character_items(window: Window, opened: AnyOpenCharacter | None) -> list[MenuItem]:
    """Save a copy, and Rename. Without a character, neither can be chosen."""
    copy = partial(_save_copy, window, opened) if opened else None
    rename = partial(_rename, window, opened) if opened else None
    return [MenuItem("Save a copy…", copy, "Ctrl+Shift+S"), MenuItem("Rename…", rename, "F2")]


def versions_item(window: Window) -> MenuItem:
    return MenuItem("Earlier versions…", partial(_show_versions, window) if window.opened else None)


def print_items(window: Window, opened: AnyOpenCharacter | None) -> list[MenuItem]:
    """Without a character, these offer a blank sheet."""
    return [
        MenuItem("Export PDF…", partial(_export, window, opened, False), "Ctrl+Shift+E"),
        MenuItem("Print…", partial(_export, window, opened, True), Keys.Print),
    ]


def _rename(window: Window, opened: AnyOpenCharacter) -> None:
    ask_text(window, "Rename", "Name", opened.value.name, "Rename", opened.rename)


def _save_copy(window: Window, opened: AnyOpenCharacter) -> None:
    from mm_desktop.desktop.files.copies import SaveCopyDialog

    SaveCopyDialog(window, window.workspace, opened)


def _show_versions(window: Window) -> None:
    from mm_desktop.desktop.files.versions import VersionsDialog

    if window.opened:
        VersionsDialog(window, window.opened)


def _export(window: Window, opened: AnyOpenCharacter | None, printing: bool) -> None:
    from mm_desktop.desktop.files.export import ExportDialog

    dialog = ExportDialog(window, window.workspace, window.game, opened.value if opened else None)
    (dialog.print if printing else dialog.save).setFocus()
