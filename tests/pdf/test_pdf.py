import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings, strategies as st
from pypdf import PdfReader, PdfWriter

from mm_desktop.cli import main
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import OwnWords
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.machines.views.rows import rows_of
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.pdf import export
from mm_desktop.pdf.pages import FOOTER_HEIGHT, MARGIN
from mm_desktop.play.library import ImportRequired
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import JournalPage, Profile
from mm_desktop.storage.lineage import Standing
from mm_desktop.storage.stored import encode
from mm_desktop.views.gear import GearRow
from tests.making import (
    ALL_SEVERE,
    BRAMBLE,
    BRANNOCH,
    ILSE,
    ODO,
    document,
    hero,
    journal,
    journal_text,
    play,
    sample,
)

PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def pdf(*documents, paper="a4", **options):
    return export.render(export.compose(export.PrintJob(paper, documents, **options)))


def pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content), strict=True).pages]


def squeezed(text):
    return "".join(text.split())


def tool(name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    return subprocess.run(
        [name, *map(str, arguments)], capture_output=True, encoding="utf-8", check=True
    ).stdout


@PAPERS
def test_the_file_is_sound_with_a_title_and_embedded_fonts(tmp_path, paper):
    path = tmp_path / "out.pdf"
    path.write_bytes(pdf(sample(ILSE), paper=paper, notes=True, chronicle=True))
    reader = PdfReader(path, strict=True)
    assert reader.metadata.title == "Ilse Marrow"
    assert round(reader.pages[0].mediabox.width) == {"a4": 595, "letter": 612}[paper]
    for font in reader.pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    assert "No syntax or stream encoding errors" in tool("qpdf", "--check", path)


def test_other_scripts_are_drawn_and_searchable(tmp_path):
    name = "Zoë Ørsted Владимир 李小龍"
    if not tool("fc-list", ":lang=zh"):
        pytest.skip("this system has no Chinese font")
    (tmp_path / "out.pdf").write_bytes(pdf(document(name=name)))
    assert name in tool("pdftotext", tmp_path / "out.pdf", "-")


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_latin_greek_and_cyrillic_print_on_a_machine_with_no_fonts(tmp_path):
    name = "Rifle Zoë Ἀθηνᾶ Владимир"
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    (tmp_path / "a.mmchar").write_bytes(encode(document(name=name)))
    command = [
        sys.executable,
        "-m",
        "mm_desktop.cli",
        "pdf",
        tmp_path / "a.mmchar",
        "-o",
        tmp_path / "a.pdf",
    ]
    subprocess.run(
        command, env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}, check=True
    )
    assert squeezed(pages((tmp_path / "a.pdf").read_bytes())[0]).count(squeezed(name)) == 2


@PAPERS
def test_page_one_is_enough_even_with_six_severe_afflictions(paper):
    (page,) = pages(pdf(document(hero(afflictions=ALL_SEVERE)), paper=paper))
    assert all(word in page for word in ("Simulation", "Impossible", "Fate", "soak", "Unarmed"))


@PAPERS
def test_nothing_is_cut_off_and_no_heading_is_stranded(paper):
    gear = tuple(
        Feature(f"g{n}", Kind.GEAR, f"Item{n}x", "word " * (n % 40), equipped=True)
        for n in range(200)
    )
    words = OwnWords(keepsake="k" * 499 + "K", triggers="dread " * 3000 + "END")
    notes = "\n".join(f"Line{n} " + "lorem ipsum " * n for n in range(60)) + "W" * 900
    long = document(
        hero(afflictions=ALL_SEVERE, features=gear, words=words),
        "N" * 499 + "Z",
        journal=journal(notes),
    )
    printout = export.compose(export.PrintJob(paper, [long], notes=True))
    texts = pages(export.render(printout))
    whole = squeezed("".join(texts))
    wanted = [long.name, words.keepsake, "END", "Line59", *(each.name for each in gear)]
    assert [each for each in wanted if each not in whole] == []
    assert whole.count("dread") >= 3000 and whole.count("W") >= 900
    for page, text in zip(printout.pages, texts, strict=True):
        assert len(page.placed) > 1
        assert all(MARGIN <= y < printout.height - FOOTER_HEIGHT for _, _, y in page.placed[1:])
        assert text.splitlines()[-1].strip() not in ("Gear", "Notes", "Afflictions")


