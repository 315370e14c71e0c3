"""Life while succumbing: its rolls, stabilising and being restored."""

from mm_desktop.rules.machines.character import Condition
from mm_desktop.rules.machines.damage import raise_score, settle
from mm_desktop.rules.machines.derived import pool_left
from mm_desktop.rules.machines.events import Dealt, Fact, Happened, Source
from mm_desktop.rules.machines.pools import Play, change, spend
from mm_desktop.rules.machines.tables import LOW_ROLL, LOW_ROLLS_NEEDED, Pool, Track
from mm_desktop.rules.values import Refused

REROLL, ACCEPT = "reroll", "accept"
FOCUS, ROLL = "focus", "roll"

# These roll whatever the situation. Fatigue has a way out, and the rest depend on the scene.
ROLLS_EVERY_TURN = (Track.WOUNDS, Track.CORRUPTION)


def succumbing_roll(play: Play, track: Track) -> None:
    if track not in play.character.causes:
        raise Refused(f"The character is not succumbing to {track.title()}.")
    with play.bargain():
        while (roll := play.roll("succumbing", "d20", track, _is_low)) > LOW_ROLL:
            if (
                not pool_left(play.character, Pool.FATE)
                or play.choose("high_roll", (REROLL, ACCEPT), ACCEPT, (track, roll)) == ACCEPT
            ):
                _sink(play, track)
                return
            spend(play, Pool.FATE)
        _count_low_roll(play)


def _is_low(roll: int) -> bool:
    return roll <= LOW_ROLL


def _sink(play: Play, track: Track) -> None:
    settle(play, raise_score(play, track, 1, Source.SUCCUMBING_ROLL))
    if track is Track.CORRUPTION:
        play.note(Dealt(track, play.roll("aura", "d3") + play.character.scores.corruption))


def _count_low_roll(play: Play) -> None:
    count = play.character.low_rolls + 1
    play.note(Happened(Fact.LOW_ROLL, count))
    if count < LOW_ROLLS_NEEDED:
        change(play, low_rolls=count)
    else:
        change(play, causes=(), low_rolls=0, stabilised=True)
        play.note(Happened(Fact.STABILISED))


def roll_for_turn(play: Play) -> None:
    """Ask what each cause needs to know, and roll where it says so."""
    for track in play.character.causes:
        if track not in play.character.causes:
            continue
        if track is Track.FATIGUE:
            if (
                pool_left(play.character, Pool.FOCUS)
                and play.choose("collapsed", (FOCUS, ROLL), ROLL) == FOCUS
            ):
                spend(play, Pool.FOCUS)
                continue
        elif track not in ROLLS_EVERY_TURN and not play.confirm("situation", track):
            continue
        succumbing_roll(play, track)


def restore(play: Play) -> None:
    if play.character.condition is not Condition.STANDING:
        change(play, causes=(), low_rolls=0, stabilised=False)
        play.note(Happened(Fact.RESTORED))
