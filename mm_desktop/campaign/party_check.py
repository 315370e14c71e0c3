"""The party's extended check: where it stands, and calling its rounds."""

from collections.abc import Mapping
from typing import NamedTuple

from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.rolls import ask_players
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import LIST_LENGTH, Refused, require_name
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.document import latest_judging
from mm_desktop.storage.orders import as_data, from_data
from mm_desktop.storage.party_check import MARGIN, PartyCheck, PartyRoll
from mm_desktop.views.english import one_line


class PartyProgress(NamedTuple):
    """A party check with the results of its latest round filled in, as far as they have come."""

    task: PartyCheck
    awaited: frozenset[str]
    """The ids of the rolls that have yet to be made."""
    lacks_sheets: bool
    """Whether someone's sheet has not been read yet, as just after a start."""

    @property
    def rolls(self) -> list[PartyRoll]:
        return [roll for rolls in (*self.task.earlier, self.task.latest) for roll in rolls]

    @property
    def margins(self) -> dict[str, int]:
        """Of the rolls that have been made, by id."""
        return {e.id: e.margin for e in self.rolls[-LIST_LENGTH:] if e.margin is not None}

    @property
    def round(self) -> int:
        return len(self.task.earlier) + 1

    @property
    def successes(self) -> int:
        return sum(max(0, roll.margin or 0) for roll in self.rolls)

    @property
    def failures(self) -> int:
        return sum(max(0, -(roll.margin or 0)) for roll in self.rolls)

    @property
    def passed(self) -> bool:
        """A round is judged whole, so that it does not matter who rolls first."""
        return not self.awaited and self.successes >= self.task.successes_needed

    @property
    def verdict(self) -> str:
        """Empty while it goes on."""
        if self.awaited:
            return ""
        if self.passed:
            return "passed"
        if self.failures >= self.task.failures_allowed:
            return "failed"
        return "failed, out of time" if 0 < self.task.time_limit <= self.round else ""

    @property
    def title(self) -> str:
        stage = f"round {self.round}"
        if self.task.time_limit:
            stage += f" of {self.task.time_limit}"
        return f"{one_line(self.task.name, 60)}: {self.verdict or stage}"

    @property
    def totals(self) -> str:
        return (
            f"Success {self.successes} of {self.task.successes_needed} · "
            f"failure {self.failures} of {self.task.failures_allowed}"
        )

    @property
    def line(self) -> str:
        """All that the players are told."""
        return f"{self.title} · {self.totals}"


def _result(state: CampaignState[C], roll: PartyRoll) -> tuple[int | None, bool]:
    """A roll's margin as it was last judged, and whether it is still awaited."""
    member = next((each for each in state.members if each.id == roll.member), None)
    if member is None:
        return None, roll.member not in state.campaign.left_out
    if latest := latest_judging(member.chronicle, roll.id):
        return latest.figures.get(MARGIN), member.judging_again == latest.id
    if roll.id in state.campaign.margins:
        return state.campaign.margins[roll.id], False
    sent = [order for order in state.campaign.outbox if order.id == roll.id]
    return None, bool(sent) and not sent[-1].withdrawn


def standing_of(state: CampaignState[C]) -> PartyProgress | None:
    """None if the party has no extended check."""
    task = state.campaign.party_check
    if task is None:
        return None
    results = [(roll, *_result(state, roll)) for roll in task.latest]
    latest = tuple(roll.but(margin=margin) for roll, margin, _ in results)
    awaited = frozenset(roll.id for roll, _, is_awaited in results if is_awaited)
    known = {*(each.id for each in state.members), *state.campaign.left_out}
    return PartyProgress(
        task.but(latest=latest), awaited, any(e.member not in known for e in latest)
    )


def _ask(change: CampaignChange[C, K], task: PartyCheck, checks: Mapping[str, K]) -> None:
    number = len(task.earlier) + 1
    why = f"{one_line(task.name, 100)}, round {number}"
    ask_players(change, f"round {number} of the check", dict(checks), why)
    change.order_ids = {member_id: new_id() for member_id in checks}
    rolls = tuple(
        PartyRoll(change.order_ids[key], key, change.state.member(key).name, as_data(check))
        for key, check in checks.items()
    )
    change.campaign = change.campaign.but(party_check=task.but(latest=rolls))


def start(change: CampaignChange[C, K], task: PartyCheck, checks: Mapping[str, K]) -> None:
    if (now := standing_of(change.state)) and not now.verdict:
        raise Refused(f"{one_line(now.task.name, 60)} is still going on. Give that up first.")
    _ask(change, task.but(name=require_name(task.name), earlier=()), checks)


def call_round(change: CampaignChange[C, K], checks: Mapping[str, K] | None) -> None:
    now = standing_of(change.state)
    if now is None or now.verdict:
        raise Refused("That extended check is over.")
    if now.awaited:
        raise Refused("Some of this round’s rolls are still to come. Wait, or settle them.")
    task, in_play = now.task, {each.id for each in change.state.in_play}
    if checks is None:
        game = change.campaign.game
        checks = {e.member: from_data(game, e.command) for e in task.latest if e.member in in_play}
        if not checks:
            raise Refused("Nobody who rolled the last round is still in play. Choose who rolls.")
    finished = tuple(roll.but(command={}) for roll in task.latest)
    _ask(change, task.but(earlier=(*task.earlier, finished)), checks)


def close(change: CampaignChange[C, K]) -> None:
    now = standing_of(change.state)
    if now is None:
        raise Refused("The party has no extended check.")
    change.label, change.campaign = "closing the check", change.campaign.but(party_check=None)
    change.withdrawn = now.awaited
    if not now.verdict:
        change.log.append(NewLogLine(f"{now.task.name}: given up · {now.totals}", public=True))
