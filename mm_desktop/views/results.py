"""Outcomes and odds, ready to be shown."""

from typing import NamedTuple

from mm_desktop.views.marks import Mark, Tone


class ReceiptLine(NamedTuple):
    """A line of a receipt."""

    mark: Mark
    text: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.text}: {self.value}" if self.value else self.text


class RollResult(NamedTuple):
    """A finished roll as the dice panel shows it: the number, a verdict and a line of detail."""

    number: str
    headline: str
    detail: str
    tone: Tone


class OddsShare(NamedTuple):
    """One part of a bar of odds."""

    chance: float
    label: str
    tone: Tone


HOW_FORECASTS_WORK = (
    "Exact odds, from the rules themselves. A forecast stops once the hit has landed and "
    "settled, takes later offers as declined, and counts affliction gains without rolling them."
)
