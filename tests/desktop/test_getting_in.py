import pytest
import segno
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from mm_desktop.desktop.table.bridge import NetworkBridge
from mm_desktop.desktop.table.invitation import InvitationDialog
from mm_desktop.desktop.table.join import JoinDialog
from mm_desktop.table.network.addresses import Destination, OwnAddress
from mm_desktop.table.network.guest import State
from tests.driver import settle
from tests.loopback import Heard


def words(user):
    return "\n".join(label.text() for label in user.shown(QLabel))


def join_dialog(user, room):
    laptop, guests = room.laptop("Wren"), []

    def join(destination):
        guests.append(laptop.join("character", "Wren", Heard(), destination))
        return guests[-1]

    return JoinDialog(user.start(), laptop, join), guests


def test_the_bridge_delivers_with_no_timer(until, room):
    gm, laptop, heard = room.laptop("gm"), room.laptop("Wren"), Heard()
    bridges = [NetworkBridge(gm), NetworkBridge(laptop)]
    host = gm.open_table("campaign", "Friday", heard)
    guest = laptop.join("character", "Wren", Heard(), Destination((host.address,)))
    until(lambda: host.knocks)
    host.let_in(host.knocks[0])
    until(lambda: guest.state is State.CONNECTED)
    guest.send(b"roll")
    until(lambda: heard.messages == [b"roll"])
    bridges[0].network.close()
    until(lambda: guest.state is State.RETRYING)


def test_the_gm_lets_in_turns_away_and_removes(user, room):
    host, _ = room.open()
    watchers = list(host.watchers)
    InvitationDialog(user.start(), host)
    wren = room.knock("Wren", host)
    room.until(lambda: host.knocks)
    odo = room.knock("Odo", host)
    room.until(lambda: len(host.knocks) == 2)
    user.click("Let in Wren")
    user.click("Turn away Odo")
    room.until(lambda: (wren.state, odo.state) == (State.CONNECTED, State.ENDED))
    assert words(user).split()[-2:] == ["Wren", "Here"] and "Odo" not in words(user)
    user.click("Remove Wren")
    user.click("Remove")
    room.until(lambda: wren.state is State.ENDED)
    assert "Nobody has joined" in words(user)
    user.click("Close the table")
    assert not host.is_open and not user.dialog and host.watchers == watchers


def test_the_link_and_its_code_follow_a_renewal_and_the_choice_of_address(user, room):
    host, _ = room.open()
    host.addresses = [OwnAddress("192.168.1.20", "wlan0"), OwnAddress("10.8.0.2", "tun0")]
    panel, first = InvitationDialog(user.start(), host).panel, host.link
    user.pick("Address in the invitation", "10.8.0.2 (VPN")
    user.click("Renew")
    user.click("Copy link")
    assert QGuiApplication.clipboard().text() == panel.link.text() == host.link
    assert host.link.startswith("http://10.8.0.2:") and host.link[-32:] != first[-32:]
    picture = panel.code.grab().toImage()
    rows = [list(row) for row in segno.make_qr(host.link, error="m").matrix_iter(border=4)]
    size, spare = divmod(picture.width(), len(rows))
    centres = [spare // 2 + at * size + size // 2 for at in range(len(rows))]
    assert [[picture.pixelColor(x, y).black() > 127 for x in centres] for y in centres] == rows


def test_a_player_picks_a_table_and_waits_to_be_let_in(user, room, monkeypatch):
    host, _ = room.open()
    stops = []

    def search(_, found):
        found((Destination((host.address,), name="Friday"),))
        return lambda: stops.append(True)

    monkeypatch.setattr("mm_desktop.table.network.network.Network.search", search)
    _, guests = join_dialog(user, room)
    user.click("Join Friday")
    room.until(lambda: "Waiting for the GM" in words(user))
    host.let_in(host.knocks[0])
    room.until(lambda: not user.dialog)
    assert guests[0].state is State.CONNECTED and stops == [True]


def test_a_player_is_told_of_a_bad_or_old_link_and_tries_again(user, room):
    host, _ = room.open()
    old = host.link
    host.renew()
    _, guests = join_dialog(user, room)
    for typed, answer in (("Friday", "not a table’s link"), (old, "not the table’s current one")):
        user.fill("Link or address", typed)
        user.press("Return")
        room.until(lambda answer=answer: answer in words(user))
    user.fill("Link or address", host.link)
    user.click("Join")
    room.until(lambda: not user.dialog)
    assert guests[-1].state is State.CONNECTED


@pytest.mark.parametrize("close", ["reject", "close"])
def test_cancelling_withdraws_the_knock(user, room, close):
    host, _ = room.open()
    dialog, _ = join_dialog(user, room)
    dialog.join(Destination((host.address,)))
    room.until(lambda: host.knocks)
    getattr(dialog, close)()
    settle()
    room.until(lambda: not host.knocks)
