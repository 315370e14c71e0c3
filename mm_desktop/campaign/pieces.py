"""The kinds of piece that an adventure is made of."""

from typing import Any

from mm_desktop.campaign.foe_forms import FOE
from mm_desktop.campaign.handouts import HANDOUT
from mm_desktop.campaign.hazards import HAZARD
from mm_desktop.campaign.loot import LOOT
from mm_desktop.campaign.people import PERSON
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.storage.adventure import Person, Piece
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout, Loot
from mm_desktop.storage.hazards import Hazard

KINDS: dict[type[Piece], PieceKind[Any]] = {
    Foe: FOE,
    Person: PERSON,
    Hazard: HAZARD,
    Loot: LOOT,
    Handout: HANDOUT,
}
"""In the order in which the library lists them."""


def kind_of(piece: Piece) -> PieceKind[Any]:
    return KINDS[type(piece)]
