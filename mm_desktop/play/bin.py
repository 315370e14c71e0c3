"""The library's own bin, for characters, campaigns and packs. It is never emptied unasked."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mm_desktop.engine.values import Refused, Text, Value
from mm_desktop.play.campaign_library import campaigns
from mm_desktop.play.library import ImportRequired
from mm_desktop.play.pack_library import own_packs
from mm_desktop.play.updates import name_with
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import campaign, disk, document, packs, rescue
from mm_desktop.storage.folders import Folders, files_in
from mm_desktop.storage.stored import StoredFile, Timestamp, encode, now, parse

DECODERS: dict[str, Callable[[bytes], StoredFile]] = {
    module.SUFFIX: module.decode for module in (document, campaign, packs)
}
_LABEL = ".json"


class BinLabel(Value, frozen=True, forbid_unknown_fields=False):
    """Kept beside a deleted file: what it was, and how to put it back."""

    name: Text
    deleted: Timestamp
    file_name: Text
    elsewhere: Text = ""
    """The path of a file from outside the library. That file is left where it is."""
    shared_in: Text = ""
    """The table's folder, if the character was shared."""
    also_shared_in: tuple[Text, ...] = ()


class Deleted(NamedTuple):
    """One file in the bin."""

    path: Path
    label: BinLabel

    def read(self) -> StoredFile:
        return DECODERS[self.path.suffix](disk.read(self.path))


def deleted(folders: Folders) -> list[Deleted]:
    """What is in the bin, the latest deleted first."""
    found = []
    for path in (path for suffix in DECODERS for path in files_in(folders.bin, suffix)):
        try:
            label = parse(disk.read(path.with_suffix(_LABEL)), BinLabel)
        except disk.Unreadable:
            label = BinLabel(path.name, now(), path.name)
        found.append(Deleted(path, label))
    return sorted(found, key=lambda each: each.label.deleted, reverse=True)


def move_to_bin(workspace: Workspace, path: Path, suffix: str) -> Deleted:
    """Take a file of the kind `suffix` out of the library, with any change not yet saved."""
    workspace.files.save()
    name, content = _as_it_stands(workspace, path, suffix)
    own = path.is_relative_to(workspace.folders.home)
    copies = workspace.settings.shared_copies.items()
    tables = [str(copy.parent) for copy, share in copies if share.file == str(path)]
    label = BinLabel(
        name,
        now(),
        path.name,
        elsewhere="" if own else str(path),
        shared_in=tables[0] if tables else "",
        also_shared_in=tuple(tables[1:]),
    )
    item = Deleted(workspace.folders.bin / f"{disk.new_id()}{suffix}", label)
    try:
        disk.write_own(item.path.with_suffix(_LABEL), encode(label))
        disk.write_own(item.path, content)
        workspace.sharing.remove_copies(path)
        if own:
            disk.remove(path)
    except OSError as error:
        with suppress(Refused):
            delete_for_good(item)
        raise Refused(f"It cannot be moved to the bin. {disk.cause_of(error)}") from error
    workspace.forget(path)
    return item


def bring_back(workspace: Workspace, item: Deleted) -> Path:
    """Put a file back where it was, so that parties find it again. Nothing is overwritten."""
    label = item.label
    if not disk.stamp_of(item.path):
        raise Refused(f"“{label.name[:80]}” is no longer in the bin.")
    if _is_still_elsewhere(item):
        path = Path(label.elsewhere)
        if item.path.suffix == document.SUFFIX:
            workspace.library.keep_listed(path)
    else:
        path = _put_in_library(workspace, item)
    for folder in filter(None, (label.shared_in, *label.also_shared_in)):
        _share(workspace, path, Path(folder))
    delete_for_good(item)
    return path


def delete_for_good(item: Deleted) -> None:
    try:
        disk.remove(item.path)
        disk.remove(item.path.with_suffix(_LABEL))
    except OSError as error:
        raise Refused(f"It cannot be taken out of the bin. {disk.cause_of(error)}") from error


def _as_it_stands(workspace: Workspace, path: Path, suffix: str) -> tuple[str, bytes]:
    """A file's name and content. A damaged one is kept byte for byte."""
    there = disk.stamp_of(path) is not None
    try:
        if suffix == document.SUFFIX:
            value: StoredFile = workspace.library.read(path)
        else:
            value = workspace.files.peek(path, DECODERS[suffix])
    except disk.Unreadable:
        return path.name, disk.read(path) if there else b""
    unsaved = any(opened.path == path and opened.file.unsaved for opened in workspace.files)
    if there and not unsaved and not rescue.find(workspace.folders, path):
        return value.name, disk.read(path)
    return value.name, encode(value)


def _is_still_elsewhere(item: Deleted) -> bool:
    """Whether the file that was left outside the library is there, with all that the bin's has."""
    if item.label.elsewhere:
        with suppress(disk.Unreadable):
            there = DECODERS[item.path.suffix](disk.read(Path(item.label.elsewhere)))
            binned = item.read()
            return there.id == binned.id and there.descends_from(binned)
    return False


def _put_in_library(workspace: Workspace, item: Deleted) -> Path:
    folders, suffix = workspace.folders, item.path.suffix
    folder = {document.SUFFIX: folders.library, campaign.SUFFIX: folders.campaigns}.get(
        suffix, folders.packs
    )
    name, content = Path(item.label.file_name).stem + suffix, disk.read(item.path)
    with suppress(disk.Unreadable):
        value = item.read()
        if _has_come_again(workspace, value):
            value = value.but(id=disk.new_id(), name=name_with(value.name, "from the bin"))
            name, content = value.file_name(suffix), encode(value)
        elif item.label.elsewhere:
            name = value.file_name(suffix)
    path = disk.unused(folder / name)
    try:
        disk.write_own(path, content)
    except OSError as error:
        raise Refused(f"It cannot be brought back. {disk.cause_of(error)}") from error
    return path


def _has_come_again(workspace: Workspace, value: StoredFile) -> bool:
    """Whether a copy of a deleted file has been added since."""
    if isinstance(value, document.CharacterDocument):
        return workspace.library.find(value) is not None
    others = campaigns(workspace) if isinstance(value, campaign.Campaign) else own_packs(workspace)
    return any(other.id == value.id for other in others.values())


def _share(workspace: Workspace, path: Path, folder: Path) -> None:
    """Share a character again, as far as the file and the folder still allow."""
    with suppress(Refused, ImportRequired):
        opened = workspace.library.open(path)
        try:
            workspace.sharing.share(opened, folder)
        finally:
            workspace.files.release(opened)
