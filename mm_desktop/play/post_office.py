"""Carries what the members of an open campaign send each other."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.party import Party
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.orders import Order
from mm_desktop.storage.post import Roster
from mm_desktop.storage.worker import Lane
from mm_desktop.table import numbering, relay
from mm_desktop.table.folder import write_roster
from mm_desktop.table.sealing import laptop_keys
from mm_desktop.table.secret_post import with_opened_post


class PostOffice:
    """Turns saved outgoing entries into orders, and tells everyone who is in the party."""

    def __init__(
        self, campaign: OpenFile[Campaign], party: Party, log: Callable[[Sequence[str]], None]
    ) -> None:
        self._campaign, self._party, self._log = campaign, party, log
        self.lane = Lane(party.workspace.worker)
        campaign.after_save.append(self.tell_party)

    @property
    def roster(self) -> Roster:
        sheets = (each.document for each in self._party.everyone.values())
        campaign = self._campaign
        return relay.roster_of(campaign.value.id, campaign.saved_value, self._names(), sheets)

    def collect(self) -> None:
        """Make orders of the entries that their senders' files now hold."""
        for member in list(self._party.everyone.values()):
            sheet = member.opened.saved_value if member.opened else member.saved_sheet
            if sheet and sheet.outgoing:
                if any(entry.sealed for entry in sheet.outgoing):
                    sheet = with_opened_post(sheet, laptop_keys(self._party.workspace.folders))
                campaign, news = relay.with_relayed(self._campaign.value, sheet, self._names())
                self._campaign.put_quietly(campaign)
                self._log(news)

    def send_back(self, done: Sequence[Order]) -> None:
        """Return to their givers the hand-overs among these orders that were not taken."""
        sheets = {key: each.settled for key, each in self._party.everyone.items() if each.settled}
        if orders := relay.returns(self._campaign.value, done, sheets):
            self._campaign.put_quietly(numbering.with_orders(self._campaign.value, orders))

    def tell_party(self) -> None:
        """Give the roster to the characters on this laptop, and put it in the table's folder."""
        if self._party.closed:
            return
        roster = self.roster
        for member in list(self._party.everyone.values()):
            if member.opened:
                member.opened.post.hear(roster, local=True)
        self.lane.when_free(self._start_writing)

    def _start_writing(self) -> None:
        folder, members = self._campaign.value.folder, self._party.everyone.values()
        if folder and len(members) > 1 and any(each.in_folder for each in members):
            roster, folders = self.roster, self._party.workspace.folders

            def write() -> None:
                write_roster(Path(folder), roster.but(lock=laptop_keys(folders).lock))

            self.lane.start(write, lambda _: None)

    def _names(self) -> dict[str, str]:
        return {member.id: member.name for member in self._party.members}
