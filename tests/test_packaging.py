"""What the builds declare and carry. tools/try_installer.py runs the installer itself."""

import importlib
import plistlib
import shutil
from pathlib import Path

import msgspec
import pytest
from PySide6.QtCore import qVersion

from mm_desktop.storage.kinds import FileKind, kind_of
from mm_desktop.table.network.mdns import SERVICE

PACKAGING = Path(__file__).parent.parent / "packaging"


@pytest.fixture
def script(monkeypatch):
    """Imports a module of packaging/, which is no package."""
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module


@pytest.fixture
def build(tmp_path):
    folder = tmp_path / "D&D é"
    (folder / "_internal" / "deep").mkdir(parents=True)
    (folder / "mm-desktop.exe").write_text("program")
    (folder / "_internal" / "deep" / "a$b.dll").write_text("library")
    return folder


def test_every_system_declares_the_files_that_the_app_opens(script):
    types = script("declarations").FILE_TYPES
    kinds = {kind_of(Path(f"a.{suffix}")) for suffix in types}
    assert kinds == {FileKind.CHARACTER, FileKind.PACK, FileKind.CAMPAIGN, FileKind.ARCHIVE}
    mime = (PACKAGING / "linux" / "mm-desktop.xml").read_text(encoding="utf-8")
    menu = (PACKAGING / "linux" / "mm-desktop.desktop").read_text(encoding="utf-8")
    for suffix, description in types.items():
        assert f'"*.{suffix}"' in mime and description in mime
        assert f"application/x-{suffix};" in menu


def test_macos_is_told_the_service_that_tables_announce(script):
    plist = plistlib.loads(plistlib.dumps(script("declarations").info_plist()))
    assert [f"{name}.local." for name in plist["NSBonjourServices"]] == [SERVICE]
    assert "table" in plist["NSLocalNetworkUsageDescription"]


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(script, build):
    contents = script("archives").setup_contents(build)
    removal = contents.partition("!macro RemoveFiles\n")[2].partition("!macroend")[0]
    assert removal.splitlines() == [
        r'Delete "$INSTDIR\_internal\deep\a$$b.dll"',
        r'RMDir "$INSTDIR\_internal\deep"',
        r'RMDir "$INSTDIR\_internal"',
        r'Delete "$INSTDIR\mm-desktop.exe"',
        r'RMDir "$INSTDIR"',
    ]


@pytest.mark.skipif(not shutil.which("makensis"), reason="It needs NSIS.")
def test_the_installer_compiles_with_its_version(script, build, tmp_path):
    script("archives").make_setup(build, tmp_path / "our-setup.exe", "7.8.9")
    assert "7.8.9".encode("utf-16-le") in (tmp_path / "our-setup.exe").read_bytes()


def test_a_download_over_50_mib_fails_the_build(script, tmp_path):
    download = tmp_path / "large.zip"
    with download.open("wb") as file:
        file.truncate(50 * 2**20)
    script("archives").check_sizes([download])
    with download.open("ab") as file:
        file.write(b"!")
    with pytest.raises(SystemExit, match=r"50 MiB: large\.zip"):
        script("archives").check_sizes([download])


def test_the_licences_are_those_of_what_is_carried(script, tmp_path):
    script("licences").gather(tmp_path / "licences", [msgspec.__file__, pytest.__file__])
    names = {path.name for path in (tmp_path / "licences").iterdir()}
    assert {"msgspec-LICENSE", "pytest-LICENSE", "Python-LICENSE.txt", "LGPL-3.0.txt"} <= names
    assert not [name for name in names if name.startswith("pypdf")]
    assert f"Qt {qVersion()} " in (tmp_path / "licences" / "README.txt").read_text(encoding="utf-8")
    (notices,) = (tmp_path / "licences").glob("Qt-*")
    assert "HarfBuzz" in notices.read_text(encoding="utf-8")
