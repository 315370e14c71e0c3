"""The seven rows of the sheet, and the explanation of each number in them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import Contribution
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import (
    LONG_REST_POOLS,
    MILD,
    PRIMARY,
    REMOVAL,
    SECONDARY,
    SPILLS_INTO,
    THRESHOLDS,
    TRACKS,
    TURN_POOLS,
    Ability,
    Affliction,
    Pool,
    Threshold,
    Track,
)
from mm_desktop.games.machines.views.names import (
    ABILITY_BLURBS,
    POOL_USES,
    TRACK_BLURBS,
    affliction_name,
)
from mm_desktop.views.english import counted, listed, numeral, signed
from mm_desktop.views.marks import Mark

LEGEND = ((Mark.AFFLICTION, "gain an affliction"), (Mark.OUT, "out of play"))
"""The marks that mean the same on every track."""

ABOUT_POINTS_TO_SPEND = "Points to spend: half the ability. Click a full dot to spend one."
ABOUT_POINTS = (
    "Damage points: fresh harm, which a rest can heal. There is a box for each point of the "
    "ability. Take more than fit, and you succumb."
)
ABOUT_SCORE = "Damage score: lasting harm. Points turn into it when you succumb or refresh."
ABOUT_REFRESHING = (
    "How far the score would rise if you refreshed now. Refreshing empties the boxes, and adds "
    "half of those points to the score."
)


class TrackRow(NamedTuple):
    """One row of the sheet: an ability, its pool, and the damage track that it holds."""

    track: Track
    ability: Ability
    current: int
    """The ability as it is now, which is also how many points the track holds."""
    unharmed: int
    pool_left: int
    pool_size: int
    points: int
    soak: int
    score: int
    if_refreshed: int
    marks: tuple[tuple[Mark, ...], ...]
    """The marks on each level of the score, from 1 up."""
    next: str
    """The next threshold and what it does."""

    @property
    def next_level(self) -> int:
        """The level of the next threshold, or 0 if none is left."""
        ahead = range(self.score + 1, REMOVAL + 1)
        return next((level for level in ahead if self.marks[level - 1]), 0)

    @property
    def full(self) -> bool:
        """Whether one more point would overflow."""
        return self.points >= self.current


def marks_of(effect: Threshold | None) -> tuple[Mark, ...]:
    """The symbols that show on a track what a threshold does."""
    if effect is None:
        return ()
    marks = []
    if effect.primary:
        marks.append(Mark.FALL)
    if effect.secondary:
        marks.append(Mark.SECONDARY)
    marks += [Mark.AFFLICTION for _ in range(effect.gains)]
    if effect.spill:
        marks.append(Mark.SPILL)
    if effect.removal:
        marks.append(Mark.OUT)
    return tuple(marks)


STANDARD_MARKS = tuple(marks_of(THRESHOLDS.get(level)) for level in range(1, REMOVAL + 1))


def changes_marked(track: Track) -> list[tuple[Mark, str]]:
    """The marks that change a number, each with the number that it changes on this track."""
    return [
        (Mark.FALL, f"{PRIMARY[track].title()} −1"),
        (Mark.SECONDARY, f"{SECONDARY[track].title()} −1"),
        (Mark.SPILL, f"{SPILLS_INTO[track].title()} +1"),
    ]


def marks_explained(track: Track) -> list[tuple[Mark, str]]:
    """What each mark does on this track, and the scores that have it."""
    meanings = {
        Mark.FALL: f"{PRIMARY[track].title()} falls",
        Mark.SECONDARY: f"{SECONDARY[track].title()} falls too",
        Mark.AFFLICTION: "you gain an affliction, or one worsens",
        Mark.SPILL: f"harm spills over, and the {SPILLS_INTO[track].title()} score rises",
        Mark.OUT: "the character is out of play",
    }
    lines = []
    for mark, meaning in meanings.items():
        levels = [str(level) for level, marks in enumerate(STANDARD_MARKS, 1) if mark in marks]
        lines.append((mark, f"At {listed(levels)}: {meaning}."))
    return lines


@lru_cache(maxsize=128)
def rows_of(character: Character) -> tuple[TrackRow, ...]:
    return tuple(_row(character, track) for track in TRACKS)


def _row(character: Character, track: Track) -> TrackRow:
    ability, points, score = PRIMARY[track], character.points[track], character.scores[track]
    marks = list(STANDARD_MARKS)
    for level in range(score + 1, character.highest[track] + 1):
        marks[level - 1] = marks_of(derived.threshold_at(character, track, level))
    coming = derived.next_threshold(character, track)
    return TrackRow(
        track,
        ability,
        derived.current(character, ability),
        derived.total(derived.unharmed_parts(character, ability)),
        derived.pool_left(character, Pool(ability)),
        derived.pool_size(character, Pool(ability)),
        points,
        derived.soak(character, track),
        score,
        min(REMOVAL, score + derived.refreshed(points)),
        tuple(marks),
        f"{coming[0]}: {effect_of(track, coming[1])}" if coming else "",
    )


def effect_of(track: Track, effect: Threshold) -> str:
    """What a threshold does, in words, such as `Physique −1, Fatigue +1`."""
    parts = [
        effect.primary and f"{PRIMARY[track].title()} −{effect.primary}",
        effect.secondary and f"{SECONDARY[track].title()} −{effect.secondary}",
        effect.spill and f"{SPILLS_INTO[track].title()} +{effect.spill}",
        effect.gains and ("affliction" if effect.gains == 1 else f"{effect.gains} afflictions"),
        effect.removal and "out of play",
    ]
    return ", ".join(str(part) for part in parts if part)


def explained(character: Character, parts: Iterable[Contribution]) -> str:
    """The terms of a number in words, such as `7 bought, −1 Wounds 3`."""
    terms = []
    for number, (amount, source) in enumerate(parts):
        if isinstance(source, Feature | Effect):
            source = source.name
        elif isinstance(source, Track):
            source = f"{source.title()} {character.scores[source]}"
        elif isinstance(source, Affliction):
            source = affliction_name(character, source, MILD)
        terms.append(f"{signed(amount) if number else numeral(amount)} {source}")
    return ", ".join(terms)


def explain_ability(character: Character, ability: Ability) -> str:
    parts = explained(character, derived.ability_parts(character, ability))
    current = derived.current(character, ability)
    text = f"{ability.title()} {current}: {parts}. {ABILITY_BLURBS[ability]}."
    if ability is Ability.OBSERVATION:
        return f"{text} It is also your passive Observation."
    return text


def refills(pool: Pool) -> str:
    """When a pool refills, in words."""
    if pool is Pool.FATE:
        return "when the GM says"
    if pool in TURN_POOLS:
        return "as your turn starts"
    return "after a long rest" if pool in LONG_REST_POOLS else "after any rest"


def explain_pool(character: Character, pool: Pool) -> str:
    left, size = derived.pool_left(character, pool), derived.pool_size(character, pool)
    if pool is Pool.FATE:
        source = f"Fate {derived.fate(character)}"
        source += f" ({explained(character, derived.fate_parts(character))})"
    else:
        source = f"{pool.title()} {derived.current(character, Ability(pool))}"
    return (
        f"{left} of {size} {pool.title()} points: half of {source}, rounded "
        f"{character.house.halves}. One buys {POOL_USES[pool]}. They refill {refills(pool)}."
    )


def explain_points(character: Character, track: Track) -> str:
    holds, parts = derived.holds(character, track), derived.soak_parts(character, track)
    soak = f" Soak {derived.total(parts)}: {explained(character, parts)}." if parts else ""
    room = counted(max(1, holds - character.points[track] + 1), "more point")
    danger = f"With {room} you succumb."
    if character.causes:
        danger = "While you succumb, damage goes straight to the score."
    return (
        f"{character.points[track]} of {holds} {track.title()} points: there is room for as "
        f"many as your {PRIMARY[track].title()}. {danger}{soak}"
    )


def explain_score(character: Character, track: Track) -> str:
    row = rows_of(character)[TRACKS.index(track)]
    refreshed = ""
    if row.points:
        refreshed = f" Clearing its points by refreshing would make it {row.if_refreshed}."
    coming = f" Next at {row.next}." if row.next else ""
    return (
        f"{track.title()} score {row.score} of {REMOVAL}. {TRACK_BLURBS[track]}.{refreshed}{coming}"
    )


def explain_level(character: Character, track: Track, level: int) -> str:
    reached = level <= character.scores[track]
    effect = THRESHOLDS.get(level) if reached else derived.threshold_at(character, track, level)
    text = effect_of(track, effect) if effect else "no effect"
    if effect != THRESHOLDS.get(level):
        text += "; its spill and afflictions have fired before"
    return f"{track.title()} {level}, {'reached' if reached else 'not reached'}: {text}."


def explain_rank(character: Character) -> str:
    return (
        f"Rank {character.rank} gives {signed(derived.affinity_bonus(character))} with an "
        f"affinity and {signed(derived.proficiency_bonus(character))} with a proficiency. "
        f"Experience is the sum of {counted(len(character.ledger), 'ledger line')}."
    )
