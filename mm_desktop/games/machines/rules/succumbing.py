"""Life while succumbing: its rolls, stabilising and being restored."""

from mm_desktop.engine.flow import all_alike
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.character import Condition
from mm_desktop.games.machines.rules.damage import raise_score, settle
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import DamageSource, Dealt, Happened, Incident
from mm_desktop.games.machines.rules.pools import CharacterFlow, spend
from mm_desktop.games.machines.rules.tables import LOW_ROLL, LOW_ROLLS_NEEDED, Pool, Track

REROLL, ACCEPT = "reroll", "accept"
FOCUS, ROLL = "focus", "roll"

# These roll whatever the situation. Fatigue has a way out, and the rest depend on the scene.
ROLLS_EVERY_TURN = (Track.WOUNDS, Track.CORRUPTION)


def succumbing_roll(flow: CharacterFlow, track: Track) -> None:
    """Roll the d20 for one cause. A high roll, which Fate may reroll, raises its score."""
    if track not in flow.character.causes:
        raise Refused(f"The character is not succumbing to {track.title()}.")
    while (roll := flow.roll("succumbing", "d20", track, _is_low)) > LOW_ROLL:
        if (
            not pool_left(flow.character, Pool.FATE)
            or flow.choose("high_roll", (REROLL, ACCEPT), ACCEPT, (track, roll)) == ACCEPT
        ):
            _suffer_high_roll(flow, track)
            return
        spend(flow, Pool.FATE)
    _count_low_roll(flow)


def _is_low(roll: int) -> bool:
    return roll <= LOW_ROLL


def _suffer_high_roll(flow: CharacterFlow, track: Track) -> None:
    """Raise the cause's score by 1. Corruption then lashes out at those nearby."""
    settle(flow, raise_score(flow, track, 1, DamageSource.SUCCUMBING_ROLL))
    if track is Track.CORRUPTION:
        flow.note(
            Dealt(
                track, flow.roll("aura", "d3", alike=all_alike) + flow.character.scores.corruption
            )
        )


def _count_low_roll(flow: CharacterFlow) -> None:
    """Count a low roll. The third stabilises the character."""
    count = flow.character.low_rolls + 1
    flow.note(Happened(Incident.LOW_ROLL, count))
    if count < LOW_ROLLS_NEEDED:
        flow.character = flow.character.but(low_rolls=count)
    else:
        flow.character = flow.character.but(causes=(), low_rolls=0, stabilised=True)
        flow.note(Happened(Incident.STABILISED))


def roll_for_turn(flow: CharacterFlow) -> None:
    """Make a turn's succumbing rolls, first asking about the scene where a cause depends on it."""
    for track in flow.character.causes:
        if track not in flow.character.causes:
            continue
        if track is Track.FATIGUE:
            if (
                pool_left(flow.character, Pool.FOCUS)
                and flow.choose("collapsed", (FOCUS, ROLL), ROLL) == FOCUS
            ):
                spend(flow, Pool.FOCUS)
                continue
        elif track not in ROLLS_EVERY_TURN and not flow.confirm("situation", track):
            continue
        succumbing_roll(flow, track)


def restore(flow: CharacterFlow) -> None:
    """Put a succumbing or stabilised character back on their feet."""
    if flow.character.condition is not Condition.STANDING:
        flow.character = flow.character.but(causes=(), low_rolls=0, stabilised=False)
        flow.note(Happened(Incident.RESTORED))
