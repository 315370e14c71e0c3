"""A campaign's live table: the network's host, joined to the GM's side of the protocol."""

from typing import Protocol

from mm_desktop.play import phone_seats
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.table import messages
from mm_desktop.table.host import HostSession
from mm_desktop.table.network.host import Knock


class BrowserSide(Protocol):
    """Serves the devices that are browsers. A connection's first message shows which are."""

    def recognises(self, content: bytes, /) -> bool: ...
    def received(self, device_id: str, content: bytes, /) -> None: ...
    def disconnected(self, device_id: str, /) -> None: ...
    def close(self) -> None: ...


class OpenTable:
    """Listens from now until `close`. Making one raises `Refused` if it cannot listen.

    `host` has the invitation, the devices and the knocks, and tells its watchers of each change.
    """

    def __init__(self, campaign: OpenCampaign) -> None:
        self.campaign, network = campaign, campaign.workspace.network
        self.browsers: BrowserSide | None = None
        self._is_browser: dict[str, bool] = {}
        self.host = network.open_table(campaign.value.id, campaign.value.name, self)
        self.session = HostSession(campaign, self.host.send, network.inbox.post)
        self.host.watchers.append(self._follow_host)
        campaign.listeners.append(self._follow_name)
        self._follow_host()

    @property
    def is_open(self) -> bool:
        return self.host.is_open

    def close(self) -> None:
        """Stop listening. The devices are told, and come back when the table next opens."""
        self.host.close()

    def answer(self, member_id: str, question_id: str, *values: messages.AnswerValue) -> None:
        """Settle a player's question, and any that follow. Refused if their device is away."""
        self.session.send_to(member_id, messages.Answer(question_id, values[0], values[1:]))

    def connected(self, device_id: str) -> None:
        self.session.connected(device_id)

    def received(self, device_id: str, message: bytes) -> None:
        if self.browsers and device_id not in self._is_browser:
            self._is_browser[device_id] = self.browsers.recognises(message)
        if self.browsers and self._is_browser[device_id]:
            self.browsers.received(device_id, message)
        else:
            self.session.received(device_id, message)

    def disconnected(self, device_id: str) -> None:
        self.session.disconnected(device_id)
        if self._is_browser.pop(device_id, False) and self.browsers:
            self.browsers.disconnected(device_id)

    def knocked(self, knock: Knock) -> None:
        """The knock waits in `host.knocks` until the GM decides."""

    def _follow_name(self) -> None:
        self.host.rename(self.campaign.value.name)

    def _follow_host(self) -> None:
        let_in = [each.id for each in self.host.devices]
        here = frozenset(filter(self.host.is_connected, let_in))
        phone_seats.follow_devices(self.campaign, let_in, here)
        if not self.host.is_open:
            self.host.watchers.remove(self._follow_host)
            self.campaign.listeners.remove(self._follow_name)
            self.session.close()
            if self.browsers:
                self.browsers.close()
