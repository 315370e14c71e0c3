"""A player's real window at a live table, over loopback."""

import pytest
from PySide6.QtWidgets import QApplication

from mm_desktop.campaign.commands import AddFoes, LogDice, NextTurn, SetInitiative
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play import stand_ins
from mm_desktop.storage.document import Owner
from mm_desktop.storage.foes import Foe
from mm_desktop.table.network.addresses import Destination
from mm_desktop.views.my_table import Connection, MyTable, TurnRow, roll_and_result
from mm_desktop.views.wizard import NewCharacter
from tests.driver import User
from tests.game_master import GameMaster
from tests.making import BRAMBLE, ILSE, document, hero, sample


@pytest.fixture
def gm(qapp, tmp_path):
    with GameMaster(tmp_path / "gm") as gm:
        yield gm


@pytest.fixture
def listed(gm, monkeypatch):
    """Loopback has no discovery, so the table is put in the list."""

    def search(_, found):
        found((Destination((gm.host.address,), name=gm.host.name),))
        return lambda: None

    monkeypatch.setattr("mm_desktop.table.network.network.Network.search", search)


def badge(user):
    return user.window.sheet.table_badge.accessibleName()


def knock(user, gm):
    user.click("Join a table")
    user.click("Join Ashfall")
    gm.until(lambda: "Waiting to be let in" in badge(user))


@pytest.mark.parametrize("path", [ILSE, BRAMBLE])
def test_two_clicks_join_and_next_week_needs_none(user, gm, listed, restart, path):
    user.open(sample(path))
    knock(user, gm)
    gm.host.let_in(gm.host.knocks[0])
    gm.until_seated(user.window)
    assert badge(user) == "Ashfall: Connected" and not user.dialog
    user.quit()
    gm.until(lambda: not gm.campaign.sheets.live)
    with User(restart()) as again:
        window = again.start()
        assert badge(again) == "Ashfall: Connecting…"
        gm.until_seated(window)
        assert len(gm.host.devices) == 1


def test_leaving_stops_coming_back_and_closing_the_character_disconnects(user, gm, restart):
    path = user.open(document()).path
    gm.seat(user.window)
    user.window.opened.run(commands.GainExperience(5))
    opened = user.window.opened
    user.menu("Library and samples")
    gm.until(lambda: not gm.campaign.sheets.live)
    gm.until(lambda: gm.sheet_of(opened).character.experience == 5)
    user.window.open_path(path)
    gm.until_seated(user.window)
    user.menu("Leave the table")
    gm.until(lambda: not gm.campaign.sheets.live)
    user.quit()
    with User(restart()) as again:
        again.start().sheet.controller.seat.come_back()
        assert badge(again) == "Join a table" and again.workspace._network is None


def test_the_finder_joins_and_a_player_plays_while_waiting_and_is_turned_away(user, gm, listed):
    user.open(document())
    user.press("Ctrl+K")
    user.type("join a table")
    user.press("Return")
    user.click("Join Ashfall")
    gm.until(lambda: "Waiting to be let in" in badge(user))
    user.click("Play while I wait")
    assert not user.dialog and badge(user) == "Ashfall: Waiting to be let in"
    gm.host.turn_away(gm.host.knocks[0])
    gm.until(lambda: "Not at the table" in badge(user))
    assert "The GM did not let you in." in user.reads()
    user.click("OK")
    assert badge(user) == "Join a table" and user.window.opened.value.owner is None


def test_cancelling_a_knock_elsewhere_goes_back_to_the_table(user, gm, tmp_path):
    user.open(document())
    gm.seat(user.window)
    with GameMaster(tmp_path / "other", "Brine") as other:
        user.menu("Join a table")
        user.fill("Link or address", other.host.address)
        user.press("Return")
        other.until(lambda: other.host.knocks)
        user.click("Cancel")
        other.until(lambda: not other.host.knocks)
    gm.until(lambda: badge(user) == "Ashfall: Connected")


def test_a_refusal_says_why(user, gm):
    user.open(document())
    gm.seat(user.window)
    gm.host.remove(gm.host.devices[0].id)
    gm.until(lambda: "removed this device" in badge(user))
    assert user.workspace.settings.tables == {}
    user.open(sample(BRAMBLE))
    user.menu("Join a table")
    user.fill("Link or address", gm.host.link)
    user.press("Return")
    gm.until(lambda: badge(user) == "Not at the table: This table plays another game.")
    user.click("Leave the table")
    assert user.workspace.settings.tables == {}


