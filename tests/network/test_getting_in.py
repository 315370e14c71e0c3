import errno
import json
import socket
import subprocess
import sys
import threading

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.table.network import dialer, greetings
from mm_desktop.table.network.addresses import parse_destination
from mm_desktop.table.network.guest import State
from mm_desktop.table.network.inbox import Inbox
from tests.loopback import Heard


def seated(room, host, name="Wren"):
    guest, heard = room.join(name, host.link)
    room.until(lambda: guest.state is State.CONNECTED)
    return guest, heard


def test_the_link_lets_a_laptop_in_and_bytes_flow_both_ways_in_order(room):
    host, gm = room.open()
    guest, player = seated(room, host)
    messages = [b"", *(b"%d" % number for number in range(100)), b"\xff" * 2**21]
    for message in messages:
        guest.send(message)
        host.send(guest.device_id, message)
    room.until(lambda: gm.messages == player.messages == messages)
    assert gm[:2] == [("connected", guest.device_id), ("received", guest.device_id, b"")]
    assert player[0] == ("connected",) and guest.table_name == "Friday"
    guest.close()
    room.until(lambda: gm[-1] == ("disconnected", guest.device_id))


def test_eighty_devices_can_arrive_at_once(room):
    host, _ = room.open()
    laptop, destination = room.laptop("many"), parse_destination(host.link)
    guests = [laptop.join(str(at), "Wren", Heard(), destination) for at in range(80)]
    room.until(lambda: all(guest.state is State.CONNECTED for guest in guests))
    assert len(host.devices) == len({guest.device_id for guest in guests}) == 80


def test_a_knock_waits_for_the_gm(room):
    host, gm = room.open()
    wren, odo = room.knock("Wren", host), room.knock("Odo", host)
    room.until(lambda: wren.state is odo.state is State.KNOCKING)
    assert sorted(gm) == [("knocked", "Odo"), ("knocked", "Wren")] and not host.devices
    knocks = {knock.name: knock for knock in host.knocks}
    host.let_in(knocks["Wren"])
    host.let_in(knocks["Wren"])
    host.turn_away(knocks["Odo"])
    room.until(lambda: (wren.state, odo.state) == (State.CONNECTED, State.ENDED))
    assert odo.reason == "The GM did not let you in."
    assert [device.name for device in host.devices] == ["Wren"] and not host.knocks


def test_a_knock_that_is_given_up_leaves_the_list(room):
    host, _ = room.open()
    guest = room.knock("Wren", host)
    room.until(lambda: host.knocks)
    knock = host.knocks[0]
    guest.close()
    room.until(lambda: not host.knocks)
    host.let_in(knock)
    assert not host.devices


@pytest.mark.parametrize("limit", ["waiting_knocks", "knocks_per_minute"])
def test_knocks_are_limited_and_the_link_still_works(room, limit):
    host, _ = room.open(**{limit: 1})
    room.knock("Wren", host)
    room.until(lambda: host.knocks)
    late = room.knock("Odo", host)
    room.until(lambda: late.reason == greetings.BUSY.reason)
    seated(room, host, "Ilse")
    assert len(host.knocks) == 1


def test_a_device_comes_back_after_either_side_restarts(room):
    host, _ = room.open()
    guest, player = seated(room, host)
    device = guest.device_id
    host.renew()
    host.send(device, b"last words")
    host.close()
    room.until(lambda: guest.state is State.RETRYING)
    assert player[-2:] == [("received", b"last words"), ("disconnected", greetings.CLOSED.reason)]
    again, gm = room.open(port=None)
    room.until(lambda: guest.state is State.CONNECTED)
    assert again.link == host.link and gm == [("connected", device)]
    guest = room.come_back("Wren")
    room.until(lambda: guest.device_id == device)
    guest.close()
    assert room.come_back("Odo") is None
    guest = room.knock("Wren", again)
    room.until(lambda: guest.device_id == device)


