from contextlib import suppress

import ifaddr
import pytest
from hypothesis import given, strategies as st
from zeroconf.asyncio import AsyncServiceInfo

from mm_desktop.engine.values import Refused
from mm_desktop.table.network import greetings, mdns
from mm_desktop.table.network.addresses import (
    Address,
    Destination,
    Listen,
    invitation_link,
    own_addresses,
    parse_destination,
    parse_listen,
)
from mm_desktop.table.network.pipe import Allowance

SECRET = "0123456789abcdef" * 2
LINK = f"http://192.168.1.20:7457/#{SECRET}"


@pytest.mark.parametrize(
    "typed",
    [
        f"  {LINK}\n",
        LINK.upper(),
        f"Join us: <{LINK}>.",
        f"{LINK}.",
        f"192.168.1.20#{SECRET}",
        LINK.replace("#", "\u200b#"),
        LINK.replace("192", "１９２"),
    ],
)
def test_a_link_is_found_however_it_is_pasted(typed):
    assert parse_destination(typed) == Destination((Address("192.168.1.20", 7457),), SECRET)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not a table’s link"),
        ("http://example.test/", "not a table’s link"),
        ("192.168.1", "not a table’s link"),
        ("192.168.1.300", "not an IPv4 address"),
        ("192.168.1.20:99999", "port"),
        ("192.168.1.20:74x7", "port"),
        ("0.0.0.0:7457", "not the address of one laptop"),
        (LINK[:-3], "cut short"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause_and_without_its_secret(typed, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        parse_destination(typed)
    assert SECRET[:8] not in str(refusal.value)


@given(st.integers(0, 255), st.integers(1, 65535), st.binary(min_size=16, max_size=16))
def test_every_link_reads_back(host, port, secret):
    address = Address(f"10.0.0.{host}", port)
    link = invitation_link(address, secret.hex())
    assert parse_destination(link) == Destination((address,), secret.hex())


@given(st.text() | st.text("0123456789.:#/ "))
def test_any_text_is_read_or_refused(typed):
    with suppress(Refused):
        assert parse_destination(typed).addresses[0].port > 0
    with suppress(Refused):
        assert parse_listen(typed).ip.count(".") == 3
    assert greetings.decode(typed) is None


def test_listen_takes_an_address_and_perhaps_a_port():
    assert parse_listen("127.0.0.1") == Listen("127.0.0.1", None)
    assert parse_listen(" Localhost:0 ") == Listen("127.0.0.1", 0)
    assert parse_listen("0.0.0.0:80") == Listen("0.0.0.0", 80)
    for typed in ("", ":80", "127.0.0.1:", "127.0.0.1:-1", "::1", "wifi"):
        with pytest.raises(Refused):
            parse_listen(typed)


def test_the_wifi_ranks_above_vpns_and_virtual_adapters(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "eth0": "169.254.3.3",
        "tailscale0": "100.64.0.2",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Intel(R) Wi-Fi 6": "172.20.10.2",
    }
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
    assert [each.ip for each in own_addresses(Listen())] == list(adapters.values())[:0:-1]
    assert [each.ip for each in own_addresses(Listen("100.64.0.2"))] == ["100.64.0.2"]
    assert own_addresses(Listen("127.0.0.1")) == ()


def test_an_announcement_counts_only_if_it_leads_to_another_laptop():
    def announced(*ips, **properties):
        name = f"x.{mdns.SERVICE}"
        service = AsyncServiceInfo(
            mdns.SERVICE, name, 9, properties=properties, parsed_addresses=list(ips)
        )
        return mdns.destination_of(service)

    assert announced("127.0.0.1", "10.0.0.2", id="t", name="Fri\nday") == Destination(
        (Address("10.0.0.2", 9),), table="t", name="Fri day"
    )
    assert announced("127.0.0.1", "0.0.0.0", id="t") is None
    assert announced("10.0.0.2", name="No id") is None


def test_an_allowance_permits_a_burst_and_then_a_steady_rate(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("mm_desktop.table.network.pipe.monotonic", lambda: now[0])
    allowance = Allowance(10)
    assert [allowance.spend(10), allowance.spend(5)] == [0, 0.5]
    now[0] = 3600
    assert [allowance.spend(10), allowance.spend(1)] == [0, 0.1]
