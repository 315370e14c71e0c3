"""Opening, keeping and exporting, from the real window."""

import json
import os
import shutil
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter

from mm_desktop.desktop import errors
from mm_desktop.desktop.files.portrait import as_portrait, read_picture
from mm_desktop.desktop.instance import SingleInstance
from mm_desktop.desktop.request import Request
from mm_desktop.engine.values import Refused
from mm_desktop.pdf import export
from mm_desktop.storage import disk, rescue
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.document import decode
from mm_desktop.storage.filled import filled_sheets
from mm_desktop.storage.stored import encode
from tests.driver import User, settle
from tests.making import BRANNOCH, ODO, document, journal_text, workspace_at


def test_rename_duplicate_save_a_copy_and_delete(user, workspace, tmp_path):
    first = user.open(document())
    user.menu("Rename")
    user.fill("Name", "x" * 501)
    user.click("Rename")
    assert "the most is 500" in user.reads()
    user.fill("Name", "Wren of the Fen")
    user.click("Rename")
    user.menu("Duplicate")
    twin = user.window.opened
    assert twin.value.name == "Wren of the Fen (copy)" and twin.value.id != first.value.id
    user.menu("Save a copy")
    user.click("Save with notes")
    user.choose_file(tmp_path / "copy.mmchar")
    assert decode((tmp_path / "copy.mmchar").read_bytes()) == twin.value
    user.menu("Move to the bin")
    assert workspace.library.paths() == [first.path]
    user.click_cell("Your characters", 0, 1)
    assert user.window.opened.path == first.path


def test_each_change_is_saved_without_being_asked(user, until):
    opened = user.open(document())
    user.press("3", "Return")
    until(lambda: not opened.file.unsaved)
    assert decode(opened.path.read_bytes()).character.points.wounds == 3


def test_a_truncated_last_file_is_named_and_its_backup_offered(user, restart):
    opened = user.open(document())
    user.press("3", "Return")
    user.quit()
    opened.path.write_bytes(half := opened.path.read_bytes()[:300])
    with User(restart()) as again:
        again.start()
        assert opened.path.name in again.reads() and opened.path.read_bytes() == half
        again.click("Use the backup")
        assert again.window.opened.character.points.wounds == 3
        assert half in [backup.path.read_bytes() for backup in opened.file.backups.all()]


def test_an_earlier_version_is_brought_back(user):
    opened = user.open(document())
    opened.file.backups.pin_latest()
    opened.rename("Later")
    user.menu("Earlier versions")
    user.click_cell("Versions", 1, 0)
    assert "Name: Wren" in user.reads()
    user.click("Bring this version back")
    assert opened.value.name == "Wren"


def test_a_failed_save_shows_until_it_is_mended(user, tmp_path):
    (tmp_path / "stick").mkdir()
    opened = user.start(Path(shutil.copy(ODO, tmp_path / "stick"))).opened
    (tmp_path / "stick").rename(tmp_path / "away")
    opened.rename("New")
    user.app.sync()
    assert "Not saved" in user.reads()
    (tmp_path / "away").rename(tmp_path / "stick")
    user.app.sync()
    assert "Not saved" not in user.reads() and decode(opened.path.read_bytes()).name == "New"


def test_quitting_asks_when_a_change_is_saved_nowhere(user, monkeypatch):
    opened = user.open(document())
    monkeypatch.setattr(rescue, "keep", lambda *_: None)
    opened.path.chmod(0o444)
    opened.rename("New")
    user.window.close()
    assert "could not be saved anywhere" in user.reads() and user.window.isVisible()


def test_two_versions_are_offered(user):
    opened = user.open(document())
    theirs = encode(opened.value.but(name="Theirs"))
    opened.rename("Ours")
    opened.path.write_bytes(theirs)
    user.app.sync()
    user.click("Use the other")
    assert "Theirs" in user.reads() and "Two versions" not in user.reads()


def test_a_second_start_hands_its_file_to_the_running_app(user, workspace, qtbot):
    running, heard = SingleInstance(workspace.folders.home), []
    assert not running.hand_over(Request())
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(
        [sys.executable, "-m", "mm_desktop", str(ODO)], env=environment
    ) as second:
        try:
            qtbot.waitUntil(
                lambda: heard.extend(running.requests()) or second.poll() == 0, timeout=180_000
            )
        finally:
            second.kill()
    running.close()
    assert heard[0].paths == (str(ODO),)


