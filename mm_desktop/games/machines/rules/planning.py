"""A plan for a rest that wastes no Focus and crosses the fewest thresholds."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from mm_desktop.engine.dice import parse
from mm_desktop.engine.forecast import Ending, chance_of, forecast
from mm_desktop.engine.odds import distribution
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import Rest
from mm_desktop.games.machines.rules.damage import refresh
from mm_desktop.games.machines.rules.derived import holds, pool_left, threshold_at
from mm_desktop.games.machines.rules.events import Succumbed
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.rests import focus_healing, heal_and_refresh
from mm_desktop.games.machines.rules.tables import TRACKS, Pool, Track
from mm_desktop.games.machines.rules.timed import end_effects, without_effects


def points_after_focus(points: int, focus: int) -> dict[int, Fraction]:
    """The chance of each number of points being left, once `focus` points are spent on them."""
    chances: dict[int, Fraction] = {}
    for healed, chance in distribution(parse(focus_healing(focus))).chances().items():
        left = max(0, points - healed)
        chances[left] = chances.get(left, Fraction(0)) + chance
    return chances


def waste_chance(points: int, focus: int) -> Fraction:
    """The chance that the last of `focus` points finds nothing left to heal."""
    return points_after_focus(points, focus - 1).get(0, Fraction(0)) if focus else Fraction(0)


def _end_effects_of_encounter(flow: CharacterFlow, _: None) -> None:
    end_effects(flow, lambda effect: effect.ends_with_encounter)


def as_rest_begins(character: Character) -> Character:
    """The character once the encounter's effects have ended, and any overflow is settled."""
    if not any(effect.ends_with_encounter for effect in character.effects):
        return character
    return forecast(_end_effects_of_encounter, character, None)[0].character


def holds_after_rest(character: Character, track: Track) -> int:
    """How many points a track holds without the effects that a rest ends."""
    return holds(without_effects(character, lambda effect: effect.ends_with_rest), track)


def may_overflow(character: Character, track: Track, focus: int) -> bool:
    """Whether a track that is not refreshed may overflow as the rest's effects end."""
    most = max(points_after_focus(character.points[track], focus))
    return holds_after_rest(character, track) < most <= holds(character, track)


def refresh_endings(character: Character, track: Track, focus: int) -> list[Ending[Character]]:
    """How refreshing one track alone may end, after `focus` points are spent on it."""
    return forecast(heal_and_refresh, character, Rest(focus=(track,) * focus, refresh=(track,)))


def overflow_endings(character: Character, track: Track) -> list[Ending[Character]]:
    """What the smallest overflow of a track would do, after a rest."""
    character = without_effects(character, lambda effect: effect.ends_with_rest)
    points = character.points.set(track, holds(character, track) + 1)
    return forecast(refresh, character.but(points=points, causes=()), ())


def thresholds_crossed(before: Character, after: Character) -> int:
    """How many levels with an effect lie between the earlier scores and the later ones."""
    return sum(
        threshold_at(before, track, level) is not None
        for track in TRACKS
        for level in range(before.scores[track] + 1, after.scores[track] + 1)
    )


def _cost(character: Character, track: Track, focus: int) -> tuple[Fraction, ...]:
    """What refreshing a track risks, the worst first: removal, succumbing, and thresholds."""
    endings = refresh_endings(character, track, focus)
    return (
        chance_of(endings, lambda each: each.character.removed),
        chance_of(endings, lambda each: each.all(Succumbed)),
        sum(
            (each.chance * thresholds_crossed(character, each.character) for each in endings),
            Fraction(0),
        ),
    )


@lru_cache(maxsize=32)  # A planned rest is run again for each of its dice.
def plan_rest(character: Character, long: bool) -> Rest:
    """Heal the fullest tracks, then refresh those nearly full where no threshold is crossed."""
    character = as_rest_begins(character)
    points = character.points
    focus: Counter[Track] = Counter()
    required = None
    # With no empty track, a long rest has to refresh a real one, which has first call on Focus.
    if long and all(points[track] for track in TRACKS):
        most = pool_left(character, Pool.FOCUS)
        _, spent, _, required = min(
            (_cost(character, track, spent), spent, points[track], track)
            for track in TRACKS
            for spent in range(most + 1)
            if not waste_chance(points[track], spent)
        )
        focus[required] = spent

    def room(track: Track) -> Fraction:
        left = points_after_focus(points[track], focus[track])
        expected = sum((n * p for n, p in left.items()), Fraction(0))
        return holds_after_rest(character, track) - expected

    for _ in range(pool_left(character, Pool.FOCUS) - focus.total()):
        useful = [track for track in TRACKS if not waste_chance(points[track], focus[track] + 1)]
        if not useful:
            break
        focus[min(useful, key=room)] += 1

    refreshed = [
        track
        for track in TRACKS
        if track is required
        or may_overflow(character, track, focus[track])
        or (
            points[track]
            and 2 * room(track) < holds_after_rest(character, track)
            and not any(_cost(character, track, focus[track]))
            # Its spill could carry a neighbour, harmless alone, over a threshold.
            and not (required and any(_cost(character, required, focus[required])))
        )
    ]
    if long and not refreshed:
        refreshed = [next(track for track in TRACKS if not points[track])]
    return Rest(long, tuple(focus.elements()), tuple(refreshed))
