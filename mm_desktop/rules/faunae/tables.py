"""The game's names and tables."""

from bisect import bisect
from enum import auto
from typing import NamedTuple

from mm_desktop.rules.values import Word


class Characteristic(Word):
    STRENGTH = auto()
    CONSTITUTION = auto()
    AGILITY = auto()
    DEXTERITY = auto()
    INTELLIGENCE = auto()
    CHARISMA = auto()
    SPEED = auto()
    SIZE = auto()
    VISION = auto()
    HEARING = auto()
    SCENT = auto()
    AIM = auto()
    """Derived, but rolled like the rest."""


class Counter(Word):
    HP = auto()
    MP = auto()


class Grade(Word):
    """The labels of a characteristic's value, and the names of the difficulties."""

    CHALLENGED = auto()
    COMMON = auto()
    EXPERIENCED = auto()
    HEROIC = auto()
    INCREDIBLE = auto()
    LEGENDARY = auto()
    MIRACULOUS = auto()


class Outcome(Word):
    TOTAL_FAILURE = auto()
    BITTER_FAILURE = auto()
    EVIDENT_FAILURE = auto()
    SLIGHT_FAILURE = auto()
    NORMAL_SUCCESS = auto()
    SLIGHTLY_BETTER_SUCCESS = auto()
    GOOD_SUCCESS = auto()
    EXCELLENT_SUCCESS = auto()
    SHEER_PERFECTION = auto()


class Action(Word):
    """The common checks."""

    BLUFF = auto()
    CONSTRUCT = auto()
    DISEASE = auto()
    ESTIMATE = auto()
    HIDE = auto()
    LISTEN = auto()
    PERSUASION = auto()
    POISON = auto()
    REACTION = auto()
    SEARCH = auto()
    SNEAK = auto()


CHARACTERISTICS = tuple(Characteristic)[:-1]
GRADES, OUTCOMES = tuple(Grade), tuple(Outcome)
# The least value of each grade but the first, and the least margin of each outcome but the first.
GRADE_FLOORS = (1, 5, 9, 13, 17, 21)
OUTCOME_FLOORS = (-9, -4, -2, 0, 1, 3, 5, 10)
DIFFICULTY_VALUES = dict(zip(GRADES, (10, 14, 18, 22, 26, 30, 34), strict=True))
CRITICAL_DIE = 20


def grade_of(value: int) -> Grade:
    return GRADES[bisect(GRADE_FLOORS, value)]


def outcome_of(margin: int) -> Outcome:
    return OUTCOMES[bisect(OUTCOME_FLOORS, margin)]


class Common(NamedTuple):
    uses: tuple[Characteristic, ...]
    """Any one of these."""
    opposed_by: tuple[Characteristic, ...] = ()
    unopposed: bool = True


_C = Characteristic
_SENSES = (_C.VISION, _C.HEARING, _C.SCENT)
COMMON_CHECKS = {
    Action.BLUFF: Common((_C.CHARISMA,), (_C.INTELLIGENCE,), unopposed=False),
    Action.CONSTRUCT: Common((_C.DEXTERITY,)),
    Action.DISEASE: Common((_C.CONSTITUTION,)),
    Action.ESTIMATE: Common((_C.INTELLIGENCE,)),
    Action.HIDE: Common((_C.INTELLIGENCE,), _SENSES),
    Action.LISTEN: Common((_C.HEARING,), (_C.AGILITY,)),
    Action.PERSUASION: Common((_C.CHARISMA,), (_C.CHARISMA,), unopposed=False),
    Action.POISON: Common((_C.CONSTITUTION,)),
    Action.REACTION: Common((_C.AGILITY,)),
    Action.SEARCH: Common(_SENSES),
    Action.SNEAK: Common((_C.AGILITY,), (_C.HEARING,), unopposed=False),
}
RESISTED = (Action.DISEASE, Action.POISON)
SECRET = (Action.ESTIMATE,)
# The page that we have only points to other pages for these.
NOT_SUPPLIED = ("Chase", "Flee", "Fall", "Horizontal jump", "Vertical jump")
