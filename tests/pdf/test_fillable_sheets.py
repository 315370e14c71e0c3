"""Each game's fillable sheets, as readers show them and as they come back."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader

from mm_desktop.cli import main
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.registry import game_named
from mm_desktop.pdf import export
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.filled import TICKED, filled_sheets
from mm_desktop.storage.stored import encode
from tests.making import BRAMBLE, BRANNOCH, ILSE, document, hero, sample
from tests.pdf.test_fillable import opened, saved, typed, widgets
from tests.pdf.test_pdf import PAPERS, pdf, tool

SHEETS = pytest.mark.parametrize("whose", [ILSE, BRAMBLE, "machines", "faunae"])
SAVED = Path(__file__).parents[1] / "data" / "filled"
SCALE = 2
HIDDEN = ("game", "id", "printing")


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def form_of(whose, paper="a4"):
    if whose in ("machines", "faunae"):
        return pdf(paper=paper, blank=whose, fillable=True)
    return pdf(sample(whose), paper=paper, fillable=True)


def keys_in(reader):
    """Every key of every dictionary in a PDF."""
    waiting = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            yield from item
            waiting += item.values()
        elif isinstance(item, list):
            waiting += item


@PAPERS
@SHEETS
def test_a_form_is_sound(whose, paper, tmp_path):
    (path := tmp_path / "form.pdf").write_bytes(form_of(whose, paper))
    reader = PdfReader(path, strict=True)
    shown = {name: each for name, each in widgets(reader).items() if name not in HIDDEN}
    assert "name" in shown
    for name, widget in shown.items():
        assert (widget["/F"], bool(widget["/TU"]), "/N" in widget["/AP"]) == (4, True, True), name
        left, bottom, right, top = widget["/Rect"]
        page = widget["/P"]["/MediaBox"]
        assert 0 < left < right < page[2] and 0 < bottom < top < page[3], name
        for other, each in shown.items():
            box = each["/Rect"]
            across, down = (
                min(right, box[2]) - max(left, box[0]),
                min(top, box[3]) - max(bottom, box[1]),
            )
            if other != name and each.raw_get("/P") == widget.raw_get("/P"):
                assert min(across, down) < 1, f"{name} overlaps {other}"
    assert not {"/JS", "/JavaScript", "/A", "/AA", "/OpenAction"} & set(keys_in(reader))
    assert "No syntax or stream encoding errors" in tool("qpdf", "--check", path)


@SHEETS
def test_a_form_holds_the_values_that_the_app_reads_back(whose):
    (sheet,) = filled_sheets(form_of(whose))
    document = sample(whose) if sheet.id else None
    paper = game_named(sheet.game).paper
    known = paper.fields(document.so_far(), document.name) if document else paper.fields(None)
    assert sheet.values == sheet.printed == {name: known[name].text for name in sheet.values}
    assert sheet.id == (document.id if document else "")


def in_poppler(path):
    tool("pdftoppm", "-r", 72 * SCALE, "-gray", "-singlefile", path, path.with_suffix(""))
    return Image.open(io.BytesIO(path.with_suffix(".pgm").read_bytes()))


def in_pdfium(path):
    document = pypdfium2.PdfDocument(path.read_bytes())
    document.init_forms()
    pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
    picture = document[0].render(scale=SCALE).to_pil().convert("L")
    document.close()
    return picture


@pytest.mark.parametrize("draw", [in_poppler, in_pdfium])
@pytest.mark.parametrize("whose", [ILSE, BRAMBLE])
def test_a_reader_shows_each_value_as_printed_and_as_filled(whose, draw, tmp_path):
    def picture(content):
        (path := tmp_path / "form.pdf").write_bytes(content)
        return draw(path)

    content = form_of(whose)
    bare = opened(content)
    first = bare.pages[0]
    on_it = {
        name: each
        for name, each in widgets(bare).items()
        if each.raw_get("/P") == first.indirect_reference and name not in HIDDEN
    }
    new = {name: "/Yes" if each["/FT"] == "/Btn" else "47" for name, each in on_it.items()}
    del first["/Annots"], bare.root_object["/AcroForm"]
    empty, printed, filled = picture(saved(bare)), picture(content), picture(typed(content, new))
    height = float(first.mediabox.top)
    for name, widget in on_it.items():
        left, bottom, right, top = map(float, widget["/Rect"])
        box = [
            round(n * SCALE) for n in (left + 2, height - top + 2, right - 2, height - bottom - 2)
        ]
        none, before, after = (each.crop(box).tobytes() for each in (empty, printed, filled))
        assert (before != none) == (widget["/V"] not in ("", "/Off")), name
        assert after != none, name
        assert after != before or widget["/V"] in ("47", "/Yes"), name


@pytest.mark.parametrize(
    ("game", "fresh", "worn"),
    [
        ("machines", hero(), hero(points={"fear": 2}, spent={"focus": 1}, scores={"fear": 1})),
        ("faunae", Animal(), Animal(lost=Animal().lost.set(Counter.HP, 1).set(Counter.MP, 1))),
    ],
)
def test_a_form_repeats_no_field_in_ink_that_typing_cannot_change(game, fresh, worn):
    def ink(character):
        content = pdf(document(character, game=game), fillable=True)
        with pypdfium2.PdfDocument(content) as pages:
            return pages[0].render(draw_annots=False).to_pil()

    assert ImageChops.difference(ink(fresh), ink(worn)).getbbox() is None


@SHEETS
def test_every_field_comes_back_without_the_attachment(whose):
    content = form_of(whose)
    fields = widgets(PdfReader(io.BytesIO(content)))
    for name in HIDDEN:
        del fields[name]
    new = {name: f"{at}" for at, name in enumerate(fields)}
    ticks = [name for name, each in fields.items() if each["/FT"] == "/Btn"]
    writer = opened(typed(content, new | dict.fromkeys(ticks, "/Yes")))
    writer.root_object.pop("/Names", None)
    (sheet,), (before,) = filled_sheets(saved(writer)), filled_sheets(content)
    assert sheet == before.but(values=new | dict.fromkeys(ticks, TICKED))


def test_filling_a_short_name_leaves_longer_ones_that_end_in_it():
    new = {"name": "Odo", "fate": "4", "gear.1.name": "Rope"}
    content = typed(form_of("machines"), new)
    (sheet,) = filled_sheets(content)
    assert {"gear.0.name", "pools.fate"} <= set(PdfReader(io.BytesIO(content)).get_fields())
    assert {name: text for name, text in sheet.values.items() if text} == new


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_what_a_browser_saved_comes_back(browser):
    """tools/type_in_browsers.py made these files."""
    path = SAVED / f"{browser}.pdf"
    (sheet,), (carried,) = filled_sheets(path.read_bytes()), read_characters(path)
    assert (sheet.game, sheet.id, sheet.printed["name"]) == (carried.game, carried.id, carried.name)
    assert sheet.values["name"] == "Jürgen's rope (10 m)"
    assert {sheet.values[f"loot.{at}"] for at in range(3)} == {
        sheet.values["name"],
        "Ключ",
        "a lamp",
    }


def test_show_reports_what_was_typed_in_a_browser(capsys):
    assert main(["show", "--json", str(SAVED / "firefox.pdf")]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["money"], set(shown["characteristics"].values())) == (1, {1})


def test_several_sheets_keep_their_fields_apart(tmp_path):
    documents = [sample(each) for each in (ILSE, BRAMBLE, BRANNOCH)]
    content = pdf(*documents, blank="faunae", reference="faunae", fillable=True)
    (path := tmp_path / "all.pdf").write_bytes(content)
    assert [each.id for each in read_characters(path)] == [each.id for each in documents]
    sheets = filled_sheets(typed(content, {"sheet3.points.wounds": "47"}))
    assert [(each.game, each.id) for each in sheets] == [
        *((each.game, each.id) for each in documents),
        ("faunae", ""),
    ]
    assert [each.values == each.printed for each in sheets] == [True, True, False, True]


def test_the_command_makes_a_form_only_if_asked(tmp_path):
    (source := tmp_path / "ilse.mmchar").write_bytes(encode(sample(ILSE)))
    arguments = ["pdf", str(source), "-o", str(out := tmp_path / "out.pdf")]
    assert main([*arguments, "--fillable"]) == 0
    assert [each.id for each in filled_sheets(out.read_bytes())] == [sample(ILSE).id]
    plain = f"import sys, mm_desktop.cli as c; c.main({arguments}); print('pypdf' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", plain], capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == "False"
    assert filled_sheets(out.read_bytes()) == []


def test_pages_with_no_sheet_have_no_form():
    assert filled_sheets(pdf(reference="machines", fillable=True)) == []


@pytest.mark.parametrize("path", [ILSE, BRAMBLE])
def test_a_name_that_wraps_has_its_field(path):
    name = "Ilse Marrow of the Lamp, Keeper of the Last Chapel under the Works, Closer of Engines"
    (sheet,) = filled_sheets(pdf(sample(path).but(name=name), fillable=True))
    assert sheet.values["name"] == name


def test_gear_and_effects_whose_names_wrap_come_back():
    name, ilse = "Flask of twice-refined whale oil, stoppered", sample(ILSE)
    character = ilse.character.but(
        features=(Feature("oil", Kind.GEAR, name, quantity=3),),
        effects=tuple(Effect(f"e{at}", f"Drenched in a {name} {at}") for at in range(4)),
    )
    content = pdf(ilse.but(character=character), fillable=True)
    new = {"gear.0.quantity": "2", "effects.3.name": ""}
    (sheet,) = filled_sheets(typed(content, new))
    reading = game_named("machines").paper_screen.reading(sheet, character, ilse.name)
    assert (reading.texts, reading.remarks) == (new, [])
