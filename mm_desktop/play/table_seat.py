"""An open character's seat at a live table. Until it joins one, it loads no network code."""

from collections.abc import Callable
from typing import TYPE_CHECKING, assert_never

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.my_table import Connection, MyTable, TableAction, TurnRow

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
        self.is_receiving = False
        """Whether the change that is being announced came from the table."""
        self._obstacle: MyTable | None = None
        """Why the character has not tried to come back."""

    @property
    def remembered(self) -> str | None:
        """The name of the table that the character comes back to, if there is one."""
        return self.workspace.settings.tables.get(self.opened.value.id)

    @property
    def has_table(self) -> bool:
        return bool(self.guest) or self.remembered is not None

    @property
    def table(self) -> MyTable:
        """All that the player is shown of the table."""
        guest, session, remembered = self.guest, self.session, self.remembered
        if guest is None:
            if remembered is None:
                return MyTable()
            waiting = MyTable(connection=Connection.CONNECTING, name=remembered, comes_back=True)
            return self._obstacle or waiting
        from mm_desktop.table.network.guest import State

        table = MyTable(
            name=guest.table_name, reason=guest.reason, comes_back=remembered is not None
        )
        match guest.state:
            case State.KNOCKING:
                return table.but(connection=Connection.KNOCKING)
            case State.RETRYING:
                return table.but(connection=Connection.OUT_OF_REACH)
            case State.ENDED:
                return table.but(connection=Connection.REFUSED)
        if session and session.welcome:
            return _seated(table.but(name=session.welcome.name), session, guest.problem)
        if session and session.problem:
            return table.but(connection=Connection.REFUSED, reason=session.problem)
        return table.but(connection=Connection.CONNECTING)

    def perform(self, action: TableAction) -> None:
        match action:
            case TableAction.TRY_AGAIN | TableAction.PLAY_FROM_HERE:
                self.close()
                self.come_back(take_over=action is TableAction.PLAY_FROM_HERE)
            case TableAction.STOP_WAITING | TableAction.DISMISS:
                self.stop_waiting()
            case TableAction.LEAVE:
                self.leave()
            case TableAction.JOIN:
                raise Refused("Choose a table to join.")
            case _:
                assert_never(action)

    @property
    def campaign_id(self) -> str:
        """Of the table that the character sits at, or comes back to. Empty if there is none."""
        known = self.workspace.settings.table_campaigns.get(self.opened.value.id, "")
        return known if self.remembered is not None else ""

    def _remember_campaign(self, campaign_id: str) -> None:
        settings, own = self.workspace.settings, self.opened.value.id
        if settings.table_campaigns.get(own, "") != campaign_id:
            campaigns = settings.table_campaigns | {own: campaign_id}
            self.workspace.save_settings(settings.but(table_campaigns=campaigns))

    def join(self, destination: "Destination") -> "Guest":
        """Ask to join a table, in place of any other."""
        self.close()
        self._remember_campaign("")
        character = self.opened.value
        guest = self.workspace.network.join(character.id, character.name, self, destination)
        self._follow(guest)
        return guest

    def come_back(self, take_over: bool = False) -> None:
        """Return to the remembered table, unless the character is played somewhere else."""
        if self.remembered is None or self.guest:
            return
        character, network = self.opened.value, self.workspace.network
        refused = MyTable(connection=Connection.REFUSED, name=self.remembered, comes_back=True)
        if not take_over and (elsewhere := self._played_elsewhere()):
            self._follow(None, refused.but(reason=elsewhere, played_elsewhere=True))
            return
        try:
            guest = network.come_back(character.id, character.name, self)
        except Refused as refusal:
            self._follow(None, refused.but(reason=str(refusal)))
            return
        if guest is None:
            self._remember(None)
            reason = "This laptop has no key to that table any more. Join it again."
            self.opened.set_notice(reason)
        self._follow(guest)

    def stop_waiting(self) -> None:
        """Give up an attempt to join, and go back to any table from before it."""
        self.close()
        self.come_back()
        self._announce()

    def leave(self) -> None:
        """Disconnect, and do not come back unasked."""
        self.close()
        self.opened.post.leave()
        self._remember(None)
        self._announce()

    def close(self) -> None:
        """Disconnect until the character is next opened."""
        guest, session = self.guest, self.session
        if session and self.opened.file.unsaved:
            self.workspace.files.save_soon()  # The GM's board keeps only what has been saved.
        if guest:
            guest.watchers.remove(self._guest_changed)
            guest.close()
        if session:
            session.listeners.remove(self._announce)
            session.close()
        self.guest, self.session, self._obstacle = None, None, None

    def connected(self) -> None:
        from mm_desktop.table.player import PlayerSession

        assert self.guest
        if self.session is None:
            self.session = PlayerSession(self.opened, self.guest.send)
            self.session.listeners.append(self._announce)
        self._remember(self.guest.table_name)
        self.opened.orders.tells_of_turns = False
        self.session.connected()

    def received(self, message: bytes) -> None:
        if self.session:
            self.is_receiving = True
            try:
                self.session.received(message)
            finally:
                self.is_receiving = False
            self._follow_name()

    def _follow_name(self) -> None:
        """The GM may rename the campaign while the character is seated."""
        guest, welcome = self.guest, self.session.welcome if self.session else None
        if guest and welcome and welcome.name != guest.table_name:
            guest.table_name = welcome.name
            self._remember(welcome.name)

    def disconnected(self, reason: str) -> None:
        self.opened.orders.tells_of_turns = True
        if self.session:
            self.session.disconnected()

    def _played_elsewhere(self) -> str:
        character = self.opened.value
        if character.owner and character.owner.laptop != self.workspace.store.laptop:
            return "This character was last played on another laptop."
        if self.workspace.network.has_guest(character.id):
            return "Another window has a copy of this character at the table."
        return ""

    def _follow(self, guest: "Guest | None", obstacle: MyTable | None = None) -> None:
        self.guest, self._obstacle = guest, obstacle
        if guest:
            guest.watchers.append(self._guest_changed)
        self._announce()

    def _guest_changed(self) -> None:
        if self.guest and self.guest.is_forgotten:
            self._remember(None)
        self._announce()

    def _remember(self, table_name: str | None) -> None:
        remember_table(self.workspace, self.opened.value.id, table_name)

    def _announce(self) -> None:
        if self.session and self.session.welcome:
            self._remember_campaign(self.session.welcome.campaign)
        for listener in list(self.listeners):
            listener()


