"""The GM's side of an opposed check between two characters."""

from collections.abc import Mapping, Sequence

from mm_desktop.campaign.presenter import ContestReply, ContestUpdate
from mm_desktop.games.machines.rules import contest
from mm_desktop.games.machines.rules.commands import AnyCommand, ContestSide, ContestStep
from mm_desktop.games.machines.rules.rolling import standing_of
from mm_desktop.views.english import numeral

_NEEDED = {"roll", "target", "score", "reach", "edge", "bought", "has_fate"}


def figures_of(side: ContestSide) -> dict[str, int]:
    """What the chronicle keeps of a side, from which the GM's laptop reads it."""
    return {
        "roll": side.roll,
        "target": side.target,
        "score": side.score,
        "reach": side.reach,
        "edge": side.edge,
        "bought": int(side.bought),
        "has_fate": int(side.has_fate),
        "luck": int(side.check.luck),
        "damage_check": int(side.check.damage_check),
    }


def _reported(side: ContestSide, figures: Mapping[str, int]) -> ContestSide:
    # The player may have chosen another way to roll. An older entry does not say.
    luck = figures.get("luck", side.check.luck)
    damage_check = figures.get("damage_check", side.check.damage_check)
    return side.but(
        check=side.check.but(luck=bool(luck), damage_check=bool(damage_check)),
        roll=figures["roll"],
        target=figures["target"],
        score=figures["score"],
        reach=figures["reach"],
        edge=figures["edge"],
        bought=bool(figures["bought"]),
        has_fate=bool(figures["has_fate"]),
    )


def follow_contest(replies: Sequence[ContestReply[AnyCommand]]) -> ContestUpdate[AnyCommand]:
    """The next orders, and once the result is settled, who has won."""
    steps = [
        step.but(own=_reported(step.own, figures))
        for step, figures in replies
        if isinstance(step, ContestStep) and figures.keys() >= _NEEDED
    ]
    match steps:
        case [first, second]:
            following = contest.next_steps(first.own, second.own, one_has_answered=False)
        case [answer] if answer.stage == "answer":
            following = contest.next_steps(answer.own, answer.other, one_has_answered=True)
        case _:
            return ContestUpdate({}, "The opposed check ends with no result.")
    orders: dict[str, AnyCommand] = {step.own.id: step for step in following}
    last = following[0]
    return ContestUpdate(orders, _verdict(last.own, last.other) if last.stage == "finish" else "")


def _verdict(one: ContestSide, other: ContestSide) -> str:
    ours, theirs = (standing_of(contest.result_of(side)).margin for side in (one, other))
    margins = f"{one.name} {numeral(ours)}, {other.name} {numeral(theirs)}"
    verdict = contest.verdict_for(one, other)
    if not verdict:
        return f"Opposed check: nothing changes (margins: {margins})."
    name = one.name if verdict > 0 else other.name
    if ours == theirs:
        return f"Opposed check: {name} wins, on the higher score (margins: {margins})."
    return f"Opposed check: {name} wins (margins: {margins})."
