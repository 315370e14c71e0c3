"""Saving a copy of an open file: one for someone else, or a whole one as a backup."""

from pathlib import Path
from typing import Any

from mm_desktop.engine.values import Refused
from mm_desktop.play.campaign_library import campaigns
from mm_desktop.play.handouts import with_pictures
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.document import AnyDocument, CharacterDocument
from mm_desktop.storage.stored import StoredFile, encode


def without_private_text(document: AnyDocument) -> AnyDocument:
    """The character with no journal, whispers, chronicle notes or entries of the player's own."""
    entries = tuple(entry.but(note="") for entry in document.chronicle if not entry.is_own)
    return document.but(
        excerpt=True, journal=(), chronicle=entries, rolls=(), whispers=(), handed=(), rosters=()
    )


def save_for_others(workspace: Workspace, opened: OpenFile[Any], path: Path) -> None:
    """Save a character without private text, or a pack, which has none."""
    workspace.files.save()
    value = opened.value
    if isinstance(value, CharacterDocument):
        value = without_private_text(value)
        if _is_shared(workspace, path):  # The other players must not read them there.
            value = value.but(handouts=(), pictures={})
    _save(workspace, opened, path, value)


def save_backup(workspace: Workspace, opened: OpenFile[Any], path: Path) -> None:
    """Save all of a file, somewhere that the table cannot read."""
    require_private(workspace, path)
    workspace.files.save()
    _save(workspace, opened, path, opened.value)


def _is_shared(workspace: Workspace, path: Path) -> bool:
    shared = [copy.parent for copy in workspace.settings.shared_copies]
    watched = [Path(each.folder) for each in campaigns(workspace).values() if each.folder]
    return any(disk.real(path).is_relative_to(folder) for folder in (*shared, *watched))


def require_private(workspace: Workspace, path: Path) -> None:
    """Refuse a place in any folder that this laptop shares with a table."""
    if _is_shared(workspace, path):
        raise Refused(
            "That is the table’s folder, where everyone could read your private notes. "
            "Choose another folder."
        )


def _save(workspace: Workspace, opened: OpenFile[Any], path: Path, value: StoredFile) -> None:
    path = disk.real(path)
    opened.require_safe_for_copy(path)
    if path in workspace.library.paths():
        raise Refused(f"{path.name} is a character in your library. Choose another name.")
    if isinstance(value, CharacterDocument):
        value = with_pictures(value, workspace.pictures)
    try:
        disk.write(path, encode(value))
    except OSError as error:
        raise Refused(f"The copy was not saved. {disk.cause_of(error)}") from error
