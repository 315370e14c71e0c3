"""What a game supplies to a phone's pages, and the blocks that all games make alike."""

from collections.abc import Callable, Sequence
from typing import Generic

from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Value
from mm_desktop.views.blocks import Block, Offers, Tile

BlocksOf = Callable[[C, Offers[C, K]], Sequence[Block]]


class PhoneParts(Value, Generic[C, K], frozen=True, kw_only=True):
    """The parts of a phone's pages that differ from game to game."""

    tiles: Callable[[C, Offers[C, K]], Sequence[Tile]]
    """The numbers at the top of Act, each of which one tap rolls."""