def test_a_character_played_on_another_laptop_waits_to_be_asked(user, gm):
    opened = user.open(document())
    gm.seat(user.window)
    seat = user.window.sheet.controller.seat
    seat.close()
    opened.record(opened.value.but(owner=Owner("elsewhere", 2)))
    seat.come_back()
    assert "last played on another laptop" in user.reads() and not seat.guest
    user.click("Play from here")
    gm.until_seated(user.window)


def test_the_turn_order_your_turn_and_the_rolls(user, gm, monkeypatch):
    alerts = []
    monkeypatch.setattr(QApplication, "alert", alerts.append)
    wren = user.open(document())
    gm.seat(user.window)
    gm.campaign.run(AddFoes(Foe("g", "Ghoul")))
    gm.campaign.run(AddFoes(Foe("b", "Bishop", hidden=True)))
    ghoul, bishop = (foe.id for foe in gm.campaign.value.encounter.foes)
    gm.campaign.run(SetInitiative({ghoul: 9, wren.value.id: 5, bishop: 1}))
    gm.campaign.run(NextTurn())
    gm.until(lambda: badge(user) == "Ashfall: Round 1 · you are next")
    assert not alerts
    gm.campaign.run(NextTurn())
    gm.until(lambda: badge(user) == "Your turn: Round 1 · Ashfall")
    gm.until(lambda: wren.value.receipts)
    assert not wren.notice
    gm.campaign.run(LogDice("1d20", (17,), public=True))
    gm.campaign.run(LogDice("1d20", (13,)))
    gm.until(lambda: "17" in user.reads(user.window.sheet.dice))
    user.click("My rolls")
    assert "17" not in user.reads(user.window.sheet.dice)
    user.click("Your turn")
    read = user.reads()
    assert "Ghoul\nWren, your turn" in read and "17" in read
    assert "Bishop" not in read and "13" not in read and alerts == [user.window]


def test_whose_turn_skips_those_who_are_out():
    order = (TurnRow("Wren", is_mine=True), TurnRow("Odo", True), TurnRow("Imp", is_out=True))
    assert MyTable(round=2, turn_order=order).whose_turn == "Round 2 · you are next"
    order = (*order, TurnRow("Ilse"))
    assert MyTable(round=2, turn_order=order).whose_turn == "Round 2 · Odo"


def test_a_player_is_told_that_the_gm_plays_their_character(user, gm):
    wren = user.open(document())
    gm.seat(user.window)
    seat = user.window.sheet.controller.seat
    wren.save_soon()
    seat.close()
    gm.until(lambda: not gm.campaign.party.member(wren.value.id).connected)
    stand_ins.play_for_owner(gm.campaign, wren.value.id)
    gm.campaign.party.member(wren.value.id).opened.run(commands.GainExperience(5))
    seat.come_back()
    gm.until(lambda: badge(user) == "Ashfall: The GM is playing you")
    assert "hand the character back" in user.reads()
    stand_ins.hand_back(gm.campaign, wren.value.id)
    gm.until(lambda: wren.character.experience == 5 and badge(user) == "Ashfall: Connected")


@pytest.mark.parametrize("inherits", [True, False])
def test_a_successor_takes_the_seat(user, gm, inherits):
    old = user.open(document(hero(scores={"wounds": 19}), "Ilse"))
    gm.seat(user.window)
    user.window.sheet.controller.run(commands.Hit(Track.WOUNDS, "30"))
    user.click("Make the next character")
    assert "joins Ashfall" in user.reads()
    if not inherits:
        user.click("The place at the table")
    user.click("Begin")
    user.pause()
    made = user.window.opened.add_to_library(NewCharacter("Wren", hero()))
    user.window.show_sheet(made)
    assert list(user.workspace.settings.tables) == [(made if inherits else old).value.id]
    if inherits:
        gm.until_seated(user.window)
        assert sorted(gm.campaign.names.values()) == ["Ilse", "Wren"] and len(gm.host.devices) == 1
    else:
        assert user.window.sheet.controller.seat.table.connection is Connection.NO_TABLE


def test_the_whisper_field_stays_in_view_under_a_banner_on_a_small_screen(user, gm):
    opened = user.open(document())
    gm.seat(user.window)
    user.window.resize(1024, 600)
    gm.order(opened, commands.GainExperience(5))
    user.window.sheet.show_table()
    field = user.find("Your whisper")
    assert "From the GM" in user.reads() and field.visibleRegion().boundingRect() == field.rect()


def test_a_public_roll_has_its_result_apart():
    assert roll_and_result("A · B: Focus check · 7, Failed") == ("A · B: Focus check", "7, Failed")
    assert roll_and_result("Opposed check: Ann wins.") == ("Opposed check: Ann wins.", "")
