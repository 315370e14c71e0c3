"""The content packs on this laptop."""

from pathlib import Path

from mm_desktop.play.desk import Desk
from mm_desktop.play.open_file import OpenFile
from mm_desktop.rules.values import Refused
from mm_desktop.storage import disk, packs
from mm_desktop.storage.folders import RESOURCES, files_in
from mm_desktop.storage.packs import AnyPack

EXAMPLES = RESOURCES / "packs"


def on_the_shelf(desk: Desk) -> dict[Path, AnyPack | disk.Unreadable]:
    """The table's packs, then the example."""
    found: dict[Path, AnyPack | disk.Unreadable] = {}
    for folder in (desk.folders.packs, EXAMPLES):
        for path in sorted(files_in(folder, packs.SUFFIX)):
            try:
                found[path] = desk.peek(path, packs.decode)
            except disk.Unreadable as error:
                found[path] = error
    return found


def packs_for(desk: Desk, game: str) -> list[AnyPack]:
    usable = (each for each in on_the_shelf(desk).values() if not isinstance(each, Exception))
    return [pack for pack in usable if pack.game == game]


def open_pack(desk: Desk, path: Path, new: AnyPack | None = None) -> OpenFile[AnyPack]:
    return desk.hold(path, packs.decode, OpenFile, new)


def shelve(desk: Desk, pack: AnyPack) -> OpenFile[AnyPack]:
    """Hold a pack on the shelf. It replaces the one of its id, which stays among the backups."""
    for path, there in on_the_shelf(desk).items():
        if not isinstance(there, Exception) and there.id == pack.id and path.parent != EXAMPLES:
            if there.game != pack.game:
                raise Refused("A pack for another game has the same id.")
            opened = open_pack(desk, path)
            opened.change("update", name=pack.name, about=pack.about, entries=pack.entries)
            return opened
    return open_pack(desk, disk.unused(desk.folders.packs / pack.file_name(packs.SUFFIX)), pack)
