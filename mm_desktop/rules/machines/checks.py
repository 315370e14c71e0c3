"""The checks that a player declares: plain, with a weapon, opposed and extended."""

from mm_desktop.rules.machines.action import affliction_hit, make_check
from mm_desktop.rules.machines.character import Check
from mm_desktop.rules.machines.commands import Opponent
from mm_desktop.rules.machines.events import (
    Advanced,
    Checked,
    Dealt,
    Fact,
    Happened,
    Opposed,
    Source,
)
from mm_desktop.rules.machines.pools import Play, change
from mm_desktop.rules.machines.tables import SEVERE
from mm_desktop.rules.machines.targets import contest_margin, outcome_of, winner, with_stranger
from mm_desktop.rules.values import Refused, replaced


def declare_check(play: Play, check: Check, opponent: Opponent | None) -> None:
    item = play.character.feature(check.weapon) if check.weapon else None
    result = _attempt(play, check, margin_matters=opponent is not None)
    succeeded = _oppose(play, result, opponent) > 0 if opponent else result.outcome.succeeded
    if item and item.weapon and succeeded and not play.forecasting:
        damage = item.weapon.damage
        play.note(Dealt(damage.track, max(0, play.roll("weapon", damage.amount, item)), item))


def _attempt(play: Play, check: Check, margin_matters: bool) -> Checked:
    shy = with_stranger(play.character, check)
    withdrawn = play.character.afflictions.avoidant == SEVERE
    result = make_check(play, check, margin_matters=margin_matters)
    if shy and result.outcome.succeeded:
        words = play.character.words
        others = tuple(name for name in words.strangers if name != check.stranger)
        change(play, words=words.but(strangers=others))
        play.note(Happened(Fact.AT_EASE, check.stranger))
    elif shy and withdrawn:
        affliction_hit(play, "2d3", Source.STRANGERS, with_soak=True)
    return result


def _oppose(play: Play, result: Checked, opponent: Opponent) -> int:
    margin = contest_margin(result.outcome, result.roll, result.target)

    def their_margin(roll: int) -> int:
        return contest_margin(outcome_of(roll, opponent.target), roll, opponent.target)

    def verdict(roll: int) -> int:
        return winner(margin, result.score, their_margin(roll), opponent.score)

    roll = play.roll("opponent", "d20", opponent, verdict)
    play.note(Opposed(margin, their_margin(roll), verdict(roll)))
    return verdict(roll)


def roll_extended(play: Play, extended_id: str) -> None:
    task = next((each for each in play.character.extended if each.id == extended_id), None)
    if task is None or task.over:
        raise Refused("That extended check is over.")
    result = _attempt(play, task.check, margin_matters=True)
    margin = contest_margin(result.outcome, result.roll, result.target)
    task = task.but(
        successes=task.successes + max(0, margin),
        failures=task.failures + max(0, -margin),
        rolls=task.rolls + 1,
    )
    change(play, extended=replaced(play.character.extended, task))
    play.note(Advanced(task))
