"""Carries whispers between a campaign and the characters that are played on phones.

Both files are on the GM's laptop, and each keeps its side as a laptop's would. So a character who
is taken home has its whispers, and the GM's are "not there yet" while the phone is away.
"""

from typing import NamedTuple

from mm_desktop.play import phone_seats
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.table.network.host import Host
from mm_desktop.table.whispers import Conversation


class _Line(NamedTuple):
    gm: Conversation
    player: Conversation


class WhisperPost:
    """Works after each save of either side, until the table closes."""

    def __init__(self, campaign: OpenCampaign, host: Host) -> None:
        self._campaign, self._host = campaign, host
        self._lines: dict[tuple[AnyOpenCharacter, bool], _Line] = {}
        """By character, and whether its phone is here. One that comes back is told afresh."""
        self._is_due = False
        host.watchers.append(self._follow_host)
        campaign.listeners.append(self._carry_soon)
        campaign.after_save.append(self._carry_soon)

    def _follow_host(self) -> None:
        if self._host.is_open:
            self._carry_soon()
        else:
            self._host.watchers.remove(self._follow_host)
            self._campaign.listeners.remove(self._carry_soon)
            self._campaign.after_save.remove(self._carry_soon)
            self._follow({})

    def _carry_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._campaign.workspace.network.inbox.post(self._carry)

    def _carry(self) -> None:
        self._is_due = False
        if not self._host.is_open:
            return
        campaign, lines = self._campaign, {}
        for member in phone_seats.playable(campaign):
            if member.opened and (phone := campaign.value.seat(member.id).phone):
                key = member.opened, phone in campaign.devices_here
                lines[key] = self._lines.get(key) or _Line(
                    Conversation(campaign, member.id),
                    Conversation(member.opened, campaign.value.id),
                )
        self._follow(lines)
        for (_, is_here), (gm, player) in lines.items():
            if news := player.news():
                gm.take(news)
                self._carry_soon()
            if news := gm.news():
                player.take(news if is_here else news.but(said=()))
                self._carry_soon()

    def _follow(self, lines: dict[tuple[AnyOpenCharacter, bool], _Line]) -> None:
        """Hear of the saves of just these characters."""
        for opened, _ in self._lines:
            opened.after_save.remove(self._carry_soon)
        self._lines = lines
        for opened, _ in lines:
            opened.after_save.append(self._carry_soon)
