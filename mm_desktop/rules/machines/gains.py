"""Gaining an affliction: roll, or worsen one that is held."""

from mm_desktop.rules.machines.derived import current
from mm_desktop.rules.machines.events import AbilityChanged, Afflicted, Fact, Gain, Happened
from mm_desktop.rules.machines.pools import Play, change
from mm_desktop.rules.machines.tables import AFFLICTIONS, SEVERE, Ability, Affliction

ROLL, WORSEN = "roll", "worsen"
MOST_CHANGES = 2


def gain_affliction(play: Play, gain: Gain) -> None:
    play.note(gain)
    if len(_severe_faces(play)) == len(AFFLICTIONS):
        play.note(Happened(Fact.NOTHING_TO_WORSEN))
        return
    if play.forecasting:
        return
    held = [affliction for affliction in AFFLICTIONS if play.character.afflictions[affliction]]
    with play.bargain():
        owed = 1
        if play.choose("affliction", (ROLL, WORSEN) if held else (ROLL,), ROLL, gain) == WORSEN:
            pick = play.roll("worsen", f"d{len(held)}", tuple(held)) if len(held) > 1 else 1
            owed = 2 if _raise(play, held[pick - 1], face=None) == SEVERE else 0
        _roll_owed(play, owed, gain)


def _roll_owed(play: Play, owed: int, gain: Gain) -> None:
    changes = 0
    while owed and changes < MOST_CHANGES and len(severe := _severe_faces(play)) < len(AFFLICTIONS):
        # With enough owed to reach the cap, one more Severe result changes nothing at all.
        idle = severe if owed >= MOST_CHANGES - changes else frozenset()
        face = play.roll("affliction", "d6", gain, idle=idle)
        before = _raise(play, AFFLICTIONS[face - 1], face)
        changes += before < SEVERE
        owed += (2 if before == SEVERE else 1 if before else 0) - 1


def _severe_faces(play: Play) -> frozenset[int]:
    levels = play.character.afflictions
    return frozenset(face for face, each in enumerate(AFFLICTIONS, 1) if levels[each] == SEVERE)


def _raise(play: Play, affliction: Affliction, face: int | None) -> int:
    """Raise an affliction if it can rise, and return the level that it had."""
    influence = current(play.character, Ability.INFLUENCE)
    before = play.character.afflictions[affliction]
    after = min(SEVERE, before + 1)
    change(play, afflictions=play.character.afflictions.set(affliction, after))
    play.note(Afflicted(affliction, before, after, face))
    if (now := current(play.character, Ability.INFLUENCE)) != influence:
        play.note(AbilityChanged(Ability.INFLUENCE, influence, now, affliction))
    return before