def _seated(table: MyTable, session: "PlayerSession", problem: str) -> MyTable:
    turn = session.turn
    return table.but(
        connection=Connection.SEATED,
        reason=session.problem or problem,
        played_by_gm=turn.played_by_gm,
        round=turn.round,
        turn_order=tuple(
            TurnRow(place.name, at == turn.current, at == turn.yours, place.out)
            for at, place in enumerate(session.turn_order.places)
        ),
        rolls=session.rolls.lines,
    )


def pass_on_seat(workspace: Workspace, predecessor_id: str, successor_id: str) -> None:
    """Let a successor come back to the table in their predecessor's place, or raise `Refused`."""
    name = workspace.settings.tables.get(predecessor_id)
    if name is None:
        raise Refused("Their predecessor has left it since.")
    workspace.network.share_keys(predecessor_id, successor_id)
    remember_table(workspace, predecessor_id, None)
    remember_table(workspace, successor_id, name)


def remember_table(workspace: Workspace, character_id: str, table_name: str | None) -> None:
    """Store which table a character comes back to. None is no table."""
    settings = workspace.settings
    tables = {key: name for key, name in settings.tables.items() if key != character_id}
    if table_name is not None:
        tables[character_id] = table_name
    if tables != settings.tables:
        workspace.save_settings(settings.but(tables=tables))
