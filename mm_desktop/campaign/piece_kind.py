"""What the scenes and the library need to know about each kind of piece."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter, GmForm
from mm_desktop.campaign.price import Threat
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.values import Value
from mm_desktop.storage.adventure import Piece

P = TypeVar("P", bound=Piece)


class PieceKind(Value, Generic[P], frozen=True, kw_only=True):
    """How foes, hazards, people, loot or handouts are named, edited and put in play."""

    one: str
    many: str
    """Its titles, such as `Foe` and `Foes`."""
    fields: Callable[[AnyGmPresenter, P | None, GmForm[Any, Any], CampaignState[Any]], P]
    """Adds a piece's fields to a form, and returns the piece as typed. None is a new piece."""
    checked: Callable[[P], P]
    """Returns a piece tidied for keeping, or raises `Refused`."""
    summary: Callable[[AnyGmPresenter, P], str]
    """The line that follows its name in a list."""
    play: Callable[[AnyGmPresenter, P, int, CampaignState[Any]], Sequence[AnyGmAction]]
    """The ways to put a piece in play, given how many. The first is its row's button."""
    play_unpriced: Callable[[AnyGmPresenter, P], Sequence[AnyGmAction]] | None = None
    """Takes the place of `play` in the library, whose rows show no prices."""
    threats: Callable[[AnyGmPresenter, P], Sequence[Threat[Any, Any]]] = lambda presenter, piece: ()
    """What it can do to a character, for the price of its scene."""
    status: Callable[[P, CampaignState[Any]], str] = lambda piece, state: ""
    """What has become of it in play, such as who has been given it. Its row shows that too."""
