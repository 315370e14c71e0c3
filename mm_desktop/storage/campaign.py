"""The `.mmcampaign` file: all that the GM keeps."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.values import LIST_LENGTH, Id, Many, Name, Text, Value
from mm_desktop.storage.adventure import Adventure, Scene
from mm_desktop.storage.document import Notes
from mm_desktop.storage.fight import AppliedDamage, FoeEffect, InitiativeRule
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Share
from mm_desktop.storage.hazards import Call
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.orders import Order
from mm_desktop.storage.packs import MAX_SHARED
from mm_desktop.storage.party_check import PartyCheck
from mm_desktop.storage.stored import StoredFile, Timestamp, known_game, parse
from mm_desktop.storage.whispers import KeptWhispers

SUFFIX = ".mmcampaign"
MAX_LOG = 20_000

Shown = Literal["names", "condition", "everything"]


class TurnPlace(Value, frozen=True):
    """A character's or a foe's place in the turn order."""

    id: Id
    initiative: Annotated[int, Meta(ge=-999, le=999)] | None = None


class Encounter(Value, frozen=True):
    """A fight in progress: its foes, the turn order, and whose turn it is."""

    order: Many[TurnPlace] = ()
    foes: Many[Foe] = ()
    round: Annotated[int, Meta(ge=0, le=999_999)] = 0
    """0 until the first turn."""
    turn: Id | None = None
    public_round: Annotated[int, Meta(ge=0, le=999_999)] = 0
    public_turn: Id | None = None
    """The last turn that the players could see."""
    rolled: bool = False
    """Whether initiative has been rolled, so that foes who join roll theirs."""
    rolls_after: Id | None = None
    """The party's last logged deed before the foes came. Only later ones can hurt them."""
    applied: Many[AppliedDamage] = ()


class LogLine(Value, frozen=True, omit_defaults=True):
    """One line of the campaign's log. The players see only the public ones."""

    when: Timestamp
    text: Text
    public: bool = False
    foe: Id | None = None
    step: Id | None = None
    """The GM's command that it tells of."""
    undone: bool = False
    member: Id | None = None
    entry: Id | None = None
    """The character and the chronicle entry that it tells of."""
    public_text: Text = ""
    """What the players read, if that is less than `text`."""
    undone_by: Name = ""
    cause: Name = ""
    """The entry's, kept for when a copy of the sheet comes with it veiled."""
    roll: Id | None = None
    """The character's free roll that it tells of."""
    unsettled: bool = False
    """Whether it is a roll in an opposed check, whose end will have a line of its own."""
    tags: Many[Name] = ()
    """The entry's, by which the log is filtered."""
    highlights: Many[Highlight] = ()
    party_check: Id | None = None
    """The extended check whose verdict it is."""


def _standing(latest_first: Iterable[LogLine]) -> Iterator[LogLine]:
    """The lines, less the steps of an opposed check that their character has gone beyond."""
    seen = set()
    for line in latest_first:
        if not (line.unsettled and line.member in seen):
            yield line
        seen.add(line.member)


class Seat(Value, frozen=True, omit_defaults=True):
    """Who plays one character of the party, and how many orders they have been given."""

    sent: Annotated[int, Meta(ge=0, le=10**12)] = 0
    device: Name = ""
    """The only device that may bring the character over the network."""
    phone: Name = ""
    """The device whose browser plays the character, while it is kept on the GM's laptop."""
    was_on_phone: bool = False
    """Whether a browser has played it, so that a copy taken home may have fallen behind."""
    made_by: Name = ""
    """The device whose browser made the character."""
    is_free: bool = False
    """Whether the GM has said that the next device to bring the character takes its place."""
    stand_in: Text = ""
    """The path of the file that the GM plays, while the character's owner is absent."""
    relayed: Many[Id] = ()
    """The character's latest outgoing entries that have been made into orders."""


class Secret(Value, frozen=True):
    """The description of some gear that the GM has given, kept here until it is identified."""

    id: Id
    text: Text
    told: Many[Id] = ()
    """The characters who have been sent it."""


class House(Value, frozen=True):
    """The campaign's house rules, as the command that sets them on a character."""

    command: dict[str, Any]
    given_to: Many[Id] = ()


class Campaign(StoredFile, frozen=True, kw_only=True):
    """All that a `.mmcampaign` file holds. Its `game` is empty until it has a party."""

    id: Id
    notes: Notes = ""
    files: Many[Text] = ()
    """The paths of the party's characters that are kept on this laptop."""
    folder: Text = ""
    """The table's folder, where the players' shared copies arrive."""
    left_out: Many[Id] = ()
    """Characters in the folder who are not in this party."""
    encounter: Encounter = field(default=Encounter())
    adventure: Adventure = field(default=Adventure())
    current_scene: Name = ""
    """The id of the scene that the GM last went to."""
    calls: Many[Call] = ()
    """The latest checks that the GM has called, whose results a card gathers."""
    initiative: InitiativeRule = field(default=InitiativeRule())
    recent_foe_effects: Many[FoeEffect] = ()
    party_check: PartyCheck | None = None
    margins: Annotated[dict[Id, int], Meta(max_length=LIST_LENGTH)] = field(default_factory=dict)
    """Of that check's rolls, by id. They outlast the rolls' chronicle entries."""
    outbox: Many[Order] = ()
    carried_out: Many[Order] = ()
    """The latest orders to characters on this laptop, to run again if a file lacks them."""
    seats: Annotated[dict[Id, Seat], Meta(max_length=LIST_LENGTH)] = field(default_factory=dict)
    handled: Many[Id] = ()
    """Chronicle entries whose cue the GM has dealt with."""
    house: House | None = None
    packs: Annotated[tuple[Id, ...], Meta(max_length=MAX_SHARED)] = ()
    """The GM's content packs that the players are sent."""
    secrets: Many[Secret] = ()
    given: Annotated[tuple[Share, ...], Meta(max_length=MAX_LOG)] = ()
    """Who has been given which handouts, and what of the loot."""
    on_display: Id | None = None
    """The handout, or the foe, that the players' display shows."""
    whispers: KeptWhispers = ()
    shown: Shown = "condition"
    recaps: Annotated[dict[Name, Notes], Meta(max_length=MAX_LOG)] = field(default_factory=dict)
    """The recaps that the GM has edited, by their evening and their reader."""
    log: Annotated[tuple[LogLine, ...], Meta(max_length=MAX_LOG)] = ()

    def seen_by_players(self, latest_first: Iterable[LogLine]) -> Iterator[LogLine]:
        """Those of the log's lines that are public, still stand, and name no hidden foe."""
        hidden = {foe.id for foe in self.encounter.foes if foe.hidden}
        return _standing(
            each for each in latest_first if each.public and not (each.undone or each.foe in hidden)
        )

    @property
    def scene(self) -> Scene | None:
        """The current scene. If that has gone, it is the first."""
        scenes = self.adventure.scenes
        chosen = (each for each in scenes if each.id == self.current_scene)
        return next(chain(chosen, scenes), None)

    def seat(self, character_id: str) -> Seat:
        return self.seats.get(character_id, Seat())

    def with_seat(self, character_id: str, seat: Seat) -> "Campaign":
        return self.but(seats=self.seats | {character_id: seat})


def decode(raw: bytes) -> Campaign:
    """Read a campaign file of any format up to today's, or raise `Unreadable`."""
    campaign = parse(current_text(raw, "campaign"), Campaign)
    if campaign.game:
        known_game(campaign.game)
    return campaign
