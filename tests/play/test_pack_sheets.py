"""Packs from spreadsheets, and as spreadsheets."""

import csv
import io
import zipfile
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given, settings, strategies as st

from mm_desktop.cli import main
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.effects import CheckModifier, Effect, Lasts
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Recharge, Weapon
from mm_desktop.games.machines.rules.tables import Ability, Affinity, ByAbility, ByTrack, Track
from mm_desktop.play.pack_library import EXAMPLES
from mm_desktop.play.pack_sheets import read_sheet, save
from mm_desktop.storage import packs

ROWS = [
    ["Name", "Kind", "Description", "Price", "Weight", "Damage", "Track"],
    ["Épée", "", 'Long; thin,\n"sharp"', 1200, 2.5, "1d6+1", ""],
    ["Glare", "power", "", "", "", "1d3", "fear"],
]
EXPECTED = [
    ("Épée", Kind.GEAR, 'Long; thin,\n"sharp"', 1200, 2.5, Harm(Track.WOUNDS, "1d6+1")),
    ("Glare", Kind.POWER, "", 0, 0, Harm(Track.FEAR, "1d3")),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


def read(folder, content):
    (folder / "Market.csv").write_bytes(content)
    return read_sheet(folder / "Market.csv")


def summary(pack):
    return [(e.name, e.kind, e.text, e.price, e.weight, e.weapon.damage) for e in pack.entries]


def xlsx(*sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "d/m"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for at, row in rows:
                sheet.write_row(at, row)
    return content.getvalue()


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods(rows, repeats=1):
    def cell(value):
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        lines = "".join(f"<text:p>{line}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    def row(cells, times):
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'

    body = "".join(row("".join(map(cell, each)), repeats) for each in rows)
    body += row('<table:table-cell table:number-columns-repeated="1024"/>', 1_048_000)
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Gear">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    case=st.sampled_from([str.upper, str.lower, " {} ".format]),
    mark=st.sampled_from(".,"),
    above=st.lists(st.sampled_from([[], ["", ""], ["Prices, 2nd list; draft"], ["Name"]])),
    order=st.permutations(range(7)),
)
def test_a_file_as_people_save_it_gives_the_same_pack(
    folder, separator, encoding, ending, case, mark, above, order
):
    rows = [[str(row[at]).replace(".", mark) for at in order] for row in ROWS]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        [*above[:9], map(case, rows[0]), [], rows[1], [""] * 7, rows[2]]
    )
    pack = read(folder, text.getvalue().replace("\n", ending).encode(encoding)).pack
    assert (pack.name, summary(pack)) == ("Market", EXPECTED)


def test_workbooks_give_the_same_pack_and_say_what_is_left_out(folder):
    rows = [("A1", ["Market"]), ("B3", [*ROWS[0], "Stall"]), ("B4", [*ROWS[1], 3]), ("B9", ROWS[2])]
    pack, left_out = read(folder, xlsx([("A1", ["Read me"])], rows))
    assert (summary(pack), left_out) == (EXPECTED, ["sheet “Sheet1”", "column “Stall”"])
    assert read(folder, ods(ROWS)).pack == pack


def test_money_signs_totals_and_a_track_after_the_dice(folder):
    text = "Name;Cost (gp);Damage\nWhip;1 200,00 €;1d3 Fear\nTotal;1200\n"
    pack, left_out = read(folder, text.encode())
    assert summary(pack) == [("Whip", Kind.GEAR, "", 1200, 0, Harm(Track.FEAR, "1d3"))]
    assert left_out == ["the totals in row 3"]


def test_a_column_formatted_as_scientific_is_read(folder):
    pack = read(folder, b"Name;Price;Weight\nPin;1,20E+03;2.5e-01\n").pack
    assert [(each.price, each.weight) for each in pack.entries] == [(1200, 0.25)]


def every_field(kind, /, **given_fields):
    """A strategy that fails if the type gains a field which no column is tested for."""
    assert set(given_fields) == set(kind.__struct_fields__)
    return st.builds(kind, **given_fields)


def few(each):
    return st.lists(each, max_size=2).map(tuple)


PIECES = [*"=+-@'\" \t\r\n,;\x01é", "<r>", "</r>", "_x0041_", "007", "1/2", "Name"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
NAME, COUNT, MODIFIER = TEXT.filter(str.strip), st.integers(0, 999), st.integers(-99, 99)
ABILITIES = st.builds(ByAbility, **{str(each): MODIFIER for each in Ability})
SOAK = st.builds(ByTrack, **{str(each): MODIFIER for each in Track})
HARM = st.builds(Harm, st.sampled_from(Track), st.sampled_from(["3", "2d3+1", "1d6 # hot; wet"]))
AFFINITY = st.none() | st.sampled_from(Affinity)
CHECK = every_field(
    CheckModifier,
    ability=st.none() | st.sampled_from(Ability),
    affinity=AFFINITY,
    attacks_only=st.booleans(),
    modifier=MODIFIER,
    edge=st.integers(-1, 1),
)
EFFECT = every_field(
    Effect,
    id=st.just("ward"),
    name=NAME,
    text=TEXT,
    abilities=ABILITIES,
    soak=SOAK,
    lasts=st.sampled_from(Lasts),
    turns=st.integers(1, 99),
    counting=st.booleans(),
    checks=few(CHECK),
)
WEAPON = every_field(
    Weapon,
    damage=st.none() | HARM,
    ability=st.sampled_from(Ability),
    affinity=AFFINITY,
    proficiency=TEXT,
    untrained_penalty=st.integers(0, 99),
    ammunition=TEXT,
)
FEATURE = every_field(
    Feature,
    id=st.sampled_from(["a", "007", "B.2"]),
    kind=st.sampled_from(Kind),
    name=NAME,
    abilities=ABILITIES,
    soak=SOAK,
    fate=MODIFIER,
    affinities=few(st.sampled_from(Affinity)),
    starting_damage=few(HARM),
    weapon=st.none() | WEAPON,
    effect=st.none() | EFFECT,
    recharge=st.sampled_from(Recharge),
    weight=st.integers(0, 10**8).map(lambda grams: grams / 1_000) | st.sampled_from([1 / 3, 1e-7]),
    **dict.fromkeys(("text", "carried"), TEXT),
    **dict.fromkeys(("equipped", "consumable"), st.booleans()),
    **dict.fromkeys(("power_cost", "fate_cost", "quantity", "price", "uses", "uses_spent"), COUNT),
    **dict.fromkeys(("knowledge_needed", "knowledge_spent"), COUNT),
).map(lambda each: each.but(consumable=each.consumable and each.kind is Kind.GEAR))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".ods"])
@settings(max_examples=50, derandomize=True, deadline=None)
@given(name=NAME, about=TEXT, entries=st.lists(FEATURE, max_size=2, unique_by=lambda e: e.id))
def test_an_export_has_no_formula_and_imports_as_the_same_pack(
    folder, suffix, name, about, entries
):
    pack = packs.Pack(game="machines", id="ours", name=name, about=about, entries=tuple(entries))
    try:
        save(pack, path := folder / f"out{suffix}")
    except Refused as refusal:
        assert suffix == ".ods" and "control character" in str(refusal)
        return
    assert read_sheet(path) == (pack, [])
    if suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    elif suffix == ".ods":
        with zipfile.ZipFile(path) as book:
            assert b"table:formula" not in book.read("content.xml")
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells = [c for row in csv.reader(file, quoting=csv.QUOTE_NONNUMERIC) for c in row]
        assert not [c for c in cells if isinstance(c, str) and c.startswith(tuple("=+-@\t\r"))]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.sampled_from(["Damage", "Weight", "Starting damage", "Effect checks", "Id"]), TEXT)
