"""Gathers the licences of everything that a build carries."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import qVersion

from mm_desktop import __version__

HERE = Path(__file__).parent
TEXTS = HERE / "licences"
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")
_QT_PACKAGES = ("pyside6", "shiboken6")
"""Their wheels may have no licence file. README.txt speaks for them."""


def gather(target: Path, sources: Collection[str]) -> None:
    """Fill `target` for a build that is made of the files at `sources`."""
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(TEXTS, target, ignore=shutil.ignore_patterns("Qt-*"))
    notices = qt_notices(qVersion())
    shutil.copy(notices, target)
    for text in (HERE.parent / "resources" / "fonts").glob("*-OFL.txt"):
        shutil.copy(text, target)
    shutil.copy(_python_licence(), target / "Python-LICENSE.txt")
    packages = _packages_of(sources)
    for package in packages:
        _copy_licences(package, target)
    if shutil.which("dpkg"):
        _copy_system_licences(sources, target)

    readme = (TEXTS / "README.txt").read_text(encoding="utf-8")
    readme = readme.format(
        version=__version__,
        python=platform.python_version(),
        qt=qVersion(),
        pyside=metadata.version("PySide6-Essentials"),
        qt_notices=notices.name,
        packages="\n".join(f"  {package.name} {package.version}" for package in packages),
    )
    (target / "README.txt").write_text(readme, encoding="utf-8")


def qt_notices(version: str) -> Path:
    """The notices of this series of Qt, or else of the last before it that we have."""

    def series(text: str) -> list[int]:
        return [int(number) for number in text.split(".")[:2]]

    known = [(series(path.name.split("-")[1]), path) for path in TEXTS.glob("Qt-*")]
    return max(each for each in known if each[0] <= series(version))[1]


def _python_licence() -> Path:
    places = (
        Path(sys.base_prefix, "LICENSE.txt"),  # Windows
        Path(sys.base_prefix, "LICENSE_PYTHON.txt"),  # conda on Windows
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
    )
    for place in places:
        if place.exists():
            return place
    sys.exit(f"Python's licence is not in {sys.base_prefix}, and a build must carry it.")


def _packages_of(sources: Collection[str]) -> list[metadata.Distribution]:
    """The installed packages that own any of these files, by name."""
    carried = {Path(source).resolve() for source in sources}
    owners = {}
    for package in metadata.distributions():
        folder = Path(str(package.locate_file(""))).resolve()
        if any(folder / file in carried for file in package.files or ()):
            owners[package.name.lower()] = package
    owners.pop("mm-desktop", None)
    return [owners[name] for name in sorted(owners)]


def _copy_licences(package: metadata.Distribution, target: Path) -> None:
    about = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [
        file
        for file in about
        if "licenses" in file.parts or file.name.upper().startswith(_LICENCE_NAMES)
    ]
    if not texts and not package.name.lower().startswith(_QT_PACKAGES):
        sys.exit(f"The build carries {package.name}, which has no licence file.")
    # A bill of materials names what is compiled into the package, with authors and licences.
    bills = [file for file in about if "sboms" in file.parts]
    for file in texts + bills:
        # With its folders: a package's own licence and a vendored one share a name.
        inside = [part for part in file.parts[1:] if part != "licenses"]
        shutil.copy(str(file.locate()), target / "-".join([package.name, *inside]))


def _copy_system_licences(sources: Collection[str], target: Path) -> None:
    patterns = [
        f"*/{Path(each).name}"
        for each in sources
        if each.startswith(("/lib", "/usr/lib")) and ".so" in Path(each).suffixes
    ]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (text := Path("/usr/share/doc") / package / "copyright").exists():
            shutil.copy(text, target / f"{package}-copyright.txt")
