"""A foe's numbers as its effects leave them."""

from typing import NamedTuple

from mm_desktop.storage.foes import Foe

_HIGHEST_RATING = 99


class FoeNumbers(NamedTuple):
    """What a foe checks with and soaks now."""

    rating: int
    soak: int


def effective(foe: Foe, rating: int | None = None) -> FoeNumbers:
    """A foe's numbers with its effects. An attack that has a `rating` of its own gives it."""
    own = foe.rating if rating is None else rating
    checks = own + sum(each.checks for each in foe.effects)
    soak = foe.soak + sum(each.soak for each in foe.effects)
    return FoeNumbers(max(0, min(_HIGHEST_RATING, checks)), max(0, soak))
