"""A phone's Table page: turns, rolls, the party, whispers, handouts and the rules."""

import pytest

from mm_desktop.campaign.commands import AddFoes, LogDice, NextTurn, ShowPlayers
from mm_desktop.campaign.fight_commands import StartPartyCheck
from mm_desktop.campaign.handout_commands import GiveHandout
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.commands import Check, MakeCheck
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.play import phone_seats
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.party_check import PartyCheck
from mm_desktop.storage.whispers import unread
from mm_desktop.table.whispers import Conversation
from mm_desktop.views.blocks import Meter, Picture
from mm_desktop.views.forms import Button
from mm_desktop.views.reference import reference_of
from tests.making import BRAMBLE, hero, sample
from tests.phones import PhoneTable, everything_in, words_in
from tests.tour_of_handouts import a_map


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


@pytest.fixture(params=["machines", "faunae"])
def seat(request, table):
    def seat(name):
        character = hero() if request.param == "machines" else sample(BRAMBLE).character
        phone = table.seat(name, character, game=request.param)
        phone.turn("Table")
        return phone

    return seat


def run(table, *commands):
    for command in commands:
        table.campaign.run(command)
    table.settle()


def panel(phone, key):
    return next(each for each in phone.page if each.key == key)


def whispers_of(phone):
    return Conversation(phone.table.campaign, phone.character_id)


def unread_count(phone):
    return phone.screen.tabs[-1].news


def test_the_page_has_the_turn_order_and_open_rolls_and_no_secret_ones(table, seat):
    ann, bo = seat("Ann"), seat("Bo")
    run(table, AddFoes(Foe("f", "Lurker", hidden=True)), NextTurn())
    run(table, LogDice("d6 weather", (4,), public=True), LogDice("d6 ambush", (2,)))
    turns = panel(ann, "turns")
    assert [(row.title, row.value) for row in turns.blocks] == [("Ann", "your turn"), ("Bo", "")]
    assert panel(bo, "turns").title == "Round 1 · you are next"
    assert "weather" in bo.reads()
    assert not any(secret in b"".join(bo.received) for secret in (b"Lurker", b"ambush"))


def test_the_party_is_shown_as_far_as_the_gm_chooses(table, seat):
    ann, bo = seat("Ann"), seat("Bo")
    bo.drop()
    table.settle()
    row = panel(ann, "party").blocks[1]
    assert (row.title, row.value) == ("Bo", "away") and row.detail
    run(table, ShowPlayers("names"))
    assert not panel(ann, "party").blocks[1].detail


def test_the_partys_check_shows_its_progress(table):
    ann = table.seat("Ann")
    ann.turn("Table")
    checks = {ann.character_id: MakeCheck(Check(Ability.FOCUS))}
    run(table, StartPartyCheck(PartyCheck("c", "The dam", 30, 5), checks))
    check = panel(ann, "party check")
    meters = [each.description for each in everything_in(check) if isinstance(each, Meter)]
    assert (check.title, meters) == ("The dam: round 1", ["Success 0 of 30", "Failure 0 of 5"])


def test_the_gms_whisper_waits_for_a_phone_and_reaches_only_that_one(table, seat):
    ann, bo = seat("Ann"), seat("Bo")
    ann.drop()
    whispers_of(ann).say("The well knows you")
    table.settle()
    assert [each.new for each in whispers_of(ann).whispers] == [True]
    for _ in range(2):
        ann.connect()
        table.settle()
    assert [each.new for each in whispers_of(ann).whispers] == [False]
    assert unread_count(ann) == 1 and "The well knows you" in words_in(ann.screen.notices)
    assert not ann.dialog and b"well knows" not in b"".join(bo.received)
    ann.press("Reply")
    assert ann.reads().count("The well knows you") == 1
    assert not (unread_count(ann) or ann.screen.notices)


def test_ok_does_not_dismiss_a_whisper_that_was_not_seen(table):
    ann = table.seat("Ann")
    whispers_of(ann).say("One")
    table.settle()
    late = ann.tap_on("OK")
    whispers_of(ann).say("Two")
    table.settle()
    ann.tap(late)
    assert unread_count(ann) == 2


def test_a_whisper_that_is_cut_short_must_be_opened(table):
    ann = table.seat("Ann")
    whispers_of(ann).say("Far " * 100 + "below")
    table.settle()
    assert "below" not in ann.reads()
    assert "OK" not in [button.name for _, button in ann.parts(Button)]
    ann.press("Read all")
    assert "below" in ann.reads() and unread_count(ann) == 0


@pytest.mark.parametrize("arrived", [False, True])
def test_a_phones_whisper_arrives_once_through_a_restart(table, seat, arrived):
    ann = seat("Ann")
    send = ann.tap_on("Send").but(entries={"Whisper to the GM": "I take the key"})
    if arrived:
        ann.tap(send)
    table.crash()
    ann.waiting = [send]
    ann.connect()
    table.settle()
    assert [each.text for each in unread(table.campaign.value.whispers)] == ["I take the key"]
    assert ann.reads().count("I take the key") == 1 and "not there yet" not in ann.reads()


def test_a_whisper_that_is_too_long_stays_in_its_field(table):
    ann = table.seat("Ann")
    ann.turn("Table")
    ann.fill({"Whisper": "x" * 1_001})
    ann.press("Send")
    assert "the most is 1,000" in ann.messages[-1] and "x" * 1_001 in ann.reads()


def give_a_map(table, phone):
    handout = Handout("map", "The map", "Go **north**", table.workspace.pictures.keep(a_map()))
    run(table, KeepPiece(handout), GiveHandout("map", (phone.character_id,)))
    assert unread_count(phone) == 1 and not phone.dialog
    phone.press("Look at it")
    return next(each.url for each in phone.dialog.blocks if isinstance(each, Picture))


def test_a_handout_is_announced_read_and_listed(table, seat):
    ann, bo = seat("Ann"), seat("Bo")
    url = give_a_map(table, ann)
    assert table.table.host.links.fetch(url).body == a_map() and "north" in ann.reads()
    ann.back()
    assert not (unread_count(ann) or ann.screen.notices)
    ann.press("The map")
    assert ann.dialog.title == "The map" and b"The map" not in b"".join(bo.received)


@pytest.mark.parametrize("ending", ["taken back", "seat freed"])
def test_a_handouts_picture_ends_with_the_right_to_see_it(table, ending):
    ann = table.seat("Ann")
    url = give_a_map(table, ann)
    if ending == "taken back":
        table.campaign.undo()
    else:
        phone_seats.free(table.campaign, ann.character_id)
    table.settle()
    assert not ann.dialog
    with pytest.raises(Refused):
        table.table.host.links.fetch(url)


def test_every_topic_can_be_found_and_has_its_whole_table(table, seat):
    ann = seat("Ann")
    ann.press("Look up a rule")
    ann.fill({"Search": "zzzz"})
    assert "No topic has all of “zzzz”" in ann.reads()
    for topic in reference_of(table.campaign.game).topics:
        ann.fill({"Search": topic.title.upper()})
        ann.press(topic.title)
        cells = [cell for row in topic.rows for cell in row]
        shown = ann.reads()
        assert all(each in shown for each in (*topic.text, *topic.rulings, *cells))
        ann.back()


def test_a_topic_opens_over_the_form_that_names_it(table, seat):
    ann = seat("Ann")
    ann.press("Dice")
    ann.tap(ann.new_tap("topic checks"))
    topic = next(e for e in reference_of(table.campaign.game).topics if e.key == "checks")
    assert [each.title for each in ann.screen.dialogs][1:] == [topic.title]
