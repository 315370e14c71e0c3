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
from mm_desktop.table.folder import read_rosters


def without_private_text(document: AnyDocument) -> AnyDocument:
    """The character with no journal, whispers, chronicle notes or entries of the player's own."""
    entries = tuple(entry.but(note="") for entry in document.chronicle if not entry.is_own)
    return document.but(
        excerpt=True,
        journal=(),
        chronicle=entries,
        rolls=(),
        whispers=(),
        handed=(),
        rosters=(),
        played=None,
    )


def save_for_others(workspace: Workspace, opened: OpenFile[Any], path: Path) -> None:
    """Save a character without private text, or a pack, which has none."""
    workspace.files.save()
    value = opened.value
    if isinstance(value, CharacterDocument):
        if _is_shared(workspace, path):
            value = _as_shared(workspace, opened.path, value, disk.real(path))
        else:
            value = without_private_text(value)
    _save(workspace, opened, path, value)


def _as_shared(workspace: Workspace, file: Path, document: AnyDocument, path: Path) -> AnyDocument:
    """What every player may read in the table's folder: no more than a shared copy holds."""
    from mm_desktop.table.role_views import for_the_folder  # A start does without these.
    from mm_desktop.table.secret_post import with_sealed_post

    own_words = any(
        shared.own_words and Path(shared.file) == file and copy.parent == path.parent
        for copy, shared in workspace.settings.shared_copies.items()
    )
    return with_sealed_post(for_the_folder(document, own_words), read_rosters(path.parent))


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
            "That is the table’s folder, where everyone could read what is private in this. "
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
