"""Sends each command to its rule."""

from typing import assert_never

from mm_desktop.engine.rules import Rules
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import CharacterFlow, make_attempt
from mm_desktop.games.faunae.rules.tables import Counter


def perform(flow: CharacterFlow, command: commands.AnyCommand) -> None:
    character = flow.character
    if character.dead and not isinstance(command, commands.Amend):
        raise Refused("This character is dead. Only undo, or editing the sheet, changes that.")
    match command:
        case commands.Attempt():
            make_attempt(flow, command)
        case commands.Lose(counter, amount):
            taken = min(character.left(counter), max(0, flow.roll("loss", amount, counter)))
            _set_lost(flow, counter, character.lost[counter] + taken)
        case commands.Regain(counter, amount):
            lost = character.lost[counter]
            back = lost if amount is None else max(0, flow.roll("gain", amount, counter))
            _set_lost(flow, counter, max(0, lost - back))
        case commands.Amend(_, amended):
            flow.character = amended
        case _:
            assert_never(command)


def _set_lost(flow: CharacterFlow, counter: Counter, lost: int) -> None:
    flow.character = flow.character.but(lost=flow.character.lost.set(counter, lost))


def validate(character: Character) -> None:
    for name, entries in (("skills", character.skills), ("gear", character.gear)):
        if len({entry.id for entry in entries}) < len(entries):
            raise Refused(f"Field {name}: two entries have the same id.")


GAME = Rules(Character, commands.AnyCommand, perform, validate, choices=Character)
