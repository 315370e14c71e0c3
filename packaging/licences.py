"""Gathers the licences of everything that a build carries."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).parent
DISTRIBUTIONS = (
    *("appdirs", "msgspec", "pillow", "pypdf", "pyinstaller", "ifaddr", "segno", "zeroconf"),
    *("aiohttp", "aiohappyeyeballs", "aiosignal", "attrs", "frozenlist", "idna", "multidict"),
    *("propcache", "yarl", "python-calamine", "xlsxwriter", "markdown-it-py", "mdurl"),
    *("pynacl", "cffi"),
)
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")


def gather(target: Path, binaries: Iterable[str]) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(HERE / "licences", target)
    for text in (HERE.parent / "resources" / "fonts").glob("*-OFL.txt"):
        shutil.copy(text, target)
    for name in DISTRIBUTIONS:
        for file in metadata.files(name) or ():
            if ".dist-info" in str(file) and file.name.upper().startswith(_LICENCE_NAMES):
                # With its folders: a package's own licence and a vendored one share a name.
                inside = [part for part in file.parts[1:] if part != "licenses"]
                shutil.copy(str(file.locate()), target / "-".join([name, *inside]))
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (Path(folder) / "LICENSE.txt").exists():
            shutil.copy(Path(folder) / "LICENSE.txt", target / "Python-LICENSE.txt")
    if shutil.which("dpkg"):
        _system_libraries(target, binaries)


def _system_libraries(target: Path, binaries: Iterable[str]) -> None:
    patterns = [
        f"*/{Path(each).name}" for each in binaries if each.startswith(("/lib", "/usr/lib"))
    ]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (text := Path("/usr/share/doc") / package / "copyright").exists():
            shutil.copy(text, target / f"{package}-copyright.txt")
