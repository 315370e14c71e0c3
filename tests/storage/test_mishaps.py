"""Passing errors, wrong clocks, sync tools, moved files and hung disks cost no data."""

import errno
import os
import shutil
import time
from pathlib import Path

import pytest

from mm_desktop.campaign.commands import Strike
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play import open_files
from mm_desktop.play.campaign_library import add_files, new_campaign, watch_folder
from mm_desktop.storage import autosave, disk, rescue
from mm_desktop.storage.backups import DAY, HOUR, Backups
from mm_desktop.storage.document import decode
from mm_desktop.storage.stored import encode
from tests.disks import failing, hung
from tests.making import document, workspace_at

HIT = commands.Hit(Track.WOUNDS, "2")
ALWAYS = 10**6


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return disk.real(tmp_path / "stick")


@pytest.fixture
def folder(tmp_path):
    """The table's folder."""
    (tmp_path / "table").mkdir()
    return disk.real(tmp_path / "table")


@pytest.fixture
def opened(workspace, stick):
    return workspace.library.open(stick / "Wren.mmchar", document())


def stored(path):
    return decode(path.read_bytes())


def rename_and_save(opened, name):
    opened.rename(name)
    opened.save()


def backed_up_names(opened):
    return [stored(backup.path).name for backup in opened.file.backups.all()]


def watch(workspace):
    """One round of the app's timer, run to its end."""
    workspace.start_sync()
    workspace.worker.wait()


@pytest.mark.parametrize("method", ["read_bytes", "stat"])
def test_a_failed_read_is_tried_again(opened, method):
    opened.path.write_bytes(encode(opened.value.but(name="Theirs")))
    with failing(method, opened.path) as failures:
        opened.sync()
        assert failures and not (opened.file.conflict or opened.file.missing)
        opened.sync()
    assert opened.value.name == "Theirs"


@pytest.mark.parametrize("method", ["read_bytes", "stat"])
def test_a_file_that_cannot_be_read_is_not_overwritten(opened, method):
    opened.path.write_bytes(encode(opened.value.but(name="Theirs")))
    with failing(method, opened.path):
        rename_and_save(opened, "Ours")
    assert stored(opened.path).name == "Theirs" and opened.file.rescued
    opened.sync()
    assert (opened.value.name, opened.file.conflict.name) == ("Ours", "Theirs")


def test_a_failed_read_does_not_leave_the_gms_row_stale(workspace, folder):
    campaign, copy, first = new_campaign(workspace, "Ashfall"), folder / "a.mmchar", document()
    copy.write_bytes(encode(first))
    watch_folder(campaign, folder)
    copy.write_bytes(encode(first.but(name="Later")))
    with failing("read_bytes", copy):
        campaign.rescan()
        assert [member.name for member in campaign.party.members] == ["Wren"]
        campaign.rescan()
    assert campaign.party.members[0].name == "Later" and not campaign.party.problems


def test_a_member_whose_file_failed_to_open_joins_later(workspace, opened):
    campaign = new_campaign(workspace, "Ashfall")
    add_files(campaign, [opened.path])
    campaign.party.close()
    workspace.files.release(opened)
    with failing("read_bytes", opened.path):
        campaign.rescan()
        assert not campaign.party.members
        campaign.rescan()
    assert [member.name for member in campaign.party.members] == ["Wren"]


def test_a_failed_read_of_a_rescue_copy_does_not_drop_it(opened, restart):
    with failing("open", opened.path, times=ALWAYS):
        rename_and_save(opened, "Unsaved")
    with failing("read_bytes", opened.file.rescued), pytest.raises(disk.ReadFailed):
        restart().library.open(opened.path)
    assert restart().library.open(opened.path).value.name == "Unsaved"


def test_a_failed_read_of_the_settings_does_not_reset_them(workspace, restart):
    workspace.save_settings(workspace.settings.but(zoom=150))
    with failing("read_bytes", workspace.folders.settings):
        again = restart()
    again.save_settings(again.settings.but(theme="light"))
    assert (restart().settings.zoom, restart().settings.theme) == (150, "light")


def test_settings_that_are_read_late_keep_their_tables(workspace, restart):
    workspace.save_settings(workspace.settings.but(tables={"ann": "Ashfall"}))
    with failing("read_bytes", workspace.folders.settings):
        again = restart()
    again.save_settings(again.settings.but(tables={"odo": "Fen"}))
    assert restart().settings.tables == {"ann": "Ashfall", "odo": "Fen"}


