"""The GM's side of an opposed check between two characters."""

from collections.abc import Mapping, Sequence

from mm_desktop.campaign.presenter import ContestReply, ContestUpdate
from mm_desktop.games.machines.rules import contest
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.commands import (
    AnyCommand,
    Challenged,
    ContestSide,
    ContestStep,
    JoinCheck,
)
from mm_desktop.games.machines.rules.company import with_company
from mm_desktop.games.machines.rules.rolling import standing_of
from mm_desktop.games.machines.rules.tables import ABILITIES, Affinity
from mm_desktop.games.machines.views.company import ANSWERS, answer_in
from mm_desktop.views.english import numeral

_NEEDED = {"roll", "target", "score", "reach", "edge", "bought", "has_fate"}


def _chosen_check(figures: Mapping[str, int]) -> Check:
    return Check(
        dict(enumerate(ABILITIES)).get(figures.get("ability", 0), ABILITIES[0]),
        dict(enumerate(Affinity)).get(figures.get("affinity", -1)),
    )


def _gathered(
    asked: JoinCheck, replies: Sequence[ContestReply[AnyCommand]]
) -> ContestUpdate[AnyCommand]:
    """The leader's roll, now that the helpers and followers have answered."""
    answers = [(each.who, answer_in(each.figures)) for each in replies]
    then, leader = asked.then, asked.sender
    if then.check:
        then = then.but(check=with_company(then.check, answers))
    parts = "; ".join(f"{who.name} {ANSWERS[answer.way].lower()}" for who, answer in answers)
    return ContestUpdate({leader.id: then}, f"{leader.name}’s check: {parts}.")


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
    if replies and isinstance(asked := replies[0].command, JoinCheck):
        return _gathered(asked, replies)
    steps = [
        step.but(own=_reported(step.own, figures))
        for step, figures, _ in replies
        if isinstance(step, ContestStep) and figures.keys() >= _NEEDED
    ]
    for challenge, figures, who in replies:
        if isinstance(challenge, Challenged) and figures.keys() >= _NEEDED:
            one = challenge.theirs.but(id=challenge.sender.id, name=challenge.sender.name)
            other = _reported(ContestSide(who.id, who.name, _chosen_check(figures)), figures)
            steps = contest.first_steps(one, other)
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
