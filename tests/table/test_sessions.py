"""The two sides of the protocol, over a network in memory."""

import errno
import json
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

from mm_desktop.campaign.commands import AddFoes, NextTurn, RemoveFromParty
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.play.open_campaign import MAX_SEATS_EACH
from mm_desktop.storage import disk
from mm_desktop.storage.document import Owner
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.orders import Order, as_data
from mm_desktop.storage.stored import compact
from mm_desktop.table import messages
from mm_desktop.table.edits import Replace, edited, edits_between
from mm_desktop.table.host import HostSession
from mm_desktop.table.role_views import for_the_gm
from tests.disks import failing
from tests.making import BRAMBLE, document, hero, long_chronicle, sample, set_next_rolls

HIT = commands.Hit(Track.WOUNDS, "2")
JSON = st.recursive(
    st.integers(0, 3),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from("ab"), inner),
)


def raw(message, protocol=messages.PROTOCOL):
    return compact({"protocol": protocol, "message": message})


def join_as(sheet):
    return raw(messages.Join(json.loads(compact(sheet)), True))


@given(JSON, JSON)
def test_edits_turn_one_value_into_the_other(old, new):
    before = json.dumps(old)
    assert edited(old, list(edits_between(old, new))) == new and json.dumps(old) == before


def test_a_roll_reaches_the_gm_and_the_others_before_any_save_and_in_few_bytes(table):
    ilse = table.player("network", chronicle=long_chronicle(2_000), portrait=b"x" * 200_000)
    table.player("network", "Odo")
    own, other = table.network.lines.values()
    own.said.clear()
    set_next_rolls(table.laptops[0], 3)
    ilse.run(commands.MakeCheck(Check(Ability.FOCUS)))
    own.flush()
    other.flush()
    assert ilse.file.unsaved and table.member(ilse).document == for_the_gm(ilse.value)
    assert other.session.rolls.lines[0].startswith("Ilse: Focus check · 3")
    ilse.undo()
    table.settle()
    assert not other.session.rolls.lines and max(map(len, own.said)) < 1_000


def test_a_player_sees_the_turn_order_and_their_turn(table):
    table.player("network")
    table.player("network", "Odo")
    table.campaign.run(AddFoes(Foe("g", "Ghoul")))
    table.campaign.run(NextTurn())
    table.settle()
    ilse, odo = (line.session for line in table.network.lines.values())
    assert [place.name for place in odo.turn_order.places] == ["Ilse", "Odo", "Ghoul"]
    assert (ilse.is_my_turn, odo.is_my_turn, odo.welcome.name) == (True, False, "Ashfall")


def test_the_gm_sees_who_is_here_deciding_or_away(table):
    ilse = table.player("network")
    assert table.member(ilse).presence == "here"
    table.order(commands.Hit(Track.FEAR, "7"))
    table.settle()
    assert table.member(ilse).presence == "deciding"
    table.restart()
    assert table.member(ilse).presence == "away"


def test_the_owner_saves_before_it_acknowledges(table, monkeypatch):
    monkeypatch.setattr(disk, "_REPLACE_PAUSES", ())
    ilse = table.player("network")
    with failing("replace", ilse.path, errno.EACCES, 1_000):
        table.order(HIT)
        table.settle()
        assert table.member(ilse).character.points.wounds == 2 and table.campaign.value.outbox
    table.settle()
    assert ilse.character.points.wounds == 2 and not table.campaign.value.outbox


def test_more_orders_than_a_message_holds_all_arrive(table):
    ilse = table.player("network")
    table.network.lines["Ilse"].drop()
    for _ in range(messages.MAX_ORDERS + 5):
        table.order(commands.GainExperience(1))
    table.network.lines["Ilse"].connect()
    table.settle()
    assert ilse.character.experience == messages.MAX_ORDERS + 5