def test_the_dark_theme_prints_the_same_pages_as_the_light(user):
    def drawn(theme):
        user.app.apply_settings(
            user.workspace.settings.but(theme=theme, zoom=150 if theme == "dark" else 100)
        )
        return [
            page.get_contents().get_data()
            for page in PdfReader(io.BytesIO(pdf(sample(ILSE)))).pages
        ]

    assert drawn("dark") == drawn("light")


def test_every_number_agrees_with_the_screen():
    ilse = sample(ILSE)
    text = squeezed(pages(pdf(ilse))[0])
    for row in rows_of(ilse.character):
        was = f"of{row.unharmed}" if row.unharmed != row.current else ""
        assert f"{row.ability.title()}{was}{row.current}{row.pool_left}" in text
        assert f"{row.track.title()}{row.points}of{row.current}soak{row.soak}" in text
        assert f"1920{row.score}{row.ability.title()}−1" in text


@PAPERS
@pytest.mark.parametrize("game", GAMES)
def test_the_reference_is_one_page_and_a_blank_sheet_prints(game, paper):
    assert len(pages(pdf(paper=paper, reference=game))) == 1
    assert "Name" in pages(pdf(paper=paper, blank=game))[0]


@PAPERS
def test_a_party_of_eight_is_one_page(paper):
    party = [document(hero(afflictions=ALL_SEVERE), f"Player {n}") for n in range(8)]
    (page,) = pages(export.render(export.compose_party(paper, "Ashfall", "machines", party)))
    assert "Player7" in squeezed(page)


def test_a_removed_character_gets_a_memorial_that_keeps_the_chronicle_private(workspace):
    opened = workspace.library.add(document())
    opened.run(commands.Hit(Track.FEAR, "20"), "the well")
    private, told = (squeezed(pages(pdf(opened.value, chronicle=on))[-1]) for on in (False, True))
    assert "LosttoFear" in private and "thewell" not in private and "thewell" in told


def test_the_pdf_carries_its_characters_and_no_text_that_the_pages_leave_out(tmp_path):
    party = [sample(each) for each in (BRANNOCH, ILSE, BRAMBLE)]
    (tmp_path / "out.pdf").write_bytes(pdf(*party))
    carried = read_characters(tmp_path / "out.pdf")
    assert [each.character for each in carried] == [each.character for each in party]
    assert not any(journal_text(each) or each.chronicle or each.rolls for each in carried)
    printed = squeezed("".join(pages((tmp_path / "out.pdf").read_bytes())))
    left_out = []
    for each in carried:
        typed = re.findall(
            r'"(?:name|text|reason|keepsake|ritual|persona|triggers)": "(.+)"',
            encode(each).decode(),
        )
        left_out += [text for text in typed if squeezed(text) not in printed]
    # Or a character who moves by PDF could never identify their gear.
    gear = [feature for each in party[:2] for feature in each.character.features]
    assert left_out == [feature.text for feature in gear if feature.knowledge_left] != []


def test_opening_a_pdf_makes_a_copy_and_never_replaces_fuller_data(workspace, tmp_path):
    mine, path = workspace.library.add(document(journal=journal("Mine"))), tmp_path / "out.pdf"
    path.write_bytes(content := pdf(mine.value))

    def open_it(workspace):
        with pytest.raises(ImportRequired) as raised:
            workspace.library.open(path)
        return workspace.library.import_copy(raised.value.documents[0])

    assert open_it(workspace) is mine
    mine.run(commands.Hit(Track.FEAR, "2"))
    assert open_it(workspace).standing is Standing.EARLIER
    assert workspace.library.paths() == [mine.path]
    assert (journal_text(mine.value), mine.character.points.fear, path.read_bytes()) == (
        "Mine",
        2,
        content,
    )


