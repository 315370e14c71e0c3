"""Scores and points: thresholds, spill, settling, succumbing and refreshing."""

from collections.abc import Iterable, Sequence

from mm_desktop.rules.flow import Ended
from mm_desktop.rules.machines.character import Character
from mm_desktop.rules.machines.derived import current, holds, refreshed, threshold_at
from mm_desktop.rules.machines.events import (
    AbilityChanged,
    Gain,
    PointsChanged,
    Removed,
    ScoreChanged,
    Source,
    Spilled,
    Succumbed,
)
from mm_desktop.rules.machines.gains import gain_affliction
from mm_desktop.rules.machines.pools import Play, change
from mm_desktop.rules.machines.tables import (
    PRIMARY,
    REMOVAL,
    SECONDARY,
    SPILLS_INTO,
    TRACKS,
    Threshold,
    Track,
    crossed,
)

Reached = list[tuple[Track, int, Threshold]]


def set_score(play: Play, track: Track, score: int) -> Reached:
    """Move a score, note the abilities that move with it, and return the levels newly reached."""
    was = play.character
    before = was.scores[track]
    change(play, scores=was.scores.set(track, score))
    if score < before:
        change(play, highest=was.highest.set(track, max(before, was.highest[track])))
    passed = crossed(min(before, score), max(before, score))
    for ability, levels in (
        (PRIMARY[track], tuple(level for level, effect in passed.items() if effect.primary)),
        (SECONDARY[track], tuple(level for level, effect in passed.items() if effect.secondary)),
    ):
        if levels and (old := current(was, ability)) != (new := current(play.character, ability)):
            play.note(AbilityChanged(ability, old, new, track, levels))
    return [
        (track, level, effect)
        for level in passed
        if score > before and (effect := threshold_at(was, track, level))
    ]


def raise_score(play: Play, track: Track, amount: int, source: Source, points: int = 0) -> Reached:
    before = play.character.scores[track]
    after = min(REMOVAL, before + amount)
    if after <= before:
        return []
    play.note(ScoreChanged(track, before, after, source, points))
    return set_score(play, track, after)


def add_points(play: Play, track: Track, amount: int) -> None:
    before = play.character.points[track]
    after = max(0, before + amount)
    change(play, points=play.character.points.set(track, after))
    play.note(PointsChanged(track, before, after, holds(play.character, track)))


def overflowing(character: Character) -> list[Track]:
    points = character.points
    return [track for track in TRACKS if points[track] and points[track] > holds(character, track)]


def settle(play: Play, newly_reached: Iterable[tuple[Track, int, Threshold]] = ()) -> None:
    reached = list(newly_reached)
    # Spill appends to the list that is being walked, so it runs on round the ring.
    for track, level, effect in reached:
        if effect.spill:
            into = SPILLS_INTO[track]
            before = play.character.scores[into]
            after = min(REMOVAL, before + effect.spill)
            play.note(Spilled(track, level, into, before, after))
            reached += set_score(play, into, after)
    if play.character.removed:
        scores = play.character.scores
        play.note(Removed(tuple(track for track in TRACKS if scores[track] == REMOVAL)))
        raise Ended
    gains = [(track, level) for track, level, effect in reached for _ in range(effect.gains)]
    earlier = sum(isinstance(event, Gain) for event in play.events) if gains else 0
    for number, (track, level) in enumerate(gains, 1):
        gain_affliction(play, Gain(track, level, earlier + number, len(gains) - number))
    if tracks := overflowing(play.character):
        succumb(play, tracks)


def succumb(play: Play, tracks: Sequence[Track]) -> None:
    was = play.character
    for track in tracks:
        play.note(Succumbed(track, was.points[track], holds(was, track)))
    reached = []
    for track in tracks:
        reached += _empty(play, track, was.points[track], Source.OVERFLOW)
    if was.house.succumb == "all":
        reached += _refresh(play, TRACKS)
    change(
        play,
        causes=tuple(track for track in TRACKS if track in tracks or track in was.causes),
        low_rolls=was.low_rolls if was.causes else 0,
        stabilised=False,
    )
    settle(play, reached)


def refresh(play: Play, tracks: Iterable[Track]) -> None:
    settle(play, _refresh(play, tracks))


def _refresh(play: Play, tracks: Iterable[Track]) -> Reached:
    reached = []
    for track in tracks:
        if points := play.character.points[track]:
            reached += _empty(play, track, refreshed(points), Source.REFRESH)
    return reached


def _empty(play: Play, track: Track, amount: int, source: Source) -> Reached:
    points = play.character.points[track]
    change(play, points=play.character.points.set(track, 0))
    return raise_score(play, track, amount, source, points)
