"""Printing from the windows: the adventure, its handouts, and where a PDF may be saved."""

from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.play.campaign_library import watch_folder
from mm_desktop.storage.handouts import Handout
from tests.making import document
from tests.pdf.test_pdf import pages


def saved(user, path):
    user.click("Export PDF…")
    user.choose_file(path)
    return [" ".join(page.split()) for page in pages(path.read_bytes())]


def test_an_empty_adventure_says_why_nothing_is_printed(user):
    user.start(gm=True)
    user.menu("Print the adventure")
    assert "no adventure to print" in user.reads()


def test_the_booklet_and_the_chosen_handouts_are_saved(user, tmp_path):
    campaign = user.start(gm=True).campaign
    for name in ("Map", "Letter"):
        campaign.run(KeepPiece(Handout(name.lower(), name, f"Words of the {name}")))
    user.menu("Print the adventure")
    first, *rules = saved(user, tmp_path / "booklet.pdf")
    assert "For the GM only" in first and "Words of the Map" in first and rules
    user.menu("Print handouts")
    user.click("None")
    assert "Nothing ticked" in user.reads()
    user.click("Letter")
    (page,) = saved(user, tmp_path / "handouts.pdf")
    assert "Words of the Letter" in page and campaign.value.name not in page


@pytest.mark.parametrize(
    ("menu", "is_private"),
    [("Print the adventure", True), ("Party PDF", True), ("Print handouts", False)],
)
def test_the_gms_secrets_are_not_printed_into_the_tables_folder(user, tmp_path, menu, is_private):
    campaign = user.start(gm=True).campaign
    campaign.run(KeepPiece(Handout("map", "Map", "North")))
    (shared := tmp_path / "shared").mkdir()
    watch_folder(campaign, shared)
    user.menu(menu)
    user.click("Export PDF…")
    user.choose_file(shared / "pages.pdf")
    assert ("table’s folder" in user.reads()) == is_private
    assert (shared / "pages.pdf").exists() != is_private


def test_only_a_blank_sheet_is_printed_into_the_tables_folder(user, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    user.workspace.sharing.share(user.open(document()), shared)
    user.menu("Export PDF")
    user.click("Export PDF…")
    user.choose_file(shared / "sheet.pdf")
    assert "Choose another folder" in user.reads() and not (shared / "sheet.pdf").exists()
    user.click("The character sheet")
    user.click("A blank sheet")
    assert saved(user, shared / "blank.pdf")


@pytest.mark.parametrize("has_documents", [True, False])
def test_a_first_export_goes_to_documents_or_else_home(user, tmp_path, monkeypatch, has_documents):
    documents = tmp_path / "Documents"
    if has_documents:
        documents.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    monkeypatch.chdir(QFileDialog().directory().path())  # Where Qt starts when it recalls no other.
    user.open(document())
    user.menu("Export PDF")
    user.click("Export PDF…")
    folder = Path(user.window.findChild(QFileDialog).directory().path())
    assert folder == (documents if has_documents else Path.home())
