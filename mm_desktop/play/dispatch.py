"""The way of an order from a campaign's outbox to its character, in an order that outlasts a crash.

The campaign is saved first. Only then does an order go to another device, and only then is a
character on this laptop saved with it. So after a crash, a command has reached all or none.
"""

from collections.abc import Callable
from pathlib import Path

from mm_desktop.engine.values import LIST_LENGTH
from mm_desktop.play.member import Member
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.outbox import OrderSender, Replies, orders_to_send, replies_to
from mm_desktop.play.party import Party
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.orders import Order
from mm_desktop.table import numbering
from mm_desktop.table.role_views import order_for_the_folder
from mm_desktop.table.secret_post import is_secret, sealed_order

_KEPT, _KEPT_FOR_EACH = 100, 5
"""How many of the orders that were carried out here a campaign keeps."""
_Sealed = dict[tuple[str, int, bytes], tuple[Order, Order | None]]
"""Each order for the folder, and what is written for it, by its character, number and lock."""


class Dispatch:
    """Delivers one open campaign's orders, and passes their replies to `report`."""

    def __init__(
        self, campaign: OpenFile[Campaign], party: Party, report: Callable[[Replies], None]
    ) -> None:
        self._campaign, self._party, self._report = campaign, party, report
        self.folder = OrderSender(party.workspace.worker, campaign.announce)
        self._held: dict[AnyOpenCharacter, int] = {}
        """Characters that wait to be saved, until the campaign's file has their order's number."""
        self._pictures: dict[str, bytes] = {}
        """Of the handouts that are on their way, by name."""
        self._sealed: _Sealed = {}
        campaign.after_save.append(self._after_save)

    def deliver(self) -> None:
        """Hand over the orders that wait, and drop those that are done."""
        campaign, members = self._campaign, self._party.everyone
        sheets = {key: each.settled for key, each in members.items() if each.settled}
        self.put(numbering.recounted(numbering.with_lost_orders(campaign.value, sheets), sheets))
        self._give_to_local_characters()
        # A reply may lead to more orders, which characters on this laptop answer at once.
        while (replies := replies_to(campaign.value, members)).done:
            self._drop(replies.done)
            self._report(replies)
            self._give_to_local_characters()
        if campaign.file.needs_save and (self._held or campaign.value.outbox):
            campaign.file.start_now()
        self._write_folder()

    def orders_to_send(self) -> dict[str, list[Order]]:
        campaign = self._campaign
        found = orders_to_send(campaign.value, self._saved(), self._party.everyone)
        handouts = (order.handout for orders in found.values() for order in orders)
        was, store = self._pictures, self._party.workspace.pictures
        names = {each.picture for each in handouts if each and each.picture}
        self._pictures = {name: was.get(name) or store.read(name) or b"" for name in names}
        return {to: list(map(self._as_sent, orders)) for to, orders in found.items()}

    def _as_sent(self, order: Order) -> Order:
        """An order with its handout's picture. One that is withdrawn tells nothing of it."""
        if order.handout is None:
            return order
        if order.withdrawn:
            return order.but(handout=Handout(order.handout.id, ""))
        return order.but(picture=self._pictures.get(order.handout.picture, b""))

    def put(self, campaign: Campaign) -> None:
        """Change the campaign, and delete the files of the orders that leave its outbox."""
        was = self._campaign.value
        self._campaign.put_quietly(campaign)
        if was.folder and campaign.outbox is not was.outbox:
            staying = {(order.to, order.sequence) for order in campaign.outbox}
            gone = [order for order in was.outbox if (order.to, order.sequence) not in staying]
            self.folder.discard(Path(was.folder), gone)

    def wait_briefly(self) -> None:
        """Let a quick disk finish now, if orders for other devices depend on it."""
        members = self._party.everyone
        waiting = (members.get(order.to) for order in self._campaign.value.outbox)
        if any(member and not member.opened for member in waiting):
            self._campaign.file.lane.wait_briefly()
        self.folder.lane.wait_briefly()

    def _saved(self) -> Campaign | None:
        """What the next start would find, in the campaign's file or in its rescue copy."""
        campaign = self._campaign
        return campaign.value if campaign.file.rescued else campaign.saved_value

    def _give_to_local_characters(self) -> None:
        campaign = self._campaign.value
        for member_id, orders in numbering.by_character(campaign.outbox).items():
            member = self._party.everyone.get(member_id)
            if member and (opened := member.opened):
                before = opened.value
                if not opened.has_player:
                    orders = [order.but(request=None) for order in orders]
                opened.receive(numbering.unanswered(orders, before))
                if opened.value is not before:
                    self._held[opened] = campaign.seat(member_id).sent
                    opened.file.holds.add(self)
        self._release()

    def _drop(self, done: list[Order]) -> None:
        campaign, members = self._campaign.value, self._party.everyone
        numbers = {(order.to, order.sequence) for order in done}
        outbox = tuple(each for each in campaign.outbox if (each.to, each.sequence) not in numbers)
        local = (order.but(contest="") for order in done if members[order.to].opened)
        kept = min(LIST_LENGTH, _KEPT + _KEPT_FOR_EACH * len(members))
        self.put(campaign.but(outbox=outbox, carried_out=(*campaign.carried_out, *local)[-kept:]))

    def _after_save(self) -> None:
        self._release()
        if not self._party.closed:
            self._write_folder()

    def _release(self) -> None:
        """Save the characters whose orders are saved. If that has failed, they wait no longer."""
        file, saved = self._campaign.file, self._saved()
        gave_up = file.failure or file.conflict or file.missing
        for opened, number in list(self._held.items()):
            if gave_up or (saved and saved.seat(opened.value.id).sent >= number):
                del self._held[opened]
                opened.file.holds.discard(self)
                opened.file.start_now()

    def _write_folder(self) -> None:
        folder, members = self._campaign.value.folder, self._party.everyone
        if folder or self.folder.failure:
            to_write, to_delete = [], []
            known, self._sealed = self._sealed, {}
            for to, orders in self.orders_to_send().items():
                member = members[to]
                # Until the next scan, a member may be known from a folder that has been left.
                if not (member.in_folder and member.path.parent == Path(folder)):
                    continue
                for order in orders:
                    filed = order_for_the_folder(order, member.document)
                    if member.connected and (filed != order or order.handout):
                        to_delete.append(order)  # The network brings it whole.
                    elif written := self._for_anyone(filed, member, known):
                        to_write.append(written)
            self.folder.discard(Path(folder), to_delete)
            self.folder.send(Path(folder), to_write)

    def _for_anyone(self, order: Order, member: Member, known: _Sealed) -> Order | None:
        """An order as the folder may have it, sealed if it is secret. None if it has to wait."""
        key = order.to, order.sequence, member.lock
        was, written = known.get(key, (None, None))
        if was != order:
            # Whoever plays straight from the folder has no secrets there.
            must_seal = member.document.excerpt and is_secret(order)
            written = sealed_order(order, member.lock) if must_seal else order
        self._sealed[key] = order, written
        return written
