"""Rolling a check's d20, and the rerolls and bargains that may change its result."""

from collections.abc import Hashable
from fractions import Fraction

from mm_desktop.engine.dice import parse
from mm_desktop.engine.odds import distribution
from mm_desktop.engine.values import Value
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import Checked, Opposed, Outcome
from mm_desktop.games.machines.rules.held import HeldAfflictions
from mm_desktop.games.machines.rules.pools import CharacterFlow, spend
from mm_desktop.games.machines.rules.succumbing import ACCEPT, REROLL
from mm_desktop.games.machines.rules.tables import MODERATE, PAIRED, SEVERE, Affliction, Pool
from mm_desktop.games.machines.rules.targets import (
    SideResult,
    contest_margin,
    outcome_of,
    target_of,
    winner,
)

PARTIAL = "partial"

Demand = tuple[Affliction, int]
"""The affliction that demands a check, and the level of it that does so."""

# The checks that a hit or a rest demands. Unless the player is asked how to roll them, no bar of
# odds is shown, so a forecast need tell apart only the results that lead to something different.
_DEMANDED_IN_PASSING = {
    (Affliction.SENSITISATION, MODERATE),
    (Affliction.SENSITISATION, SEVERE),
    (Affliction.DISSOCIATION, SEVERE),
    (Affliction.DEPERSONALISATION, MODERATE),
    (Affliction.FLASHBACK, MODERATE),
}


class Aim(Value, frozen=True):
    """All that is fixed about a check before its die is rolled."""

    check: Check | None
    """None for a Fate check that stands in for no other."""
    demand: Demand | None
    target: int
    score: int
    """Without bonuses."""
    dice: str
    reach: int = 0
    """A failure by this much or less can be bought as a partial success."""

    def judge(self, roll: int) -> Checked:
        outcome = outcome_of(roll, self.target)
        buyable = outcome is Outcome.FAILURE and roll - self.target <= self.reach
        return Checked(self.check, self.demand, self.target, self.score, roll, outcome, buyable)


def aim_of(character: Character, check: Check, demand: Demand | None = None) -> Aim:
    target = target_of(character, check)
    reach = 0 if check.damage_check or check.luck else character.scores[PAIRED[check.ability]]
    return Aim(check, demand, target.number, target.score, target.dice, reach)


def roll_once(flow: CharacterFlow, aim: Aim, margin_matters: bool) -> Checked:
    """`margin_matters` tells forecasts that more than the outcome is used."""

    def alike(roll: int) -> Hashable:
        if margin_matters:
            return roll
        outcome = outcome_of(roll, aim.target)
        if aim.demand in _DEMANDED_IN_PASSING and not flow.character.asks_first:
            return outcome.succeeded, outcome is Outcome.CRITICAL_FAILURE and _may_panic(flow)
        return outcome, roll - aim.target <= aim.reach

    return aim.judge(flow.roll("check", aim.dice, aim.judge(0), alike))


def _may_panic(flow: CharacterFlow) -> bool:
    """Whether a critical failure could be any worse than another failure."""
    return HeldAfflictions(flow).may_include(Affliction.FLASHBACK, SEVERE)


def roll_alone(flow: CharacterFlow, aim: Aim, margin_matters: bool) -> Checked:
    """Roll until the result stands. A failure may be rerolled, or bought."""
    while True:
        result = roll_once(flow, aim, margin_matters)
        offers = [PARTIAL] if result.buyable else []
        if not result.outcome.succeeded and pool_left(flow.character, Pool.FATE):
            offers.append(REROLL)
        choice = flow.choose("failure", (*offers, ACCEPT), ACCEPT, result) if offers else ACCEPT
        if choice != REROLL:
            return result.but(outcome=Outcome.PARTIAL) if choice == PARTIAL else result
        spend(flow, Pool.FATE)


def standing_of(result: Checked) -> SideResult:
    return SideResult(contest_margin(result.outcome, result.roll, result.target), result.score)


def compare(result: Checked, theirs: SideResult) -> Opposed:
    ours = standing_of(result)
    return Opposed(ours.margin, theirs.margin, winner(ours, theirs))


def lead_chance(aim: Aim, theirs: SideResult) -> Fraction:
    """The chance that a fresh roll beats the other side."""
    chances = distribution(parse(aim.dice)).chances()
    leads = (
        chance for roll, chance in chances.items() if compare(aim.judge(roll), theirs).winner > 0
    )
    return sum(leads, Fraction(0))


def contest_offers(result: Checked, theirs: SideResult, has_fate: bool) -> list[str]:
    """What a side that is not winning may do about it."""
    verdict = compare(result, theirs).winner
    if verdict > 0:
        return []
    offers = []
    if result.buyable and winner(SideResult(0, result.score), theirs) > verdict:
        offers.append(PARTIAL)
    if has_fate:
        offers.append(REROLL)
    return offers


def answer_opponent(flow: CharacterFlow, aim: Aim, result: Checked, theirs: SideResult) -> Checked:
    """With both dice rolled, reroll or buy until the character is winning or lets it stand."""
    while offers := contest_offers(result, theirs, pool_left(flow.character, Pool.FATE) > 0):
        choice = flow.choose("behind", (*offers, ACCEPT), ACCEPT, (aim, result, theirs))
        if choice == ACCEPT:
            break
        if choice == PARTIAL:
            return result.but(outcome=Outcome.PARTIAL)
        spend(flow, Pool.FATE)
        result = roll_once(flow, aim, margin_matters=True)
    return result
