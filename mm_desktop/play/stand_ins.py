"""The GM plays an absent character, and hands it back.

The GM plays a stand-in, which records each command with its dice and choices. Handing back sends
those to the owner as orders. So nothing that only the owner has is lost, nor anything that the
owner has done meanwhile.
"""

from collections.abc import Iterator
from typing import Any

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage import disk, document
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument, PendingCommand
from mm_desktop.storage.orders import Order, as_data, handout_order
from mm_desktop.storage.stored import encode
from mm_desktop.table.numbering import with_orders
from mm_desktop.views.english import one_line


def play_for_owner(opened: OpenCampaign, member_id: str) -> None:
    """Take a character who is played on another device, until `hand_back`."""
    member, campaign = opened.party.member(member_id), opened.value
    if member is None or member.opened:
        raise Refused("Only a character who is played on another device can be taken over.")
    sheet = member.settled
    if member.connected or sheet is None:
        raise Refused(f"{member.name[:80]}’s player is at the table.")
    name = sheet.file_name(f"-stand-in-{disk.new_id()[:6]}{document.SUFFIX}")
    path = opened.workspace.folders.campaigns / campaign.id / name
    try:
        disk.write_own(path, encode(sheet.but(excerpt=False, played=())))
    except OSError as error:
        raise Refused(f"{sheet.name[:80]} cannot be copied. {disk.cause_of(error)}") from error
    campaign = campaign.with_seat(member_id, campaign.seat(member_id).but(stand_in=str(path)))
    opened.change_seats(campaign, f"The GM plays {sheet.name} for now.")


def hand_back(opened: OpenCampaign, member_id: str) -> None:
    """Send the owner all that the GM has played, ahead of the orders that still wait."""
    opened.catch_up()
    member, campaign = opened.party.member(member_id), opened.value
    if member is None or not member.is_stand_in:
        raise Refused("You are not playing that character for anyone.")
    sheet = member.document
    waiting = [o for o in campaign.outbox if o.to == member_id and not sheet.has_dealt_with(o)]
    handouts = [handout_order(sheet.game, e.id, sheet.id, e.handout) for e in sheet.handouts]
    orders = [*_taken_back(campaign, sheet), *_played(sheet), *handouts, *waiting]
    campaign = campaign.but(
        outbox=tuple(order for order in campaign.outbox if order.to != member_id),
        carried_out=tuple(order for order in campaign.carried_out if order.to != member_id),
    )
    campaign = campaign.with_seat(member_id, campaign.seat(member_id).but(stand_in=""))
    opened.change_seats(with_orders(campaign, orders), f"{sheet.name} goes back to their player.")


def _taken_back(campaign: Campaign, sheet: AnyDocument) -> Iterator[Order]:
    """The orders that the GM has undone meanwhile. The owner may have had them before leaving."""
    for order in campaign.carried_out:
        is_played = any(step.id == order.id for step in _steps(sheet))
        if order.to == sheet.id and order.withdrawn and not is_played:
            yield order


def _steps(sheet: AnyDocument) -> list[PendingCommand[Any]]:
    steps = list(sheet.played or ())
    if pending := sheet.pending:
        steps.append(pending)
        if then := pending.then:
            steps.append(PendingCommand(disk.new_id(), then.command, then.answers, then.cause))
    run = {step.id for step in steps}
    untaken = (each for each in sheet.handed if each.id not in run)
    return [*steps, *(PendingCommand(each.id, each.command) for each in untaken)]


def _played(sheet: AnyDocument) -> Iterator[Order]:
    titles = {entry.id: entry.title for entry in sheet.chronicle}
    for step in _steps(sheet):
        yield Order(
            game=sheet.game,
            name=one_line(titles.get(step.id, "An unfinished action"), 200),
            id=step.id,
            to=sheet.id,
            sequence=0,
            command=as_data(step.command),
            cause=step.cause,
            played=step.answers,
            request=step.request,
        )
