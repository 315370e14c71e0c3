"""Numbers worked out from a character. One call gives the parts that explain a number."""

from collections.abc import Iterable
from typing import NamedTuple

from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import (
    PAIRED,
    PRIMARY,
    PRIMARY_PENALTY,
    RANK_BONUS,
    SECONDARY_PENALTY,
    SEPARATION_PENALTY,
    SPILLS_INTO,
    THRESHOLDS,
    Ability,
    Affinity,
    Affliction,
    Pool,
    Threshold,
    Track,
)


class Contribution(NamedTuple):
    """One term of a derived number, and where it comes from."""

    amount: int
    source: Feature | Effect | Track | Affliction | str


def total(parts: Iterable[Contribution]) -> int:
    """The sum of the terms, but never less than 0."""
    return max(0, sum(part.amount for part in parts))


def unharmed_parts(character: Character, ability: Ability) -> list[Contribution]:
    """The terms of an ability before the penalties of damage and afflictions."""
    parts = [Contribution(character.bought[ability], "bought")]
    parts += [
        Contribution(bonus, feature)
        for feature in character.features
        if (bonus := feature.abilities[ability]) and feature.active
    ]
    parts += [
        Contribution(bonus, effect)
        for effect in character.effects
        if (bonus := effect.abilities[ability])
    ]
    if advances := character.advances[ability]:
        parts.append(Contribution(advances, "from experience"))
    if adjustment := character.adjustments[ability]:
        parts.append(Contribution(adjustment, "by the GM"))
    return parts


def ability_parts(character: Character, ability: Ability) -> list[Contribution]:
    """The terms of an ability as it is now."""
    parts = unharmed_parts(character, ability)
    paired = PAIRED[ability]
    # An ability is secondary to the track that its own track spills into.
    for track, penalties in ((paired, PRIMARY_PENALTY), (SPILLS_INTO[paired], SECONDARY_PENALTY)):
        if penalty := penalties[character.scores[track]]:
            parts.append(Contribution(-penalty, track))
    if ability is Ability.INFLUENCE and character.afflictions.depersonalisation:
        parts.append(Contribution(-SEPARATION_PENALTY, Affliction.DEPERSONALISATION))
    return parts


def current(character: Character, ability: Ability) -> int:
    """An ability as it is now, after all bonuses and penalties."""
    return total(ability_parts(character, ability))


def holds(character: Character, track: Track) -> int:
    """How many damage points a track takes without overflowing."""
    return current(character, PRIMARY[track])


def soak_parts(character: Character, track: Track) -> list[Contribution]:
    parts = [Contribution(character.soak[track], "of your own")]
    parts += [Contribution(each.soak[track], each) for each in character.features if each.active]
    parts += [Contribution(each.soak[track], each) for each in character.effects]
    return [part for part in parts if part.amount]


def soak(character: Character, track: Track) -> int:
    """How much is taken off each hit on a track."""
    return total(soak_parts(character, track))


def fate_parts(character: Character) -> list[Contribution]:
    bonuses = [
        Contribution(each.fate, each) for each in character.features if each.fate and each.active
    ]
    return [Contribution(character.fate, "rolled"), *bonuses]


def fate(character: Character) -> int:
    """The Fate score, with its bonuses."""
    return total(fate_parts(character))


def pool_size(character: Character, pool: Pool) -> int:
    score = fate(character) if pool is Pool.FATE else current(character, Ability(pool))
    return character.house.half(score)


def pool_left(character: Character, pool: Pool) -> int:
    return max(0, pool_size(character, pool) - character.spent[pool])


def affinities(character: Character) -> tuple[Affinity, ...]:
    """The character's own affinities, and those that active features give."""
    held = set(character.affinities).union(
        *(feature.affinities for feature in character.features if feature.active)
    )
    return tuple(sorted(held))


def proficiency_bonus(character: Character) -> int:
    return RANK_BONUS[character.rank]


def affinity_bonus(character: Character) -> int:
    return character.rank if character.house.affinity == "rank" else RANK_BONUS[character.rank]


def refreshed(points: int) -> int:
    """What refreshing these points adds to the score."""
    return (points + 1) // 2


def threshold_at(character: Character, track: Track, level: int) -> Threshold | None:
    """What reaching a level would do now, if anything.

    A level that was reached before brings only its penalties, unless a house rule says otherwise.
    """
    effect = THRESHOLDS.get(level)
    if effect and character.house.recross == "once" and level <= character.highest[track]:
        effect = effect._replace(spill=0, gains=0)
    return effect if effect and any(effect) else None


def next_threshold(character: Character, track: Track) -> tuple[int, Threshold] | None:
    """The lowest level above a score that would do something, and what it would do."""
    for level in THRESHOLDS:
        if level > character.scores[track] and (effect := threshold_at(character, track, level)):
            return level, effect
    return None
