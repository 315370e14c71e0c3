"""The GM's side of the live table, in the real window and over loopback sockets."""

import socket

import pytest


@pytest.fixture
def gm(user):
    return user.start(gm=True)


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex((address.ip, address.port)) == 0


@pytest.mark.parametrize("leave", ["close_table", "close", "_delete", "_new"])
def test_the_table_listens_only_while_its_campaign_is_open(gm, leave):
    assert gm.table is None and gm.workspace._network is None
    table = gm.open_table()
    assert gm.open_table() is table and is_listening(table.host.address)
    getattr(gm, leave)(*(["Another"] if leave == "_new" else []))
    assert gm.table is None and not is_listening(table.host.address)
