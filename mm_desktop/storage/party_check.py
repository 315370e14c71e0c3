"""An extended check that the whole party works at, as a campaign stores it."""

from typing import Annotated, Any

from msgspec import Meta

from mm_desktop.engine.values import Count, Id, Many, Name, Value

MARGIN = "margin"
"""The chronicle's figure for what a roll adds: success above 0, and failure below."""

Goal = Annotated[int, Meta(ge=1, le=999)]


class PartyRoll(Value, frozen=True):
    """One character's roll in one round."""

    id: Id
    """Of its request, and so of its chronicle entry."""
    member: Id
    name: Name
    command: dict[str, Any]
    margin: int | None = None
    """Kept here once the next round is called. None until then, or if no roll was made."""


class PartyCheck(Value, frozen=True):
    """A task of many rounds, whose successes and failures add up apart."""

    id: Id
    name: Name
    successes_needed: Goal
    failures_allowed: Goal
    time_limit: Count = 0
    """The number of rounds allowed, or 0 for no limit."""
    earlier: Many[Many[PartyRoll]] = ()
    latest: Many[PartyRoll] = ()
    """The round that was called last. Its results are read from the characters' chronicles."""
