"""What hangs on a check, and the chances of the worst that it can do, in words."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import C
from mm_desktop.engine.forecast import Ending, chance_of
from mm_desktop.engine.stakes import Stakes
from mm_desktop.views.dice import written
from mm_desktop.views.english import percent
from mm_desktop.views.marks import Tone

FAILED, TAKEN = "failed", "taken"
"""Figures in a chronicle entry: 1 or 0 for its check, and the damage after soak."""


def stakes_text(stakes: Stakes[Any], track_name: str) -> str:
    """Such as `2d3 Fear on a failure, 1 on a success`. Empty if there is no damage."""
    amounts = {
        "a failure": stakes.failure,
        "a critical failure": stakes.critical_failure,
        "a success": stakes.success,
    }
    parts: list[str] = []
    for result, amount in amounts.items():
        if amount:
            dice = written(parse(amount))
            parts.append(f"{dice} on {result}" if parts else f"{dice} {track_name} on {result}")
    if parts and stakes.ignore_soak:
        parts.append("with no soak")
    return ", ".join(parts)


class Risk(NamedTuple):
    """The chance of one bad thing. It lies between two bounds, if a forecast was cut short."""

    name: str
    least: Fraction
    most: Fraction
    tone: Tone = Tone.PLAIN
    """How it is shown, unless it cannot happen."""
    already: bool = False
    """Whether the character is in that state before the command."""

    @property
    def text(self) -> str:
        """Bounds are rounded outwards, so that they stay true."""
        if self.already:
            return "already"
        if percent(self.least) == percent(self.most):
            return percent(self.least)
        if self.least * 100 >= 1:
            return f"at least {floor(self.least * 100)}%"
        return f"up to {ceil(self.most * 100)}%"

    @property
    def shown_tone(self) -> Tone:
        return self.tone if self.most or self.already else Tone.QUIET


def risk_of(
    name: str, endings: Sequence[Ending[C]], happens: Callable[[Ending[C]], object], tone: Tone
) -> Risk:
    """The risk of something that, once it has happened, nothing later in the command undoes."""
    possible = chance_of(endings, lambda ending: happens(ending) or not ending.finished)
    return Risk(name, chance_of(endings, happens), possible, tone)
