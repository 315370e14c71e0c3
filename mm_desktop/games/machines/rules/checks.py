"""The checks that a player declares: plain, with a weapon or a power, opposed and extended."""

from collections.abc import Hashable

from mm_desktop.engine.passing import Sent
from mm_desktop.engine.stakes import Stakes, StakesSettled
from mm_desktop.engine.values import Refused, replaced
from mm_desktop.games.machines.rules import rolling
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import Opponent, ShareOutcome
from mm_desktop.games.machines.rules.events import (
    Advanced,
    Checked,
    DamageSource,
    Dealt,
    Happened,
    Incident,
    Outcome,
)
from mm_desktop.games.machines.rules.hits_and_checks import (
    affliction_hit,
    make_check,
    pay_for_result,
    prepare_check,
    roll_hit,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow, spend
from mm_desktop.games.machines.rules.tables import SEVERE, Pool, Track
from mm_desktop.games.machines.rules.targets import (
    DICE_BY_EDGE,
    SideResult,
    contest_margin,
    is_parry,
    outcome_of,
    weapon_check,
    with_stranger,
)
from mm_desktop.games.machines.rules.timed import start_effect_of
from mm_desktop.games.machines.rules.uses import is_reaction
from mm_desktop.games.machines.rules.using import pay_for_feature


def declare_check(
    flow: CharacterFlow,
    check: Check,
    opponent: Opponent | None,
    margin_matters: bool = False,
    stakes: Stakes[Track] | None = None,
) -> Checked:
    """Pay for a check, roll it, and apply all that follows from passing or failing."""
    before = flow.character
    pay_for_use(flow, check)
    if opponent:
        result, verdict = _oppose(flow, check, opponent)
    else:
        result = make_check(flow, check, margin_matters=margin_matters)
        verdict = 1 if result.outcome.succeeded else -1
    apply_verdict(flow, before, check, verdict)
    share_outcome(flow, check, result, verdict)
    if stakes:
        _take_stakes(flow, stakes, verdict < 0, result.outcome is Outcome.CRITICAL_FAILURE)
    return result


def _take_stakes(flow: CharacterFlow, stakes: Stakes[Track], failed: bool, critical: bool) -> None:
    """Take what hangs on a check, as an ordinary hit. A bought success counts as a success."""
    amount = stakes.amount(failed, critical)
    flow.note(StakesSettled(failed, amount))
    if amount:
        roll_hit(flow, stakes.track, amount, stakes.ignore_soak)


def use_power(flow: CharacterFlow, feature_id: str) -> None:
    """Pay a feature's cost, and roll its check if it has one."""
    feature = flow.character.feature(feature_id)
    if feature.weapon:
        declare_check(flow, weapon_check(feature), None)
    else:
        pay_for_feature(flow, feature_id)
        start_effect_of(flow, feature)


def pay_for_use(flow: CharacterFlow, check: Check) -> None:
    """Pay for a reaction, and for the weapon or power that a check is made with."""
    if is_reaction(check):
        spend(flow, Pool.REACTION)
    if check.weapon:
        pay_for_feature(flow, check.weapon, is_parry(flow.character, check))


def apply_verdict(flow: CharacterFlow, before: Character, check: Check, verdict: int) -> None:
    """What passing (1) or failing (-1) brings: shyness, and a weapon's damage. A tie is 0."""
    if with_stranger(before, check):
        if verdict > 0:
            words = flow.character.words
            others = tuple(name for name in words.strangers if name != check.stranger)
            flow.character = flow.character.but(words=words.but(strangers=others))
            flow.note(Happened(Incident.AT_EASE, check.stranger))
        elif verdict < 0 and before.afflictions.avoidant == SEVERE:
            affliction_hit(flow, "2d3", DamageSource.STRANGERS, with_soak=True)
    if verdict > 0 and check.weapon and not is_parry(before, check):
        item = before.feature(check.weapon)
        if (damage := item.weapon and item.weapon.damage) and not flow.forecasting:
            flow.note(Dealt(damage.track, max(0, flow.roll("weapon", damage.amount, item)), item))
        start_effect_of(flow, item)


def share_outcome(flow: CharacterFlow, check: Check, result: Checked, verdict: int) -> None:
    """Helpers and followers pass or fail with the roller, who alone pays for the roll."""
    for companion in () if flow.forecasting else (*check.helpers, *check.followers):
        outcome = ShareOutcome(
            helped=companion in check.helpers,
            ability=check.ability,
            roll=result.roll,
            target=result.target,
            verdict=verdict,
        )
        flow.note(Sent(companion, outcome))


def _oppose(flow: CharacterFlow, check: Check, opponent: Opponent) -> tuple[Checked, int]:
    """Both sides roll before anything is offered."""
    aim = prepare_check(flow, check)
    before = flow.character
    result = rolling.roll_once(flow, aim, margin_matters=True)

    def their_standing(roll: int) -> SideResult:
        margin = contest_margin(outcome_of(roll, opponent.target), roll, opponent.target)
        return SideResult(margin, opponent.score)

    def alike(roll: int) -> Hashable:
        return rolling.compare(result, their_standing(roll)).winner

    theirs = their_standing(flow.roll("opponent", DICE_BY_EDGE[opponent.edge], opponent, alike))
    result = rolling.answer_opponent(flow, aim, result, theirs)
    opposed = rolling.compare(result, theirs)
    flow.note(result)
    flow.note(opposed)
    pay_for_result(flow, before, result)
    return result, opposed.winner


def roll_extended(flow: CharacterFlow, extended_id: str, check: Check | None) -> None:
    """Make the next roll of an extended check, and add its margin to the totals."""
    task = next((each for each in flow.character.extended if each.id == extended_id), None)
    if task is None or task.over:
        raise Refused("That extended check is over.")
    result = declare_check(flow, check or task.check.plain(), None, margin_matters=True)
    margin = contest_margin(result.outcome, result.roll, result.target)
    task = task.but(
        successes=task.successes + max(0, margin),
        failures=task.failures + max(0, -margin),
        rolls=task.rolls + 1,
    )
    flow.character = flow.character.but(extended=replaced(flow.character.extended, task))
    flow.note(Advanced(task))
