"""Calling a hazard, and putting its results away."""

from mm_desktop.engine.rules import Command
from mm_desktop.storage.hazards import Hazard


class CallHazard(Command, frozen=True, tag="CallHazard"):
    """Ask some characters for a hazard's check, and perhaps `keep` it in the library."""

    hazard: Hazard
    targets: tuple[str, ...] | None = None
    """None for everyone who is in play."""
    keep: bool = False


class CloseCall(Command, frozen=True, tag="CloseCall"):
    """Stop showing the results of a call."""

    id: str


HazardCommand = CallHazard | CloseCall
