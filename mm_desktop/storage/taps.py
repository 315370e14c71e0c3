"""What a character's file keeps about the phone that plays it."""

from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.values import Id, Value

MAX_VISITS = 20
BrowserNumber = Annotated[int, Meta(ge=0, le=2**53)]
"""A whole number that a browser can hold exactly."""


class LastTap(Value, frozen=True):
    """The last tap of a visit that changed the character. It is saved with that change."""

    visit: Id
    number: BrowserNumber
    at: BrowserNumber = 0
    """In milliseconds, by the phone's clock."""
    button: BrowserNumber = 0
    """A checksum of what was pressed, by which the second half of a double tap is known."""


class PhoneRecord(Value, frozen=True, omit_defaults=True):
    """No undo changes it, and it is sent to nobody."""

    real_dice: bool = False
    taps: Annotated[tuple[LastTap, ...], Meta(max_length=MAX_VISITS)] = ()

    def last_tap(self, visit: str) -> LastTap | None:
        return next((each for each in self.taps if each.visit == visit), None)

    def with_tap(self, tap: LastTap) -> "PhoneRecord":
        others = (each for each in self.taps if each.visit != tap.visit)
        return self.but(taps=(*others, tap)[-MAX_VISITS:])
