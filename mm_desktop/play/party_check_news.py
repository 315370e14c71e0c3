"""What the players and the log are told of the party's extended check."""

from collections.abc import Mapping, Sequence

from mm_desktop.campaign.party_check import PartyProgress
from mm_desktop.storage.campaign import Campaign, LogLine
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.orders import Order
from mm_desktop.storage.stored import now
from mm_desktop.table.log import extended


def margins_that_stand(campaign: Campaign, sheets: Sequence[AnyDocument]) -> dict[str, int]:
    """The remembered margins, without those of rolls that their players have undone."""
    if not (campaign.party_check and campaign.margins):
        return {}
    undone = {receipt.order for sheet in sheets for receipt in sheet.receipts if receipt.undone}
    return {key: margin for key, margin in campaign.margins.items() if key not in undone}


def log_with_verdict(
    log: tuple[LogLine, ...], standing: PartyProgress, orders: Mapping[str, Sequence[Order]]
) -> tuple[LogLine, ...]:
    """The log, with one standing line for the check's verdict, or none while it goes on.

    `orders` are those of each undo step, so that undoing the last round strikes the line out.
    """
    task, verdict = standing.task, standing.line if standing.verdict else ""
    told = [line for line in log if line.party_check == task.id and not line.undone]
    if standing.lacks_sheets or [line.text for line in told] == ([verdict] if verdict else []):
        return log
    log = tuple(line for line in log if line.party_check != task.id)
    if not verdict:
        return log
    latest = {roll.id for roll in task.latest}
    step = next((key for key, sent in orders.items() if any(e.id in latest for e in sent)), None)
    return extended(log, [LogLine(now(), verdict, public=True, step=step, party_check=task.id)])
