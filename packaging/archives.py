"""Packs what PyInstaller left in `dist/` into the files that players download."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path, PureWindowsPath

from declarations import FILE_TYPES
from PIL import Image

from mm_desktop import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
LIMIT_IN_MIB = 50


def pack_for_linux(folder: Path) -> list[Path]:
    inside = folder / "_internal"
    # A Python built from source carries 25 MiB of debug symbols.
    libraries = [*inside.glob("libpython*"), *inside.glob("python*/*/*.so")]
    subprocess.run(["strip", "--strip-debug", *libraries], check=True)
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    return [_archive(folder, f"mm-desktop-linux-{platform.machine()}", "xztar")]


def pack_for_windows(folder: Path) -> list[Path]:
    setup = folder.with_name("mm-desktop-setup.exe")
    make_setup(folder, setup, __version__)
    return [setup, _archive(folder, "mm-desktop-windows", "zip")]


def pack_for_macos(bundle: Path) -> list[Path]:
    processor = "apple-silicon" if platform.machine() == "arm64" else "intel"
    image = bundle.with_name(f"mm-desktop-macos-{processor}.dmg")
    with tempfile.TemporaryDirectory() as shown:
        # ditto keeps the bundle's links and signature whole. ULMO is LZMA, the smallest format.
        subprocess.run(["ditto", bundle, Path(shown, bundle.name)], check=True)
        Path(shown, "Applications").symlink_to("/Applications")
        options = ["-volname", "MM Desktop", "-fs", "HFS+", "-format", "ULMO", "-ov"]
        subprocess.run(["hdiutil", "create", *options, "-srcfolder", shown, image], check=True)
    return [image]


def _archive(folder: Path, name: str, kind: str) -> Path:
    return Path(shutil.make_archive(str(folder.with_name(name)), kind, folder.parent, folder.name))


def make_setup(folder: Path, setup: Path, version: str) -> None:
    """Make the installer of a Windows build. This works on any system that has NSIS."""
    with tempfile.TemporaryDirectory() as scratch:
        contents = Path(scratch, "contents.nsh")
        contents.write_text(setup_contents(folder.resolve()), encoding="utf-8-sig")
        icon, panel = Path(scratch, "icon.ico"), Path(scratch, "panel.bmp")
        _draw_setup_pictures(icon, panel)
        values = {
            "VERSION": version,
            "CONTENTS": contents,
            "ICON": icon,
            "PANEL": panel,
            "OUTPUT": setup.resolve(),
        }
        defines = [f"-D{name}={value}" for name, value in values.items()]
        script = HERE / "windows" / "setup.nsi"
        subprocess.run(["makensis", "-V2", "-WX", *defines, script], check=True)


def _draw_setup_pictures(icon: Path, panel: Path) -> None:
    """The app's icon, and the panel beside the last page, at twice its size for sharp screens."""
    with Image.open(ROOT / "resources" / "icons" / "mm-desktop.png") as picture:
        picture.save(icon)
        background = Image.new("RGB", (328, 628), "#1e1d23")
        background.paste(picture, ((background.width - picture.width) // 2, 60), picture)
        background.save(panel)


def setup_contents(folder: Path) -> str:
    """The macros with which `setup.nsi` adds and removes each file and file type."""
    add, remove, size = [], [], 0
    # Deepest first, so that a folder is empty when its turn comes to be removed.
    for parent, _, names in os.walk(folder, topdown=False):
        inside = str(PureWindowsPath(Path(parent).relative_to(folder)))
        target = "$INSTDIR" if inside == "." else f"$INSTDIR\\{_escaped(inside)}"
        add.append(f'SetOutPath "{target}"')
        for name in sorted(names):
            add.append(f'File "{Path(parent, name)}"')
            remove.append(f'Delete "{target}\\{_escaped(name)}"')
            size += Path(parent, name).stat().st_size
        remove.append(f'RMDir "{target}"')
    types = [f'!insertmacro ${{DO}} {suffix} "{name}"' for suffix, name in FILE_TYPES.items()]
    lines = [f"!define SIZE_IN_KIB {size // 1024}"]
    for macro, body in (("AddFiles", add), ("RemoveFiles", remove), ("ForEachFileType DO", types)):
        lines += [f"!macro {macro}", *body, "!macroend"]
    return "\n".join(lines) + "\n"


def _escaped(name: str) -> str:
    return name.replace("$", "$$")


def check_sizes(downloads: list[Path]) -> None:
    """Print each file's size, and fail if one is over the limit."""
    sizes = {path.name: path.stat().st_size / 2**20 for path in downloads}
    for name, size in sizes.items():
        print(f"Built dist/{name} ({size:.1f} MiB).")
    if too_large := [name for name, size in sizes.items() if size > LIMIT_IN_MIB]:
        sys.exit(f"Over the limit of {LIMIT_IN_MIB} MiB: {', '.join(too_large)}")


def main() -> None:
    dist = ROOT / "dist"
    if sys.platform == "darwin":
        downloads = pack_for_macos(dist / "MM Desktop.app")
    elif sys.platform == "win32":
        downloads = pack_for_windows(dist / "mm-desktop")
    else:
        downloads = pack_for_linux(dist / "mm-desktop")
    check_sizes(downloads)


if __name__ == "__main__":
    main()
