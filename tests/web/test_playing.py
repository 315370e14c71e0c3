"""A hazard, a requested rest, a long pack, a new name and an undone roll, on a phone."""

import pytest

from mm_desktop.campaign.commands import AskPlayers, SharePacks
from mm_desktop.campaign.hazard_commands import CallHazard
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play.call_results import gathered
from mm_desktop.views.block_lists import PAGE
from mm_desktop.views.forms import ChoiceField, tick_key
from tests.making import hero, set_next_rolls
from tests.phones import PhoneTable
from tests.table.test_hazards import HYMN
from tests.web.test_joining import new_pack
from tests.web.test_session import focus


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


def test_a_hazard_shows_its_stakes_and_deals_its_damage_once_through_a_restart(table):
    phone = table.seat("Ann", hero(fate=0))
    table.campaign.run(CallHazard(HYMN))
    table.settle()
    assert "The hymn" in phone.reads() and "You take 2d3 Fear on a failure" in phone.reads()
    set_next_rolls(table.workspace, 17, 1, 3)
    phone.press("Roll as asked")
    table.crash()
    phone.waiting = phone.tapped[-1:]
    phone.connect()
    assert phone.opened.character.points.fear == 4
    assert gathered(table.campaign)[0].results[0].text == "17, Failed by 13 · 4 Fear"
    assert b"bishop" not in b"".join(phone.received)


def test_a_requested_rest_waits_for_the_player_and_heals_as_planned(table):
    phone = table.seat("Ann")
    phone.opened.run(commands.Hit(Track.WOUNDS, "2"))
    table.campaign.run(AskPlayers("a rest", {phone.character_id: commands.PlannedRest(True)}, ""))
    table.settle()
    assert "The plan:" in phone.reads() and phone.opened.character.points.wounds == 2
    set_next_rolls(table.workspace, 2)
    phone.press("Rest as asked")
    assert phone.opened.character.points.wounds == 0 and not phone.opened.request


def test_a_long_pack_comes_a_page_at_a_time_and_all_of_it_can_be_taken(table):
    phone = table.seat("Ann")
    new_pack(table.workspace, *(Feature(f"z{n}", Kind.GEAR, f"Zither {n:03}") for n in range(300)))
    table.campaign.run(SharePacks(("armoury",)))
    phone.turn("Gear")
    phone.press("Add or buy")
    phone.press("From a pack")

    def entries():
        return next(each for each in phone.parts(ChoiceField) if each[1].style == "list")

    assert len(entries()[1].options) == PAGE
    phone.press("Show more")
    assert len(entries()[1].options) == 2 * PAGE
    phone.fill({"Search": "zither 299"})
    form, found = entries()
    phone.tap(phone.new_tap("", form, {tick_key(found.key, found.options[0].key): True}))
    phone.fill({"Search": ""})
    assert entries()[1].options[-1].ticked
    phone.press("Take")
    assert [each.name for each in phone.opened.character.gear] == ["Zither 299"]
    assert not phone.dialog and "Added: Zither 299" in phone.reads()


def test_a_phone_renames_its_character_and_can_undo_that(table):
    phone = table.seat("Ann")
    phone.turn("Story")
    phone.press("Rename")
    phone.fill({"Name": " "})
    phone.press("Rename")
    assert phone.messages == ["Type a name."] and phone.dialog
    phone.fill({"Name": " Ann  Tench "})
    phone.press("Rename")
    assert phone.screen.header.title == table.campaign.names[phone.character_id] == "Ann Tench"
    phone.press("Undo")
    assert phone.screen.header.title == "Ann"


def test_an_undone_roll_leaves_the_screen_though_it_changed_nothing(table):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 3)
    phone.tap(focus(phone))
    assert "Passed" in phone.reads()
    phone.press("Undo")
    assert not phone.screen.result
