"""Saving a copy of an open file, for someone else or as a backup."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_where
from mm_desktop.desktop.widgets.layout import Panel, column, fill, tiles
from mm_desktop.desktop.widgets.text import Callback, Label, show_message
from mm_desktop.play import copies
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk


def ask_backup(parent: QWidget, workspace: Workspace, opened: OpenFile[Any]) -> None:
    """Ask where to save all of an open file, and write it there."""

    def write(path: Path) -> None:
        copies.save_backup(workspace, opened, path)
        show_message(parent, f"{path.name} is saved, with any private notes in it.")

    name = f"{disk.safe_stem(opened.value.name)} backup{opened.path.suffix}"
    ask_where(parent, "Save a backup", name, write)


def ask_copy_for_others(parent: QWidget, workspace: Workspace, opened: OpenFile[Any]) -> None:
    """Ask where to save a character or a pack to give away, and write it there."""

    def write(path: Path) -> None:
        copies.save_for_others(workspace, opened, path)
        show_message(parent, f"{path.name} is saved, ready to give away.")

    name = disk.safe_stem(opened.value.name) + opened.path.suffix
    ask_where(parent, "Save a copy for someone else", name, write)


class SaveCopyDialog(Dialog):
    """Asks who a copy of a character is for, which decides whether the notes go with it."""

    def __init__(self, parent: QWidget, workspace: Workspace, opened: AnyOpenCharacter) -> None:
        super().__init__(parent, "Save a copy", "Who is it for?", 640)
        for_others = self._card(
            "For someone else",
            "The sheet, the portrait and what happened in play. Handouts go too, except into a "
            "table’s folder.",
            "Your journal and chronicle notes are left out.",
            Button("Save without notes…", role="primary"),
            partial(ask_copy_for_others, parent, workspace, opened),
        )
        backup = self._card(
            "A backup for me",
            "All of the character, to keep safe or to take to another laptop.",
            "Whoever has the file can read your journal.",
            Button("Save with notes…"),
            partial(ask_backup, parent, workspace, opened),
        )
        self.add(tiles([for_others, backup], 2, gap=12), None)
        fill(self.footer, [None, Button("Cancel", self.reject)])
        self.present()

    def _card(self, title: str, holds: str, notes: str, button: Button, ask: Callback) -> Panel:
        def choose() -> None:
            self.accept()
            ask()

        button.action = choose
        texts = Label(holds, wrap=True), Label(notes, "bold", wrap=True)
        return Panel(column(Label(title, "heading"), *texts, None, button, gap=10, margin=16))
