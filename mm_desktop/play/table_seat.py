"""An open character's seat at a live table. Until it joins one, it loads no network code."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.workspace import Workspace

if TYPE_CHECKING:
    from mm_desktop.table.network.addresses import Destination
    from mm_desktop.table.network.guest import Guest
    from mm_desktop.table.player import PlayerSession


class TableSeat:
    """Joins the network's `Guest` to a `PlayerSession`, and remembers the table for next time."""

    def __init__(self, workspace: Workspace, opened: AnyOpenCharacter) -> None:
        self.workspace, self.opened = workspace, opened
        self.listeners: list[Callable[[], object]] = []
        """Called when the connection, or anything that the table shows, has changed."""
        self.guest: Guest | None = None
        self.session: PlayerSession | None = None
        """Made when a table first lets the character in, and kept while it is out of reach."""
        self.problem = ""
        """Why the character has not tried to come back."""

    @property
    def remembered(self) -> str | None:
        """The name of the table that the character comes back to, if there is one."""
        return self.workspace.settings.tables.get(self.opened.value.id)

    def join(self, destination: "Destination") -> "Guest":
        """Ask to join a table, in place of any other."""
        self.close()
        character = self.opened.value
        guest = self.workspace.network.join(character.id, character.name, self, destination)
        self._follow(guest)
        return guest

    def come_back(self, take_over: bool = False) -> None:
        """Return to the remembered table, unless another laptop has played the character since."""
        if self.remembered is None or self.guest:
            return
        character = self.opened.value
        try:
            owner = character.owner
            if owner and owner.laptop != self.workspace.store.laptop and not take_over:
                raise Refused("This character was last played on another laptop.")
            guest = self.workspace.network.come_back(character.id, character.name, self)
        except Refused as refusal:
            self.problem = str(refusal)
            self._announce()
            return
        if guest is None:
            self._remember(None)
        self._follow(guest)

    def leave(self) -> None:
        """Disconnect, and do not come back unasked."""
        self.close()
        self._remember(None)
        self._announce()

    def close(self) -> None:
        """Disconnect until the character is next opened."""
        guest, session = self.guest, self.session
        if guest:
            guest.watchers.remove(self._guest_changed)
            guest.close()
        if session:
            session.listeners.remove(self._announce)
            session.close()
        self.guest, self.session, self.problem = None, None, ""

    def connected(self) -> None:
        from mm_desktop.table.player import PlayerSession

        assert self.guest
        if self.session is None:
            self.session = PlayerSession(self.opened, self.guest.send)
            self.session.listeners.append(self._announce)
        self._remember(self.guest.table_name)
        self.session.connected()

    def received(self, message: bytes) -> None:
        if self.session:
            self.session.received(message)

    def disconnected(self, reason: str) -> None:
        if self.session:
            self.session.disconnected()

    def _follow(self, guest: "Guest | None") -> None:
        self.guest, self.problem = guest, ""
        if guest:
            guest.watchers.append(self._guest_changed)
        self._announce()

    def _guest_changed(self) -> None:
        self._announce()

    def _remember(self, table_name: str | None) -> None:
        remember_table(self.workspace, self.opened.value.id, table_name)

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()


def remember_table(workspace: Workspace, character_id: str, table_name: str | None) -> None:
    """Store which table a character comes back to. None is no table."""
    settings = workspace.settings
    tables = {key: name for key, name in settings.tables.items() if key != character_id}
    if table_name is not None:
        tables[character_id] = table_name
    if tables != settings.tables:
        workspace.save_settings(settings.but(tables=tables))
