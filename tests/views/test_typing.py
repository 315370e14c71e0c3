"""What is typed in a form, a search or a name is what is used, with no Qt involved."""

import os
import zlib
from functools import partial

import pytest
from hypothesis import given, strategies as st

from mm_desktop.campaign import commands as gm
from mm_desktop.campaign.actions import add_foes_action
from mm_desktop.campaign.initiative_form import initiative_form
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.views.gear_actions import GEAR
from mm_desktop.games.machines.views.gm_presenter import GM_PRESENTER
from mm_desktop.games.machines.views.hit_form import TAKE_IT, hit_form
from mm_desktop.games.machines.views.rest_form import rest_form
from mm_desktop.play.campaign_library import add_files, new_campaign
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.disk import safe_stem
from mm_desktop.storage.foes import Foe
from mm_desktop.views import chronicle
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.reference import reference_of
from mm_desktop.views.search import fold, matcher
from tests.making import document, hero, long_chronicle


def filled(define, entries, subject=None):
    form = OpenForm(define, lambda: subject or hero())
    form.enter(entries)
    return form


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("10+5", 15), ("1000000", 10**6), ("1,000", 1000), ("1 000", 1000), ("१२", 12), ("", 0)],
)
def test_an_amount_is_entered_as_meant(typed, amount):
    assert (
        filled(GEAR.money_action().form, {"Amount": typed}).outcome("Gain").command.amount == amount
    )


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("2.50", "Amount: “2.50” is not a whole number."),
        ("0.5", "Amount: “0.5” is not a whole number."),
        ("-5", "Amount: the least is 0."),
        ("−5", "Amount: the least is 0."),
        ("9" * 30, "Amount: the most is 999,999,999."),
    ],
)
def test_a_refused_number_stays_in_view_and_blocks_the_buttons(typed, problem):
    form = filled(GEAR.money_action().form, {"Amount": typed})
    field = form.shown.body.parts[0]
    assert (field.text, field.problem, form.shown.problem) == (typed, problem, problem)
    assert [button.enabled for button in form.shown.buttons] == [False, False]
    with pytest.raises(Refused, match=problem):
        form.outcome("Spend")
    assert all(button.enabled for button in form.enter({"Amount": "2"}).buttons)


def test_an_emptied_box_is_not_taken_for_its_old_number():
    form = filled(lambda form, _: form.submit("Go", form.number("Soak", 3)), {"Soak": ""})
    with pytest.raises(Refused, match="Soak: type a number"):
        form.outcome("Go")


def test_numbers_that_share_a_budget_cannot_be_typed_past_it():
    entries = {"Focus on Wounds": "2", "Focus on Fear": "2"}
    hurt = hero(points={"wounds": 4, "fear": 4})
    assert "leave only 1" in filled(partial(rest_form, False), entries, hurt).shown.problem


def test_a_hits_label_is_its_cause_unless_it_names_another_track():
    form = filled(partial(hit_form, "2W6 fire"), {"Track": "wounds"})
    outcome = form.outcome(TAKE_IT)
    assert (outcome.command, outcome.cause) == (commands.Hit("wounds", "2d6"), "fire")
    form.enter({"Amount": "3 stress"})
    with pytest.raises(Refused, match="says “Stress”, but it would go to Wounds"):
        form.outcome(TAKE_IT)


def test_initiative_is_a_number_or_nothing(workspace):
    campaign = new_campaign(workspace, "Ours")
    campaign.run(gm.AddFoes(Foe("f", "Imp"), 2, False))
    one, other = campaign.state().names
    form = filled(initiative_form, {one: "12+3"}, campaign.state())
    assert form.outcome("Sort").command.numbers == {one: 15, other: None}
    assert form.enter({other: "12.5"}).problem == "Imp 2: “12.5” is not a whole number."


def test_a_number_in_a_foes_name_is_kept(workspace):
    campaign = new_campaign(workspace, "Ours")
    for name, count in (("Unit 7", 2), ("Unit 7", 1), ("Ghoul", 2), ("Mark 5", 1), ("Mark 5", 1)):
        campaign.run(gm.AddFoes(Foe("f", name), count, True))
    foes = campaign.value.encounter.foes
    assert [foe.name for foe in foes] == [
        *("Unit 7 (1)", "Unit 7 (2)", "Unit 7", "Ghoul 1", "Ghoul 2", "Mark 5", "Mark 5 (2)")
    ]
    for foe in foes:
        campaign.run(gm.EditFoe(foe, None, True))
    assert [kind.name for kind in campaign.value.adventure.foes] == ["Unit 7", "Ghoul", "Mark 5"]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("zoe", "Zoë"),
        ("ZOË", "Zoe\u0308"),
        ("ipek", "İpek"),
        ("isik", "Işık"),
        ("soren lodz", "Søren of Łódź"),
        ("strasse", "Straße"),
        ("o'neil", "O’Neil"),
        ("οδυσσευσ", "Οδυσσεύς"),
    ],
)
def test_a_search_ignores_accents_and_case(query, text):
    assert matcher(query)(text)
    entry = long_chronicle(1)[0]
    assert chronicle.search(document(chronicle=(entry, entry.but(note=text))), query) == [1]


def test_a_search_keeps_the_marks_that_spell_a_word():
    assert not matcher("करण")("किरण")
    assert reference_of("machines").search("FÀTE") == reference_of("machines").search("fate") != []


@given(st.text(max_size=20))
def test_any_text_finds_itself(text):
    assert matcher(text)(text)
    assert fold(fold(text)) == fold(text)


def test_the_party_and_the_foes_sort_without_accents_or_case(workspace):
    names, campaign = ["ant", "Écorcheur", "Zombie"], new_campaign(workspace, "Ours")
    for name in reversed(names):
        add_files(campaign, [workspace.library.add(document(name=name)).path])
        campaign.run(gm.AddFoes(Foe("f", name), 1, True))
    assert [member.name for member in campaign.party.members] == names
    form = filled(add_foes_action(GM_PRESENTER).form, {}, campaign.state())
    assert [each.label for each in form.shown.body.parts[0].options[1:]] == names


@pytest.mark.parametrize("name", ["किरण देवी", "สมศักดิ์", "Ọ̀ṣun"])
def test_a_file_name_keeps_its_marks(name):
    assert safe_stem(f"{name} ❤️") == name


def test_backups_filed_without_the_marks_are_still_found(tmp_path):
    path = tmp_path / "किरण देवी.mmchar"
    folder = tmp_path / "backups" / f"क रण द व-{zlib.crc32(os.fsencode(path)):08x}"
    folder.mkdir(parents=True)
    (folder / "1700000000000.mmchar").write_bytes(b"old")
    assert [each.path.read_bytes() for each in Backups(folder.parent, path).all()] == [b"old"]
