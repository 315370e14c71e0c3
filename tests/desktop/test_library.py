"""The library, the bin, archives and dropped files, from the real windows."""

import errno
import os
import shutil

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage

from mm_desktop.games.machines.rules import commands
from mm_desktop.pdf import export
from mm_desktop.play import pack_library
from mm_desktop.play.campaign_library import campaigns
from mm_desktop.storage.document import decode
from mm_desktop.storage.stored import encode
from tests.driver import User, settle
from tests.making import DATA, ODO, document, journal, journal_text, workspace_at

EXAMPLE = pack_library.EXAMPLES / "example.mmpack"
ARCHIVE = DATA / "formats" / "2-library.mmlibrary"


def drop(window, *paths, image=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    if image:
        data.setImageData(image)
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, buttons, keys))
    settle()


def red_picture():
    image = QImage(900, 600, QImage.Format.Format_RGB32)
    image.fill(0xFF0000)
    return image


def has_red_portrait(opened):
    image = QImage.fromData(opened.value.portrait)
    return image.size().toTuple() == (512, 512) and image.pixelColor(9, 9).green() < 20


@pytest.fixture
def played_from_a_stick(user, tmp_path):
    (tmp_path / "stick").mkdir()
    (path := tmp_path / "stick" / "Wren.mmchar").write_bytes(encode(document()))
    user.start(path).opened.run(commands.GainExperience(100))
    user.quit()
    return path


