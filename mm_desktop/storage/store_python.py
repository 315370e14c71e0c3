"""Keeps the library out of the package of the Microsoft Store's Python.

Windows puts any folder that such a Python makes in AppData inside the package, where other
programs do not look and which an uninstall deletes. A folder that is there already is left alone.
"""

import os
from pathlib import Path

from msgspec import json

from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk
from mm_desktop.storage.folders import APP_FOLDER, Folders

_PACKAGES = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"
# A library in a package hides the real folder from that Python, until it has another name.
_BEING_COPIED, _COPIED = f"{APP_FOLDER}-being-copied", f"{APP_FOLDER}-copied"
_HOLDS_PATHS = (".json", ".mmcampaign")


def settle_library(home: Path) -> str:
    """Make the real folder, and copy into it every library that was left in a package.

    Returns what to tell the user if one could not be copied. The next start tries again.
    """
    problem = ""
    for package in sorted(home.parent.glob(_PACKAGES), reverse=True):
        try:
            _bring_over(package, home)
        except (OSError, Refused) as error:
            problem = (
                f"Some of your files are still in {package}. {disk.cause_of(error)} "
                "The next start will try again to bring them over."
            )
    _make_real_folder(home)
    return problem


def _make_real_folder(home: Path) -> None:
    if home.parent.is_dir() and not home.exists():
        import subprocess  # Only the first start waits for it.

        # The system's shell is not part of the package, so what it makes is not redirected.
        subprocess.run(
            f"mkdir {APP_FOLDER}",
            shell=True,
            cwd=home.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )


def _bring_over(package: Path, home: Path) -> None:
    old_home = disk.real(package) / APP_FOLDER
    if old_home.is_dir():
        old_home.rename(package / f"{_BEING_COPIED}-{disk.new_id()}")
    for source in sorted(package.glob(f"{_BEING_COPIED}-*")):
        _make_real_folder(home)
        _copy_library(source, old_home, disk.real(home))
        source.rename(disk.unused(package / _COPIED))


def _copy_library(source: Path, old_home: Path, home: Path) -> None:
    """Copy a library that used to be at `old_home`, without replacing any file in `home`."""
    from mm_desktop.storage import rescue

    old, new = Folders(source, source / "Cache"), Folders(home, home / "Cache")
    files = [
        path
        for path in source.rglob("*")
        if path.is_file() and path.parent not in old.rescues and path.name != "running.lock"
    ]
    moved: dict[Path, Path] = {}

    def content_of(path: Path) -> bytes:
        content = path.read_bytes()
        if path.suffix in _HOLDS_PATHS:
            for before, after in moved.items():
                content = content.replace(json.encode(str(before)), json.encode(str(after)))
        return content

    # A file that names others comes after them: characters, then campaigns, then the settings.
    for path in sorted(files, key=lambda path: (path.suffix in _HOLDS_PATHS, path == old.settings)):
        content, target = content_of(path), home / path.relative_to(source)
        if not (target.is_file() and target.read_bytes() == content):
            target = disk.unused(target)
            disk.write_own(target, content)
            os.utime(target, (path.stat().st_atime, path.stat().st_mtime))
        if not path.is_relative_to(old.backups):
            moved[old_home / path.relative_to(source)] = target
    for origin in rescue.waiting(old):
        if change := rescue.find(old, origin):
            target = moved.get(origin, origin)
            if not rescue.keep(new, target, content_of(change.copy), change.base):
                raise Refused("A change that was not yet saved cannot be written.")
