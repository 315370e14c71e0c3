"""A GM's laptop with its table open on loopback, for a player's real window to join."""

import time

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.play.open_table import OpenTable
from mm_desktop.table.network.addresses import parse_destination
from mm_desktop.views.my_table import Connection
from tests.driver import settle
from tests.making import workspace_at


class GameMaster:
    """A context manager that closes the table."""

    def __init__(self, home, name="Ashfall"):
        self.workspace = workspace_at(home)
        self.campaign = new_campaign(self.workspace, name)
        self.table = OpenTable(self.campaign)
        self.host = self.table.host

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.workspace.close_network()

    def until(self, condition):
        for _ in range(4_000):
            self.workspace.network.inbox.deliver()
            self.workspace.files.save()
            settle()
            if condition():
                return
            time.sleep(0.003)
        raise AssertionError("It never happened.")

    def seat(self, window):
        """Bring a window's character to the table by the invitation."""
        window.join_table(parse_destination(self.host.link))
        self.until_seated(window)

    def until_seated(self, window):
        seat, own = window.sheet.controller.seat, window.opened.value.id
        self.until(
            lambda: seat.table.connection is Connection.SEATED and own in self.campaign.names
        )

    def order(self, opened, command, kind=GiveOrders):
        """Send a command, and wait until the character has taken it."""
        before = opened.value.receipts
        self.campaign.run(kind("the order", {opened.value.id: command}))
        self.until(lambda: opened.value.receipts != before)

    def sheet_of(self, opened):
        return self.campaign.party.member(opened.value.id).document
