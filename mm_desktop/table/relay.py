"""The host's side of what passes between players: each saved outgoing entry becomes one order.

The order and the memory of its entry go into the campaign together, so a crash keeps both or
neither. The order's id comes from the entry, so even a campaign that has gone back to a backup
cannot make an owner run it twice.
"""

from collections.abc import Iterable, Mapping, Sequence

from mm_desktop.engine.passing import Companion, Passed, Receiving
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.registry import game_named
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.orders import MAX_ORDER_BYTES, Order, as_data
from mm_desktop.storage.post import Outgoing, Roster
from mm_desktop.storage.stored import compact
from mm_desktop.table.numbering import with_orders
from mm_desktop.views.english import one_line

_REMEMBERED = 200
"""How many of a character's entries a seat remembers, beyond those that its sheet still lists."""


def with_relayed(
    campaign: Campaign, sheet: AnyDocument, party: Mapping[str, str]
) -> tuple[Campaign, list[str]]:
    """The campaign with orders for a saved sheet's new entries, and lines for the GM's log."""
    known = set(campaign.seat(sheet.id).relayed)
    entries = {e.id: e for e in sheet.outgoing if _is_for(campaign, e, party)}
    new = [entry for entry in entries.values() if entry.id not in known]
    if not new:
        return campaign, []
    orders, news = [], []
    for entry in new:
        try:
            order, command = _checked_order(entry, sheet)
        except Refused as refusal:
            news.append(f"Not passed on for {sheet.name}: {entry.name}. {refusal}")
            continue
        if sheet.id in party and entry.to.id in party and entry.to.id != sheet.id:
            orders.append(order)
            continue
        news.append(f"Not passed on for {sheet.name}: {entry.name}. They are not in one party.")
        if isinstance(command, Receiving):
            orders.append(_return_of(order, command, entry.to, sheet))
    seat = campaign.seat(sheet.id)
    forgotten = [each for each in seat.relayed if each not in entries][-_REMEMBERED:]
    seat = seat.but(relayed=(*forgotten, *entries)[-LIST_LENGTH:])
    return with_orders(campaign.with_seat(sheet.id, seat), orders), news


def returns(
    campaign: Campaign, done: Sequence[Order], sheets: Mapping[str, AnyDocument]
) -> list[Order]:
    """Orders that take back to its giver each finished hand-over that was not taken."""
    waiting, found = {order.id for order in campaign.outbox}, []
    for order in {each.id: each for each in done if each.is_from_a_player}.values():
        command, sheet = order.decoded(), sheets[order.to]
        if not isinstance(command, Receiving) or command.returned or order.id in waiting:
            continue
        if sheet.played is not None:
            continue  # A stand-in leaves it to the owner.
        receipt = sheet.receipt_for(order)
        refused = bool(receipt and receipt.refusal)
        # A withdrawal is refused by an owner who has the thing already.
        if refused != order.withdrawn and not sheet.has_run(order.id):
            giver = sheets.get(command.sender.id, sheet)
            found.append(_return_of(order, command, Companion(sheet.id, sheet.name), giver))
    return found


def is_return(order: Order) -> bool:
    """Whether an order brings a hand-over back. Withdrawing it would lose the thing."""
    command = order.decoded() if order.is_from_a_player else None
    return isinstance(command, Receiving) and command.returned


def roster_of(
    campaign_id: str,
    saved: Campaign | None,
    party: Mapping[str, str],
    sheets: Iterable[AnyDocument],
) -> Roster:
    """The party's names, and the entries whose orders the campaign's file shows to be done."""
    arrived = []
    for sheet in sheets:
        if saved and sheet.outgoing:
            waiting = {order.id for order in saved.outbox}
            relayed = set(saved.seat(sheet.id).relayed)
            arrived += [
                entry.id
                for entry in sheet.outgoing
                if entry.id in relayed and waiting.isdisjoint((entry.order, _back(entry.order)))
            ]
    members = tuple(Companion(*each) for each in party.items())
    return Roster(campaign_id, members[:LIST_LENGTH], tuple(arrived[:LIST_LENGTH]))


def _is_for(campaign: Campaign, entry: Outgoing, party: Mapping[str, str]) -> bool:
    return entry.campaign == campaign.id if entry.campaign else entry.to.id in party


def _checked_order(entry: Outgoing, sheet: AnyDocument) -> tuple[Order, Passed]:
    """The order for an entry, in its true sender's name. Refused if no player may send it."""
    order = Order(
        game=sheet.game,
        id=entry.order,
        to=entry.to.id,
        sequence=0,
        name="",
        command=entry.command,
        contest=entry.contest or "",
        withdrawn=entry.withdrawn,
    )
    command = order.decoded()
    if not isinstance(command, Passed):
        raise Refused("Only the GM may send that.")
    if isinstance(command, Receiving) and (command.returned or entry.withdrawn or entry.contest):
        raise Refused("A hand-over cannot be taken back.")
    if len(compact(order)) > MAX_ORDER_BYTES:
        raise Refused("It is too large.")
    command = command.but(sender=Companion(sheet.id, sheet.name))
    return order.but(name=_name(command, sheet), command=as_data(command)), command


def _return_of(order: Order, command: Receiving, taker: Companion, sheet: AnyDocument) -> Order:
    back = command.but(sender=taker, returned=True)
    return Order(
        game=order.game,
        id=_back(order.id),
        to=command.sender.id,
        sequence=0,
        name=_name(back, sheet),
        command=as_data(back),
    )


def _back(order_id: str) -> str:
    return f"{order_id[:59]}-back"


def _name(command: Passed, sheet: AnyDocument) -> str:
    """A passed command's name is the same for every character, so any sheet will do."""
    return one_line(game_named(sheet.game).presenter.label(sheet.character, command), 200)
