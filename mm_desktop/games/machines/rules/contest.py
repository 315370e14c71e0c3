"""An opposed check between two characters, who may be played on different laptops.

It goes in steps, each an order from the GM. Both roll. Whoever is not winning may answer with a
reroll or a partial success, and if the lead changes the other may answer in turn. Then both
finish, which applies what winning or losing brings.
"""

from mm_desktop.games.machines.rules import rolling
from mm_desktop.games.machines.rules.checks import apply_verdict, pay_for_use, share_outcome
from mm_desktop.games.machines.rules.commands import ContestSide, ContestStep
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import Checked, Contested, Outcome
from mm_desktop.games.machines.rules.hits_and_checks import (
    pay_for_partial,
    pay_for_roll,
    prepare_check,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import Pool
from mm_desktop.games.machines.rules.targets import DICE_BY_EDGE, target_of


def _aim(side: ContestSide) -> rolling.Aim:
    dice = DICE_BY_EDGE[side.edge]
    return rolling.Aim(side.check, None, side.target, side.score, dice, side.reach)


def result_of(side: ContestSide) -> Checked:
    result = _aim(side).judge(side.roll)
    return result.but(outcome=Outcome.PARTIAL, buyable=False) if side.bought else result


def verdict_for(side: ContestSide, other: ContestSide) -> int:
    """1 if this side is winning, -1 if it is losing, 0 for a tie."""
    return rolling.compare(result_of(side), rolling.standing_of(result_of(other))).winner


def take_step(flow: CharacterFlow, step: ContestStep) -> None:
    side, before = step.own, flow.character
    if step.stage == "roll":
        pay_for_use(flow, side.check)
        aim = prepare_check(flow, side.check)
        side = side.but(target=aim.target, score=aim.score, reach=aim.reach)
        side = side.but(edge=target_of(flow.character, side.check).edge)
        result = rolling.roll_once(flow, aim, margin_matters=True)
        flow.note(result)
    else:
        result, theirs = result_of(side), rolling.standing_of(result_of(step.other))
        if step.stage == "answer":
            result = rolling.answer_opponent(flow, _aim(side), result, theirs)
        flow.note(result)
        if step.stage == "finish":
            flow.note(rolling.compare(result, theirs))
            pay_for_roll(flow, before, result)
            verdict = verdict_for(side, step.other)
            apply_verdict(flow, before, side.check, verdict)
            share_outcome(flow, side.check, result, verdict)
            return
    bought = result.outcome is Outcome.PARTIAL
    has_fate = pool_left(flow.character, Pool.FATE) > 0
    flow.note(Contested(side.but(roll=result.roll, bought=bought, has_fate=has_fate)))
    if bought and result != result_of(step.own):
        pay_for_partial(flow, before, result)


def finish_as_it_stands(flow: CharacterFlow, step: ContestStep) -> None:
    """Go on from a step to the finish, as happens if the other side does not answer."""
    side = next(event.side for event in reversed(flow.events) if isinstance(event, Contested))
    take_step(flow, step.but(stage="finish", own=side))


def first_steps(one: ContestSide, other: ContestSide) -> list[ContestStep]:
    return [ContestStep("roll", one, other), ContestStep("roll", other, one)]


def next_steps(one: ContestSide, other: ContestSide, one_has_answered: bool) -> list[ContestStep]:
    """What follows, once `one` has rolled or answered and both sides' dice are known."""
    if one_has_answered:
        one = one.but(lets_it_stand=verdict_for(one, other) <= 0)
        other = other.but(lets_it_stand=other.lets_it_stand and verdict_for(other, one) == 0)
    for side, opponent in ((one, other), (other, one)):
        theirs = rolling.standing_of(result_of(opponent))
        if not side.lets_it_stand and rolling.contest_offers(
            result_of(side), theirs, side.has_fate
        ):
            return [ContestStep("answer", side, opponent)]
    return [ContestStep("finish", one, other), ContestStep("finish", other, one)]
