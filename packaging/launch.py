#!/usr/bin/env python3
"""Set MM Desktop up in `.venv`, then run, test or build it. Needs only Python 3.11 or newer.

launch.py [FILE...]   open the app
launch.py test        run the tests
launch.py check       run ruff, mypy and import-linter, and Biome and tsc on the phones' page
launch.py build       make dist/mm-desktop/, and this system's installer or archive
launch.py benchmark   measure speed and memory

Put --yes first to install system packages without being asked.
"""

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WEB_TOOLS = ROOT / "tools" / "web"

# What Qt's wheels expect of a Linux system, with the Debian package that has each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libSM.so.6": "libsm6",
}
EXTRAS = {"test": "test", "benchmark": "test", "check": "lint", "build": "build"}


def run(*command: object) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(status)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(task: str) -> dict[str, str]:
    """What is missing, with the Debian package for each."""
    if sys.platform != "linux":
        return {}
    missing = {library: package for library, package in QT_LIBRARIES.items() if not loads(library)}
    version = "{}.{}".format(*sys.version_info)
    if not importlib.util.find_spec("ensurepip"):
        missing["Python's venv module"] = f"python{version}-venv"
    if task == "check" and not shutil.which("npm"):
        missing["Node.js and npm"] = "npm"
    if task == "build":
        if not shutil.which("objdump"):
            missing["objdump"] = "binutils"
        if sys.base_prefix == "/usr" and not loads(f"libpython{version}.so.1.0"):
            missing["Python's shared library"] = f"libpython{version}"
    return missing


def install_system_packages(task: str, agreed: bool) -> None:
    missing = missing_packages(task)
    if not missing:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"Install these with your package manager, then try again: {', '.join(missing)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    install = [*sudo, "apt-get", "install", "-y", "--no-install-recommends", *missing.values()]
    print(f"MM Desktop needs some system packages:\n  {' '.join(install)}", flush=True)
    if sudo and not agreed:
        answer = input("Run that with sudo? [y/N] ") if sys.stdin.isatty() else ""
        if answer.strip().lower() not in ("y", "yes"):
            sys.exit("Nothing was installed. Run that command yourself, then try again.")
    subprocess.call([*sudo, "apt-get", "update"])  # One broken source need not stop the install.
    run(*install)


def install_project(task: str) -> None:
    """Again only when what the project asks for has changed, so later starts work offline."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    extra = EXTRAS.get(task)
    stamp = VENV / f"ready-{hashlib.sha256(wanted).hexdigest()[:16]}-{extra or 'run'}"
    if PYTHON.exists() and stamp.exists():
        return
    print("Setting up. The first time, this downloads about 100 MB.", flush=True)
    if not PYTHON.exists() or not any(VENV.glob("ready-*")):
        run(sys.executable, "-m", "venv", "--clear", VENV)
    target = f".[{extra}]" if extra else "."
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)
    stamp.touch()
    stamp.with_name(f"{stamp.name.rpartition('-')[0]}-run").touch()


def npm(*arguments: str) -> None:
    program = shutil.which("npm") or sys.exit("Install Node.js, which has npm, then try again.")
    run(program, "--prefix", WEB_TOOLS, *arguments)


def install_web_tools() -> None:
    wanted = hashlib.sha256((WEB_TOOLS / "package.json").read_bytes()).hexdigest()[:16]
    stamp = WEB_TOOLS / "node_modules" / f".ready-{wanted}"
    if not stamp.exists():
        npm("install", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.touch()


def require_nsis() -> None:
    """Put NSIS on the PATH, which its own installer does not do."""
    os.environ["PATH"] += os.pathsep + os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    if not shutil.which("makensis"):
        sys.exit("The installer is made with NSIS. Run `winget install NSIS.NSIS`, then try again.")


def build() -> None:
    if sys.platform == "win32":
        require_nsis()
    spec = ROOT / "packaging" / "mm-desktop.spec"
    run(PYTHON, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", spec)
    run(PYTHON, ROOT / "packaging" / "archives.py")


def main(arguments: list[str]) -> None:
    if tuple(sys.version_info) < (3, 11):
        sys.exit(f"MM Desktop needs Python 3.11 or newer; this is {platform.python_version()}.")
    if tuple(sys.version_info) < (3, 12) and sysconfig.get_platform() == "win-arm64":
        sys.exit("On Windows on Arm, MM Desktop needs Python 3.12 or newer.")  # PySide6 does.
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    agreed = arguments[:1] == ["--yes"]
    arguments = arguments[agreed:]
    task = arguments.pop(0) if arguments and arguments[0] in EXTRAS else "run"
    install_system_packages(task, agreed)
    install_project(task)
    if task == "test":
        if shutil.which("chromium") and shutil.which("npm"):
            install_web_tools()  # The browser tests use axe-core.
        run(PYTHON, "-m", "pytest", *arguments)
    elif task == "benchmark":
        run(PYTHON, "-m", "tools.benchmark", *arguments)
    elif task == "check":
        run(PYTHON, "-m", "ruff", "check", ".")
        run(PYTHON, "-m", "ruff", "format", "--check", ".")
        run(PYTHON, "-m", "mypy", "--strict")
        run(PYTHON.with_name("lint-imports"))
        install_web_tools()
        npm("run", "check")
    elif task == "build":
        build()
    else:
        # From the user's own folder, so that the names of files mean what they typed.
        sys.exit(subprocess.call([PYTHON, "-P", "-m", "mm_desktop", *arguments]))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
