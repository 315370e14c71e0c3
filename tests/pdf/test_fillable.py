"""The form that is written, on a small page that has each kind of field."""

import io

import pytest
from hypothesis import given, settings, strategies as st
from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NullObject,
    NumberObject,
    TextStringObject,
)
from PySide6.QtCore import QRectF

from mm_desktop.pdf import export, fields
from mm_desktop.pdf.pages import PageLayout, Printout, SheetOf
from mm_desktop.storage import filled
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.filled import TICKED, Flattened, filled_sheets
from tests.pdf.test_pdf import tool

PRINTED = {"name": "Ilse", "points.wounds": "3", "points.stress": "", "notes": "", "out": ""}


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def small_form(name="Ilse", second="points.stress"):
    def draw(painter, _):
        fields.text_field(painter, QRectF(40, 40, 300, 20), "name", "Name", name)
        fields.number_field(painter, QRectF(40, 70, 40, 20), "points.wounds", "Wounds", 3)
        fields.number_field(painter, QRectF(90, 70, 40, 20), second, "Stress")
        fields.lines_field(painter, QRectF(40, 100, 300, 60), "notes", "Notes")
        fields.tick_field(painter, QRectF(40, 170, 16, 16), "out", "Out")

    printout = Printout("a4", "Small")
    printout.fillable, printout.sheets = True, {0: SheetOf("machines", "abc")}
    PageLayout(printout, "machines", "").drawing(200, draw)
    return export.render(printout)


def opened(content, **options):
    return PdfWriter(io.BytesIO(content), **options)


def saved(writer):
    writer.write(written := io.BytesIO())
    return written.getvalue()


def typed(content, values, **options):
    writer = opened(content, **options)
    writer.update_page_form_field_values(None, values)
    return saved(writer)


def widgets(pdf):
    """Each widget by its full name, in the order of the Tab key."""
    found = {}
    for page in pdf.pages:
        for reference in page.get("/Annots", ()):
            widget = node = reference.get_object()
            names = [node["/T"]]
            while "/Parent" in node:
                node = node["/Parent"]
                names.insert(0, node["/T"])
            found[".".join(names)] = widget
    return found


def values_in(content):
    (sheet,) = filled_sheets(content)
    return sheet.values


def test_an_untouched_form_reads_as_printed():
    (sheet,) = filled_sheets(small_form())
    assert (sheet.game, sheet.id, sheet.values, sheet.printed) == (
        "machines",
        "abc",
        PRINTED,
        PRINTED,
    )


def test_dotted_names_are_a_tree_and_tab_follows_the_layout():
    reader = PdfReader(io.BytesIO(small_form()), strict=True)
    top = {field["/T"]: field for field in reader.root_object["/AcroForm"]["/Fields"]}
    assert [kid["/T"] for kid in top["points"]["/Kids"]] == ["wounds", "stress"]
    assert list(widgets(reader)) == [*PRINTED, "game", "id", "printing"]
    assert len(reader.pages) == 1


@pytest.mark.parametrize("name", ["points.wounds", "points", "name.first"])
def test_a_layout_cannot_use_a_name_twice(name):
    with pytest.raises(ValueError, match="names"):
        small_form(second=name)


@pytest.mark.parametrize("incremental", [False, True])
def test_what_is_typed_comes_back(incremental):
    new = {"name": "Zoë (“Ж”) \\ 李", "points.wounds": "", "points.stress": "12", "notes": "a\rb"}
    content = typed(small_form(), new | {"out": "/Yes"}, incremental=incremental)
    (sheet,) = filled_sheets(content)
    assert sheet.values == new | {"notes": "a\nb", "out": TICKED}
    assert sheet.printed == PRINTED


@pytest.mark.parametrize("name", ["Zoë Þórr", "Ярослава", "Αθηνά", "Nguyễn Thị"])
def test_a_printed_name_shows_in_its_own_script(name, tmp_path):
    (path := tmp_path / "form.pdf").write_bytes(small_form(name))
    assert name in tool("pdftotext", path, "-")
    assert values_in(path.read_bytes())["name"] == name


