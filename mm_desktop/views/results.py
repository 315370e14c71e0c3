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
    text: str = ""
    """The description of the power that was used, if one was."""


class OddsShare(NamedTuple):
    """One part of a bar of odds."""

    chance: float
    label: str
    tone: Tone


HOW_FORECASTS_WORK = (
    "Worked out from the rules themselves, to the very end, if you take up no later offer. "
    "The odds are exact unless they say “at least”."
)