@pytest.mark.parametrize("has_backups", [True, False])
def test_a_recent_file_in_an_unreadable_folder_is_named(
    played_from_a_stick, has_backups, workspace, restart, monkeypatch
):
    stat = os.stat

    def refusing(path, **options):
        if str(path).startswith(f"{played_from_a_stick.parent}{os.sep}"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    if not has_backups:
        shutil.rmtree(workspace.folders.backups)
    monkeypatch.setattr(os, "stat", refusing)
    with User(restart()) as again:
        again.start()
        assert "Wren.mmchar" in again.reads()
        again.click("Close")
        assert ("Out of reach" if has_backups else "Cannot be read") in again.reads()


def test_play_goes_on_without_the_stick(played_from_a_stick, restart):
    shutil.rmtree(played_from_a_stick.parent)
    with User(restart()) as again:
        again.start()
        again.click("Use the library’s copy")
        assert again.window.opened.character.experience == 100
        assert again.workspace.library.paths() == [again.window.opened.path]


@pytest.mark.parametrize("name", ["later.mmchar", "later.pdf"])
@pytest.mark.parametrize("choice", ["Update", "Keep both", "Keep mine"])
def test_a_later_copy_is_offered_as_an_update(name, choice, user, workspace, tmp_path):
    mine = user.open(document(journal=journal("Mine")))
    theirs = workspace_at(tmp_path / "other").library.add(mine.value.but(journal=()))
    theirs.run(commands.GainExperience(50))
    theirs.save()
    if name.endswith(".pdf"):
        export.save(export.compose(export.PrintJob("a4", [theirs.value])), tmp_path / name)
    else:
        (tmp_path / name).write_bytes(encode(theirs.value))
    drop(user.window, tmp_path / name)
    assert "A later copy of Wren" in user.reads()
    user.click(choice)
    assert user.window.opened.character.experience == (0 if choice == "Keep mine" else 50)
    names = sorted(workspace.library.read(path).name for path in workspace.library.paths())
    assert names == (["Wren", "Wren (copy)"] if choice == "Keep both" else ["Wren"])
    if choice == "Update":
        assert journal_text(mine.value) == "Mine"
        user.menu("Undo the update")
        assert mine.character.experience == 0


def test_rows_of_one_name_can_be_told_apart(user):
    window = user.start(ODO)
    window.open_path(ODO)
    window.show_welcome()
    one, other = (row[1].accessible_text() for row in window.page.library.cells.rows[:2])
    assert one.startswith("Odo Pell") and other.startswith("Odo Pell") and one != other


def test_the_first_choice_of_copy_leaves_the_notes_out(user, tmp_path):
    user.open(document(journal=journal("Mine")))
    user.menu("Save a copy")
    user.press("Return")
    user.choose_file(tmp_path / "copy.mmchar")
    assert journal_text(decode((tmp_path / "copy.mmchar").read_bytes())) == ""


@pytest.mark.parametrize("way", ["button", "keys", "list"])
def test_a_deleted_character_is_brought_back(way, user, workspace):
    path = user.open(document()).path
    user.menu("Move to the bin")
    assert workspace.library.paths() == []
    if way == "button":
        user.click("Undo")
    elif way == "keys":
        user.press("Ctrl+Z")
    else:
        user.click("Deleted")
        user.click("Bring back")
        user.click("Close")
    assert user.window.page.paths == [path] and "is in the bin" not in user.reads()


def test_campaigns_and_packs_use_the_same_bin(user, workspace):
    user.start(EXAMPLE)
    user.menu("Content packs")
    user.click("Delete")
    assert not pack_library.own_packs(workspace)
    user.click("Undo")
    assert len(pack_library.own_packs(workspace)) == 1
    user.click("Close")
    path = user.start(gm=True).campaign.path
    user.menu("Move to the bin")
    assert path not in campaigns(workspace)
    user.click("Undo", user.window.page.banners)
    assert user.window.campaign.path == path
    user.menu("Move to the bin")
    user.menu("Deleted")
    user.click("Delete for good")
    user.click("Delete for good")
    assert not list(workspace.folders.bin.iterdir())


@pytest.mark.parametrize("way", ["command line", "open", "drop", "drop on the GM screen"])
def test_an_archive_is_restored_however_it_is_opened(way, user, workspace):
    laptop = workspace.settings.laptop
    if way == "command line":
        user.start(ARCHIVE)
    elif way == "open":
        user.start()
        user.menu("Open")
        user.choose_file(ARCHIVE)
    else:
        drop(user.start(gm=way != "drop"), ARCHIVE)
    user.wait_for_report()
    assert "3 added and 1 updated" in user.reads()
    user.click("Done")
    assert (workspace.settings.theme, workspace.settings.laptop) == ("light", laptop)
    assert "GM" in way or "Wren" in user.reads()


def test_a_truncated_archive_changes_nothing(user, workspace, tmp_path):
    (tmp_path / "half.mmlibrary").write_bytes(ARCHIVE.read_bytes()[:-200])
    user.start(tmp_path / "half.mmlibrary")
    assert "Nothing was restored" in user.reads() and workspace.library.paths() == []


@pytest.mark.parametrize("choice", ["Keep mine", "Replace it"])
def test_every_file_of_a_batch_is_reported(choice, user, workspace, tmp_path):
    user.start(EXAMPLE)
    example = EXAMPLE.read_bytes()
    (mine,) = pack_library.own_packs(workspace)
    edited = pack_library.open_pack(workspace, mine)
    edited.change("edit", edited.value.but(about="Newer"))
    (tmp_path / "faulty.mmpack").write_bytes(example.replace(b'"race"', b'"hat"'))
    (tmp_path / "film.mp4").write_bytes(b"\0\0\0\x18ftyp")
    (good := tmp_path / "good.mmpack").write_bytes(encode(edited.value.but(id="good")))
    drop(user.window, tmp_path / "faulty.mmpack", EXAMPLE, good, tmp_path / "film.mp4", ODO)
    user.click(choice)
    text = user.reads()
    assert "field kind" in text and "film.mp4\nIt is not one of" in text and "1 added" in text
    assert (edited.value.about == "Newer") == (choice == "Keep mine")
    assert user.window.opened.value.name == "Odo Pell"


@pytest.mark.qt_log_ignore("JPEG datastream", extend=True)
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_dropped_picture_becomes_the_portrait(name, user, tmp_path):
    Image.new("RGB", (900, 600), "red").save(path := tmp_path / name)
    drop(user.start(), path)
    assert "Open a character first" in user.reads()
    opened = user.open(document())
    drop(user.window, path)
    user.click("Use it")
    assert has_red_portrait(opened)
    path.write_bytes(path.read_bytes()[:16])
    drop(user.window, path)
    assert "PNG or JPEG" in user.reads() and has_red_portrait(opened)


def test_a_picture_is_dragged_from_a_browser(user):
    opened = user.open(document())
    drop(user.window, image=red_picture())
    user.click("Use it")
    assert has_red_portrait(opened)


@pytest.mark.parametrize("page", ["sheet", "wizard"])
def test_a_pasted_picture_becomes_the_portrait(page, user):
    if page == "sheet":
        user.open(document())
    else:
        user.start().show_wizard("machines")
        QGuiApplication.clipboard().setText("Wren")
        user.press("Ctrl+V")
    QGuiApplication.clipboard().setImage(red_picture())
    user.press("Ctrl+V", "Return")
    QGuiApplication.clipboard().clear()
    assert has_red_portrait(user.window.opened) and user.window.opened.value.name == "Wren"
