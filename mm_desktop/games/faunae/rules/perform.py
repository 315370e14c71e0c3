"""Sends each command to its rule."""

from collections.abc import Callable, Hashable

from mm_desktop.engine.dice import parse
from mm_desktop.engine.effects import after_a_turn, validate_effects
from mm_desktop.engine.rules import Rules
from mm_desktop.engine.stakes import Stakes, StakesSettled
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands, contest, hand_overs
from mm_desktop.games.faunae.rules.character import MOST_LOST, Character
from mm_desktop.games.faunae.rules.checks import (
    Attempted,
    CharacterFlow,
    EstimateConfirmed,
    make_attempt,
)
from mm_desktop.games.faunae.rules.edits import edited
from mm_desktop.games.faunae.rules.tables import Counter


def perform(flow: CharacterFlow, command: commands.AnyCommand) -> None:
    """Carry out any command of this game."""
    character = flow.character
    if character.dead and not isinstance(command, commands.SheetEdit):
        raise Refused("This character is dead. Only undo, or editing the sheet, changes that.")
    match command:
        case commands.Attempt(opponent=other) if other and other.part and not flow.forecasting:
            contest.start(flow, command, other)
        case commands.Challenged():
            contest.answer_challenge(flow, command)
        case commands.SettleContest():
            contest.settle(flow, command)
        case commands.Attempt():
            result = make_attempt(flow, command)
            if command.stakes and result:
                _take_stakes(flow, command.stakes, result)
        case commands.Lose(counter, amount):
            _lose(flow, counter, amount)
        case commands.Dodge():
            if not contest.dodges(flow, command):
                perform(flow, command.loss)
        case commands.Regain(counter, amount):
            lost = character.lost[counter]
            back = lost if amount is None else _roll_amount(flow, "gain", amount, counter)
            _set_lost(flow, counter, max(0, lost - back))
        case commands.ConfirmEstimate():
            flow.character = character.but(exact_estimate=True)
            flow.note(EstimateConfirmed())
        case commands.NextTurn():
            flow.character = character.but(effects=after_a_turn(character.effects))
        case commands.EndEncounter():
            kept = (each for each in character.effects if not each.ends_with_encounter)
            flow.character = character.but(effects=tuple(kept))
        case commands.Rest():
            kept = (each for each in character.effects if not each.ends_with_rest)
            flow.character = character.but(effects=tuple(kept))
        case commands.Give():
            hand_overs.give(flow, command)
        case commands.Receive():
            hand_overs.receive(flow, command)
        case _:
            flow.character = edited(character, command)


def _take_stakes(flow: CharacterFlow, stakes: Stakes[Counter], result: Attempted) -> None:
    """Lose what hangs on a check. A critical failure is a natural 1 that has also failed."""
    amount = stakes.amount(not result.succeeded, result.ours.extra < 0)
    flow.note(StakesSettled(not result.succeeded, amount))
    if amount:
        _lose(flow, stakes.track, amount)


def _lose(flow: CharacterFlow, counter: Counter, amount: str) -> None:
    left = flow.character.left(counter)
    # A forecast asks only whether any points are lost, and whether all are.
    taken = _roll_amount(flow, "loss", amount, counter, lambda total: (total > 0, total >= left))
    if counter is Counter.MP:
        taken = min(taken, left)
    _set_lost(flow, counter, flow.character.lost[counter] + taken)


def _roll_amount(
    flow: CharacterFlow,
    purpose: str,
    amount: str,
    counter: Counter,
    alike: Callable[[int], Hashable] | None = None,
) -> int:
    if parse(amount).highest < 0:
        raise Refused("Type an amount of 0 or more, then Lose or Regain.")
    return max(0, flow.roll(purpose, amount, counter, alike))


def _set_lost(flow: CharacterFlow, counter: Counter, lost: int) -> None:
    if lost > MOST_LOST:
        raise Refused(f"The sheet counts at most {MOST_LOST:,} lost points.")
    flow.character = flow.character.but(lost=flow.character.lost.set(counter, lost))


def validate(character: Character) -> None:
    """Refuse a stored character whose skills, gear or effects are faulty."""
    for name, entries in (("skills", character.skills), ("gear", character.gear)):
        if len({entry.id for entry in entries}) < len(entries):
            raise Refused(f"Field {name}: two entries have the same id.")
    validate_effects(character.effects, "Field effects")
    validate_effects(character.recent_effects, "Field recent_effects")


RULES: Rules[Character, commands.AnyCommand] = Rules(
    Character, commands.AnyCommand, perform, validate, choices=Character
)
