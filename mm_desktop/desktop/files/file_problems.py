"""What the user sees when a file cannot be opened or saved, or has two versions."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.dialogs import ask_files, inform
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.autosave import recover
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.stored import StoredFile, TooNew
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import day_and_time
from mm_desktop.views.marks import Tone


def when(seconds: float) -> str:
    """A file's timestamp, as a day and a time."""
    return day_and_time(datetime.fromtimestamp(seconds))


def save_backup(parent: QWidget, workspace: Workspace, opened: OpenFile[Any]) -> None:
    from mm_desktop.desktop.files.copies import ask_backup  # A start need not wait for it.

    ask_backup(parent, workspace, opened)


def _compare(parent: QWidget, opened: OpenFile[Any]) -> None:
    from mm_desktop.views.overview import differences

    if isinstance(conflict := opened.file.conflict, StoredFile):
        inform(parent, "How the two differ", differences(opened.value, conflict))


def _find(parent: QWidget, workspace: Workspace, opened: OpenFile[Any]) -> None:
    def found(paths: list[Path]) -> None:
        workspace.files.relocate(opened, paths[0])

    ask_files(parent, "Where is the file now?", f"*{opened.path.suffix}", found, False)


def file_notices(
    parent: QWidget, workspace: Workspace, opened: OpenFile[Any]
) -> list[Notice[MenuItem]]:
    """The banner for a file that cannot be saved, has gone or was changed from outside."""
    file, found = opened.file, []
    copy = MenuItem("Save a backup…", partial(save_backup, parent, workspace, opened))
    find = MenuItem("Find it…", partial(_find, parent, workspace, opened))
    kept = (
        "Meanwhile your changes are kept elsewhere on this laptop."
        if file.can_rescue
        else "Your changes are only on this screen."
    )
    keep_mine = partial(opened.resolve_conflict, True)
    if isinstance(file.conflict, TooNew):
        found.append(
            Notice("Not saving", f"The file was replaced. {file.conflict}", Tone.BAD, [copy])
        )
    elif isinstance(file.conflict, disk.Unreadable):
        text = f"It was changed from outside. {file.conflict} What you see here is whole."
        found.append(
            Notice("File damaged", text, Tone.BAD, [MenuItem("Save this over it", keep_mine), copy])
        )
    elif file.conflict:
        saved = f", saved {day_and_time(file.conflict.saved)}" if file.conflict.saved else ""
        text = (
            f"The file holds a different version{saved}. "
            "Whichever you do not choose is kept under File › Earlier versions."
        )
        choices = [
            MenuItem("Compare", partial(_compare, parent, opened)),
            MenuItem("Keep this one", keep_mine),
            MenuItem("Use the other", partial(opened.resolve_conflict, False)),
        ]
        found.append(Notice("Two versions", text, Tone.WARNING, choices))
    elif file.missing:
        text = f"{opened.path.name} has been moved or deleted. {kept}"
        choices = [find, MenuItem("Save it there again", opened.make_again)]
        found.append(Notice("File not found", text, Tone.WARNING, choices))
    elif file.failure:
        choices = [MenuItem("Try again", opened.save_soon), copy]
        if file.folder_gone:
            choices.insert(1, find)
        found.append(
            Notice("Not saved", f"{file.failure} The app keeps trying. {kept}", Tone.BAD, choices)
        )
    if file.choice_failure:
        found.append(Notice("Not done", file.choice_failure, Tone.BAD))
    return found


def notices(parent: QWidget, workspace: Workspace, opened: OpenFile[Any]) -> list[Notice[MenuItem]]:
    """Every banner for an open file: its problems, then any message that it has for the user."""
    found = file_notices(parent, workspace, opened)
    if opened.notice and not opened.file.conflict:
        dismiss = MenuItem("OK", partial(opened.set_notice, ""))
        found.append(Notice("", opened.notice, Tone.ACCENT, [dismiss]))
    return found


def open_or_recover(
    parent: QWidget,
    workspace: Workspace,
    path: Path,
    decode: Callable[[bytes], StoredFile],
    open_it: Callback,
    *others: MenuItem,
) -> None:
    """Open a file. If it cannot be read, say why, and offer its newest good backup."""
    try:
        open_it()
    except disk.Unreadable as error:
        if isinstance(error, disk.ReadFailed) and not isinstance(error, disk.Missing):
            # The file may well be whole, so nothing is offered that would replace it.
            again = partial(open_or_recover, parent, workspace, path, decode, open_it, *others)
            text = f"{path.name}\n\n{error} The file has been left as it is."
            inform(parent, "This file cannot be opened", text, MenuItem("Try again", again))
            return
        text, choices = f"{path.name}\n\n{error}", list(others)
        if disk.stamp_of(path):
            text += " The file has been left as it is."
        found = Backups(workspace.folders.backups, disk.real(path)).newest_good(decode)
        if found and not isinstance(error, TooNew):
            backup, value = found

            def bring_back() -> None:
                recover(workspace.store, disk.real(path), value)
                open_it()

            text += f"\n\nThere is a good backup of “{value.name[:80]}” from {when(backup.when)}."
            if disk.stamp_of(path):
                text += " If you use it, the damaged file is kept too."
            choices.insert(0, MenuItem("Use the backup", bring_back))
        inform(parent, "This file cannot be opened", text, *choices)
