"""The GM's booklet, the handouts and the table's card."""

import re

import pytest

from mm_desktop.games.registry import GAMES
from mm_desktop.pdf import export
from mm_desktop.pdf.booklet import GM_ONLY, compose_booklet
from mm_desktop.pdf.handouts import compose_handouts
from mm_desktop.pdf.pages import FOOTER_HEIGHT
from mm_desktop.pdf.table_card import compose_card
from mm_desktop.storage.adventure import Adventure, Person, Placed, Scene
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.storage.handouts import Handout, Loot, LootGear
from mm_desktop.storage.pictures import MISSING
from tests.pdf.test_pdf import PAPERS, pages, squeezed, tool

STOAT = Foe("stoat", "Stoat", 7, 9, 1, (Attack("Bite", "1d6+2", rating=11),), "swims", "**Vain**")
SWORD = {"id": "s", "kind": "gear", "name": "Sword", "fate": 2}
CHEST = Loot("chest", "Chest", (LootGear("s", "Sword", 2, "It sings.", 0, 0, 3, SWORD),), 40)
LETTER = Handout("letter", "A letter", "# Dear Mole\n- Come *at once*\n\n<b>Rat</b>")
MILL = Scene("mill", "The mill", "Water **roars**.", "1. Look\n2. Run", (Placed("stoat", 3),))
ADVENTURE = Adventure(
    (MILL,), (STOAT,), (), (Person("p", "Otter", "gruff", "Owes a debt"),), (CHEST,), (LETTER,)
)


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def booklet(adventure, game="machines", paper="a4"):
    return compose_booklet(paper, game, "Riverbank", adventure, {})


@pytest.mark.parametrize("game", GAMES)
def test_a_booklet_has_its_scenes_and_then_the_pieces_that_are_in_none(game):
    text = squeezed("".join(pages(export.render(booklet(ADVENTURE, game)))))
    in_order = (
        "1. The mill.*Water roars.*1. Look 2. Run.*Stoat ×3.*Score 7 · Soak 1 · Defeated at 9.*"
        "Bite Score 11 to hit.*swims Vain Damage taken 1 2 3.*In no scene.*Otter.*Owes a debt.*"
        "Sword ×2.*takes 3 Knowledge: It sings.*Money 40.*A letter"
    )
    assert re.search(squeezed(in_order), text)
    assert ("Fate+2" in text) == (game == "machines")


@PAPERS
def test_the_contents_give_the_page_on_which_each_scene_starts(paper):
    scenes = tuple(
        MILL.but(id=f"s{at}", name=f"Room{at}x", notes="Drip. " * (at * 97 % 700))
        for at in range(50)
    )
    found = pages(export.render(booklet(ADVENTURE.but(scenes=scenes), paper=paper)))
    assert all(squeezed(GM_ONLY) in squeezed(page) for page in found)
    listed = re.findall(r"(Room\d+x)\s+(\d+)\n", "\n".join(found[:2]) + "\n")
    assert len(listed) == 50
    for name, number in listed:
        assert f"{name}Done" in squeezed(found[int(number) - 1])


@PAPERS
def test_the_longest_texts_and_the_most_foes_stay_on_their_pages(paper):
    long = "# Head\n" + "word " * 3000 + "\n" + "- " * 40 + "deep Finis"
    foe = STOAT.but(name="W" * 200, toughness=90, notes=long, picture=f"{'a' * 32}.png")
    scene = MILL.but(name="M" * 200, read_aloud=long, notes=long, pieces=(Placed("stoat", 30),))
    printout = booklet(Adventure((scene,), (foe,)), paper=paper)
    text = squeezed("".join(pages(export.render(printout))))
    assert (text.count("word"), text.count("Finis")) == (9000, 3)
    assert squeezed(MISSING) in text
    bottom = printout.height - FOOTER_HEIGHT
    assert all(y < bottom for page in printout.pages for _, _, y in page.placed[1:])


@PAPERS
def test_each_handout_has_a_page_with_nothing_else_on_it(paper):
    long = Handout("long", "A diary", "Rain again. " * 300)
    printout = compose_handouts(paper, "faunae", [LETTER, long], {})
    first, _ = pages(export.render(printout))
    assert squeezed(first) == squeezed("Faunae · 1 A letter Dear Mole • Come at once <b>Rat</b>")
    assert not printout.attachments


@PAPERS
@pytest.mark.parametrize("name", ["Friday", "W" * 49, "W" * 200])
def test_the_card_is_one_page_whose_code_is_the_link(paper, name, tmp_path):
    link = f"http://127.0.0.1:7457/#{'3f' * 16}"
    export.save(compose_card(paper, "machines", name, link, "127.0.0.1:7457"), tmp_path / "a.pdf")
    (text,) = pages((tmp_path / "a.pdf").read_bytes())
    assert "http://127.0.0.1:7457" in text and "stopsworking" in squeezed(text)
    tool("pdftoppm", "-r", 50, "-gray", "-singlefile", tmp_path / "a.pdf", tmp_path / "a")
    assert tool("zbarimg", "--nodbus", "--raw", "-q", tmp_path / "a.pgm").strip() == link
