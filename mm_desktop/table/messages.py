"""Every message of the table, who may send it, and its way to and from bytes.

A new kind is a `Message` with a tag of its own. Add it to `FromPlayer` or `FromHost`, and mypy
asks for its case in the session that receives it.
"""

from typing import Annotated, Any, TypeVar, get_args

import msgspec
from msgspec import Meta, Raw

from mm_desktop.engine.dice import MAX_DICE
from mm_desktop.engine.values import Id, Many, Name, Refused, Text, Value
from mm_desktop.storage.orders import Order
from mm_desktop.storage.packs import MAX_SHARED
from mm_desktop.storage.post import Roster
from mm_desktop.storage.stored import compact, parse
from mm_desktop.storage.whispers import WhisperText
from mm_desktop.table.edits import Edit

PROTOCOL = 1
MAX_BYTES = 4 * 2**20
MAX_ORDERS = 50
"""In one message. The others follow as these are acknowledged."""
MAX_REASON = 300
MAX_WHISPERS = 50
PUBLIC_ROLLS = 6

M = TypeVar("M")
AnswerValue = Name | Annotated[tuple[int, ...], Meta(max_length=MAX_DICE)]


class Message(Value, frozen=True, tag_field="kind"):
    """Something that one side tells the other. Its tag never changes."""


class Refusal(Message, frozen=True, tag="Refusal", forbid_unknown_fields=False):
    """A message was not accepted, and has changed nothing. Every version can read this one."""

    reason: Annotated[str, Meta(max_length=MAX_REASON)]
    unseated: bool = False
    """Whether the player must join again before anything else is accepted."""


class Join(Message, frozen=True, tag="Join"):
    """A device brings its character: the whole of the GM's view of it."""

    sheet: dict[str, Any]
    saved: bool
    """Whether the owner's file holds all of it. Only then do its receipts acknowledge orders."""


class Update(Message, frozen=True, tag="Update"):
    """What has changed in the sheet since the last message. They count from 1 after a `Join`."""

    number: int
    edits: Many[Edit]
    saved: bool


class Welcome(Message, frozen=True, tag="Welcome"):
    """The character has its seat in this campaign. It is sent again if the name changes."""

    campaign: Id
    name: Name


class SeatFree(Message, frozen=True, tag="SeatFree"):
    """The GM has freed the seat that this device was refused. It may join again."""


class Orders(Message, frozen=True, tag="Orders"):
    """The oldest orders that the character has not acknowledged, in place of any sent before."""

    orders: Annotated[tuple[Order, ...], Meta(max_length=MAX_ORDERS)]


class Answer(Message, frozen=True, tag="Answer"):
    """The GM settles a question for the player. A late or repeated one changes nothing."""

    question: Name
    value: AnswerValue
    then: Annotated[tuple[AnswerValue, ...], Meta(max_length=1_000)] = ()
    """The answers to the questions that follow it. All are taken, or none."""


class Place(Value, frozen=True, omit_defaults=True):
    """A name in the turn order."""

    name: Name
    out: bool = False


class TurnOrder(Message, frozen=True, tag="TurnOrder"):
    """The characters and the foes that the players know of. Empty outside an encounter."""

    places: Annotated[tuple[Place, ...], Meta(max_length=4_000)] = ()


class Turn(Message, frozen=True, tag="Turn"):
    """Whose turn it is. `current` and `yours` are indexes into the turn order."""

    round: int = 0
    current: int | None = None
    yours: int | None = None
    played_by_gm: bool = False
    """Whether the GM is playing this device's character, and has yet to hand it back."""


class Rolls(Message, frozen=True, tag="Rolls"):
    """The table's public rolls, the latest first."""

    lines: Annotated[tuple[Text, ...], Meta(max_length=PUBLIC_ROLLS)] = ()


class Said(Value, frozen=True):
    """A whisper on its way."""

    id: Id
    text: WhisperText


class Whispers(Message, frozen=True, tag="Whispers"):
    """Our whispers that the other side has yet to save, and the ids of theirs that we have."""

    said: Annotated[tuple[Said, ...], Meta(max_length=MAX_WHISPERS)] = ()
    saved: Annotated[tuple[Id, ...], Meta(max_length=MAX_WHISPERS)] = ()


class PackOffer(Message, frozen=True, tag="PackOffer"):
    """A hash of each pack that the campaign shares, by the pack's id."""

    versions: Annotated[dict[Id, Name], Meta(max_length=MAX_SHARED)] = msgspec.field(
        default_factory=dict
    )


class WantPacks(Message, frozen=True, tag="WantPacks"):
    """The packs on offer that the player's laptop lacks."""

    ids: Annotated[tuple[Id, ...], Meta(max_length=MAX_SHARED)]


class SharedPack(Message, frozen=True, tag="SharedPack"):
    """The text of a pack's file."""

    text: str


class Party(Message, frozen=True, tag="Party"):
    """The ids and names of the party, and which of the things that they sent have arrived."""

    roster: Roster


FromPlayer = Join | Update | Whispers | WantPacks | Refusal
FromHost = (
    Welcome
    | SeatFree
    | Party
    | Orders
    | Answer
    | TurnOrder
    | Turn
    | Rolls
    | Whispers
    | PackOffer
    | SharedPack
    | Refusal
)


class _Envelope(msgspec.Struct):
    """The part of a message that every version writes alike."""

    protocol: int
    message: Raw


class _Kind(msgspec.Struct):
    kind: str


def refusal(reason: object, unseated: bool = False) -> Refusal:
    return Refusal(str(reason)[:MAX_REASON], unseated)


def encode(message: Message) -> bytes:
    """A message's bytes. One that the other side would refuse for its size is refused here."""
    content = compact({"protocol": PROTOCOL, "message": message})
    _require_size(content)
    return content


def from_player(content: bytes) -> FromPlayer:
    """Read what a player's device has sent, or raise `Refused`."""
    message: FromPlayer = _decode(content, FromPlayer, "player", "GM")
    return message


def from_host(content: bytes) -> FromHost:
    """Read what the GM's laptop has sent, or raise `Refused`."""
    message: FromHost = _decode(content, FromHost, "GM", "player")
    return message


def _decode(content: bytes, allowed: Any, sender: str, reader: str) -> Any:
    _require_size(content)
    envelope = _parse(content, _Envelope)
    body = bytes(envelope.message)
    kind = _parse(body, _Kind).kind
    if envelope.protocol != PROTOCOL and kind != "Refusal":
        behind = sender if envelope.protocol < PROTOCOL else reader
        raise Refused(f"The {behind}’s MM Desktop is too old for this table. Update it.")
    if kind not in (each.__struct_config__.tag for each in get_args(allowed)):
        raise Refused(f"The {sender} may not send “{kind[:40]}”.")
    return _parse(body, allowed)


def _parse(content: bytes, kind: type[M]) -> M:
    try:
        return parse(content, kind)
    except (Refused, UnicodeDecodeError) as error:
        raise Refused(f"A message could not be read. {error}") from None


def _require_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise Refused(f"A message is larger than the limit of {MAX_BYTES // 2**20} MiB.")
