"""The game's names and tables."""

from bisect import bisect
from enum import auto
from typing import NamedTuple

from mm_desktop.engine.values import RuleEnum


class Characteristic(RuleEnum):
    """The eleven characteristics, and AIM."""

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


class Counter(RuleEnum):
    """Hit points and movement points."""

    HP = auto()
    MP = auto()


class Grade(RuleEnum):
    """The labels of a characteristic's value, and the names of the difficulties."""

    CHALLENGED = auto()
    COMMON = auto()
    EXPERIENCED = auto()
    HEROIC = auto()
    INCREDIBLE = auto()
    LEGENDARY = auto()
    MIRACULOUS = auto()


class Outcome(RuleEnum):
    """The nine degrees of failure and success, the worst first."""

    TOTAL_FAILURE = auto()
    BITTER_FAILURE = auto()
    EVIDENT_FAILURE = auto()
    SLIGHT_FAILURE = auto()
    NORMAL_SUCCESS = auto()
    SLIGHTLY_BETTER_SUCCESS = auto()
    GOOD_SUCCESS = auto()
    EXCELLENT_SUCCESS = auto()
    SHEER_PERFECTION = auto()

    @property
    def succeeded(self) -> bool:
        return OUTCOMES.index(self) >= OUTCOMES.index(Outcome.NORMAL_SUCCESS)


class CommonCheck(RuleEnum):
    """The checks that the rules name and describe."""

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
# The characteristics that add up to each counter's maximum.
MAXIMUM_PARTS = {
    Counter.HP: (Characteristic.CONSTITUTION, Characteristic.SIZE),
    Counter.MP: (Characteristic.CONSTITUTION,),
}


def grade_of(value: int) -> Grade:
    return GRADES[bisect(GRADE_FLOORS, value)]


def outcome_of(margin: int) -> Outcome:
    return OUTCOMES[bisect(OUTCOME_FLOORS, margin)]


class CommonCheckRule(NamedTuple):
    """How a common check is rolled: with what, against what, and whether a fixed value will do."""

    uses: tuple[Characteristic, ...]
    """The characteristics that it may be rolled with, one at a time."""
    opposed_by: tuple[Characteristic, ...] = ()
    unopposed: bool = True


_C = Characteristic
_SENSES = (_C.VISION, _C.HEARING, _C.SCENT)
COMMON_CHECKS = {
    CommonCheck.BLUFF: CommonCheckRule((_C.CHARISMA,), (_C.INTELLIGENCE,), unopposed=False),
    CommonCheck.CONSTRUCT: CommonCheckRule((_C.DEXTERITY,)),
    CommonCheck.DISEASE: CommonCheckRule((_C.CONSTITUTION,)),
    CommonCheck.ESTIMATE: CommonCheckRule((_C.INTELLIGENCE,)),
    CommonCheck.HIDE: CommonCheckRule((_C.INTELLIGENCE,), _SENSES),
    CommonCheck.LISTEN: CommonCheckRule((_C.HEARING,), (_C.AGILITY,)),
    CommonCheck.PERSUASION: CommonCheckRule((_C.CHARISMA,), (_C.CHARISMA,), unopposed=False),
    CommonCheck.POISON: CommonCheckRule((_C.CONSTITUTION,)),
    CommonCheck.REACTION: CommonCheckRule((_C.AGILITY,)),
    CommonCheck.SEARCH: CommonCheckRule(_SENSES),
    CommonCheck.SNEAK: CommonCheckRule((_C.AGILITY,), (_C.HEARING,), unopposed=False),
}
# What the other side is doing, where that is a common check too.
OPPOSING_CHECKS = {
    CommonCheck.HIDE: CommonCheck.SEARCH,
    CommonCheck.LISTEN: CommonCheck.SNEAK,
    CommonCheck.PERSUASION: CommonCheck.PERSUASION,
    CommonCheck.SNEAK: CommonCheck.LISTEN,
}
RESISTED = (CommonCheck.DISEASE, CommonCheck.POISON)
SECRET = (CommonCheck.ESTIMATE,)
# The page that we have only points to other pages for these.
NOT_SUPPLIED = ("Chase", "Flee", "Fall", "Horizontal jump", "Vertical jump")
