"""The windows under a disk that fails or hangs, the lock file, and typing in the notes."""

import errno
import shutil
import tracemalloc

import pytest
from PySide6.QtGui import QTextCursor

from mm_desktop.campaign.commands import Strike
from mm_desktop.desktop.instance import SingleInstance
from mm_desktop.desktop.request import Request
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play import story
from mm_desktop.storage import disk
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.document import decode
from mm_desktop.storage.stored import encode
from tests.disks import failing, hung
from tests.driver import User
from tests.making import document, hero, journal, journal_text


@pytest.fixture
def path(tmp_path):
    """A character's file outside the library."""
    (tmp_path / "share").mkdir()
    path = disk.real(tmp_path / "share" / "Wren.mmchar")
    path.write_bytes(encode(document()))
    return path


def wounds_in(path):
    return decode(path.read_bytes()).character.points.wounds


def test_a_sheet_is_played_while_its_disk_hangs(until, workspace, path):
    with User(workspace, waits_for_disk=False) as user:
        opened = user.start(path).opened
        with hung(path.parent):
            for _ in range(3):
                user.press("1", "Return", "Ctrl+S")
                user.app._watch()
            assert opened.character.points.wounds == 3 and opened.file.unsaved
        until(lambda: not opened.file.unsaved)
        assert wounds_in(path) == 3


def test_a_table_is_run_while_its_folder_hangs(until, workspace, path):
    with User(workspace, waits_for_disk=False) as user:
        campaign = user.start(gm=True, folder=path.parent).opened
        until(lambda: campaign.party.members)
        with hung(path.parent):
            user.app._watch()
            hit = commands.Hit(Track.WOUNDS, "2")
            campaign.run(Strike((campaign.party.members[0].id,), hit, "2"))
            campaign.undo()
            campaign.redo()
            user.app._watch()
        until(lambda: list(path.parent.glob("*.mmorder")))


def test_a_sheet_is_played_while_its_file_cannot_be_replaced(until, workspace, path):
    with User(workspace, waits_for_disk=False) as user:
        opened = user.start(path).opened
        with failing("replace", path, errno.EACCES, times=1_000):
            user.press("1", "Return")
            until(lambda: "Not saved" in user.reads())
            user.press("2", "Return")
            assert opened.character.points.wounds == 3
        user.click("Try again")
        until(lambda: not opened.file.unsaved)
        assert wounds_in(path) == 3


def test_a_failed_read_on_opening_offers_to_try_again_and_no_backup(user, path):
    Backups(user.workspace.folders.backups, path).set_aside(path.read_bytes())
    with failing("read_bytes", path):
        user.start(path)
    assert "Another program" in user.reads() and "backup" not in user.reads()
    user.click("Try again")
    assert user.window.opened.path == path


@pytest.mark.parametrize("find_it", [True, False])
def test_a_file_that_has_gone_is_asked_about(user, path, tmp_path, find_it):
    opened, elsewhere = user.start(path).opened, tmp_path / "far" / "Wren.mmchar"
    elsewhere.parent.mkdir()
    shutil.move(path, elsewhere)
    user.press("3", "Return")
    user.app.sync()
    assert "File not found" in user.reads() and not path.exists()
    if find_it:
        user.click("Find it")
        user.choose_file(elsewhere)
    else:
        user.click("Save it there again")
    assert wounds_in(opened.path) == 3 and path.exists() != find_it
    assert "File not found" not in user.reads()


@pytest.mark.parametrize("content", [b"", b"1\nmm-desktop\nanother-laptop\n0123\n4567\n"])
def test_a_lock_file_that_no_running_app_holds_is_taken_over(tmp_path, monkeypatch, content):
    (tmp_path / "running.lock").write_bytes(content)
    monkeypatch.setattr(disk, "write", lambda *_: pytest.fail("it waits for an app to answer"))
    first = SingleInstance(tmp_path)
    assert not first.hand_over(Request()) and not SingleInstance(tmp_path)._is_first()
    first.close()


def test_undo_on_the_sheet_never_takes_back_typing(user):
    opened = user.open(document())
    user.press("3", "Return")
    user.turn_to("Story")
    user.find("Page text", TextBox).setFocus()
    user.type("Ouch")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (journal_text(opened.value), opened.character.points.wounds) == ("", 3)
    user.type("Again")
    user.window.sheet.setFocus()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (journal_text(opened.value), opened.character) == ("Again", hero())


def test_undo_on_the_gms_screen_never_takes_back_typing(user):
    campaign = user.start(gm=True).opened
    campaign.change("rename", campaign.value.but(name="Ashfall"))
    user.turn_to("GM notes")
    user.fill("Notes", "The mayor did it")
    user.window.page.setFocus()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (campaign.value.notes, campaign.value.name) == ("The mayor did it", "Our campaign")


def test_undoing_a_restored_backup_keeps_what_was_typed_since(workspace):
    opened = workspace.library.add(document(journal=journal("Now")))
    opened.restore_version(opened.value.but(name="Earlier", journal=journal("Then")))
    story.type_text(opened, "notes", "Then, and more")
    opened.undo()
    assert (opened.value.name, journal_text(opened.value)) == ("Wren", "Then, and more")


def test_typing_into_huge_notes_keeps_no_copies_of_them(user):
    opened = user.open(document(journal=journal(("x" * 989 + "\n") * 1_000)))
    user.turn_to("Story")
    box = user.find("Page text", TextBox)
    box.moveCursor(QTextCursor.MoveOperation.End)
    tracemalloc.start()
    for number in range(200):
        box.insertPlainText(f"Line {number}\n")
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert journal_text(opened.value).endswith("Line 199\n") and kept < 10 * 2**20
