"""The tables of the rules reference, made from the same data that the rules use."""

from collections.abc import Sequence
from itertools import pairwise

from mm_desktop.games.faunae.rules import tables as rules
from mm_desktop.games.faunae.views.checks import MEANINGS, PURPOSES, outcome_name
from mm_desktop.games.faunae.views.rows import ABOUT, short
from mm_desktop.views.english import listed, numeral
from mm_desktop.views.reference import ReferenceTables, Rows


def _bands(floors: Sequence[int]) -> list[str]:
    """Name the ranges that these lower limits mark out: `0 or less`, `1 to 4` and so on."""
    middle = [
        f"{numeral(low)} to {numeral(high - 1)}" if high - 1 > low else numeral(low)
        for low, high in pairwise(floors)
    ]
    return [f"{numeral(floors[0] - 1)} or less", *middle, f"{floors[-1]} or more"]


def grades() -> Rows:
    bands = zip(rules.GRADES, _bands(rules.GRADE_FLOORS), strict=True)
    return [
        ("Label", "Characteristic", "As a difficulty"),
        *((grade.title(), band, str(rules.DIFFICULTY_VALUES[grade])) for grade, band in bands),
    ]


def outcomes() -> Rows:
    bands = zip(rules.OUTCOMES, _bands(rules.OUTCOME_FLOORS), strict=True)
    return [
        ("Margin", "Outcome", "Meaning"),
        *((band, outcome_name(outcome), MEANINGS[outcome]) for outcome, band in bands),
    ]


def against(check: rules.CommonCheckRule) -> str:
    opponents = [short(each) for each in check.opposed_by]
    return listed(["a value", *opponents] if check.unopposed else opponents, "or")


def common() -> Rows:
    """The table of the common checks."""
    return [
        ("Check", "Yours", "Against", "To"),
        *(
            (
                action.title(),
                listed(map(short, check.uses), "or"),
                against(check),
                PURPOSES[action],
            )
            for action, check in rules.COMMON_CHECKS.items()
        ),
    ]


TABLES: ReferenceTables = {
    "characteristics": lambda: [
        ("Short", "Characteristic", "For"),
        *((abbreviation, each.title(), about) for each, (abbreviation, about) in ABOUT.items()),
    ],
    "grades": grades,
    "outcomes": outcomes,
    "common": common,
}