def stream_of(content):
    stream = DecodedStreamObject()
    stream.set_data(content)
    return stream


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        (ByteStringObject(b"\xfe\xff" + "Zoë 🜂".encode("utf-16-be")), "Zoë 🜂"),
        (ByteStringObject(b"\xff\xfe" + "Zoë".encode("utf-16-le")), "Zoë"),
        (ByteStringObject(b"\xef\xbb\xbf" + "Zoë 李".encode()), "Zoë 李"),
        (ByteStringObject(b"Zo\xeb\x90s \xa05"), "Zoë’s €5"),
        (ByteStringObject(b"a\r\nb\x00"), "a\nb"),
        (stream_of(b"Zo\xeb"), "Zoë"),
        (NumberObject(7), "7"),
        (NullObject(), ""),
    ],
)
def test_each_way_of_storing_a_value_is_read(stored, text):
    writer = opened(small_form())
    widgets(writer)["name"][NameObject("/V")] = writer._add_object(stored)
    assert values_in(saved(writer))["name"] == text


@pytest.mark.parametrize("changed", ["field", "widget"])
def test_a_value_is_found_on_a_field_or_on_its_widget(changed):
    writer = opened(small_form())
    field = widgets(writer)["name"]
    widget = DictionaryObject({NameObject(key): field.raw_get(key) for key in ("/Subtype", "/V")})
    widget[NameObject("/Parent")] = field.indirect_reference
    field[NameObject("/Kids")] = ArrayObject([writer._add_object(widget)])
    {"field": field, "widget": widget}[changed][NameObject("/V")] = TextStringObject("Odo")
    assert values_in(saved(writer))["name"] == "Odo"


def test_fields_are_found_on_pages_that_were_copied_without_the_form():
    writer = opened(typed(small_form(), {"points.wounds": "5"}))
    del writer.root_object["/AcroForm"]
    assert values_in(saved(writer)) == PRINTED | {"points.wounds": "5"}


def test_a_flattened_form_is_called_that(tmp_path):
    (path := tmp_path / "form.pdf").write_bytes(small_form())
    writer = opened(small_form())
    writer.remove_annotations("/Widget")
    del writer.root_object["/AcroForm"]
    with pytest.raises(Flattened, match="flattened"):
        filled_sheets(saved(writer))
    tool("qpdf", "--flatten-annotations=all", "--replace-input", path)
    with pytest.raises(Flattened):
        filled_sheets(path.read_bytes())


def test_a_locked_form_is_called_that():
    writer = opened(small_form())
    writer.encrypt("secret")
    with pytest.raises(Unreadable, match="is locked"):
        filled_sheets(saved(writer))


def test_a_field_that_is_its_own_ancestor_does_not_hang():
    writer = opened(small_form())
    group = widgets(writer)["points.wounds"]["/Parent"]
    group["/Kids"].append(group.indirect_reference)
    group[NameObject("/Parent")] = group.indirect_reference
    assert values_in(saved(writer)) == PRINTED


def test_limits_are_named(monkeypatch):
    monkeypatch.setattr(filled, "MAX_LENGTH", 10)
    with pytest.raises(Unreadable, match="field name holds more than 10"):
        filled_sheets(small_form("Eleven long"))
    monkeypatch.setattr(filled, "MAX_FIELDS", 6)
    with pytest.raises(Unreadable, match="fields"):
        filled_sheets(small_form())


@settings(max_examples=40, deadline=None)
@given(st.floats(0, 1), st.binary(max_size=20), st.integers(0, 3_000))
def test_a_damaged_form_is_read_or_refused(where, noise, lost):
    content = small_form()
    at = int(where * len(content))
    try:
        sheets = filled_sheets(content[:at] + noise + content[at + lost :])
    except Unreadable as refusal:
        assert "PDF" in str(refusal)
    else:
        assert all(isinstance(text, str) for each in sheets for text in each.values.values())
