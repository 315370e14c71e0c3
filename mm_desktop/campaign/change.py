"""All that one of the GM's commands brings about, gathered before any of it is applied."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.dice import Dice
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.values import LIST_LENGTH
from mm_desktop.games.api import Game
from mm_desktop.storage.campaign import Encounter, Secret
from mm_desktop.storage.handouts import Handout

Throw = Callable[[Dice, str], tuple[int, ...]]
"""Gives the faces of dice that are rolled for someone, who is named."""


class NewLogLine(NamedTuple):
    """A line for the campaign's log."""

    text: str
    public: bool = False
    foe: str | None = None
    """The foe that it is about. The players see it only while they can see the foe."""
    highlights: tuple[Highlight, ...] = ()
    """What the players' recap tells of it."""
    tags: tuple[str, ...] = ()


class CampaignChange(Generic[C, K]):
    """What a rule of the campaign reads and fills in."""

    def __init__(self, game: Game[C, K], state: CampaignState[C], throw: Throw) -> None:
        self.game, self.state, self.throw = game, state, throw
        self.campaign = state.campaign
        self.label = ""
        """Names it for undo. A change that only writes in the log has none."""
        self.orders: dict[str, K] = {}
        """A command for each of some characters, by id."""
        self.order_ids: dict[str, str] = {}
        """The ids that those orders are to have, if the campaign follows what comes of them."""
        self.withdrawn: frozenset[str] = frozenset()
        """The ids of waiting orders to take back."""
        self.more_orders: list[tuple[str, K]] = []
        """Commands that follow those, for a change that gives a character several."""
        self.handouts: dict[str, Handout] = {}
        """A handout for each of some characters, by id."""
        self.secrets: list[Secret] = []
        """Descriptions that have been taken out of the orders, to keep until identified."""
        self.cause = ""
        self.asks = False
        """Whether the orders are requests, which wait for their players' own choices."""
        self.asked: set[str] = set()
        """If only some of them are, the characters whose orders those are."""
        self.opposed = False
        """Whether the orders are the two sides of one check."""
        self.log: list[NewLogLine] = []
        self.message = ""
        """For the GM to glance at."""
        self.secret_results: list[str] = []
        """For the GM alone to read."""

    @property
    def encounter(self) -> Encounter:
        return self.campaign.encounter

    def set_encounter(self, label: str, encounter: Encounter) -> None:
        self.label, self.campaign = label, self.campaign.but(encounter=encounter)

    def mark_handled(self, entry: str) -> None:
        """Stop showing the cue of a chronicle entry."""
        handled = (*self.campaign.handled[1 - LIST_LENGTH :], entry)
        self.campaign = self.campaign.but(handled=handled)


AnyChange = CampaignChange[Any, Any]
