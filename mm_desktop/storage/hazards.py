"""Checks with their consequences, as a campaign stores them."""

from mm_desktop.engine.values import Id, Name, Value


class Hazard(Value, frozen=True):
    """A check that the GM calls on the party, and what it costs to fail."""

    id: Id
    name: Name
