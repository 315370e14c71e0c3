"""Sends each command to its rule."""

from mm_desktop.engine.dice import parse
from mm_desktop.engine.effects import after_a_turn, validate_effects
from mm_desktop.engine.rules import Rules
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands, contest, hand_overs
from mm_desktop.games.faunae.rules.character import MOST_LOST, Character
from mm_desktop.games.faunae.rules.checks import CharacterFlow, EstimateConfirmed, make_attempt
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
            make_attempt(flow, command)
        case commands.Lose(counter, amount):
            taken = _roll_amount(flow, "loss", amount, counter)
            if counter is Counter.MP:
                taken = min(taken, character.left(counter))
            _set_lost(flow, counter, character.lost[counter] + taken)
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


def _roll_amount(flow: CharacterFlow, purpose: str, amount: str, counter: Counter) -> int:
    if parse(amount).highest < 0:
        raise Refused("Type an amount of 0 or more, then Lose or Regain.")
    return max(0, flow.roll(purpose, amount, counter))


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