def test_a_fuller_pdf_is_not_taken_for_the_thin_copy_in_the_library(workspace, tmp_path):
    def received(notes):
        (tmp_path / "out.pdf").write_bytes(pdf(sample(ODO), notes=notes))
        return workspace.library.receive(tmp_path / "out.pdf")[0]

    thin, fuller = received(notes=False), received(notes=True)
    assert not journal_text(thin.value) and fuller.standing is Standing.LATER
    assert workspace.library.update(fuller) is thin and journal_text(thin.value) == journal_text(
        sample(ODO)
    )


def test_a_pdf_that_is_not_ours_says_so(tmp_path):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(tmp_path / "menu.pdf")
    with pytest.raises(Unreadable, match="carries no character"):
        read_characters(tmp_path / "menu.pdf")


@cache
def odo_pdf():
    return pdf(sample(ODO))


@settings(max_examples=150)
@given(st.floats(0, 1), st.sampled_from([0, 1, 30, 10**6]), st.binary(max_size=8))
def test_a_damaged_pdf_gives_a_character_or_a_refusal(tmp_path_factory, where, cut, junk):
    raw, path = odo_pdf(), tmp_path_factory.getbasetemp() / "fuzzed.pdf"
    at = int(where * len(raw))
    path.write_bytes(raw[:at] + junk + raw[at + cut :])
    with suppress(Unreadable):
        assert read_characters(path)[0].name == "Odo Pell"


def test_a_failed_export_names_the_cause_and_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "out.pdf"
    path.write_bytes(b"earlier")
    path.chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        export.save(export.compose(export.PrintJob("a4", [sample(ODO)])), path)
    assert path.read_bytes() == b"earlier"


def test_the_command_prints_several_and_never_overwrites_a_character(tmp_path, capsys):
    out, other = tmp_path / "out.pdf", shutil.copy(ILSE, tmp_path)
    assert main(["pdf", str(ODO), str(BRAMBLE), "-o", str(out), "--paper", "Letter"]) == 0
    assert main(["show", str(out), "--json"]) == 0 and capsys.readouterr().out.count("\n") == 2
    assert main(["pdf", str(ODO), "-o", other]) == 1
    assert read_characters(tmp_path / ILSE.name)[0] == sample(ILSE)


@pytest.mark.parametrize("path", [BRANNOCH, BRAMBLE], ids=["machines", "faunae"])
def test_the_gear_list_has_prices_weights_places_and_money(path):
    held = sample(path)
    game = game_named(held.game)
    rope = GearRow("rope", "Rope", "", 3, 2, 0.1, "Mule")
    buying = game.presenter.gear().acquire(rope, 6)
    character = play(held.character.but(money=77), buying, perform=game.rules.perform).character
    text = squeezed("".join(pages(pdf(held.but(character=character)))))
    for words in ("price 2 each · weight 0.1 each · carried: Mule", "Mule: 0.3", "Money 71"):
        assert squeezed(words) in text


@pytest.mark.parametrize("path", [ODO, BRAMBLE])
@pytest.mark.parametrize("notes", [False, True])
def test_the_profile_is_always_printed_and_the_journal_only_if_asked(path, notes, tmp_path):
    profile = Profile("Sam", "xe", backstory="Born at sea")
    secrets = (JournalPage("a", "SECRET1", "SECRET2"), JournalPage("b", "", "SECRET3"))
    content = pdf(sample(path).but(profile=profile, journal=secrets), notes=notes)
    (tmp_path / "out.pdf").write_bytes(content)
    (carried,), text = read_characters(tmp_path / "out.pdf"), squeezed("".join(pages(content)))
    assert "playedbySam" in text and "Bornatsea" in text and carried.profile == profile
    printed = len(re.findall(r"SECRET\d", text.upper()))
    assert printed == encode(carried).count(b"SECRET") == (3 if notes else 0)
