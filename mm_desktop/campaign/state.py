"""A campaign and its party, as the GM's rules and forms see them."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from mm_desktop.campaign import encounter
from mm_desktop.engine.flow import C
from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import ChronicleEntry, LoggedRoll
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.packs import AnyPack

NOBODY_YET = "There is nobody at the table yet. Add characters from the Party menu."


class PartyMember(Value, Generic[C], frozen=True):
    """One character of the party, as they now are."""

    id: str
    name: str
    character: C
    removed: bool
    """Whether they are out of play for good."""
    chronicle: Sequence[ChronicleEntry] = ()
    path: str = ""
    rolls: Sequence[LoggedRoll] = ()
    judging_again: str | None = None
    """The entry of a check whose new judging still waits for an answer."""
    is_whole_file: bool = True
    """Whether the file at `path` is the character's own, and not a copy made for others."""


class GmPacks(NamedTuple):
    """The content packs on the GM's laptop, for the campaign's game."""

    own: Sequence[AnyPack] = ()
    entries: Sequence[tuple[Any, str]] = ()
    """Of all the packs, each with its pack's name."""


class CampaignState(Value, Generic[C], frozen=True):
    """The subject of the GM's forms."""

    campaign: Campaign
    members: Sequence[PartyMember[C]]
    selected: Sequence[str] = ()
    """The ids of those selected on the board."""
    packs: Callable[[], GmPacks] = GmPacks
    """Reads the packs, when a form first needs them."""
    game: str = ""
    """The key of its game. Empty until that is chosen, or the first character joins."""

    @property
    def in_play(self) -> list[PartyMember[C]]:
        return [each for each in self.members if not each.removed]

    @property
    def fighting_foes(self) -> list[Foe]:
        return [foe for foe in self.campaign.encounter.foes if not foe.out]

    @property
    def names(self) -> dict[str, str]:
        """Of the characters and then the foes, by id."""
        members = {member.id: member.name for member in self.members}
        return members | {foe.id: foe.name for foe in self.campaign.encounter.foes}

    def member(self, member_id: str) -> PartyMember[C]:
        for each in self.members:
            if each.id == member_id:
                return each
        raise Refused("That character is no longer in the party.")

    def foe(self, foe_id: str) -> Foe:
        if foe := encounter.foe_of(self.campaign.encounter, foe_id):
            return foe
        raise Refused("That foe is no longer in the encounter.")


AnyState = CampaignState[Any]
