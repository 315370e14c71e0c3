"""One folder build for Linux, Windows and macOS, with a window program and its console twin.

A folder, because a one-file program unpacks itself at every start. No UPX, which breaks Qt's
plugins and alarms virus scanners.
"""

import re
import shutil
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import resolve_library_path
from PyInstaller.utils.hooks import collect_submodules

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path[:0] = [str(HERE), str(ROOT)]

import declarations
import licences

from mm_desktop import __version__

LINUX, WINDOWS, MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))
ICON = str(ROOT / "resources" / "icons" / "mm-desktop.png")
LICENCES = ROOT / "build" / "licences"

# A table is plain HTTP, and asyncio and aiohttp both work without ssl.
UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "sqlite3", "tkinter", "unittest", "pydoc", "readline", "curses"),
    *("PIL._avif", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageQt"),
    *("cryptography", "Crypto", "fontTools", "yaml", "numpy", "setuptools"),
    *("multiprocessing", "lzma", "bz2", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus"),
]
UNUSED_FILES = re.compile(
    r"translations|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|Wayland|WlShell|Egl|Svg)|opengl32sw"
    r"|plugins/(tls|networkinformation|egldeviceintegrations|generic|wayland|xcbglintegrations"
    r"|iconengines|platformthemes/libqgtk)"
    r"|platforms/(lib)?q(eglfs|linuxfb|minimal|vnc|vkkhr|wayland|direct2d)"
    r"|imageformats/(lib)?q(?!jpeg|gif)|virtualkeyboard"
)
# PyInstaller leaves these to the system, but Qt will not load without them, even to make a PDF.
# The app draws no OpenGL, so carrying these thin dispatchers cannot clash with a driver.
LINUX_LIBRARIES = ["libEGL.so.1", "libGL.so.1", "libGLX.so.0", "libGLdispatch.so.0", "libxcb.so.1"]

analysis = Analysis(
    [str(HERE / "frozen.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "mm_desktop/resources")],
    excludes=UNUSED_MODULES,
    # zeroconf's compiled modules hide their imports. Its licence asks that it can be replaced.
    # PyNaCl's compiled module hides its import of cffi's.
    hiddenimports=["ifaddr", "_cffi_backend", *collect_submodules("zeroconf")],
    module_collection_mode={"zeroconf": "py"},
)


def used(entries):
    return [each for each in entries if not UNUSED_FILES.search(each[0].replace("\\", "/"))]


binaries, datas = used(analysis.binaries), used(analysis.datas)
if LINUX:
    from PyInstaller.depend.bindepend import get_imports

    # Drop the system libraries that only the dropped plugins wanted.
    roots = [
        source
        for name, source, kind in binaries
        if kind == "EXTENSION" or "/" in name or "libpython" in name
    ]
    wanted = {name for source in roots for name, _ in get_imports(source)}
    binaries = [each for each in binaries if each[1] in roots or each[0] in wanted]
    carried = {name for name, _, _ in binaries}
    binaries += [(n, resolve_library_path(n), "BINARY") for n in LINUX_LIBRARIES if n not in carried]

carried_files = [*analysis.scripts, *analysis.pure, *binaries, *datas]
licences.gather(LICENCES, [source for _, source, _ in carried_files if source])


def windows_version(name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    strings = {
        "FileDescription": "MM Desktop",
        "ProductName": "MM Desktop",
        "OriginalFilename": f"{name}.exe",
        "FileVersion": __version__,
        "ProductVersion": __version__,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])],
    )


code = PYZ(analysis.pure)
programs = [
    EXE(
        code,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=None if LINUX else ICON,
        version=windows_version(name) if WINDOWS else None,
    )
    # COLLECT takes its console setting, which decides the macOS bundle's kind, from the last.
    for name, console in (("mm-sheet", True), ("mm-desktop", False))
]
folder = COLLECT(*programs, binaries, datas, name="mm-desktop", upx=False)

if MACOS:
    BUNDLE(
        folder,
        Tree(str(LICENCES), prefix="licences"),
        name="MM Desktop.app",
        icon=ICON,
        bundle_identifier=declarations.BUNDLE_ID,
        version=__version__,
        info_plist=declarations.info_plist(),
    )
else:
    # Beside the programs, where it can be found. COLLECT would put it in _internal.
    shutil.copytree(LICENCES, Path(folder.name) / "licences")
