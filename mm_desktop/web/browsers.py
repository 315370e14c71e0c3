"""The browsers at an open table, and the role that each of them has."""

from functools import partial

from mm_desktop.play import phone_characters, phone_seats
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_table import OpenTable
from mm_desktop.web import messages
from mm_desktop.web.browser import Browser
from mm_desktop.web.company.whisper_post import WhisperPost
from mm_desktop.web.display import Displays
from mm_desktop.web.files import Files
from mm_desktop.web.lobby import Lobby
from mm_desktop.web.own_seat import MakePdf, OwnSeat
from mm_desktop.web.player import Player
from mm_desktop.web.role import Role


class Browsers:
    """Serves a table's browsers from now until it closes. It is the table's `BrowserSide`."""

    def __init__(self, table: OpenTable, make_pdf: MakePdf | None = None) -> None:
        self.table, self.campaign, self._make_pdf = table, table.campaign, make_pdf
        self._browsers: dict[str, Browser] = {}
        self._roles: dict[str, Role] = {}
        self._on_phones: list[AnyOpenCharacter] = []
        self._let_in = {each.id for each in table.host.devices}
        table.browsers = self
        table.host.watchers.append(self._forget_removed_devices)
        Displays(self.campaign, table.host)
        WhisperPost(self.campaign, table.host)
        self.campaign.listeners.append(self._follow_campaign)
        self._follow_campaign()

    def role_of(self, device_id: str) -> Role:
        """A device's role as things stand. It is the same object for as long as that lasts."""
        role, member = self._roles.get(device_id), phone_seats.find(self.campaign, device_id)
        browser = self._browsers[device_id]
        if member and member.opened:
            if isinstance(role, Player) and role.opened is member.opened:
                return role
            player = Player(
                self.campaign, member.opened, browser, self._files(device_id, member.opened)
            )
            OwnSeat(player, device_id, self._make_pdf)
            return self._give(device_id, player)
        if isinstance(role, Lobby):
            return role
        return self._give(device_id, Lobby(self.campaign, device_id))

    def recognises(self, content: bytes) -> bool:
        return messages.is_from_browser(content)

    def received(self, device_id: str, content: bytes) -> None:
        if device_id not in self._browsers:
            self._browsers[device_id] = Browser(
                partial(self.role_of, device_id),
                lambda: self.campaign.game,
                partial(self.table.host.send, device_id),
                self.campaign.workspace.network.inbox.post,
            )
        self._browsers[device_id].received(content)

    def disconnected(self, device_id: str) -> None:
        self._browsers[device_id].disconnected()

    def close(self) -> None:
        self.campaign.listeners.remove(self._follow_campaign)
        self.table.host.watchers.remove(self._forget_removed_devices)
        for role in self._roles.values():
            role.close()
        self._set_on_phones([])
        self.campaign.announce()

    def _files(self, device_id: str, opened: AnyOpenCharacter) -> Files:
        """For links that last while a device plays this character."""

        def is_seated() -> bool:
            member = phone_seats.find(self.campaign, device_id)
            return member is not None and member.opened is opened

        return Files(self.table.host.links, device_id, is_seated)

    def _give(self, device_id: str, role: Role) -> Role:
        if was := self._roles.get(device_id):
            was.close()
        self._roles[device_id] = role
        self._browsers[device_id].changed()
        return role

    def _forget_removed_devices(self) -> None:
        """Nobody else could ever open the character that a removed device had begun."""
        was, self._let_in = self._let_in, {each.id for each in self.table.host.devices}
        for device_id in was - self._let_in:
            if role := self._roles.pop(device_id, None):
                role.close()
            phone_characters.discard_draft(self.campaign, device_id)

    def _follow_campaign(self) -> None:
        seat = self.campaign.value.seat
        members = phone_seats.playable(self.campaign)
        self._set_on_phones([e.opened for e in members if e.opened and seat(e.id).phone])
        for browser in self._browsers.values():
            browser.changed()

    def _set_on_phones(self, characters: list[AnyOpenCharacter]) -> None:
        """A phone that is away still holds its seat, as a locked screen is no reason to lose it."""
        for opened in (*self._on_phones, *characters):
            opened.is_on_phone = opened in characters
        self._on_phones = characters
