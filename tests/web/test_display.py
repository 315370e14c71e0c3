"""The players' display in a browser: what it shows, and that it can do nothing else."""

import pytest

from mm_desktop.campaign.commands import NextTurn, ShowPlayers
from mm_desktop.campaign.handout_commands import ShowHandout
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.engine.values import Refused
from mm_desktop.storage.handouts import Handout
from mm_desktop.table.network import greetings
from mm_desktop.table.network.guest import State
from mm_desktop.views.blocks import Meter
from mm_desktop.web.messages import Look
from tests.loopback import Room
from tests.making import BRAMBLE, hero, sample
from tests.network.test_guards import Device
from tests.phones import PhoneTable, everything_in, words_in
from tests.tour_of_handouts import a_map


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room


def shown(table, tv, *commands):
    for command in commands:
        table.campaign.run(command)
    table.settle()
    return tv.screen.pages


@pytest.mark.parametrize("game", ["machines", "faunae"])
def test_it_follows_the_turns_and_shows_as_much_as_the_gm_chooses(table, game):
    table.add("Wren", hero() if game == "machines" else sample(BRAMBLE).character, game=game)
    tv = table.phone(is_display=True)
    assert words_in(shown(table, tv, NextTurn())["turns"]) == "Wren\nnow"
    assert (tv.screen.game, tv.screen.header.badge) == (game, "Round 1")
    condition = words_in(shown(table, tv)["party"])
    assert words_in(shown(table, tv, ShowPlayers("names"))["party"]) == "W\nWren" != condition
    party = shown(table, tv, ShowPlayers("everything"))["party"]
    assert any(isinstance(each, Meter) for each in everything_in(party))
    tv.connect()
    assert tv.screen.pages["party"] == party


def test_a_handouts_picture_is_served_only_while_it_is_shown(table):
    table.add("Wren")
    tv, links = table.phone(is_display=True), table.table.host.links
    handout = Handout("map", "The map", picture=table.workspace.pictures.keep(a_map()))
    pages = shown(table, tv, KeepPiece(handout), ShowHandout("map"))
    url = pages["handout"][1].url
    assert not pages["party"] and links.fetch(url).body == a_map()
    assert not shown(table, tv, ShowHandout(None))["handout"]
    with pytest.raises(Refused):
        links.fetch(url)


def test_a_display_takes_no_character_and_is_told_no_secret(table):
    table.add("Wren")
    take = table.phone().tap_on("Wren")
    tv, before = table.phone(is_display=True), table.campaign.value
    tv.send(Look(tv.visit))
    tv.tap(take)
    assert table.campaign.value == before and not tv.screen.tabs
    secret = table.table.host.link.partition("#")[2]
    assert tv.received and secret.encode() not in b"".join(tv.received)


def test_a_displays_link_and_token_let_in_no_player(room):
    host, heard = room.open()
    secret = host.display_link.partition("#")[2]
    assert Device(room, host).hello(secret=secret)["reason"] == greetings.OLD_INVITATION.reason
    laptop, _ = room.join("Odo", host.display_link.replace("/display", "/"))
    room.until(lambda: laptop.state is State.ENDED)
    tv = Device(room, host)
    assert tv.hello(secret=secret, display=True)["type"] == "welcome"
    tv.send(b'{"protocol": 1, "message": {"kind": "Join"}}')
    assert Device(room, host).hello(secret="")["reason"] == greetings.OTHER_ROLE.reason
    tv.socket.close()
    room.until(lambda: not host.connected_displays)
    assert not heard and [each.is_display for each in host.devices] == [True]


def test_a_display_that_knocks_is_let_in_as_a_display_only(room):
    host, heard = room.open()
    tv = Device(room, host)
    assert tv.hello(secret="", knock=True, display=True)["type"] == "wait"
    host.let_in(host.knocks[0])
    assert tv.next()["device"] in host.connected_displays
    assert heard == [("knocked", "P")]


def test_the_displays_link_is_renewed_with_the_invitation(room):
    host, _ = room.open()
    old = host.display_link.partition("#")[2]
    host.renew()
    refusal = Device(room, host).hello(secret=old, display=True)
    assert refusal["reason"] == greetings.OLD_INVITATION.reason
