"""Players' laptops with no windows, which join the real GM window's table over loopback."""

import time

from mm_desktop.play.table_seat import TableSeat
from mm_desktop.table.network.addresses import Destination, parse_destination
from tests.making import workspace_at


class Player:
    """One laptop, with one character."""

    def __init__(self, home, sheet, campaign):
        self.workspace, self._campaign = workspace_at(home), campaign
        self.opened = self.workspace.library.add(sheet)
        self.id = self.opened.value.id
        self.seat = TableSeat(self.workspace, self.opened)

    @property
    def member(self):
        """As the GM's board has it."""
        return self._campaign.party.member(self.id)


class Players(list):
    """A context manager that opens the table of the user's GM window."""

    def __init__(self, user, folder):
        self.user, self.folder, self.gm = user, folder, user.window

    def __enter__(self):
        self.gm.open_table()
        return self

    def __exit__(self, *_):
        for player in self:
            player.seat.close()
            player.workspace.close_network()

    def add(self, sheet):
        self.append(Player(self.folder / f"laptop {len(self)}", sheet, self.gm.campaign))
        return self[-1]

    def join(self, sheet):
        player = self.add(sheet)
        self.bring(player)
        return player

    def bring(self, player):
        player.seat.join(parse_destination(self.gm.table.host.link))
        self.until(lambda: player.seat.session and player.seat.session.welcome)
        self.until(lambda: player.member and player.member.settled)

    def knock(self, sheet):
        player, host = self.add(sheet), self.gm.table.host
        player.seat.join(Destination((host.address,)))
        self.until(lambda: host.knocks)
        return player

    def leave(self, player):
        player.seat.close()
        self.until(lambda: not player.member.connected)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            for player in self:
                player.workspace.network.inbox.deliver()
                player.workspace.files.save()
            self.user.pause()
            if condition():
                return
            time.sleep(0.002)
        raise AssertionError("It never happened.")
