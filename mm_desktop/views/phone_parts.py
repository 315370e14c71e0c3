"""What a game supplies to a phone's pages."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Value
from mm_desktop.views.actions import Action
from mm_desktop.views.blocks import Block, Offers, Tile

ReadPacks = Callable[[], Sequence[tuple[Any, str]]]
"""Gives the entries of the content packs, each with its pack's name."""


class PhoneParts(Value, Generic[C, K], frozen=True, kw_only=True):
    """The parts of a phone's pages that differ from game to game."""

    tiles: Callable[[C, Offers[C, K]], Sequence[Tile]]
    """The numbers at the top of Act, each of which one tap rolls."""
    tile_field: str
    """The key of the check form's field that a tile fills in."""
    next_turn: Action[C, K]
    under_actions: Callable[[C, Offers[C, K]], Sequence[Block]]
    """The end of Act."""
    damage: Callable[[C, Offers[C, K]], Sequence[Block]]
    """The whole of Damage, but for an epitaph."""
    training: Callable[[C, Offers[C, K], ReadPacks], Sequence[Block]]
    """The start of Story."""
