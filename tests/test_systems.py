"""What differs on Windows and macOS, outside the windows. Each system is simulated."""

import errno
import io
import json
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from mm_desktop import __main__, cli, streams
from mm_desktop.storage import campaign, disk, rescue, settings
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.store_python import settle_library
from mm_desktop.storage.stored import encode
from tests.making import BRANNOCH, document

ROOT = Path(__file__).parent.parent


def windows_pipes(monkeypatch, raw):
    """Both streams lead to `raw` in Windows' western code page."""
    pipe = io.TextIOWrapper(raw, encoding="cp1252")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="win32", stdout=pipe, stderr=pipe))
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setattr(sys, "stderr", pipe)
    return pipe


def test_a_pipe_on_windows_gets_utf8(monkeypatch, tmp_path):
    (tmp_path / "a.mmchar").write_bytes(encode(document(name="Łucja − 雪")))
    pipe = windows_pipes(monkeypatch, io.BytesIO())
    assert cli.main(["show", str(tmp_path / "a.mmchar")]) == 0
    assert pipe.buffer.getvalue().decode().startswith("Łucja − 雪")


def test_the_apps_errors_are_utf8_too(monkeypatch):
    pipe = windows_pipes(monkeypatch, io.BytesIO())
    monkeypatch.setattr(sys, "argv", ["mm-desktop", "--gm", "雪"])
    with pytest.raises(SystemExit):
        __main__.main()
    pipe.flush()
    assert "no folder at 雪" in pipe.buffer.getvalue().decode()


def test_windows_own_error_for_a_closed_pipe_is_quiet(monkeypatch):
    class Closed(io.BytesIO):
        def write(self, content):
            raise OSError(errno.EINVAL, "Invalid argument")

    windows_pipes(monkeypatch, Closed())
    assert cli.main(["roll", "1d6"]) == 1
    assert not streams.is_closed_pipe(OSError(errno.ENOSPC, "No space"))


@pytest.mark.parametrize(
    ("module", "typed"), [("cli", "odds 30d20"), ("cli", "--help"), ("__main__", "--version")]
)
def test_a_reader_that_has_gone_causes_no_complaint(module, typed):
    reading, writing = os.pipe()
    os.close(reading)
    script = f"from mm_desktop.{module} import main; raise SystemExit(main())"
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-c", script, *typed.split()]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=120, cwd=ROOT)
    assert done.stderr == b"" and done.returncode in (0, 1)


@pytest.mark.parametrize("supported", [True, False])
def test_a_mac_flushes_the_drives_own_cache(monkeypatch, tmp_path, supported):
    calls = []

    def control(descriptor, command):
        calls.append((command, os.fstat(descriptor).st_size))
        if not supported:
            raise OSError(errno.ENOTSUP, "Not supported")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC=51))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    disk.write(tmp_path / "file", b"whole")
    assert calls == ([(51, 5)] if supported else [(51, 5), "fsync"])
    assert (tmp_path / "file").read_bytes() == b"whole"


def library_in_a_package(local, python="3.12"):
    """A library of format 1, whose settings and campaign name its character by a whole path."""
    package = local / "Packages" / f"PythonSoftwareFoundation.Python.{python}_qbz5n2kfra8p0"
    home = package / "LocalCache" / "Local" / "mm-desktop"
    old, formats = Folders(home, home / "Cache"), ROOT / "tests" / "data" / "formats"
    character, party = old.library / "Zoë.mmchar", old.campaigns / "Friday.mmcampaign"
    disk.write_own(character, (formats / "1-machines.mmchar").read_bytes())
    for path, name, paths in (
        (party, "1-machines.mmcampaign", {"files": [str(character)]}),
        (old.settings, "1-settings.json", {"last": str(character), "campaign": str(party)}),
    ):
        disk.write_own(path, encode(json.loads((formats / name).read_bytes()) | paths))
    return old


def test_the_first_start_has_the_shell_make_the_folder(tmp_path, monkeypatch):
    (tmp_path / "D&D").mkdir()
    monkeypatch.setattr(os, "mkdir", None)  # What Python itself makes would be redirected.
    assert settle_library(tmp_path / "D&D" / "mm-desktop") == ""
    assert (tmp_path / "D&D" / "mm-desktop").is_dir()


def test_a_library_in_the_stores_python_outlives_that_python(tmp_path):
    old, home = library_in_a_package(tmp_path), tmp_path / "mm-desktop"
    original = (old.library / "Zoë.mmchar").read_bytes()
    rescue.keep(old, old.library / "Zoë.mmchar", b"unsaved", 7)
    assert settle_library(home) == "" and not old.home.exists()
    shutil.rmtree(tmp_path / "Packages")
    new = Folders(home, home / "Cache")
    kept = settings.load(new.settings)
    assert Path(kept.last) == new.library / "Zoë.mmchar"
    assert Path(kept.last).read_bytes() == original
    assert campaign.decode(Path(kept.campaign).read_bytes()).files == (kept.last,)
    change = rescue.find(new, Path(kept.last))
    assert (change.copy.read_bytes(), change.base) == (b"unsaved", 7)


def test_two_libraries_become_one_and_only_once(tmp_path):
    library_in_a_package(tmp_path)
    home = tmp_path / "mm-desktop"
    own = home / "characters" / "Zoë.mmchar"
    disk.write_own(own, BRANNOCH.read_bytes())
    settle_library(home)
    (arrived,) = set(own.parent.iterdir()) - {own}
    party = campaign.decode((home / "campaigns" / "Friday.mmcampaign").read_bytes())
    assert party.files == (str(arrived),) and own.read_bytes() == BRANNOCH.read_bytes()
    arrived.unlink()
    settle_library(home)
    assert not arrived.exists()


def test_a_copy_that_fails_is_reported_and_finished_later(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space")

    library_in_a_package(tmp_path)
    home = tmp_path / "mm-desktop"
    with monkeypatch.context() as patch:
        patch.setattr(disk, "_flush_to_disk", full)
        assert "The disk is full." in settle_library(home)
    assert settle_library(home) == ""
    assert [path.name for path in (home / "characters").iterdir()] == ["Zoë.mmchar"]


# The newest PySide6 with a wheel for each system.
SYSTEMS = [
    ("win32", "AMD64", "6.12.1"),
    ("win32", "ARM64", "6.12.1"),
    ("darwin", "arm64", "6.12.1"),
    ("darwin", "x86_64", "6.12.1"),
    ("darwin", "x86_64", "6.9.3"),  # macOS 12
    ("linux", "x86_64", "6.12.1"),
    ("linux", "aarch64", "6.12.1"),
    ("linux", "aarch64", "6.8.0.2"),  # Debian 12
]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize(("system", "processor", "newest"), SYSTEMS)
def test_the_old_pyside_is_pinned_only_where_it_is_needed(python, system, processor, newest):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    where = {"python_version": python, "sys_platform": system, "platform_machine": processor}
    (allowed,) = [
        each.specifier
        for each in map(Requirement, project["dependencies"])
        if each.name == "PySide6-Essentials" and each.marker.evaluate(where)
    ]
    if python == "3.11":
        assert allowed == "==6.8.0.2"
    else:
        assert newest in allowed
        assert ("6.8.0.2" in allowed) == (processor == "aarch64")


def test_windows_on_arm_is_told_which_python_it_needs(monkeypatch):
    launch = runpy.run_path(str(ROOT / "packaging" / "launch.py"))
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    monkeypatch.setattr(sys, "version_info", (3, 11, 9))
    with pytest.raises(SystemExit, match=r"needs Python 3\.12"):
        launch["main"](["--help"])
