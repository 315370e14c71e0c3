"""What the user is told when a font, an attachment or a printer is missing."""

import io
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader, PdfWriter
from PySide6.QtPrintSupport import QPrinterInfo

from mm_desktop.pdf import export
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.stored import encode
from tests.making import BRANNOCH, document


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def printout(*names):
    return export.compose(export.PrintJob("a4", [document(name=name) for name in names]))


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_mm_sheet_names_the_letters_that_no_font_has_and_makes_the_pdf(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    (tmp_path / "a.mmchar").write_bytes(encode(document(name="Zoë กบ")))
    files = [tmp_path / "a.mmchar", "-o", tmp_path / "a.pdf"]
    done = subprocess.run(
        [sys.executable, "-m", "mm_desktop.cli", "pdf", *files],
        env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "draw ก (Thai Character Ko Kai) and บ (Thai Character Bo Baimai), so" in done.stderr
    assert read_characters(tmp_path / "a.pdf")[0].name == "Zoë กบ"


def test_letters_that_can_be_drawn_bring_no_warning():
    assert export.font_warning(printout("Chịọma Владимир ❤️ 👩‍🚀")) == ""


def test_the_dialog_names_the_letters_that_no_font_has(user):
    if not export.font_warning(printout("𗀀")):
        pytest.skip("this system has a Tangut font")
    user.open(document(name="Wren 𗀀"))
    user.menu("Export PDF")
    assert "No installed font can draw 𗀀 (" in user.reads()
    assert user.dialog.save.isEnabled()


def test_a_dozen_characters_are_attached_under_sorted_names_and_come_back_in_order(tmp_path):
    names = [f"Player {number}" for number in range(12, 0, -1)]
    export.save(printout(*names), tmp_path / "a.pdf")
    tree = PdfReader(tmp_path / "a.pdf").root_object["/Names"]["/EmbeddedFiles"]["/Names"][::2]
    assert len(tree) == 12 and tree == sorted(tree)
    assert [each.name for each in read_characters(tmp_path / "a.pdf")] == names


def test_an_older_pdf_whose_names_another_program_sorted_comes_back_in_order(tmp_path):
    older = printout("Wren")
    older.attachments = {
        f"character-{number}.mmchar": encode(document(name=str(number))) for number in range(1, 12)
    }
    export.save(older, tmp_path / "a.pdf")
    assert [int(each.name) for each in read_characters(tmp_path / "a.pdf")] == [*range(1, 12)]


@pytest.mark.parametrize("keeps_maker", [True, False])
def test_a_dropped_attachment_is_named_as_the_cause(tmp_path, keeps_maker):
    ours, other = PdfReader(io.BytesIO(export.render(printout("Wren")))), PdfWriter()
    other.add_page(ours.pages[0])
    if keeps_maker:
        other.add_metadata(ours.metadata)
    other.write(tmp_path / "a.pdf")
    with pytest.raises(Unreadable, match="another program dropped") as refusal:
        read_characters(tmp_path / "a.pdf")
    assert ("was made by MM Desktop" in str(refusal.value)) == keeps_maker


def test_print_with_no_printer_says_so_and_offers_the_pdf(user, tmp_path):
    if QPrinterInfo.availablePrinterNames():
        pytest.skip("this system has a printer")
    user.start(BRANNOCH)
    user.menu("Export PDF")
    user.click("Print")
    assert "no printer" in user.reads()
    user.click("Export PDF")
    user.choose_file(tmp_path / "a.pdf")
    assert read_characters(tmp_path / "a.pdf")[0].name == "Brannoch Vey"
