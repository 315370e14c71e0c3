"""Gaining an affliction: roll, or worsen one that is held."""

from mm_desktop.games.machines.rules.derived import current
from mm_desktop.games.machines.rules.events import AbilityChanged, Afflicted, Fact, Gain, Happened
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import AFFLICTIONS, SEVERE, Ability, Affliction

ROLL, WORSEN = "roll", "worsen"
MOST_CHANGES = 2


def gain_affliction(flow: CharacterFlow, gain: Gain) -> None:
    flow.note(gain)
    if len(_severe_faces(flow)) == len(AFFLICTIONS):
        flow.note(Happened(Fact.NOTHING_TO_WORSEN))
        return
    if flow.forecasting:
        return
    held = [affliction for affliction in AFFLICTIONS if flow.character.afflictions[affliction]]
    with flow.bargain():
        owed = 1
        if flow.choose("affliction", (ROLL, WORSEN) if held else (ROLL,), ROLL, gain) == WORSEN:
            pick = flow.roll("worsen", f"d{len(held)}", tuple(held)) if len(held) > 1 else 1
            owed = 2 if _raise(flow, held[pick - 1], face=None) == SEVERE else 0
        _roll_owed(flow, owed, gain)


def _roll_owed(flow: CharacterFlow, owed: int, gain: Gain) -> None:
    changes = 0
    while owed and changes < MOST_CHANGES and len(severe := _severe_faces(flow)) < len(AFFLICTIONS):
        # With enough owed to reach the cap, one more Severe result changes nothing at all.
        idle = severe if owed >= MOST_CHANGES - changes else frozenset()
        face = flow.roll("affliction", "d6", gain, idle=idle)
        before = _raise(flow, AFFLICTIONS[face - 1], face)
        changes += before < SEVERE
        owed += (2 if before == SEVERE else 1 if before else 0) - 1


def _severe_faces(flow: CharacterFlow) -> frozenset[int]:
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
