"""Somewhere else for a change that cannot be saved where it belongs."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mm_desktop.storage import disk
from mm_desktop.storage.backups import key_of
from mm_desktop.storage.folders import Folders, files_in

_ORIGIN = ".origin"


class Rescue(NamedTuple):
    place: Path
    origin: Path
    base: int
    """The checksum of the file that the change was made to."""


def keep(folders: Folders, path: Path, content: bytes, base: int) -> Path | None:
    for place in _places(folders, path):
        with suppress(OSError):
            disk.write_own(place.with_suffix(_ORIGIN), b"%d %s" % (base, os.fsencode(path)))
            disk.write_own(place, content)
            return place
    return None


def find(folders: Folders, path: Path) -> Rescue | None:
    kept = [(stamp, place) for place in _places(folders, path) if (stamp := disk.stamp_of(place))]
    return _described(max(kept)[1].with_suffix(_ORIGIN)) if kept else None


def _described(note: Path) -> Rescue | None:
    try:
        base, name = note.read_bytes().split(b" ", 1)
        origin = Path(os.fsdecode(name))
        return Rescue(note.with_suffix(origin.suffix), origin, int(base))
    except (OSError, ValueError):
        return None


def forget(folders: Folders, path: Path) -> None:
    for place in _places(folders, path):
        with suppress(OSError):
            place.with_suffix(_ORIGIN).unlink()
            place.unlink()


def waiting(folders: Folders) -> list[Path]:
    """The files that have a change waiting to be saved to them."""
    found = [_described(note) for folder in folders.rescues for note in files_in(folder, _ORIGIN)]
    return [each.origin for each in found if each and each.place.exists()]


def _places(folders: Folders, path: Path) -> list[Path]:
    return [folder / (key_of(path) + path.suffix) for folder in folders.rescues]
