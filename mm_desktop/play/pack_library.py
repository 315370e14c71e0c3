"""The content packs on this laptop."""

from pathlib import Path
from typing import Any

from mm_desktop.engine.values import Refused, replaced, require_name, without
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, packs
from mm_desktop.storage.folders import RESOURCES, files_in
from mm_desktop.storage.packs import AnyPack
from mm_desktop.views.packs import DescribePack, RemoveEntry, SaveEntry

EXAMPLES = RESOURCES / "packs"


def installed_packs(workspace: Workspace) -> dict[Path, AnyPack | disk.Unreadable]:
    """The user's packs and then the examples, each with its content or why it is unreadable."""
    found: dict[Path, AnyPack | disk.Unreadable] = {}
    for folder in (workspace.folders.packs, EXAMPLES):
        for path in sorted(files_in(folder, packs.SUFFIX)):
            try:
                found[path] = workspace.files.peek(path, packs.decode)
            except disk.Unreadable as error:
                found[path] = error
    return found


def packs_for(workspace: Workspace, game: str) -> list[AnyPack]:
    """The readable packs of one game."""
    usable = (
        each for each in installed_packs(workspace).values() if not isinstance(each, Exception)
    )
    return [pack for pack in usable if pack.game == game]


def open_pack(workspace: Workspace, path: Path, new: AnyPack | None = None) -> OpenFile[AnyPack]:
    """Open the pack at `path`, or start it with `new`. The caller must release it."""
    return workspace.files.acquire(path, packs.decode, OpenFile, new)


def install_pack(workspace: Workspace, pack: AnyPack) -> OpenFile[AnyPack]:
    """Add a pack and open it. It replaces any pack of the same id, which stays as a backup."""
    for path, there in installed_packs(workspace).items():
        if not isinstance(there, Exception) and there.id == pack.id and path.parent != EXAMPLES:
            if there.game != pack.game:
                raise Refused("A pack for another game has the same id.")
            opened = open_pack(workspace, path)
            updated = opened.value.but(name=pack.name, about=pack.about, entries=pack.entries)
            opened.change("update", updated)
            return opened
    return open_pack(
        workspace, disk.unused(workspace.folders.packs / pack.file_name(packs.SUFFIX)), pack
    )


def edit_pack(opened: OpenFile[AnyPack], edit: SaveEntry[Any] | RemoveEntry | DescribePack) -> None:
    """Apply one edit from the pack editor, as an undo step."""
    pack = opened.value
    match edit:
        case SaveEntry(entry):
            opened.change("edit", pack.but(entries=replaced(pack.entries, entry)))
        case RemoveEntry(entry_id):
            opened.change("removal", pack.but(entries=without(pack.entries, entry_id)))
        case DescribePack(name, about):
            opened.change("edit", pack.but(name=require_name(name), about=about))


def offered_entries(workspace: Workspace, game: str) -> list[tuple[Any, str]]:
    """The entries of all a game's packs, each with its pack's name."""
    return [(entry, pack.name) for pack in packs_for(workspace, game) for entry in pack.entries]
