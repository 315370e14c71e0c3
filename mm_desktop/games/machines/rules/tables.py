"""The game's names and tables. Abilities and tracks are listed in spill order."""

from enum import auto
from typing import Any, Generic, NamedTuple, TypeVar

from mm_desktop.engine.values import EnumCounts, RuleEnum


class Ability(RuleEnum):
    """The seven abilities that checks are rolled against."""

    PHYSIQUE = auto()
    FOCUS = auto()
    REACTION = auto()
    OBSERVATION = auto()
    INFLUENCE = auto()
    KNOWLEDGE = auto()
    POWER = auto()


class Track(RuleEnum):
    """The seven kinds of damage. Each has points, a buffer, and a score, the lasting harm."""

    WOUNDS = auto()
    FATIGUE = auto()
    STRESS = auto()
    FEAR = auto()
    DEPRAVITY = auto()
    INSANITY = auto()
    CORRUPTION = auto()


class Pool(RuleEnum):
    """The pools of points to spend: one for each ability, and Fate."""

    PHYSIQUE = auto()
    FOCUS = auto()
    REACTION = auto()
    OBSERVATION = auto()
    INFLUENCE = auto()
    KNOWLEDGE = auto()
    POWER = auto()
    FATE = auto()


class Affliction(RuleEnum):
    """The six afflictions, in the order of the d6 that picks one."""

    DISSOCIATION = auto()
    SAFETY = auto()
    AVOIDANT = auto()
    DEPERSONALISATION = auto()
    FLASHBACK = auto()
    SENSITISATION = auto()


class Affinity(RuleEnum):
    """The broad skills, each of which adds a bonus to the checks that it suits."""

    ARCANE = auto()
    ATTUNEMENT = auto()
    BALLISTIC = auto()
    COMMERCE = auto()
    DECEPTION = auto()
    FAITH = auto()
    FINESSE = auto()
    INSPECTION = auto()
    INTIMIDATION = auto()
    MEDICINE = auto()
    NATURE = auto()
    PERFORMANCE = auto()
    PERSUASION = auto()
    STEALTH = auto()
    SURVIVAL = auto()
    TECHNOLOGY = auto()
    WEAPON = auto()


class Difficulty(RuleEnum):
    """The steps of the difficulty ladder, the easiest first."""

    VERY_EASY = auto()
    EASY = auto()
    ROUTINE = auto()
    ORDINARY = auto()
    CHALLENGING = auto()
    DIFFICULT = auto()
    HARD = auto()
    VERY_HARD = auto()
    IMPOSSIBLE = auto()


ABILITIES = tuple(Ability)
TRACKS = tuple(Track)
AFFLICTIONS = tuple(Affliction)
LADDER = tuple(Difficulty)

PRIMARY = dict(zip(TRACKS, ABILITIES, strict=True))
SECONDARY = dict(zip(TRACKS, ABILITIES[-1:] + ABILITIES[:-1], strict=True))
SPILLS_INTO = dict(zip(TRACKS, TRACKS[1:] + TRACKS[:1], strict=True))
PAIRED = {ability: track for track, ability in PRIMARY.items()}

DIFFICULTY_MODIFIER = dict(zip(LADDER, (6, 6, 4, 2, 0, -2, -4, -6, -6), strict=True))
ADVANTAGE_AT, DISADVANTAGE_AT = Difficulty.VERY_EASY, Difficulty.IMPOSSIBLE
RANK_BONUS = {1: 2, 2: 2, 3: 4, 4: 4, 5: 6, 6: 6}

MILD, MODERATE, SEVERE = 1, 2, 3
REMOVAL = 20
ADVANCE_CAP = 4
LOW_ROLL, LOW_ROLLS_NEEDED = 10, 3
SEPARATION_PENALTY = 2
# The modifier of a check to recall, or to meet new people, by the affliction's level.
CHECK_BY_LEVEL = {MILD: 4, MODERATE: 2, SEVERE: 0}

TURN_POOLS = (Pool.REACTION, Pool.INFLUENCE)
SHORT_REST_POOLS = (Pool.PHYSIQUE, Pool.OBSERVATION, *TURN_POOLS)
LONG_REST_POOLS = (Pool.KNOWLEDGE, Pool.POWER, Pool.FOCUS)


class Threshold(NamedTuple):
    """What reaching one level of a score does."""

    primary: int = 0
    secondary: int = 0
    spill: int = 0
    gains: int = 0
    removal: bool = False


THRESHOLDS = {
    3: Threshold(primary=1),
    4: Threshold(gains=1),
    6: Threshold(spill=1),
    7: Threshold(gains=1),
    8: Threshold(secondary=1),
    10: Threshold(primary=1),
    11: Threshold(gains=1),
    12: Threshold(secondary=1),
    13: Threshold(gains=1),
    14: Threshold(primary=1, spill=1),
    15: Threshold(gains=1),
    16: Threshold(secondary=1, spill=1),
    17: Threshold(gains=1),
    18: Threshold(primary=2, spill=2),
    19: Threshold(gains=2),
    REMOVAL: Threshold(removal=True),
}


def crossed(above: int, up_to: int) -> dict[int, Threshold]:
    """The thresholds that a score reaches in rising from `above` to `up_to`, by level."""
    return {level: effect for level, effect in THRESHOLDS.items() if above < level <= up_to}


_REACHED = [crossed(0, score).values() for score in range(REMOVAL + 1)]
PRIMARY_PENALTY = tuple(sum(effect.primary for effect in reached) for reached in _REACHED)
SECONDARY_PENALTY = tuple(sum(effect.secondary for effect in reached) for reached in _REACHED)

# The parameter of these tables is `int` with the range that a file may hold.
N = TypeVar("N", bound=int)
_ZERO: Any = 0


class ByAbility(EnumCounts[Ability], Generic[N], frozen=True):
    """A number for each ability."""

    physique: N = _ZERO
    focus: N = _ZERO
    reaction: N = _ZERO
    observation: N = _ZERO
    influence: N = _ZERO
    knowledge: N = _ZERO
    power: N = _ZERO


class ByPool(EnumCounts[Pool], Generic[N], frozen=True):
    """A number for each pool."""

    physique: N = _ZERO
    focus: N = _ZERO
    reaction: N = _ZERO
    observation: N = _ZERO
    influence: N = _ZERO
    knowledge: N = _ZERO
    power: N = _ZERO
    fate: N = _ZERO


class ByTrack(EnumCounts[Track], Generic[N], frozen=True):
    """A number for each damage track."""

    wounds: N = _ZERO
    fatigue: N = _ZERO
    stress: N = _ZERO
    fear: N = _ZERO
    depravity: N = _ZERO
    insanity: N = _ZERO
    corruption: N = _ZERO


class ByAffliction(EnumCounts[Affliction], Generic[N], frozen=True):
    """A number for each affliction."""

    dissociation: N = _ZERO
    safety: N = _ZERO
    avoidant: N = _ZERO
    depersonalisation: N = _ZERO
    flashback: N = _ZERO
    sensitisation: N = _ZERO
