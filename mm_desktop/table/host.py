"""The GM's side of the protocol, for the devices that a network has admitted."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, assert_never

from mm_desktop.campaign.party_check import PartyProgress
from mm_desktop.engine.values import Refused
from mm_desktop.storage import document
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.orders import Order
from mm_desktop.storage.post import Roster
from mm_desktop.storage.stored import compact
from mm_desktop.table import messages, role_views
from mm_desktop.table.edits import edited
from mm_desktop.table.messages import Message
from mm_desktop.table.remote_sheets import RemoteSheets
from mm_desktop.table.shared_packs import PackSender
from mm_desktop.table.whispers import Conversation, Keeper

_REMOVED = "The GM has taken this character out of the party."
_SEAT_FREED = "The GM has let another device take this character."


class HostedCampaign(Keeper, Protocol):
    """What the host needs of an open campaign."""

    listeners: list[Callable[[], None]]
    after_save: list[Callable[[], None]]
    sheets: RemoteSheets
    packs: PackSender

    @property
    def value(self) -> Campaign: ...

    @property
    def names(self) -> Mapping[str, str]: ...

    @property
    def roster(self) -> Roster: ...

    @property
    def party_check(self) -> PartyProgress | None: ...

    def give_seat(self, device_id: str, sheet: AnyDocument) -> None: ...

    def orders_to_send(self) -> Mapping[str, list[Order]]: ...

    def catch_up(self) -> None: ...

    def set_notice(self, notice: str) -> None: ...


@dataclass
class _Guest:
    """One connection, and the character that it has brought."""

    character_id: str = ""
    name: str = "A device"
    sheet: Any = None
    """As JSON, for the next update to edit."""
    updates: int = 0
    knows_it_has_no_seat: bool = False
    refused_id: str = ""
    """The character that it has brought, while that one's seat is not to be had."""
    told: dict[type[Message], Message] = field(default_factory=dict)
    """The last message of each kind that states how things stand."""
    conversation: Conversation | None = None