def test_a_taken_port_is_left_for_a_free_one_unless_it_was_asked_for(room):
    host, _ = room.open()
    host.close()
    with socket.create_server(("127.0.0.1", host.port)):
        assert room.open(port=None)[0].port != host.port
        with pytest.raises(Refused, match="Another program is using that port"):
            room.open(port=host.port)


def test_a_token_is_not_offered_to_another_table_at_the_same_address(room):
    host, _ = room.open()
    guest, _ = seated(room, host)
    _, gm = room.open(port=host.port, campaign="other")
    room.until(lambda: guest.reason == dialer.OTHER_TABLE.reason)
    assert gm == [] and guest.state is State.RETRYING


@pytest.mark.parametrize("away", [False, True])
def test_a_removed_device_stays_out_even_with_its_old_link(room, away):
    host, _ = room.open()
    link, (guest, _), (other, _) = host.link, seated(room, host), seated(room, host, "Odo")
    if away:
        guest.close()
    host.remove(guest.device_id)
    if away:
        guest = room.come_back("Wren")
    room.until(lambda: guest.reason == greetings.REMOVED.reason)
    assert room.come_back("Wren") is None
    guest, _ = room.join("Wren", link)
    room.until(lambda: guest.reason == greetings.OLD_INVITATION.reason)
    assert host.is_connected(other.device_id) and len(room.open()[0].devices) == 1


def test_a_full_table_says_so(room):
    host, _ = room.open(devices=1)
    seated(room, host)
    late, _ = room.join("Odo", host.link)
    room.until(lambda: late.reason == greetings.FULL.reason)


def test_the_host_keeps_only_a_hash_of_a_token_in_a_private_folder(room):
    host, _ = room.open()
    seated(room, host)
    (kept,), (hosts,) = (room.folder / "Wren").iterdir(), (room.folder / "gm").iterdir()
    token = json.loads(kept.read_text())["seats"][0]["token"]
    assert len(token) == 32 and token not in hosts.read_text()
    assert host.link.partition("#")[2] not in kept.read_text()
    assert sys.platform == "win32" or kept.parent.stat().st_mode & 0o077 == 0


def test_damaged_keys_or_a_full_disk_do_not_stop_play(room, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "")

    room.open()
    next((room.folder / "gm").iterdir()).write_bytes(b"{\xff")
    monkeypatch.setattr("mm_desktop.storage.disk.write", full)
    host, _ = room.open()
    guest, _ = seated(room, host)
    assert "The disk is full." in host.problem and "The disk is full." in guest.problem


def test_closing_frees_the_port_and_ends_the_thread(room):
    host, gm = room.open()
    guest, _ = seated(room, host)
    guest.close()
    for network in room.laptops.values():
        network.close()
    assert gm[-1] == ("disconnected", guest.device_id)
    socket.create_server(("127.0.0.1", host.port)).close()
    assert "network" not in [thread.name for thread in threading.enumerate()]


def test_nothing_is_loaded_before_a_table_opens_and_loopback_announces_nothing(tmp_path):
    program = """
import pathlib, sys
from mm_desktop.table.network.addresses import Listen
from mm_desktop.table.network.network import Network
def loaded(): return sorted({"aiohttp", "asyncio", "zeroconf", "ifaddr"} & set(sys.modules))
network = Network(pathlib.Path(sys.argv[1]), Listen("127.0.0.1", 0))
print(network.come_back("a", "Wren", None), loaded())
network.open_table("a", "Friday", None), network.search(print), network.close()
print(loaded())
"""
    done = subprocess.run(
        [sys.executable, "-c", program, tmp_path], capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == ("None []\n['aiohttp', 'asyncio']\n", "")


def test_a_listener_that_fails_loses_no_later_event():
    inbox, seen = Inbox(), []
    inbox.wake = lambda: seen.append("wake")
    inbox.report(KeyError())
    inbox.post(lambda: seen.append("later"))
    with pytest.raises(KeyError):
        inbox.deliver()
    inbox.deliver()
    assert seen == ["wake", "wake", "later"]
