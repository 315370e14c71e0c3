"""The content packs on this laptop."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from mm_desktop.engine.values import Refused, replaced, require_name, without
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.updates import replace_with
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, packs
from mm_desktop.storage.folders import RESOURCES, files_in
from mm_desktop.storage.lineage import Standing, as_imported, own_work, standing_of
from mm_desktop.storage.packs import AnyPack, Pack
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone
from mm_desktop.views.packs import ChosenPack, DescribePack, RemoveEntry, SaveEntry
from mm_desktop.views.search import fold

EXAMPLES = RESOURCES / "packs"
_IS_INSTALLED = "It is among your content packs."


def installed_packs(workspace: Workspace) -> dict[Path, AnyPack | disk.Unreadable]:
    """The user's packs, their GMs' and the examples, each with its content or its fault."""
    found: dict[Path, AnyPack | disk.Unreadable] = {}
    for folder in (workspace.folders.packs, workspace.folders.shared_packs, EXAMPLES):
        paths = {*workspace.files.being_made(folder), *files_in(folder, packs.SUFFIX)}
        for path in sorted(paths, key=lambda path: fold(path.name)):
            try:
                found[path] = workspace.files.peek(path, packs.decode)
            except disk.Unreadable as error:
                found[path] = error
    return found


def is_read_only(workspace: Workspace, path: Path) -> bool:
    """Whether a pack is an example or a GM's, so that only a copy of it can be edited."""
    return path.parent in (EXAMPLES, workspace.folders.shared_packs)


def packs_for(workspace: Workspace, game: str) -> list[AnyPack]:
    """The readable packs of one game."""
    usable = (
        each for each in installed_packs(workspace).values() if not isinstance(each, Exception)
    )
    return [pack for pack in usable if pack.game == game]


def open_pack(workspace: Workspace, path: Path, new: AnyPack | None = None) -> OpenFile[AnyPack]:
    """Open the pack at `path`, or start it with `new`. The caller must release it."""
    return workspace.files.acquire(path, packs.decode, OpenFile, new)


def own_packs(workspace: Workspace) -> dict[Path, AnyPack]:
    """The readable packs that the user has made or added."""
    return {
        path: pack
        for path, pack in installed_packs(workspace).items()
        if not isinstance(pack, Exception) and not is_read_only(workspace, path)
    }


def install_pack(workspace: Workspace, pack: AnyPack) -> OpenFile[AnyPack]:
    """Add a pack and open it. It replaces the one of its id, which stays among the backups."""
    if found := _installed_version(workspace, pack):
        opened = open_pack(workspace, found[0])
        try:
            replace_with(opened, pack)
        except Refused:
            workspace.files.release(opened)
            raise
        return opened
    path = disk.unused(workspace.folders.packs / pack.file_name(packs.SUFFIX))
    return open_pack(workspace, path, as_imported(pack, workspace.store.laptop))


class DoubtfulPack(NamedTuple):
    """A pack that would replace one that may be newer. The user chooses."""

    pack: AnyPack
    installed: AnyPack
    standing: Standing


def add_pack_file(workspace: Workspace, path: Path) -> FileResult | DoubtfulPack:
    """Add the pack in a file, unless that could lose something. A fault is returned, not raised."""
    try:
        pack = packs.decode(disk.read(path))
        workspace.files.save()
        found = _installed_version(workspace, pack)
        standing = _standing(pack, path, found[1]) if found else None
        if standing is Standing.SAME:
            return FileResult(pack.name, "Here already", _IS_INSTALLED, Tone.QUIET)
        if found and standing and standing is not Standing.LATER:
            return DoubtfulPack(pack, found[1], standing)
        workspace.files.release(install_pack(workspace, pack))
    except Refused as error:
        return FileResult(path.name, "Not added", str(error), Tone.BAD)
    return FileResult(pack.name, "Updated" if found else "Added", _IS_INSTALLED)


def _installed_version(workspace: Workspace, pack: AnyPack) -> tuple[Path, AnyPack] | None:
    for path, installed in own_packs(workspace).items():
        if installed.id == pack.id:
            if installed.game != pack.game:
                raise Refused("A pack for another game has the same id.")
            return path, installed
    return None


def _standing(pack: AnyPack, path: Path, installed: AnyPack) -> Standing:
    """As `standing_of`. A hand-written pack has no record of saves, so its file's date serves."""
    standing, unedited = standing_of(pack, installed), own_work(installed)
    by_hand = not pack.versions and not unedited.versions
    if standing is Standing.DIVERGED and by_hand and installed.saved:
        stamp = disk.stamp_of(path)
        written_since = stamp is not None and stamp[0] / 1e9 > installed.saved.timestamp()
        # Copying a file renews its date, so one that lacks entries is still asked about.
        keeps_all = {each.id for each in installed.entries} <= {each.id for each in pack.entries}
        if written_since and keeps_all:
            return Standing.LATER
    return standing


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


def save_into_pack(workspace: Workspace, game: str, entry: Any, chosen: ChosenPack) -> str:
    """Save an entry of a sheet into one of the user's own packs, and return that pack's name."""
    presenter = game_named(game).pack_presenter
    assert presenter  # Only a game with packs offers this.
    if chosen.id:
        own = own_packs(workspace).items()
        path = next((at for at, pack in own if (pack.id, pack.game) == (chosen.id, game)), None)
        if path is None:
            raise Refused("That pack is not among your own. Choose another, or a new one.")
        opened = open_pack(workspace, path)
    else:
        new: AnyPack = Pack(game=game, name=require_name(chosen.new_name), id=disk.new_id())
        opened = install_pack(workspace, new)
    try:
        earlier = (each.id for each in opened.value.entries if presenter.same_entry(entry, each))
        kept = presenter.from_sheet(entry).but(id=next(earlier, disk.new_id()))
        edit_pack(opened, SaveEntry(kept))
        return opened.value.name
    finally:
        workspace.files.release(opened)


def table_entries(
    workspace: Workspace, game: str, shared: Collection[str]
) -> list[tuple[Any, str]]:
    """What a player with no packs of their own is offered: the `shared` ids', and the examples'."""
    presenter = game_named(game).pack_presenter
    return [
        (entry, pack.name)
        for path, pack in installed_packs(workspace).items()
        if not isinstance(pack, Exception) and pack.game == game
        if path.parent == EXAMPLES or (pack.id in shared and not is_read_only(workspace, path))
        for entry in pack.entries
        if presenter and not presenter.is_secret(entry)
    ]


def offered_entries(workspace: Workspace, game: str) -> list[tuple[Any, str]]:
    """The entries of all a game's packs, each with its pack's name."""
    found: dict[tuple[str, Any], tuple[Any, str]] = {}
    for pack in packs_for(workspace, game):
        for entry in pack.entries:  # A pack may be here both as the user's own and as a GM's.
            found.setdefault((pack.id, entry), (entry, pack.name))
    return list(found.values())
