"""Failed saves, changes from outside and backups, tested on every kind of file."""

import errno
import os
import shutil
import stat
from pathlib import Path

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage import autosave, campaign, disk, document, drafts, file_job, packs, rescue
from mm_desktop.storage.backups import DAY, HOUR, Backup, surplus
from mm_desktop.storage.stored import encode
from tests.making import DATA
from tools import kills

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")


@pytest.fixture(params=[document, campaign, packs, drafts], ids=lambda module: module.SUFFIX)
def kind(request):
    """The storage module of one kind of file."""
    return request.param


@pytest.fixture
def path(kind, tmp_path):
    """A file of that kind outside the library, as on a USB stick."""
    (tmp_path / "stick").mkdir()
    source = DATA / "formats" / f"2-machines{kind.SUFFIX}"
    return Path(shutil.copy(source, disk.real(tmp_path) / "stick"))


@pytest.fixture
def opened(workspace, kind, path):
    return workspace.files.acquire(path, kind.decode, OpenFile)


def name_in(path, kind):
    return kind.decode(path.read_bytes()).name


def replace_from_outside(path, value):
    """Replace the file by renaming another over it, as a sync tool does."""
    path.with_name("incoming").write_bytes(encode(value))
    path.with_name("incoming").replace(path)


def test_a_disk_that_fills_half_way_leaves_the_old_file_whole(opened, path, kind, monkeypatch):
    before = path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        opened.change("rename", opened.value.but(name="New"))
        opened.save()
        assert (path.read_bytes(), opened.value.name) == (before, "New")
        assert opened.file.failure == "The disk is full."
        assert list(path.parent.iterdir()) == [path]
    opened.sync()
    assert (name_in(path, kind), opened.file.failure) == ("New", "")


def test_an_encoder_that_raises_leaves_the_old_file_whole(opened, path, workspace, monkeypatch):
    before = path.read_bytes()
    opened.change("rename", opened.value.but(name="New"))
    monkeypatch.setattr(file_job, "encode", lambda _: 1 / 0)
    assert workspace.files.at_risk() == [opened]
    assert opened.file.failure and path.read_bytes() == before


def test_a_change_to_a_pulled_stick_survives_quitting(opened, path, kind, workspace, restart):
    away = path.parent.rename(path.parent.with_name("away"))
    opened.change("rename", opened.value.but(name="New"))
    assert workspace.files.at_risk() == [] and opened.file.failure
    assert rescue.waiting(workspace.folders) == [path]
    again = restart().files.acquire(path, kind.decode, OpenFile)
    assert again.value.name == "New"
    away.rename(path.parent)
    again.sync()
    assert name_in(path, kind) == "New" and not rescue.waiting(workspace.folders)


def test_a_replace_that_fails_twice_is_saved(opened, path, kind, monkeypatch):
    real, failures = Path.replace, [1, 2]

    def held_by_a_scanner(self, target):
        if target == path and failures and failures.pop():
            raise PermissionError(errno.EACCES, "in use")
        return real(self, target)

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    opened.change("rename", opened.value.but(name="New"))
    opened.save()
    assert name_in(path, kind) == "New" and not failures


@pytest.mark.skipif(os.name != "nt", reason="Only Windows will not replace a file that is open.")
def test_a_file_that_is_open_elsewhere_is_saved_once_it_is_closed(opened, path, kind):
    with path.open("rb"):
        opened.change("rename", opened.value.but(name="New"))
        opened.save()
        assert "open in another program" in opened.file.failure
        assert list(path.parent.iterdir()) == [path]
    opened.sync()
    assert (name_in(path, kind), opened.file.failure) == ("New", "")