class HostSession:
    """Joins one open campaign to a network.

    A network knows nothing of the messages. It admits devices, keeps each connection's bytes in
    order, and may drop a connection at any moment. It calls `connected`, `received` and
    `disconnected` on the main thread, and `send` gives it a device's id and a message.

    `soon` runs an action when the messages at hand have been received, so that a burst of them
    is taken in at once.
    """

    def __init__(
        self,
        campaign: HostedCampaign,
        send: Callable[[str, bytes], None],
        soon: Callable[[Callable[[], None]], None] = lambda action: action(),
    ) -> None:
        self.campaign, self._send, self._soon = campaign, send, soon
        self._guests: dict[str, _Guest] = {}
        self._catch_up_due = False
        campaign.listeners.append(self._tell_everyone)
        campaign.after_save.append(self._tell_everyone)

    def close(self) -> None:
        """Stop following the campaign. Everyone is away from now on."""
        self.campaign.listeners.remove(self._tell_everyone)
        self.campaign.after_save.remove(self._tell_everyone)
        for device_id in list(self._guests):
            self.disconnected(device_id)

    def connected(self, device_id: str) -> None:
        self._unseat(device_id)

    def disconnected(self, device_id: str) -> None:
        self._unseat(device_id)
        del self._guests[device_id]

    def received(self, device_id: str, content: bytes) -> None:
        if device_id not in self._guests:
            return
        guest = self._guests[device_id]
        try:
            self._take(device_id, messages.from_player(content))
        except Refused as reason:
            self._refuse(device_id, str(reason))
            news = f"{guest.name} sent something that was refused. {reason}"
            if not guest.character_id and (name := self.campaign.names.get(guest.refused_id)):
                news = (
                    f"A device has brought {name[:80]}, and was told: “{reason}” To let that copy "
                    "take over, free the seat in the row’s menu."
                )
            self.campaign.set_notice(news)

    def send_to(self, character_id: str, message: Message) -> None:
        """Send a message to the device that plays a character. Refused if it is away."""
        for device_id, guest in self._guests.items():
            if guest.character_id == character_id:
                self._send(device_id, messages.encode(message))
                return
        raise Refused("That character’s device is not connected.")

    def _take(self, device_id: str, message: messages.FromPlayer) -> None:
        match message:
            case messages.Join():
                self._join(device_id, message)
            case messages.Update():
                self._update(device_id, message)
            case messages.Whispers():
                if conversation := self._seated(device_id).conversation:
                    conversation.take(message)
                    self._tell_whispers(device_id)
            case messages.WantPacks():
                if self._seated(device_id).character_id:
                    for pack in self.campaign.packs.wanted(message):
                        self._send(device_id, messages.encode(pack))
            case messages.Refusal(reason):
                name = self._guests[device_id].name
                self.campaign.set_notice(f"{name} could not accept a message. {reason}")
            case _:
                assert_never(message)

    def _seated(self, device_id: str) -> _Guest:
        """The guest, who is refused if it has no seat and has not been told so."""
        guest = self._guests[device_id]
        if not (guest.character_id or guest.knows_it_has_no_seat):
            raise Refused("Join the table with a character first.")
        return guest

    def _join(self, device_id: str, join: messages.Join) -> None:
        sheet, campaign = document.decode(compact(join.sheet)), self.campaign
        if sheet.id in campaign.value.left_out:
            raise Refused(_REMOVED)
        try:
            campaign.give_seat(device_id, sheet)
        except Refused:
            self._guests[device_id].refused_id = sheet.id
            raise
        if self._guests[device_id].character_id != sheet.id:
            self._unseat(device_id)
        self._guests[device_id] = _Guest(sheet.id, sheet.name[:80], join.sheet)
        self._guests[device_id].conversation = Conversation(campaign, sheet.id)
        self._tell(device_id, messages.Welcome(campaign.value.id, campaign.value.name))
        self._show(sheet, join.saved)

    def _update(self, device_id: str, update: messages.Update) -> None:
        guest = self._seated(device_id)
        if guest.knows_it_has_no_seat:
            return  # It was on its way when the device was told.
        if update.number <= guest.updates:
            return
        if update.number > guest.updates + 1:
            self._unseat(device_id)
            raise Refused("An earlier update is missing.")
        data = edited(guest.sheet, update.edits)
        sheet, was = document.decode(compact(data)), self.campaign.sheets.live[guest.character_id]
        if (sheet.id, sheet.game) != (was.id, was.game):
            raise Refused("A device may change only its own character.")
        self.campaign.sheets.require_current(sheet)
        guest.sheet, guest.updates, guest.name = data, update.number, sheet.name[:80]
        self._show(sheet, update.saved)

    def _show(self, sheet: AnyDocument, saved: bool) -> None:
        if saved:
            self.campaign.sheets.keep(sheet)
        self.campaign.sheets.live[sheet.id] = sheet
        self._catch_up_soon()

    def _unseat(self, device_id: str) -> None:
        was, self._guests[device_id] = self._guests.get(device_id), _Guest()
        if was and was.character_id:
            self._mark_away(was.character_id)
            self._catch_up_soon()

    def _mark_away(self, character_id: str) -> None:
        """Drop a character's live sheet, unless another device has taken its seat."""
        if all(guest.character_id != character_id for guest in self._guests.values()):
            self.campaign.sheets.live.pop(character_id, None)

    def _catch_up_soon(self) -> None:
        if not self._catch_up_due:
            self._catch_up_due = True
            self._soon(self._catch_up)

    def _catch_up(self) -> None:
        self._catch_up_due = False
        self.campaign.catch_up()
        self._tell_everyone()

    def _tell_everyone(self) -> None:
        """Send each device whatever has changed in its orders and in its view of the table."""
        if not self._guests:
            return
        campaign, orders = self.campaign.value, self.campaign.orders_to_send()
        places = role_views.seen_turn_order(campaign, self.campaign.names)
        index: dict[str | None, int] = {place.id: at for at, place in enumerate(places)}
        turn_order = messages.TurnOrder(tuple(messages.Place(e.name, e.out) for e in places))
        lines = role_views.public_rolls(campaign, messages.PUBLIC_ROLLS, self.campaign.party_check)
        rolls = messages.Rolls(tuple(lines))
        turn = messages.Turn(
            campaign.encounter.public_round, index.get(campaign.encounter.public_turn)
        )
        welcome = messages.Welcome(campaign.id, campaign.name)
        party = messages.Party(self.campaign.roster)
        waited_for = {order.to for order in campaign.outbox}
        for device_id, guest in list(self._guests.items()):
            if not (own := guest.character_id):
                if guest.refused_id and campaign.seat(guest.refused_id).is_free:
                    guest.refused_id = ""
                    self._send(device_id, messages.encode(messages.SeatFree()))
                continue
            seat, removed = campaign.seat(own), own in campaign.left_out
            # Someone who is removed stays only to hear that their orders are withdrawn.
            if seat.device != device_id or (removed and own not in waited_for):
                self._dismiss(device_id, _REMOVED if removed else _SEAT_FREED)
                continue
            self._tell(device_id, welcome)
            self._tell(device_id, party)
            self._tell(device_id, _batch(orders.get(own, [])))
            if not removed:
                own_turn = messages.Turn(
                    turn.round, turn.current, index.get(own), bool(seat.stand_in)
                )
                for message in (turn_order, own_turn, rolls):
                    self._tell(device_id, message)
                self._tell_whispers(device_id)
                if campaign.packs:
                    self._tell(device_id, self.campaign.packs.offer)

    def _tell_whispers(self, device_id: str) -> None:
        conversation = self._guests[device_id].conversation
        if conversation and (news := conversation.news()):
            self._send(device_id, messages.encode(news))

    def _tell(self, device_id: str, message: Message) -> None:
        told = self._guests[device_id].told
        if told.get(type(message)) != message:
            told[type(message)] = message
            self._send(device_id, messages.encode(message))

    def _dismiss(self, device_id: str, reason: str) -> None:
        was, self._guests[device_id] = self._guests[device_id], _Guest()
        self._mark_away(was.character_id)
        self._refuse(device_id, reason)

    def _refuse(self, device_id: str, reason: str) -> None:
        guest = self._guests[device_id]
        guest.knows_it_has_no_seat = not guest.character_id
        self._send(device_id, messages.encode(messages.refusal(reason, not guest.character_id)))


def _batch(orders: list[Order]) -> messages.Orders:
    """As many of the oldest orders as one message holds."""
    batch, room = [], messages.MAX_BYTES // 2
    for order in orders[: messages.MAX_ORDERS]:
        room -= len(compact(order))
        if room < 0:
            break
        batch.append(order)
    return messages.Orders(tuple(batch))
