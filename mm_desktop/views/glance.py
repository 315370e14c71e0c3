"""A character's numbers in brief, for the players' display in a browser."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.views.blocks import Meter


class Glance(NamedTuple):
    """What the GM's board shows of a character: lines under the name, and a meter for a column."""

    lines: Sequence[str]
    meters: Sequence[Meter]
