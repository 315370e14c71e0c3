"""The harm that hangs on a check, which is dealt by the same command that rolls it."""

from typing import Generic, TypeVar

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.values import Value

T = TypeVar("T")
"""What a game deals damage to, such as a track."""
U = TypeVar("U")


class Stakes(Value, Generic[T], frozen=True, omit_defaults=True):
    """The damage for each result of a check. An empty amount is none."""

    track: T
    failure: Notation = ""
    success: Notation = ""
    critical_failure: Notation = ""
    """If empty, a critical failure costs the same as any other."""
    ignore_soak: bool = False

    def on(self, track: U) -> "Stakes[U]":
        """The same amounts, for another track or another way of naming it."""
        return Stakes(track, self.failure, self.success, self.critical_failure, self.ignore_soak)

    def amount(self, failed: bool, critical: bool) -> str:
        """The damage for one result."""
        if not failed:
            return self.success
        if critical and self.critical_failure:
            return self.critical_failure
        return self.failure


class StakesSettled(Value, frozen=True):
    """The event of a check with stakes having its final result. Its damage comes next."""

    failed: bool
    amount: str
