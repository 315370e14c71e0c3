"""Reading a filled sheet, and comparing it with the character."""

import json
from functools import partial

import pytest
from hypothesis import given, settings, strategies as st
from pypdf import PdfWriter

from mm_desktop import cli
from mm_desktop.engine.flow import resolve
from mm_desktop.engine.paper import Found
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.registry import game_named
from mm_desktop.views import paper_form
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.paper import FieldKind
from mm_desktop.views.paper_reading import read_loot
from tests.making import BRAMBLE, ILSE, document, hero, sample
from tests.papers import filled_pdf, sheet_of

BOTH_GAMES = pytest.mark.parametrize("path", [ILSE, BRAMBLE], ids=["machines", "faunae"])
WREN = document(hero(money=10, points={"wounds": 2}))


def brought_back(sheet, character, corrections=None):
    game = game_named(sheet.game)
    reading = game.paper_screen.reading(sheet, character, "Wren")
    if reading.is_empty:
        return character
    define = partial(paper_form.filled_form, game.paper_screen, "Wren", reading, False)
    form = OpenForm(define, lambda: character)
    form.enter(corrections or {})
    made = form.outcome(paper_form.UPDATE).command
    return resolve(game.rules.perform, character, made.command).character


def shown(capsys, path):
    assert cli.main(["show", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@BOTH_GAMES
def test_each_box_holds_what_the_json_has_under_its_name(path):
    sheet = sample(path)
    game = game_named(sheet.game)
    data = json.loads(json.dumps(game.presenter.summary(sheet.character)))
    for name, box in game.paper.fields(sheet.character).items():
        if box.text and box.kind is not FieldKind.TICK:
            found = data
            for key in name.split("."):
                found = found[int(key) if key.isdecimal() else key]
            assert str(found) == box.text


@pytest.mark.parametrize("typed", [" 4 ", "4/6", "4 of 6", "3+1", "４", "04"])
def test_a_number_as_people_write_it(typed):
    sheet = sheet_of(WREN, {"points.wounds": typed})
    assert brought_back(sheet, WREN.character).points.wounds == 4


@pytest.mark.parametrize(("typed", "money"), [("1,200", 1200), ("+5", 15), ("-3", 7), ("", 10)])
def test_money(typed, money):
    assert brought_back(sheet_of(WREN, {"money": typed}), WREN.character).money == money


def test_points_that_are_rubbed_out_are_gone():
    assert not brought_back(sheet_of(WREN, {"points.wounds": ""}), WREN.character).points.wounds


def test_loot_lines():
    assert {read_loot(each) for each in ("Torch ×3", "3 x Torch", "Torch x3")} == {
        Found("Torch", 3)
    }
    assert read_loot("10 foot pole") == Found("10 foot pole")
    assert read_loot("Box 3") == Found("Box 3")
    assert read_loot("5 arrows", ["Arrows"]) == Found("arrows", 5)


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 6), st.integers(0, 19), st.integers(0, 99), st.integers(0, 6))
def test_a_field_left_as_printed_undoes_nothing(points, score, money, written):
    since = hero(money=money, points={"wounds": points}, scores={"fear": score})
    now = brought_back(sheet_of(WREN, {"points.stress": str(written)}), since)
    assert now.but(papers=()) == since.but(points=since.points.but(stress=written))


def test_money_gained_in_both_places_adds_up():
    assert brought_back(sheet_of(WREN, {"money": "15"}), WREN.character.but(money=30)).money == 35


def test_a_sheet_counts_once_however_often_it_is_opened_or_added_to():
    first = {"loot.0": "Torch ×2", "experience_gained": "5", "money": "+5", "points.fear": "2"}
    now = brought_back(sheet_of(WREN, first), WREN.character)
    rested = now.but(points=hero().points)
    assert brought_back(sheet_of(WREN, first), rested) == rested
    more = first | {"loot.0": "Rope", "loot.1": "Torch ×3", "experience_gained": "5+3"}
    now = brought_back(sheet_of(WREN, more), rested)
    assert [(each.name, each.quantity) for each in now.gear] == [("Torch", 3), ("Rope", 1)]
    assert (now.experience, now.money, now.points.fear) == (8, 15, 0)
    assert brought_back(sheet_of(WREN, first, "another printing"), rested).experience == 10


def test_experience_written_twice_counts_once():
    sheet = sheet_of(WREN, {"experience": "5", "experience_gained": "5"})
    assert brought_back(sheet, WREN.character).experience == 5


def test_a_bad_value_is_named_and_once_corrected_is_not_taken_again():
    written = {"experience_gained": "five", "loot.0": "Rope"}
    with pytest.raises(Refused, match="Experience gained: “five”"):
        brought_back(sheet_of(WREN, written), WREN.character)
    now = brought_back(sheet_of(WREN, written), WREN.character, {"experience_gained": "5"})
    assert (now.experience, len(now.gear)) == (5, 1)
    assert brought_back(sheet_of(WREN, written | {"experience_gained": "5"}), now).experience == 5


