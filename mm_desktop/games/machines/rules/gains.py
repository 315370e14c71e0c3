"""Gaining an affliction: roll, or worsen one that is held."""

from mm_desktop.engine.values import Value
from mm_desktop.games.machines.rules.derived import current
from mm_desktop.games.machines.rules.events import (
    AbilityChanged,
    Afflicted,
    Gain,
    Happened,
    Incident,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    SEVERE,
    Ability,
    Affliction,
    ByAffliction,
)

ROLL, WORSEN = "roll", "worsen"
MOST_CHANGES = 2
# How many more d6 are owed, by the level that the affliction just rolled had.
_FURTHER_ROLLS = (0, 1, 1, 2)


class UnrolledGain(Value, frozen=True):
    """A forecast's event for a gain that it does not roll. `held.py` says why."""

    option: str
    before: ByAffliction[int]


def gain_affliction(flow: CharacterFlow, gain: Gain) -> None:
    """Carry out one affliction gain: the player rolls for one, or worsens one that is held."""
    flow.note(gain)
    if len(_severe_faces(flow)) == len(AFFLICTIONS):
        flow.note(Happened(Incident.NOTHING_TO_WORSEN))
        return
    option = flow.choose("affliction", (ROLL, WORSEN) if _held(flow) else (ROLL,), ROLL, gain)
    if flow.forecasting:
        flow.note(UnrolledGain(option, flow.character.afflictions))
    else:
        roll_gain(flow, option, gain)


def roll_gain(flow: CharacterFlow, option: str, gain: Gain | None = None) -> None:
    """Roll the dice of a gain, once the player has chosen to roll or to worsen."""
    owed = 1
    if option == WORSEN:
        held = _held(flow)
        pick = flow.roll("worsen", f"d{len(held)}", held) if len(held) > 1 else 1
        owed = 2 if _raise(flow, held[pick - 1], face=None) == SEVERE else 0
    _roll_owed(flow, owed, gain)


def _held(flow: CharacterFlow) -> tuple[Affliction, ...]:
    levels = flow.character.afflictions
    return tuple(affliction for affliction in AFFLICTIONS if levels[affliction])


def _roll_owed(flow: CharacterFlow, owed: int, gain: Gain | None) -> None:
    """Roll the d6s that are owed, until none is left or the gain has made its two changes."""
    changes = 0
    while owed and changes < MOST_CHANGES and len(severe := _severe_faces(flow)) < len(AFFLICTIONS):
        # With enough owed to reach the cap, one more Severe result changes nothing at all.
        idle = severe if owed >= MOST_CHANGES - changes else frozenset()
        face = flow.roll("affliction", "d6", gain, idle=idle)
        before = _raise(flow, AFFLICTIONS[face - 1], face)
        if before < SEVERE:
            changes += 1
        owed += _FURTHER_ROLLS[before] - 1


def _severe_faces(flow: CharacterFlow) -> frozenset[int]:
    """The faces of the d6 whose afflictions are Severe already."""
    levels = flow.character.afflictions
    return frozenset(face for face, each in enumerate(AFFLICTIONS, 1) if levels[each] == SEVERE)


def _raise(flow: CharacterFlow, affliction: Affliction, face: int | None) -> int:
    """Raise an affliction if it can rise, and return the level that it had."""
    influence = current(flow.character, Ability.INFLUENCE)
    before = flow.character.afflictions[affliction]
    after = min(SEVERE, before + 1)
    flow.character = flow.character.but(
        afflictions=flow.character.afflictions.set(affliction, after)
    )
    flow.note(Afflicted(affliction, before, after, face))
    if (now := current(flow.character, Ability.INFLUENCE)) != influence:
        flow.note(AbilityChanged(Ability.INFLUENCE, influence, now, affliction))
    return before
