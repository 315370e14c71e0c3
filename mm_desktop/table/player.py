"""A player's side of the protocol, for one character at one campaign's table."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, assert_never

import msgspec

from mm_desktop.engine.values import Refused
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.orders import Order
from mm_desktop.storage.post import Roster
from mm_desktop.storage.stored import compact
from mm_desktop.table import messages, role_views, shared_packs
from mm_desktop.table.edits import edits_between
from mm_desktop.table.whispers import Conversation, Keeper


class OwnCharacter(Keeper, Protocol):
    """What a player's session needs of an open character."""

    listeners: list[Callable[[], None]]
    after_save: list[Callable[[], None]]

    @property
    def value(self) -> AnyDocument: ...

    @property
    def saved_value(self) -> AnyDocument | None: ...

    @property
    def folders(self) -> Folders: ...

    @property
    def notice(self) -> str: ...

    def set_notice(self, notice: str) -> None: ...

    def claim(self) -> None: ...

    def receive(self, orders: Iterable[Order]) -> None: ...

    def hear(self, roster: Roster) -> None: ...

    def answer(self, question_id: str, *values: str | tuple[int, ...]) -> None: ...


class PlayerSession:
    """Joins one open character to a network, as `HostSession` does a campaign.

    Making one records this laptop as the character's owner.
    """

    def __init__(self, character: OwnCharacter, send: Callable[[bytes], None]) -> None:
        self.character, self._send = character, send
        self.listeners: list[Callable[[], None]] = []
        """Called when any of the next five attributes has changed."""
        self.welcome: messages.Welcome | None = None
        """The campaign, while the character is seated at its table."""
        self.turn_order, self.turn = messages.TurnOrder(), messages.Turn()
        self.rolls = messages.Rolls()
        self.problem = ""
        """Why either side last refused a message."""
        self._is_connected = False
        self._orders: tuple[Order, ...] = ()
        self._told: tuple[AnyDocument, bool] | None = None
        self._sheet: Any = None
        """The sheet as the host has it, or None if the next message must be a `Join`."""
        self._updates = 0
        self._conversation: Conversation | None = None
        character.claim()
        character.listeners.append(self._tell_host)
        character.after_save.append(self._after_save)

    @property
    def is_my_turn(self) -> bool:
        return self.turn.yours is not None and self.turn.yours == self.turn.current

    def close(self) -> None:
        self.character.listeners.remove(self._tell_host)
        self.character.after_save.remove(self._after_save)
        self.disconnected()

    def connected(self) -> None:
        self._leave_seat()
        self._is_connected, self._told, self.problem = True, None, ""
        self._tell_host()

    def disconnected(self) -> None:
        self._is_connected = False
        self._leave_seat()
        self._announce()

    def received(self, content: bytes) -> None:
        if not self._is_connected:
            return
        try:
            self._take(messages.from_host(content))
        except Refused as reason:
            self.problem = str(reason)
            self.send(messages.refusal(reason))
        self._announce()

    def send(self, message: messages.FromPlayer) -> None:
        if not self._is_connected:
            raise Refused("The table is out of reach.")
        self._send(messages.encode(message))

    def _take(self, message: messages.FromHost) -> None:
        match message:
            case messages.Refusal(reason, unseated):
                self.problem = reason
                if unseated:
                    self._join_again()
            case messages.Welcome():
                self.welcome, self.problem = message, ""
                self._conversation = Conversation(self.character, message.campaign)
                self._tell_whispers()
            case messages.SeatFree():
                self._leave_seat()
                self._told = None
                self._tell_host()
            case messages.Orders(orders):
                self._require_ours(orders)
                self._orders = orders
                self._carry_out_orders()
            case messages.Answer(question, value, then):
                self._require_ours(())
                self.character.answer(question, value, *then)
            case messages.Party(roster):
                if self.welcome is None or roster.campaign != self.welcome.campaign:
                    raise Refused("A list of the party is from another campaign.")
                if self.character.saved_value:
                    self.character.hear(roster)
            case messages.TurnOrder():
                self.turn_order = message
            case messages.Turn():
                self.turn = message
            case messages.Rolls():
                self.rolls = message
            case messages.Whispers():
                self._require_ours(())
                if self._conversation:
                    self._conversation.take(message)
                    self._tell_whispers()
            case messages.PackOffer() | messages.SharedPack():
                self._take_packs(message)
            case _:
                assert_never(message)

    def _take_packs(self, message: messages.PackOffer | messages.SharedPack) -> None:
        self._require_ours(())
        assert self.welcome
        character, campaign_id = self.character, self.welcome.campaign
        if isinstance(message, messages.PackOffer):
            if (want := shared_packs.lacking(character.folders, campaign_id, message)).ids:
                self.send(want)
        elif news := shared_packs.keep(character.folders, message.text.encode(), campaign_id):
            character.set_notice(shared_packs.with_news(character.notice, news))

    def _tell_whispers(self) -> None:
        if self.welcome and self._conversation and (news := self._conversation.news()):
            self.send(news)

    def _require_ours(self, orders: Iterable[Order]) -> None:
        if self.welcome is None:
            raise Refused("The character has no seat at this table.")
        for order in orders:
            if order.to != self.character.value.id:
                raise Refused("An order is for another character.")
            if order.campaign not in (None, self.welcome.campaign):
                raise Refused("An order is from another campaign.")

    def _join_again(self) -> None:
        """A sheet is offered only once, so that refusals cannot loop. Its next change is too."""
        has_changed = self._sheet is not None and self._updates > 0
        self._leave_seat()
        if has_changed:
            self._told = None
            self._tell_host()

    def _leave_seat(self) -> None:
        self.welcome, self._sheet, self._orders = None, None, ()
        self.turn_order, self.turn = messages.TurnOrder(), messages.Turn()

    def _carry_out_orders(self) -> None:
        if self.character.saved_value:
            self.character.receive(self._orders)

    def _after_save(self) -> None:
        """Acknowledge what is now saved, and go on with orders that waited behind a question."""
        self._tell_host()
        self._tell_whispers()
        self._carry_out_orders()

    def _tell_host(self) -> None:
        value, on_disk = self.character.value, self.character.saved_value
        # While there are two versions of the file, the player may yet choose the other.
        if not self._is_connected or on_disk is None:
            return
        view = role_views.for_the_gm(value)
        saved = on_disk is value or view == role_views.for_the_gm(on_disk)
        if (view, saved) == self._told:
            return
        sheet, number = msgspec.json.decode(compact(view)), self._updates + 1
        message: messages.FromPlayer = messages.Join(sheet, saved)
        if self._sheet is None:
            number = 0
        else:
            message = messages.Update(number, tuple(edits_between(self._sheet, sheet)), saved)
        self._told = view, saved
        try:
            content = messages.encode(message)
        except Refused as reason:
            self.problem = f"The sheet cannot be sent. {reason}"
            self.send(messages.refusal(self.problem))
            self._announce()
            return
        self._sheet, self._updates = sheet, number
        self._send(content)

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
