"""Every word that is drawn can be searched for and copied, in the two commonest PDF engines."""

import io
import re
import shutil
import subprocess
import sys
import unicodedata
from collections import Counter

import msgspec
import pypdfium2
import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPainter, QRawFont, QTextLayout, QTextLine

from mm_desktop.campaign.presenter import Cue
from mm_desktop.drawing import fonts
from mm_desktop.games.faunae.rules.commands import Override
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.pdf import export
from mm_desktop.pdf.booklet import compose_booklet
from mm_desktop.pdf.handouts import compose_handouts
from mm_desktop.pdf.recap import compose_recap
from mm_desktop.pdf.table_card import compose_card
from mm_desktop.play.example import EXAMPLE
from mm_desktop.storage.adventure import Adventure
from tests.making import BRAMBLE, BRANNOCH, ILSE, ODO, document, sample

NAMES = ["Chịọma Ṃbeki", "Nguyễn Thị Hương", "Ẹ́kọ́ Ị́fẹ̀", "Ἀθηνᾶ Владимир", "किरण लक्ष्मी"]
FATAL = {
    "machines": commands.Hit(Track.FEAR, "40"),
    "faunae": Override({next(iter(Characteristic)): -1}),
}
RECAP = "The fifth affair\n\nWho fell\n- Chịọma’s office & the fjord\n\nMossy halls, 1/2 flooded."


def poppler(content):
    if not shutil.which("pdftotext"):
        pytest.skip("poppler's pdftotext is not installed")
    command = ["pdftotext", "-enc", "UTF-8", "-", "-"]
    done = subprocess.run(command, input=content, capture_output=True, check=True)
    return done.stdout.decode().split("\f")[:-1]


def pdfium(content):
    with pypdfium2.PdfDocument(content) as pdf:
        pdf.init_forms()
        for page in pdf:
            if pdf.formenv:
                page.flatten()  # Only then are fields part of a page's text.
        return [page.get_textpage().get_text_range() for page in pdf]


READERS = pytest.mark.parametrize("reader", [poppler, pdfium])
EACH_GAME = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def words(text):
    return re.findall(r"[^\W_]+", text)


def assert_all_found(printout, reader):
    found = reader(export.render(printout))
    assert len(found) == len(printout.pages) > 0
    for number, text in enumerate(found):
        drawn = printout.written(number)
        assert drawn
        # Readers join a word that ends its line with a hyphen to the start of another line.
        joined = [words(line)[-1] for line in drawn if re.search(r"\w-\s*$", line)]
        there = Counter(words(text))
        for word in list(there.elements()):
            for start in joined:
                if word.startswith(start):
                    there.update([start, word.removeprefix(start)])
        lost = Counter(words(" ".join(drawn))) - there
        assert not lost, f"Page {number + 1} lost {list(lost)}"


def samples(game):
    return [each for each in map(sample, (ODO, BRANNOCH, ILSE, BRAMBLE)) if each.game == game]


def job(paper, documents=(), **options):
    return export.compose(export.PrintJob(paper, documents, **options))


def adventure():
    return msgspec.toml.decode((EXAMPLE / "adventure.toml").read_bytes(), type=Adventure)


KINDS = {
    "sheets": lambda paper, game: job(paper, samples(game), notes=True, chronicle=True),
    "blank": lambda paper, game: job(paper, blank=game),
    "fillable": lambda paper, game: job(paper, samples(game), blank=game, fillable=True),
    "rules": lambda paper, game: job(paper, reference=game),
    "party": lambda paper, game: export.compose_party(
        paper, "Ashfall’s muffins", game, samples(game), [Cue("Thin ice", "Roll on the fjord")]
    ),
    "recap": lambda paper, game: compose_recap(paper, game, RECAP),
    "booklet": lambda paper, game: compose_booklet(paper, game, NAMES[0], adventure(), {}),
    "handouts": lambda paper, game: compose_handouts(paper, game, adventure().handouts, {}),
    "card": lambda paper, game: compose_card(
        paper, game, NAMES[0], f"http://127.0.0.1:7457/#{'3f' * 16}", "127.0.0.1:7457"
    ),
}


@READERS
@EACH_GAME
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_word_that_is_drawn_is_found(kind, paper, game, reader):
    assert_all_found(KINDS[kind](paper, game), reader)


@READERS
@EACH_GAME
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_word_of_a_memorial_is_found(workspace, paper, game, reader):
    opened = workspace.library.add(samples(game)[0])
    opened.run(FATAL[game], "the well")
    assert game_named(game).presenter.removed(opened.value.so_far())
    assert_all_found(job(paper, [opened.value], chronicle=True), reader)


@EACH_GAME
@pytest.mark.parametrize("kind", KINDS)
def test_no_text_reaches_qt_without_being_noted(monkeypatch, kind, game):
    calls = []
    monkeypatch.setattr(QPainter, "drawText", lambda *_: calls.append(1))
    monkeypatch.setattr(QTextLine, "draw", lambda *_: calls.append(1))
    printout = KINDS[kind]("a4", game)
    assert sum(len(printout.written(at)) for at in range(len(printout.pages))) == len(calls) > 0


@READERS
@EACH_GAME
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_whole_in_the_heading_and_the_footer(name, form, game, reader):
    named = samples(game)[0].but(name=unicodedata.normalize(form, name))
    first = reader(export.render(job("a4", [named])))[0]
    assert first.count(unicodedata.normalize("NFC", name)) == 2


@READERS
def test_a_right_to_left_name_is_whole(reader):
    name = "שלום עולם"
    if fonts.undrawable([name]):
        pytest.skip("this system has no Hebrew font")
    assert name in reader(export.render(compose_recap("a4", "faunae", f"{RECAP}\n{name}")))[0]


def test_an_emoji_keeps_its_text_in_poppler_and_takes_none_away_in_pdfium():
    content = export.render(job("a4", [document(name="Red 🦊 Fox")]))
    assert poppler(content)[0].count("Red 🦊 Fox") == 2
    assert len(re.findall(r"Red\W+Fox", pdfium(content)[0])) == 2


@EACH_GAME
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("name", NAMES[:4])
def test_a_name_is_in_one_font(name, form, game):
    content = export.render(compose_recap("a4", game, unicodedata.normalize(form, name)))
    used = set()

    def note(text, matrix, text_matrix, font, size):
        if text.strip() and size > 12:
            used.add(font["/BaseFont"])

    PdfReader(io.BytesIO(content)).pages[0].extract_text(visitor_text=note)
    assert len(used) == 1


@pytest.mark.parametrize(
    "family",
    [fonts.BODY_FAMILY, "Noto Sans", *(game_named(each).theme.heading_font for each in GAMES)],
)
@pytest.mark.parametrize("bold", [False, True])
def test_the_fonts_swap_no_letter(family, bold):
    font = fonts.font(12, bold, family, printed=True)
    face = QRawFont.fromFont(font)
    letters = map(chr, [*range(0x250), *range(0x386, 0x482), *range(0x1E00, 0x1F00)])
    singles = [each for each in letters if each.isalnum() and face.supportsCharacter(ord(each))]
    for text in [*map(fonts.composed, singles), "officefjordflightThQu&1/2"]:
        layout = QTextLayout(text, font)
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        shaped = [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]
        assert shaped == face.glyphIndexesForString(text), text


def test_qt_starts_on_windows_with_the_font_engine_that_embeds_text(monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert fonts.engine_arguments() == ["-platform", "windows:fontengine=freetype"]
    monkeypatch.setattr(sys, "platform", "darwin")
    assert fonts.engine_arguments() == []