def test_an_unexpected_error_shows_a_message_and_writes_a_log(user, workspace, monkeypatch):
    opened = user.open(document())
    before = opened.value
    opened.presenter = opened.presenter.but(receipt=lambda run: 1 / 0)
    monkeypatch.setattr(sys, "excepthook", partial(errors.report, user.app))
    user.press("3")
    user.click("Take it")
    assert "Something went wrong" in user.reads() and opened.value == before
    assert "ZeroDivisionError" in workspace.folders.log.read_text("utf-8")


def test_a_phone_photo_is_shrunk_and_turned_upright(qapp, tmp_path):
    photo, buffer = QImage(4000, 3000, QImage.Format.Format_RGB32), QBuffer()
    photo.fill(0x336699)
    photo.save(buffer, "JPEG")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
    raw = bytes(buffer.data().data())
    (tmp_path / "a.jpg").write_bytes(
        raw[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + raw[2:]
    )
    portrait = as_portrait(read_picture(tmp_path / "a.jpg"))
    assert QImage.fromData(portrait).size().toTuple() == (384, 512) and b"Exif" not in portrait
    with pytest.raises(Refused, match="PNG or JPEG"):
        read_picture(ODO)


def test_export_remembers_the_paper_and_the_pdf_opens_elsewhere(user, workspace, tmp_path):
    user.start(BRANNOCH)
    user.menu("Export PDF")
    user.pick("Paper", "A4")
    user.pick("Paper", "US Letter")
    user.click("Private journal")
    user.click("Export PDF")
    user.choose_file(tmp_path / "out.pdf")
    assert workspace.settings.paper == "letter" and journal_text(
        read_characters(tmp_path / "out.pdf")[0]
    )
    with User(workspace_at(tmp_path / "other")) as other:
        opened = other.start(tmp_path / "out.pdf").opened
        assert (
            opened.value.name == "Brannoch Vey"
            and opened.path.parent == other.workspace.folders.library
        )


def test_export_makes_a_fillable_pdf(user, tmp_path):
    user.start(BRANNOCH)
    user.menu("Export PDF")
    user.click("Fillable")
    user.click("Export PDF")
    user.choose_file(tmp_path / "out.pdf")
    (sheet,) = filled_sheets((tmp_path / "out.pdf").read_bytes())
    assert sheet.values["name"] == "Brannoch Vey"


def test_a_printer_gets_every_page(user, tmp_path):
    from pypdf import PdfReader

    book = export.compose(export.PrintJob("a4", [decode(BRANNOCH.read_bytes())]))
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    export.paint(book, printer, range(len(book.pages)))
    assert len(PdfReader(tmp_path / "printed.pdf").pages) == len(book.pages) == 2


def test_a_pack_is_made_shared_and_offered_by_another_wizard(user, tmp_path):
    user.start()
    user.menu("Content packs")
    user.click("New pack")
    user.fill("Name", "Our world")
    user.click("Create")
    user.click("Add an entry")
    user.fill("Name", "Clockwork")
    user.pick("Kind", "Race")
    user.click("Save")
    user.click("Share as a file")
    user.choose_file(shared := tmp_path / "ours.mmpack")
    user.quit()
    faulty = json.loads(shared.read_bytes())
    faulty["entries"][0]["fate"] = "lots"
    (tmp_path / "faulty.mmpack").write_text(json.dumps(faulty))
    with User(workspace_at(tmp_path / "other")) as other:
        other.start(tmp_path / "faulty.mmpack")
        assert "“Clockwork”, field fate" in other.reads()
        other.start(shared).show_wizard("machines")
        other.window.opened.go_to(2)
        settle()
        other.click("From a pack")
        other.fill("Search", "Clockwork")
        other.click("Take")
        assert other.window.opened.value.choices.features[0].name == "Clockwork"


def test_two_files_open_two_windows_and_a_third_try_raises_one(user, workspace):
    paths = [workspace.library.add(document(name=name)).path for name in ("Ann", "Bob")]
    user.start(*paths, paths[0])
    assert [disk.real(window.opened.path) for window in user.app.windows] == paths
