"""Sends each command to its rule."""

from typing import assert_never

from mm_desktop.rules.faunae import commands as do
from mm_desktop.rules.faunae.character import Character
from mm_desktop.rules.faunae.checks import Play, make_attempt
from mm_desktop.rules.faunae.tables import Counter
from mm_desktop.rules.game import Rules
from mm_desktop.rules.values import Refused


def perform(play: Play, command: do.AnyCommand) -> None:
    character = play.character
    if character.dead and not isinstance(command, do.Amend):
        raise Refused("This character is dead. Only undo, or editing the sheet, changes that.")
    match command:
        case do.Attempt():
            make_attempt(play, command)
        case do.Lose(counter, amount):
            taken = min(character.left(counter), max(0, play.roll("loss", amount, counter)))
            _set_lost(play, counter, character.lost[counter] + taken)
        case do.Regain(counter, amount):
            lost = character.lost[counter]
            back = lost if amount is None else max(0, play.roll("gain", amount, counter))
            _set_lost(play, counter, max(0, lost - back))
        case do.Amend(_, amended):
            play.character = amended
        case _:
            assert_never(command)


def _set_lost(play: Play, counter: Counter, lost: int) -> None:
    play.character = play.character.but(lost=play.character.lost.set(counter, lost))


def validate(character: Character) -> None:
    for name, entries in (("skills", character.skills), ("gear", character.gear)):
        if len({entry.id for entry in entries}) < len(entries):
            raise Refused(f"Field {name}: two entries have the same id.")


GAME = Rules(Character, do.AnyCommand, perform, validate, choices=Character)
