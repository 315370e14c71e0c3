"""Rescue copies: where a change is kept while it cannot be saved to its own file."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mm_desktop.storage import disk
from mm_desktop.storage.backups import key_of
from mm_desktop.storage.folders import Folders, files_in

_ORIGIN = ".origin"


class Rescue(NamedTuple):
    """A rescue copy, and the file (`origin`) that it should be saved to."""

    copy: Path
    origin: Path
    base: int
    """The checksum of the file that the change was made to."""


def keep(folders: Folders, path: Path, content: bytes, base: int) -> Path | None:
    """Write a rescue copy in the first folder that takes it. Returns its path, or None."""
    copies = _copy_paths(folders, path)
    for copy in copies:
        with suppress(OSError):
            disk.write_own(copy.with_suffix(_ORIGIN), b"%d %s" % (base, os.fsencode(path)))
            disk.write_own(copy, content)
            # Or only the clock would tell an older copy in the other folder from this one.
            for older in copies:
                if older != copy:
                    _delete(older)
            return copy
    return None


def find(folders: Folders, path: Path) -> Rescue | None:
    """The newest rescue copy of the file at `path`, if there is one."""
    kept = [(stamp, copy) for copy in _copy_paths(folders, path) if (stamp := disk.stamp_of(copy))]
    return _read_origin(max(kept)[1].with_suffix(_ORIGIN)) if kept else None


def _read_origin(origin_file: Path) -> Rescue | None:
    """Read the small file beside a rescue copy that says where the copy belongs."""
    try:
        base, name = origin_file.read_bytes().split(b" ", 1)
        origin = Path(os.fsdecode(name))
        return Rescue(origin_file.with_suffix(origin.suffix), origin, int(base))
    except (OSError, ValueError):
        return None


def forget(folders: Folders, path: Path) -> None:
    """Delete the rescue copies of the file at `path`."""
    for copy in _copy_paths(folders, path):
        _delete(copy)


def _delete(copy: Path) -> None:
    with suppress(OSError):
        copy.with_suffix(_ORIGIN).unlink()
        copy.unlink()


def waiting(folders: Folders) -> list[Path]:
    """The files that have a change waiting to be saved to them."""
    found = [
        _read_origin(origin_file)
        for folder in folders.rescues
        for origin_file in files_in(folder, _ORIGIN)
    ]
    return [each.origin for each in found if each and each.copy.exists()]


def _copy_paths(folders: Folders, path: Path) -> list[Path]:
    """Where a rescue copy of this file would be, in each rescue folder."""
    return [folder / (key_of(path) + path.suffix) for folder in folders.rescues]