def test_an_answer_sent_twice_answers_one_question(table):
    ilse = table.player("network")
    ilse.roller.real_dice = True
    table.order(commands.Hit(Track.FEAR, "1d3+12"))
    table.settle()
    answer = messages.Answer(table.member(ilse).question_id, (1,))
    for _ in range(2):
        table.host.send_to(ilse.value.id, answer)
    table.settle()
    assert len(ilse.value.pending.answers) == 1 and not table.network.lines["Ilse"].session.problem


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "could not be read"),
        (b"\xff\xfe{", "could not be read"),
        (b'{"protocol":1,"message":' + b"[" * 99_999, "could not be read"),
        (b" " * (messages.MAX_BYTES + 1), "larger than the limit"),
        (raw({"kind": "Join"}, 0), "player’s MM Desktop is too old"),
        (raw({"kind": "Join"}, 2), "GM’s MM Desktop is too old"),
        (raw(messages.Orders(())), "may not send “Orders”"),
        (raw({"kind": "Join", "sheet": {}, "saved": True}), "format"),
        (raw(messages.Update(3, (Replace(("id",), "someone"),), True)), "only its own"),
        (raw(messages.Update(3, (Replace(("character", "fate"), -1),), True)), "at least 0"),
        (raw(messages.Update(3, (Replace(("nowhere",), 1),), True)), "does not fit"),
        (join_as(sample(BRAMBLE).but(owner=Owner("x"))), "another game"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_message_is_refused_to_both_sides_and_the_table_plays_on(table, content, reason):
    ilse = table.player("network")
    line, before = table.network.lines["Ilse"], (table.campaign.value, table.member(ilse).document)
    content = content.replace(b'"number":3', b'"number":%d' % len(line.said))
    table.host.received("Ilse", content)
    line.flush()
    assert reason in line.session.problem and reason in table.campaign.notice
    assert (table.campaign.value, table.member(ilse).document) == before
    table.order(HIT)
    table.settle()
    assert table.member(ilse).character.points.wounds == 2


def test_a_device_cannot_bring_another_ones_character_until_the_gm_allows_it(table):
    ilse, odo = table.player("network"), table.player("network", "Odo")
    theirs = for_the_gm(ilse.value).but(character=hero(9), owner=Owner("other", 9))
    table.host.received("Odo", join_as(theirs))
    assert "another device" in table.campaign.notice and table.member(ilse).character == hero()
    assert table.member(odo).connected
    table.campaign.free_seat(ilse.value.id)
    table.host.received("Odo", join_as(theirs))
    assert table.member(ilse).character == hero(9)


@pytest.mark.parametrize("wrong", ["to", "campaign", "kind", "protocol"])
def test_a_player_refuses_what_is_not_theirs_to_do(table, wrong):
    ilse = table.player("network")
    address = {"to": ilse.value.id, "campaign": table.campaign.value.id}
    if wrong in address:
        address[wrong] = "another"
    order = Order(game="machines", name="Hit", id="o", sequence=1, command=as_data(HIT), **address)
    message = messages.Join({}, True) if wrong == "kind" else messages.Orders((order,))
    line = table.network.lines["Ilse"]
    line.session.received(raw(message, 2 if wrong == "protocol" else 1))
    line.flush()
    assert ilse.character == hero() and line.session.problem
    assert line.session.problem in table.campaign.notice


def test_a_device_that_leaves_just_as_another_takes_its_seat_leaves_that_one_playing(table):
    ilse, waiting = table.player("network"), []
    table.host.close()
    host = HostSession(table.campaign, lambda *_: None, waiting.append)
    sheet = for_the_gm(ilse.value)
    for device in ("Ilse", "tablet"):
        host.connected(device)
        host.received(device, join_as(sheet))
        if device == "Ilse":
            waiting.pop()()
            table.campaign.free_seat(sheet.id)
    host.disconnected("Ilse")
    host.received("tablet", raw(messages.Update(1, (Replace(("name",), "Ilsa"),), False)))
    waiting.pop()()
    assert table.member(ilse).connected and table.member(ilse).name == "Ilsa"


def test_one_device_cannot_fill_the_party(table):
    table.host.connected("Ilse")
    table.network.lines["Ilse"] = SimpleNamespace(down=[])
    for _ in range(MAX_SEATS_EACH + 1):
        table.host.received("Ilse", join_as(document(owner=Owner("laptop"))))
    assert (
        len(table.campaign.party.members) == MAX_SEATS_EACH and "at most" in table.campaign.notice
    )


def test_a_missing_update_is_made_good_by_joining_again(table):
    ilse = table.player("network")
    ilse.run(HIT)
    table.network.lines["Ilse"].up.clear()
    ilse.run(HIT)
    table.network.lines["Ilse"].flush()
    table.settle()
    assert table.member(ilse).character.points.wounds == 4 and table.member(ilse).connected


def test_a_sheet_that_the_folder_has_overtaken_joins_again(table):
    ilse = table.player("both")
    line = table.network.lines["Ilse"]
    line.drop()
    line.connect()
    ilse.run(HIT)
    table.laptops[0].sync()
    table.campaign.rescan()
    line.flush()
    assert table.member(ilse).connected and not line.session.problem


def test_a_removed_character_is_told_and_sees_no_more(table):
    ilse = table.player("network")
    table.campaign.run(RemoveFromParty((ilse.value.id,)))
    ilse.run(HIT)
    table.settle()
    session = table.network.lines["Ilse"].session
    assert "out of the party" in session.problem and not session.welcome
    assert not table.campaign.party.members
