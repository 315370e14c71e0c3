"""The checks that a player declares: plain, with a weapon, opposed and extended."""

from mm_desktop.engine.values import Refused, replaced
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.commands import Opponent
from mm_desktop.games.machines.rules.events import (
    Advanced,
    Checked,
    DamageSource,
    Dealt,
    Happened,
    Incident,
    Opposed,
)
from mm_desktop.games.machines.rules.hits_and_checks import affliction_hit, make_check
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import SEVERE
from mm_desktop.games.machines.rules.targets import (
    contest_margin,
    outcome_of,
    winner,
    with_stranger,
)


def declare_check(flow: CharacterFlow, check: Check, opponent: Opponent | None) -> None:
    """Make a check that the player has declared, with its opponent and its weapon's damage."""
    item = flow.character.feature(check.weapon) if check.weapon else None
    result = _attempt(flow, check, margin_matters=opponent is not None)
    succeeded = _oppose(flow, result, opponent) > 0 if opponent else result.outcome.succeeded
    if item and item.weapon and succeeded and not flow.forecasting:
        damage = item.weapon.damage
        flow.note(Dealt(damage.track, max(0, flow.roll("weapon", damage.amount, item)), item))


def _attempt(flow: CharacterFlow, check: Check, margin_matters: bool) -> Checked:
    """Make a check, and apply what shyness of a stranger adds to its result."""
    shy = with_stranger(flow.character, check)
    withdrawn = flow.character.afflictions.avoidant == SEVERE
    result = make_check(flow, check, margin_matters=margin_matters)
    if shy and result.outcome.succeeded:
        words = flow.character.words
        others = tuple(name for name in words.strangers if name != check.stranger)
        flow.character = flow.character.but(words=words.but(strangers=others))
        flow.note(Happened(Incident.AT_EASE, check.stranger))
    elif shy and withdrawn:
        affliction_hit(flow, "2d3", DamageSource.STRANGERS, with_soak=True)
    return result


def _oppose(flow: CharacterFlow, result: Checked, opponent: Opponent) -> int:
    """Roll for the opponent. Returns 1 if the character wins, -1 if they lose, 0 for a tie."""
    margin = contest_margin(result.outcome, result.roll, result.target)

    def their_margin(roll: int) -> int:
        return contest_margin(outcome_of(roll, opponent.target), roll, opponent.target)

    def verdict(roll: int) -> int:
        return winner(margin, result.score, their_margin(roll), opponent.score)

    roll = flow.roll("opponent", "d20", opponent, verdict)
    flow.note(Opposed(margin, their_margin(roll), verdict(roll)))
    return verdict(roll)


def roll_extended(flow: CharacterFlow, extended_id: str) -> None:
    """Make the next roll of an extended check, and add its margin to the totals."""
    task = next((each for each in flow.character.extended if each.id == extended_id), None)
    if task is None or task.over:
        raise Refused("That extended check is over.")
    result = _attempt(flow, task.check, margin_matters=True)
    margin = contest_margin(result.outcome, result.roll, result.target)
    task = task.but(
        successes=task.successes + max(0, margin),
        failures=task.failures + max(0, -margin),
        rolls=task.rolls + 1,
    )
    flow.character = flow.character.but(extended=replaced(flow.character.extended, task))
    flow.note(Advanced(task))