@BOTH_GAMES
def test_gear_is_known_by_name_when_its_lines_have_moved(path):
    printed = sample(path)
    gear = printed.character.gear
    kept = "features" if printed.game == "machines" else "gear"
    since = printed.character.but(**{kept: tuple(reversed(gear))})
    now = brought_back(sheet_of(printed, {"gear.0.quantity": "41"}), since)
    assert [each.name for each in now.gear if each.quantity == 41] == [gear[0].name]


@BOTH_GAMES
@pytest.mark.parametrize("attached", [True, False])
def test_show_reports_what_is_filled_in(capsys, tmp_path, path, attached):
    printed = sample(path)
    written = {"name": "Renamed", "money": "1,200", "loot.0": "Lamp", "effects.1.name": "Soaked"}
    written |= {"scores.fear": "9"} if printed.game == "machines" else {"hp.left": "1/9"}
    data = shown(capsys, filled_pdf(tmp_path / "a.pdf", printed, written, attached))
    assert (data["name"], data["id"], data["money"]) == ("Renamed", printed.id, 1200)
    assert data["gear"][-1]["name"] == "Lamp" and data["effects"][-1]["name"] == "Soaked"
    assert data["scores"]["fear"] == 9 if printed.game == "machines" else data["hp"]["left"] == 1


@BOTH_GAMES
def test_the_fields_alone_give_back_every_number(capsys, tmp_path, path):
    whole, bare = (
        shown(capsys, path),
        shown(capsys, filled_pdf(tmp_path / "a.pdf", sample(path), {}, False)),
    )
    keys = "abilities pools points scores soak afflictions fate experience characteristics hp mp"
    for key in keys.split():
        assert bare.get(key) == whole.get(key)


def test_show_names_a_bad_value(capsys, tmp_path):
    path = filled_pdf(tmp_path / "a.pdf", WREN, {"scores.wounds": "25"})
    assert cli.main(["show", str(path)]) == 1
    assert "Wounds score (scores.wounds): the most is 20" in capsys.readouterr().err


def test_show_reads_a_filled_blank_sheet(capsys, tmp_path):
    written = {"name": "Tam", "race": "Elf", "abilities.physique": "5", "scores.wounds": "3"}
    written |= {"affinities.faith": "Yes", "afflictions.safety": "Mild", "fate": "4"}
    written |= {"proficiencies.0.name": "Bow", "proficiencies.0.ability": "reac."}
    written |= {"gear.2.name": "Arrow", "gear.2.quantity": "20"}
    data = shown(capsys, filled_pdf(tmp_path / "a.pdf", "machines", written))
    assert (data["name"], data["race"], data["abilities"]["physique"]) == ("Tam", "Elf", 5)
    assert (data["affinities"], data["afflictions"]["safety"], data["fate"]) == (["faith"], 1, 4)
    assert data["proficiencies"] == [{"name": "Bow", "ability": "reaction"}]
    assert data["gear"][0]["quantity"] == 20


@BOTH_GAMES
def test_the_apps_own_pdf_comes_back(qapp, capsys, tmp_path, path):
    pdf = tmp_path / "a.pdf"
    assert cli.main(["pdf", str(path), "--fillable", "-o", str(pdf)]) == 0
    assert shown(capsys, pdf) == shown(capsys, path)
    writer = PdfWriter(pdf)
    writer.update_page_form_field_values(None, {"money": "3+2", "loot.0": "Lamp"})
    writer.write(pdf)
    data = shown(capsys, pdf)
    assert (data["money"], data["gear"][-1]["name"]) == (5, "Lamp")


def test_the_fields_alone_open_for_a_table_that_rounds_up(capsys, tmp_path):
    rounding_up = document(hero(fate=5, house=hero().house.but(halves="up")))
    data = shown(capsys, filled_pdf(tmp_path / "a.pdf", rounding_up, {}, attached=False))
    assert (data["fate"], data["pools"]["fate"]) == (5, 2)


@pytest.mark.parametrize("typed", ["35 coins", "+25 GP", "10+25 gold", "35gp."])
def test_money_may_be_written_with_its_unit(typed):
    assert brought_back(sheet_of(WREN, {"money": typed}), WREN.character).money == 35


def test_a_power_s_uses_left_come_back():
    ward = Feature("pack.ward", Kind.POWER, "Ward", uses=3, uses_spent=1)
    caster, box = document(hero().but(features=(ward,))), "uses.pack~ward.left"
    for typed, left in (("0", 0), ("3/3", 3), ("", 2)):
        now = brought_back(sheet_of(caster, {box: typed}), caster.character)
        assert now.features[0].uses_left == left
    with pytest.raises(Refused, match="Ward, uses left"):
        brought_back(sheet_of(caster, {box: "4"}), caster.character)
