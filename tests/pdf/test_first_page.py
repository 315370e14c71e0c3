"""The first page of a Machines and Magic sheet, and the rules page, are enough to play on."""

import io
import re
from datetime import UTC, datetime

import pytest
from pypdf import PdfReader

from mm_desktop.games.machines.pdf.first_page import printed_actions
from mm_desktop.games.machines.rules.character import Check, Favourite, OwnWords
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.games.machines.views.cards import cards_of
from mm_desktop.games.machines.views.paper import PAPER
from mm_desktop.pdf import export
from tests.making import ALL_SEVERE, BRANNOCH, ILSE, ODO, document, hero, sample
from tests.pdf.test_pdf import PAPERS, pages, pdf, squeezed

FORTY = tuple(Favourite(f"f{n}", f"Trick{n}x", Check(Ability.FOCUS)) for n in range(40))
EFFECTS = tuple(Effect(f"e{n}", f"Spell{n}x") for n in range(9))


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def texts(*documents, **options):
    return [squeezed(page) for page in pages(pdf(*documents, **options))]


@PAPERS
@pytest.mark.parametrize("path", [ODO, BRANNOCH, ILSE], ids=lambda path: path.stem)
def test_a_sample_is_played_on_page_one_and_has_its_gear_on_page_two(path, paper):
    character = sample(path).character
    first, second = texts(sample(path), paper=paper)
    wanted = ["".join(action) for action in printed_actions(character)]
    wanted += [effect for card in cards_of(character) for effect in card.effects]
    wanted += [each.name for each in character.effects]
    assert [each for each in wanted if squeezed(each) not in first] == []
    assert all(squeezed(each.name) in second for each in character.gear)


def test_an_action_has_its_target_and_damage_unless_it_is_hidden():
    brannoch = sample(BRANNOCH).character
    assert ("Pry bar", "≤ 8", "Weapon (Physique) · 1d6 Wounds") in printed_actions(brannoch)
    hidden = printed_actions(brannoch.but(hidden_actions=("roll parry",)))
    assert [each.name for each in printed_actions(brannoch) if each not in hidden] == ["Parry"]


def test_a_target_is_printed_whole_so_that_a_difficulty_can_be_added():
    easy = Favourite("f", "Easy", Check(Ability.FOCUS, modifier=20))
    assert printed_actions(hero(favourites=(easy,)))[0].target == "≤ 26"


@PAPERS
def test_what_has_no_room_goes_on_and_page_one_says_so(paper):
    words = OwnWords(triggers="moth " * 400)
    character = hero(afflictions=ALL_SEVERE, favourites=FORTY, effects=EFFECTS, words=words)
    first, *others = texts(document(character), paper=paper)
    actions, rest = printed_actions(character), "".join(others)
    left_out = [each for each in actions if squeezed("".join(each)) not in first]
    assert f"{len(left_out)}moreactions:seethenextpages" in first
    assert all(squeezed("".join(each)) in rest for each in left_out)
    assert "6moreeffects" in first and "Spell8x" in rest
    assert "Infull:see" in first and "moth" * 400 in rest
    assert "Money" in first and "nightmaresround" in first


def test_the_sheet_has_the_date_of_printing():
    assert "Printed4" in texts(sample(ODO), printed=datetime(2031, 3, 4, tzinfo=UTC))[0]


@pytest.mark.parametrize("who", ["blank", "sample", "crowded"])
def test_every_field_has_a_place(who):
    held = {
        "blank": None,
        "sample": sample(ILSE),
        "crowded": document(hero(afflictions=ALL_SEVERE, favourites=FORTY, effects=EFFECTS)),
    }[who]
    content = pdf(held, fillable=True) if held else pdf(blank="machines", fillable=True)
    placed = PdfReader(io.BytesIO(content)).get_fields()
    assert set(PAPER.fields(held and held.character)) - set(placed) == set()


@PAPERS
def test_the_rules_page_covers_an_evening(paper):
    (page,) = pages(pdf(reference="machines", paper=paper))
    needs = [
        "a tie stops the blow",
        "rehearse after a long rest",
        "four times each",
        "Compulsion’s",
    ]
    assert [each for each in needs if each not in re.sub(r"\s+", " ", page)] == []
