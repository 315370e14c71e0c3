"""The `.mmcampaign` file: all that the GM keeps."""

from typing import Annotated, Literal

from msgspec import Meta, field

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.values import Count, Id, Many, Name, Text, Value
from mm_desktop.storage.document import Notes
from mm_desktop.storage.orders import Order
from mm_desktop.storage.stored import StoredFile, Timestamp, known_game, parse, text_of

SUFFIX = ".mmcampaign"
MAX_LOG = 20_000

Shown = Literal["names", "condition", "everything"]


class Foe(Value, frozen=True):
    """The games give no rules for foes, so one is a few numbers of the GM's own."""

    id: Id
    name: Name
    rating: Annotated[int, Meta(ge=0, le=99)] = 8
    """What its checks are made with."""
    toughness: Annotated[int, Meta(ge=1, le=999)] = 6
    """The damage at which it drops out."""
    soak: Count = 0
    attack: Notation = ""
    damage: Count = 0
    hidden: bool = False
    out: bool = False


class TurnPlace(Value, frozen=True):
    """A character's or a foe's place in the turn order."""

    id: Id
    initiative: Annotated[int, Meta(ge=-999, le=999)] | None = None


class Encounter(Value, frozen=True):
    order: Many[TurnPlace] = ()
    foes: Many[Foe] = ()
    round: Annotated[int, Meta(ge=0, le=999_999)] = 0
    """0 until the first turn."""
    turn: Id | None = None
    public_round: Annotated[int, Meta(ge=0, le=999_999)] = 0
    public_turn: Id | None = None
    """The last turn that the players could see."""


class LogLine(Value, frozen=True, omit_defaults=True):
    when: Timestamp
    text: Text
    public: bool = False
    foe: Id | None = None
    step: Id | None = None
    """The GM's command that it tells of."""
    undone: bool = False


class Campaign(StoredFile, frozen=True, kw_only=True):
    """Its `game` is empty until the party decides it."""

    id: Id
    notes: Notes = ""
    files: Many[Text] = ()
    folder: Text = ""
    left_out: Many[Id] = ()
    """Characters in the folder who are not in this party."""
    encounter: Encounter = field(default=Encounter())
    bestiary: Many[Foe] = ()
    outbox: Many[Order] = ()
    handled: Many[Id] = ()
    """Chronicle entries whose cue the GM has dealt with."""
    shown: Shown = "condition"
    log: Annotated[tuple[LogLine, ...], Meta(max_length=MAX_LOG)] = ()


def decode(raw: bytes) -> Campaign:
    campaign = parse(text_of(raw), Campaign)
    if campaign.game:
        known_game(campaign.game)
    return campaign
