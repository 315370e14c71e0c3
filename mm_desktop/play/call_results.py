"""What has come of the GM's calls so far, read from the characters' sheets."""

from typing import NamedTuple

from mm_desktop.play.member import Member
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.document import ChronicleEntry, latest_judging
from mm_desktop.storage.hazards import Call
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
    """The latest call while its scene lasts, and any others that still wait for someone."""
    found: list[Gathered] = []
    calls, scene = opened.value.calls, opened.value.scene
    for call in reversed(calls):
        called = call.orders.keys() | call.attack_rolls.keys()
        results = [_result(opened, call, e) for e in opened.party.members if e.id in called]
        is_current = call is calls[-1] and call.scene == (scene.id if scene else None)
        if is_current or not all(each.is_final for each in results):
            found.append(Gathered(call, results))
    return found


def _result(opened: OpenCampaign, call: Call, member: Member) -> CallResult:
    attack_roll = call.attack_rolls.get(member.id, "")
    if member.id not in call.orders:
        return CallResult(member.name, attack_roll, Tone.GOOD)
    answer = _answer(opened, call, member)
    return answer._replace(text=f"{attack_roll} · {answer.text}") if attack_roll else answer


def _answer(opened: OpenCampaign, call: Call, member: Member) -> CallResult:
    order_id, sheet = call.orders[member.id], member.document
    entry = latest_judging(member.with_open_roll.chronicle, order_id)
    if sheet.pending and sheet.pending.id == (entry.id if entry else order_id):
        if entry:
            return CallResult(
                member.name, f"{_outcome(call, entry)} · deciding…", Tone.ACCENT, False
            )
        text = "asked…" if sheet.pending.request else "rolling…"
        return CallResult(member.name, text, Tone.QUIET, False)
    if entry:
        return CallResult(member.name, _outcome(call, entry), _tone(call, entry))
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
        return entry.result or "done"
    taken = f"{entry.figures[TAKEN] or 'no'} {call.track}"
    return f"{entry.result} · {taken}" if entry.result else taken


def _tone(call: Call, entry: ChronicleEntry) -> Tone:
    if call.attack_rolls:
        return Tone.WARNING if entry.figures.get(TAKEN) else Tone.GOOD
    if FAILED not in entry.figures:
        return Tone.PLAIN
    return Tone.WARNING if entry.figures[FAILED] else Tone.GOOD


def orders_on_cards(opened: OpenCampaign) -> set[str]:
    """The ids of the orders whose results are among the cues."""
    ids = {order_id for each in gathered(opened) for order_id in each.call.orders.values()}
    if task := opened.value.party_check:
        ids.update(roll.id for roll in task.latest)
    return ids
