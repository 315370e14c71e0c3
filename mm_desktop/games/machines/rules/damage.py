"""Scores and points: thresholds, spill, settling, succumbing and refreshing."""

from collections.abc import Iterable, Sequence

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Ended
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import current, holds, refreshed, threshold_at
from mm_desktop.games.machines.rules.events import (
    AbilityChanged,
    DamageSource,
    Gain,
    PointsChanged,
    Removed,
    ScoreChanged,
    Spilled,
    Succumbed,
)
from mm_desktop.games.machines.rules.gains import gain_affliction
from mm_desktop.games.machines.rules.held import holds_affliction
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    MILD,
    PAIRED,
    PRIMARY,
    REMOVAL,
    SECONDARY,
    SPILLS_INTO,
    TRACKS,
    Ability,
    Affliction,
    Threshold,
    Track,
    crossed,
)

Reached = list[tuple[Track, int, Threshold]]
"""Thresholds that scores have just reached, each as its track, its level and its effect."""


def set_score(flow: CharacterFlow, track: Track, score: int) -> Reached:
    """Move a score, note the abilities that move with it, and return the levels newly reached."""
    was = flow.character
    before = was.scores[track]
    flow.character = flow.character.but(scores=was.scores.set(track, score))
    if score < before:
        flow.character = flow.character.but(
            highest=was.highest.set(track, max(before, was.highest[track]))
        )
    passed = crossed(min(before, score), max(before, score))
    for ability, levels in (
        (PRIMARY[track], tuple(level for level, effect in passed.items() if effect.primary)),
        (SECONDARY[track], tuple(level for level, effect in passed.items() if effect.secondary)),
    ):
        if levels and (old := current(was, ability)) != (new := current(flow.character, ability)):
            flow.note(AbilityChanged(ability, old, new, track, levels))
    return [
        (track, level, effect)
        for level in passed
        if score > before and (effect := threshold_at(was, track, level))
    ]


def raise_score(
    flow: CharacterFlow, track: Track, amount: int, source: DamageSource, points: int = 0
) -> Reached:
    """Raise a score, up to removal, and return the thresholds reached. The caller settles.

    `points` is how many damage points were turned into this rise, for the receipt.
    """
    before = flow.character.scores[track]
    after = min(REMOVAL, before + amount)
    if after <= before:
        return []
    flow.note(ScoreChanged(track, before, after, source, points))
    return set_score(flow, track, after)


def add_points(flow: CharacterFlow, track: Track, amount: int) -> None:
    """Add damage points to a track, or with a negative amount, remove them."""
    before = flow.character.points[track]
    after = max(0, before + amount)
    flow.character = flow.character.but(points=flow.character.points.set(track, after))
    flow.note(PointsChanged(track, before, after, holds(flow.character, track)))


def heal(flow: CharacterFlow, track: Track, amount: str) -> None:
    """Roll an amount of healing, and remove that many damage points."""
    if parse(amount).highest < 0:
        raise Refused("Healing cannot be less than 0.")
    add_points(flow, track, -max(0, flow.roll("healing", amount, track)))


def overflowing(character: Character) -> list[Track]:
    """The tracks that have more points than they hold."""
    points = character.points
    return [track for track in TRACKS if points[track] and points[track] > holds(character, track)]


def settle(flow: CharacterFlow, newly_reached: Iterable[tuple[Track, int, Threshold]] = ()) -> None:
    """Apply what follows any harm, in order: spill, removal, affliction gains, succumbing."""
    reached = list(newly_reached)
    # Spill appends to the list that is being walked, so it runs on round the ring.
    for track, level, effect in reached:
        if effect.spill:
            into = SPILLS_INTO[track]
            before = flow.character.scores[into]
            after = min(REMOVAL, before + effect.spill)
            flow.note(Spilled(track, level, into, before, after))
            reached += set_score(flow, into, after)
    if flow.character.removed:
        flow.note(Removed(flow.character.lost_to))
        raise Ended
    gains = [(track, level) for track, level, effect in reached for _ in range(effect.gains)]
    earlier = sum(isinstance(event, Gain) for event in flow.events) if gains else 0
    for number, (track, level) in enumerate(gains, 1):
        gain_affliction(flow, Gain(track, level, earlier + number, len(gains) - number))
    if flow.forecasting and _separation_would_overflow(flow.character):
        holds_affliction(flow, Affliction.DEPERSONALISATION)
    if tracks := overflowing(flow.character):
        succumb(flow, tracks)


def _separation_would_overflow(character: Character) -> bool:
    """Whether gaining Depersonalisation, which lowers Influence, would make a track overflow."""
    levels = character.afflictions
    if levels.depersonalisation or not character.points[PAIRED[Ability.INFLUENCE]]:
        return False
    separated = character.but(afflictions=levels.but(depersonalisation=MILD))
    return overflowing(separated) != overflowing(character)


def succumb(flow: CharacterFlow, tracks: Sequence[Track]) -> None:
    """Succumb to these tracks: their points go to their scores, and the others refresh."""
    was = flow.character
    for track in tracks:
        flow.note(Succumbed(track, was.points[track], holds(was, track)))
    reached = []
    for track in tracks:
        reached += _empty(flow, track, was.points[track], DamageSource.OVERFLOW)
    if was.house.succumb == "all":
        reached += _refresh(flow, TRACKS)
    flow.character = flow.character.but(
        causes=tuple(track for track in TRACKS if track in tracks or track in was.causes),
        low_rolls=was.low_rolls if was.causes else 0,
        stabilised=False,
    )
    settle(flow, reached)


def refresh(flow: CharacterFlow, tracks: Iterable[Track]) -> None:
    """Clear these tracks of their points, add half to each score, and settle."""
    settle(flow, _refresh(flow, tracks))


def _refresh(flow: CharacterFlow, tracks: Iterable[Track]) -> Reached:
    reached = []
    for track in tracks:
        if points := flow.character.points[track]:
            reached += _empty(flow, track, refreshed(points), DamageSource.REFRESH)
    return reached


def _empty(flow: CharacterFlow, track: Track, amount: int, source: DamageSource) -> Reached:
    """Clear a track of its points, and add `amount` to its score."""
    points = flow.character.points[track]
    flow.character = flow.character.but(points=flow.character.points.set(track, 0))
    return raise_score(flow, track, amount, source, points)
