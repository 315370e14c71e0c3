"""The kinds of piece that an adventure is made of."""

from typing import Any

from mm_desktop.campaign.foe_forms import FOE
from mm_desktop.campaign.hazards import HAZARD
from mm_desktop.campaign.people import PERSON
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.storage.adventure import Person, Piece
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.hazards import Hazard

KINDS: dict[type[Piece], PieceKind[Any]] = {
    Foe: FOE,
    Hazard: HAZARD,
    Person: PERSON,
}
"""In the order in which the library lists them."""


def kind_of(piece: Piece) -> PieceKind[Any]:
    return KINDS[type(piece)]