def test_any_cell_is_read_or_refused_by_its_row(folder, heading, cell):
    text = io.StringIO()
    csv.writer(text).writerows([["Name", heading], ["Pick", cell]])
    try:
        assert read(folder, text.getvalue().encode()).pack.entries[0].name == "Pick"
    except Refused as refusal:
        assert str(refusal).startswith(f"Row 2, column B ({heading}): ")


REFUSED = {
    "Row 4, column B (Price): “lots”": lambda: b"Title\nName,Price\n\nRope,lots",
    "Row 2, column A (Name): it is empty": lambda: b"Name,Price\n,3",
    "Row 2, column C: it is past": lambda: b"Name,Weight\nRope,2,5",
    "Row 2, column C (Track)": lambda: b"Name,Damage,Track\nRope,1d6 fear,wounds",
    "Row 1, column C: another": lambda: b"Name,Price,price\nRope,1,2",
    "Row 2: a quotation mark": lambda: b'Name\n"Rope\nPick',
    "could mark thousands": lambda: b"Name;Price\nRope;1.200",
    "row 2, column B (Weight): it holds a date": lambda: xlsx(
        [("A1", ["Name", "Weight"]), ("A2", ["Rope", date(2020, 1, 2)])]
    ),
    "No column is headed Name": lambda: b"",
    "no entries": lambda: b"Name\n",
    "2,000 entries": lambda: b"Name\n" + b"Rope\n" * 2_001,
    "32 MiB": lambda: zipped({"content.xml": bytes(33 * 2**20)}),
    "500,000 cells": lambda: xlsx([("A1", ["Name"]), ("XFD1048576", ["far"])]),
    "spreads over": lambda: ods(ROWS, repeats=10**9),
    "damaged": lambda: ods(ROWS)[:200],
    "not an XLSX": lambda: zipped({"notes.txt": "Name"}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(folder, message):
    with pytest.raises(Refused) as refusal:
        read(folder, REFUSED[message]())
    assert message in str(refusal.value)


def test_the_command_goes_both_ways_and_writes_nothing_after_a_fault(tmp_path, capsys):
    example, book, back = EXAMPLES / "example.mmpack", tmp_path / "a.xlsx", tmp_path / "a.mmpack"
    assert main(["pack", str(example), "-o", str(book)]) == 0
    assert main(["pack", str(book), "-o", str(back)]) == 0
    (bad := tmp_path / "bad.csv").write_text("Name,Kind\nRope,\nCap,hat\n")
    assert main(["pack", str(bad), "-o", str(back)]) == 1
    assert "Row 3, column B (Kind)" in capsys.readouterr().err
    assert packs.decode(back.read_bytes()) == packs.decode(example.read_bytes())
