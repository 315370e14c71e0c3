"""What has come of the GM's calls so far, read from the characters' sheets."""

from typing import NamedTuple

from mm_desktop.play.member import Member
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.document import AnyDocument, ChronicleEntry
from mm_desktop.storage.hazards import Call
from mm_desktop.table.role_views import SHARED_ENTRIES
from mm_desktop.views.marks import Tone
from mm_desktop.views.stakes import FAILED, TAKEN


class CallResult(NamedTuple):
    """How one character stands in a call."""

    name: str
    text: str
    tone: Tone
    is_final: bool = True


class Gathered(NamedTuple):
    """A call, with a result for each character who was asked and is still in the party."""

    call: Call
    results: list[CallResult]


def gathered(opened: OpenCampaign) -> list[Gathered]:
    """The latest call, and then any earlier ones that still wait for someone."""
    found: list[Gathered] = []
    for call in reversed(opened.value.calls):
        asked = (each for each in opened.party.members if each.id in call.orders)
        results = [_result(opened, call, member) for member in asked]
        if not found or not all(each.is_final for each in results):
            found.append(Gathered(call, results))
    return found


def _latest_entry(sheet: AnyDocument, order_id: str) -> ChronicleEntry | None:
    """The order's entry, or the last of those that have judged it again."""
    latest, wanted = None, order_id
    for entry in sheet.chronicle[-SHARED_ENTRIES:]:
        if wanted in (entry.id, entry.replaces):
            latest, wanted = entry, entry.id
    return latest


def _result(opened: OpenCampaign, call: Call, member: Member) -> CallResult:
    order_id, sheet = call.orders[member.id], member.document
    entry = _latest_entry(member.with_open_roll, order_id)
    if sheet.pending and sheet.pending.id == (entry.id if entry else order_id):
        if entry:
            return CallResult(
                member.name, f"{_outcome(call, entry)} · deciding…", Tone.ACCENT, False
            )
        text = "asked…" if sheet.pending.request else "rolling…"
        return CallResult(member.name, text, Tone.QUIET, False)
    if entry:
        tone = Tone.WARNING if entry.figures.get(FAILED) else Tone.GOOD
        return CallResult(member.name, _outcome(call, entry), tone)
    if any(order.id == order_id for order in opened.waiting_for(member)):
        return CallResult(member.name, "on its way…", Tone.QUIET, False)
    receipt = next((each for each in reversed(sheet.receipts) if each.order == order_id), None)
    if receipt and receipt.refusal:
        return CallResult(member.name, f"Not done. {receipt.refusal}", Tone.BAD)
    text = "undone by the player" if receipt and receipt.undone else "see the log"
    return CallResult(member.name, text, Tone.QUIET)


def _outcome(call: Call, entry: ChronicleEntry) -> str:
    """Such as `17, Failed by 3 · 4 Fear`."""
    if TAKEN not in entry.figures:
        return entry.result
    return f"{entry.result} · {entry.figures[TAKEN] or 'no'} {call.track}"