def test_retries_back_off_while_every_change_is_rescued(workspace, opened, monkeypatch):
    clock = [time.monotonic()]
    monkeypatch.setattr(autosave, "monotonic", lambda: clock[0])
    monkeypatch.setattr(disk, "_REPLACE_PAUSES", ())
    with failing("replace", opened.path, errno.EACCES, ALWAYS) as attempts:
        for tick in range(120):
            clock[0] += 0.5
            if tick % 10 == 9:
                opened.rename(f"Name {tick}")
            watch(workspace)
        assert 4 < len(attempts) < 10 and stored(opened.file.rescued).name == "Name 119"
    clock[0] += autosave.LONGEST_RETRY
    watch(workspace)
    assert stored(opened.path).name == "Name 119" and not opened.file.failure


@pytest.mark.parametrize("unsupported", [(Path, "chmod"), (os, "fsync")])
def test_a_disk_without_permissions_or_flushing_is_saved_to(opened, monkeypatch, unsupported):
    def refuse(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(*unsupported, refuse)
    rename_and_save(opened, "New")
    assert stored(opened.path).name == "New"


@pytest.mark.parametrize("error", [730 * DAY, -730 * DAY])
def test_a_wrong_clock_costs_no_backup(tmp_path, monkeypatch, error):
    def save_at(moment):
        monkeypatch.setattr(time, "time", lambda: moment)
        Backups(tmp_path, Path("a.mmchar")).update_latest(b"%d" % moment)

    def moments():
        return [backup.when for backup in Backups(tmp_path, Path("a.mmchar")).all()]

    start = 20_000 * DAY
    before = [start + number * 300 for number in range(34)]
    for moment in (*before, start + error):
        save_at(moment)
    assert moments() == [start + error, *reversed(before)]
    after = [start + DAY + number * HOUR for number in range(40)]
    for moment in after:
        save_at(moment)
    assert moments()[:40] == after[::-1]


@pytest.mark.parametrize("keep_ours", [True, False])
def test_a_file_replaced_while_closed_by_one_that_lacks_work(opened, restart, keep_ours):
    theirs = opened.value.but(name="Theirs", versions=opened.value.versions | {"other": 1})
    opened.run(commands.GainExperience(100))
    opened.save()
    opened.path.write_bytes(encode(theirs))
    for _ in range(2):
        again = restart().library.open(opened.path)
        assert (again.character.experience, again.file.conflict) == (100, theirs)
    again.resolve_conflict(keep_ours)
    last = restart().library.open(opened.path)
    assert (last.value.name, last.file.conflict) == ("Wren" if keep_ours else "Theirs", None)
    assert {"Wren", "Theirs"} <= set(backed_up_names(last))


def test_a_file_carried_on_elsewhere_or_edited_by_hand_opens_unasked(opened, restart):
    for versions in (opened.value.versions, opened.value.versions | {"other": 1}):
        opened.path.write_bytes(encode(opened.value.but(name="Later", versions=versions)))
        again = restart().library.open(opened.path)
        assert (again.value.name, again.file.conflict) == ("Later", None)


def test_an_older_file_never_silently_replaces_one_that_is_only_looked_at(opened, restart):
    older = opened.path.read_bytes()
    rename_and_save(opened, "Later")
    again = restart().library.open(opened.path)
    opened.path.write_bytes(older)
    again.sync()
    assert (again.value.name, again.file.conflict.name) == ("Later", "Wren")


@pytest.mark.parametrize("their_saves", [1, 3])
@pytest.mark.parametrize("is_clone", [False, True])
def test_a_library_copied_to_a_second_laptop(workspace, tmp_path, their_saves, is_clone):
    ours = workspace.library.add(document())
    workspace.library.remember(ours.path)
    shutil.copytree(workspace.folders.home, tmp_path / "second")
    second = workspace_at(tmp_path / "second")
    assert second.store.laptop != workspace.store.laptop
    if is_clone:  # A copy of the whole disk cannot be told from the original.
        second.files.store = second.store.but(laptop=workspace.store.laptop)
    theirs = second.library.open(second.folders.library / ours.path.name)
    rename_and_save(ours, "Ours")
    for number in range(their_saves):
        rename_and_save(theirs, f"Theirs {number}")
    shutil.copy(theirs.path, ours.path)
    ours.sync()
    assert (ours.value.name, ours.file.conflict) == ("Ours", theirs.value)


def test_a_laptop_keeps_its_id(workspace, restart):
    workspace.save_settings(workspace.settings.but(zoom=150))
    assert restart().store.laptop == workspace.store.laptop


@pytest.mark.parametrize("place", ["Renamed.mmchar", "inside/Wren.mmchar", "../Wren.mmchar"])
def test_a_moved_file_is_followed(workspace, opened, stick, folder, restart, place):
    old, new = opened.path, disk.real(stick / place)
    workspace.library.remember(old)
    workspace.sharing.share(opened, folder)
    campaign = new_campaign(workspace, "Ashfall")
    add_files(campaign, [old])
    new.parent.mkdir(exist_ok=True)
    old.rename(new)
    opened.rename("Moved")
    workspace.sync()
    campaign.rescan()
    assert not old.exists() and stored(new).name == stored(*folder.iterdir()).name == "Moved"
    assert backed_up_names(opened) == ["Moved", "Wren"]
    assert campaign.value.files == restart().settings.recent == (str(new),)
    assert restart().settings.last == str(new) and campaign.party.members[0].opened is opened


def test_a_file_moved_far_is_asked_about_and_not_made_again(workspace, opened, folder):
    old, new = opened.path, Path(shutil.copy(opened.path, folder))
    old.unlink()
    rename_and_save(opened, "Moved")
    assert opened.file.missing and opened.file.rescued and not old.exists()
    (folder / "other.mmchar").write_bytes(encode(document()))
    with pytest.raises(Refused, match="does not hold"):
        workspace.files.relocate(opened, folder / "other.mmchar")
    workspace.files.relocate(opened, new)
    assert stored(new).name == "Moved" and not rescue.waiting(workspace.folders)


def test_backups_and_sharing_follow_a_file_moved_while_closed(workspace, opened, folder, restart):
    workspace.sharing.share(opened, folder)
    beside = Path(shutil.copy(opened.path, opened.path.with_stem("Copy")))
    again = restart()
    assert not again.sharing.links_of(again.library.open(beside))
    again = restart()
    moved = again.library.open(opened.path.rename(opened.path.with_stem("Moved")))
    moved.rename("Moved")
    again.files.save()
    assert stored(*folder.iterdir()).name == "Moved" and backed_up_names(moved)[-1] == "Wren"
    assert len(moved.file.backups.all()) == 3


def test_an_emptied_file_can_be_saved_over(opened):
    opened.path.write_bytes(b"")
    opened.sync()
    opened.resolve_conflict(keep_ours=True)
    assert stored(opened.path).name == "Wren" and not opened.file.conflict


def test_a_change_made_during_a_save_is_saved_next(opened, stick):
    with hung(stick):
        opened.rename("First")
        opened.file.start_now()
        opened.rename("Second")
    opened.file.lane.wait()
    assert stored(opened.path).name == "First" and opened.file.unsaved
    opened.save()
    assert stored(opened.path).name == "Second" and not opened.file.unsaved


def test_a_hung_disk_stops_no_other_and_its_change_is_rescued(
    workspace, opened, stick, monkeypatch
):
    other = workspace.library.add(document())
    monkeypatch.setattr(open_files, "HUNG_AFTER", 1)
    with hung(stick):
        opened.rename("Waiting")
        other.rename("Saved")
        workspace.files.at_risk()
        other.save()
        opened.file._rescue_lane.wait()
        assert stored(other.path).name == "Saved" and stored(opened.file.rescued).name == "Waiting"
        assert opened.file.failure == "The disk is not answering."
    workspace.worker.wait(60)
    assert stored(opened.path).name == "Waiting" and not rescue.waiting(workspace.folders)


def test_a_receipt_is_not_published_before_the_character_is_saved(
    workspace, opened, folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(disk, "_REPLACE_PAUSES", ())
    workspace.sharing.share(opened, folder)
    campaign = new_campaign(workspace_at(tmp_path / "gm"), "Ashfall")
    watch_folder(campaign, folder)
    campaign.run(Strike((opened.value.id,), HIT, "2"))
    with failing("replace", opened.path, errno.EACCES, ALWAYS):
        workspace.sync()
        campaign.rescan()
        assert opened.value.receipts and campaign.value.outbox
    workspace.sync()
    campaign.rescan()
    assert not campaign.value.outbox
