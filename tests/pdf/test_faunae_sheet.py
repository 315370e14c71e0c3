"""Faunae's printed sheet."""

import io

import pytest
from pypdf import PdfReader

from mm_desktop.games.faunae.pdf import lists
from mm_desktop.games.faunae.rules.character import Character, Hiding, Item, Skill
from mm_desktop.games.faunae.rules.effects import CheckModifier, Effect
from mm_desktop.games.faunae.rules.tables import CommonCheck
from mm_desktop.games.faunae.views.effects import EFFECTS
from mm_desktop.games.faunae.views.paper import PAPER
from mm_desktop.pdf import export
from tests.making import BRAMBLE, sample
from tests.pdf.test_pdf import PAPERS, pages, pdf, squeezed


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def laden():
    bramble = sample(BRAMBLE)
    character = bramble.character.but(
        skills=tuple(Skill(f"s{at}", f"Skill{at}x") for at in range(60)),
        hidden_actions=("skill s0", "bluff charisma"),
        effects=tuple(EFFECTS.new(f"e{at}", f"Effect{at}x") for at in range(60)),
        hidings=tuple(Hiding(f"Cache{at}x", 12) for at in range(60)),
        gear=tuple(Item(f"g{at}", f"{'long ' * 30}Gear{at}x") for at in range(60)),
    )
    return bramble.but(character=character)


@PAPERS
def test_page_one_has_the_actions_with_their_bonuses_and_gear_follows(paper):
    bramble = sample(BRAMBLE)
    first, second = map(squeezed, pages(pdf(bramble, paper=paper)))
    hit_points = "9 left Hit points of 11"
    for words in ("Digging +13 STR and the skill’s +4", "Head cold", hit_points, "Money 9"):
        assert squeezed(words) in first
    assert all(squeezed(item.name) in second for item in bramble.character.gear)


@PAPERS
def test_what_page_one_has_no_room_for_follows_it(paper):
    first, *rest = map(squeezed, pages(pdf(laden(), paper=paper)))
    assert "Money" in first and first.count("seethenextpages") == 3
    text = first + "".join(rest)
    for kind in ("Skill", "Effect", "Cache", "Gear"):
        assert all(f"{kind}{at}x" in text for at in range(60))
    assert "Bluff" not in text


@PAPERS
@pytest.mark.parametrize("make", [lambda: sample(BRAMBLE), laden, lambda: None])
def test_every_field_has_a_place_with_its_value(paper, make):
    if document := make():
        content = pdf(document, paper=paper, fillable=True)
        fields = PAPER.fields(document.character, document.name)
    else:
        content, fields = pdf(paper=paper, blank="faunae", fillable=True), PAPER.fields(None)
    found = PdfReader(io.BytesIO(content)).get_fields()
    values = {name: found[name].get("/V", "") for name in fields if name in found}
    assert values == {name: field.text for name, field in fields.items()}


def test_a_printed_bonus_includes_an_effect_on_that_check_alone():
    muffled = Effect("muffled", "Muffled paws", checks=(CheckModifier(CommonCheck.SNEAK, 3),))
    bonuses = {each.name: each.target for each in lists.actions(Character(effects=(muffled,)))}
    assert (bonuses["Sneak"], bonuses["Reaction"]) == ("+4", "+1")