def test_a_file_replaced_by_rename_reloads_each_time(opened, path):
    for name in ("Once", "Twice"):
        replace_from_outside(path, opened.value.but(name=name))
        opened.sync()
        assert opened.value.name == name and not opened.file.conflict


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize("saved", [True, False])
def test_when_both_sides_change_both_are_kept(opened, path, kind, ours, saved):
    theirs = opened.value.but(name="Theirs", versions=opened.value.versions | {"other": 1})
    opened.change("rename", opened.value.but(name="Ours"))
    if saved:
        opened.save()
    replace_from_outside(path, theirs)
    opened.sync()
    assert opened.file.conflict == theirs and name_in(path, kind) == "Theirs"
    opened.resolve_conflict(ours)
    chosen, other = ("Ours", "Theirs") if ours else ("Theirs", "Ours")
    assert name_in(path, kind) == opened.value.name == chosen
    assert [name_in(b.path, kind) for b in opened.file.backups.all() if b.label] == [other]


def test_a_conflict_survives_quitting(opened, path, kind, restart):
    theirs = opened.value.but(name="Theirs")
    opened.change("rename", opened.value.but(name="Ours"))
    replace_from_outside(path, theirs)
    opened.sync()
    again = restart().files.acquire(path, kind.decode, OpenFile)
    assert (again.value.name, again.file.conflict, name_in(path, kind)) == (
        "Ours",
        theirs,
        "Theirs",
    )


def test_a_newer_file_is_never_rewritten(opened, path):
    path.write_bytes(newer := b'{"format": 99}')
    opened.change("rename", opened.value.but(name="Ours"))
    opened.sync()
    with pytest.raises(Refused, match="newer"):
        opened.resolve_conflict(True)
    assert path.read_bytes() == newer and opened.file.rescued


def test_zeros_are_mended_from_the_newest_good_backup_and_kept(opened, path, kind, workspace):
    opened.change("rename", opened.value.but(name="Latest"))
    opened.save()
    opened.file.backups.set_aside(b"a backup that is damaged too")
    path.write_bytes(bytes(999))
    _, value = opened.file.backups.newest_good(kind.decode)
    assert autosave.recover(workspace.store, path, value).read_bytes() == bytes(999)
    assert name_in(path, kind) == "Latest"


def test_the_version_that_was_opened_stays_among_the_backups(opened, kind):
    first = opened.value.name
    for name in ("One", "Two", "Three"):
        opened.change("rename", opened.value.but(name=name))
        opened.save()
    assert [name_in(backup.path, kind) for backup in opened.file.backups.all()] == ["Three", first]


def test_what_could_not_be_read_back_is_refused_at_once(opened):
    for name in ("x" * 501, "half \ud83d"):
        with pytest.raises(Refused):
            opened.change("rename", opened.value.but(name=name))
    assert not opened.file.unsaved and not opened.done


@posix_only
def test_saving_keeps_a_link_and_the_permissions(workspace, kind, path, tmp_path):
    path.chmod(0o640)
    link = tmp_path / f"link{kind.SUFFIX}"
    link.symlink_to(path)
    linked = workspace.files.acquire(link, kind.decode, OpenFile)
    linked.change("rename", linked.value.but(name="New"))
    workspace.files.save()
    assert link.is_symlink() and name_in(path, kind) == "New"
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_read_only_file_is_not_replaced(opened, path, kind):
    path.chmod(0o444)
    opened.change("rename", opened.value.but(name="New"))
    opened.save()
    assert "read-only" in opened.file.failure and name_in(path, kind) != "New"


def test_backups_thin_out_with_age():
    now = 1000 * DAY
    year = [Backup(now - age, Path(str(age)), "") for age in range(0, 365 * DAY, HOUR // 4)]
    chosen = Backup(now - 200 * DAY - 1, Path("chosen"), "not chosen")
    left = {*year, chosen} - set(surplus([*year, chosen]))
    assert {*year[:36], chosen} <= left and 100 < len(left) < 130
    assert min(backup.when for backup in left) < now - 330 * DAY


def test_a_process_killed_while_saving_leaves_the_old_state_or_the_new(tmp_path):
    assert kills.run(tmp_path, times=4)["whole"] == 4
