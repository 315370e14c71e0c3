"""What the GM should bear in mind, drawn from the characters."""

from collections.abc import Sequence
from typing import Any

from mm_desktop.games.faunae.rules.character import Character, Characteristics
from mm_desktop.games.faunae.rules.commands import Attempt
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Characteristic
from mm_desktop.games.faunae.views.rows import hiding_name, status
from mm_desktop.views.english import listed, one_line
from mm_desktop.views.presenter import Cue, GmPresenter, Tone


def cues(members: Sequence[Any]) -> list[Cue]:
    found = []
    for member in members:
        name, character = one_line(member.name, 30), member.character
        said, tone = status(character)
        if tone is not Tone.QUIET:
            found.append(Cue(name, f"{said}.", tone))
        if frail := [each.title() for each in CHARACTERISTICS if not character.value(each)]:
            text = f"{listed(frail)} at 0: one point less is death."
            found.append(Cue(f"{name} is frail", text, Tone.WARNING))
        if hidden := [f"{hiding_name(each)} at {each.value}" for each in character.hidings]:
            found.append(Cue(f"Hidden by {name}", one_line(listed(hidden), 200)))
        if immune := [each.name for each in character.immunities]:
            found.append(Cue(f"{name} is immune to", one_line(listed(immune), 200)))
    return found


def stand_in(rating: int) -> tuple[Character, Attempt]:
    character = Character(characteristics=Characteristics(*[rating] * len(CHARACTERISTICS)))
    return character, Attempt((Characteristic.STRENGTH,))


GAME = GmPresenter(cues, stand_in)
