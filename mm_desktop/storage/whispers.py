"""Private words between the GM and one player, as each side keeps them."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.values import Id, Value
from mm_desktop.storage.stored import Timestamp

MAX_LENGTH = 1_000
WhisperText = Annotated[str, Meta(min_length=1, max_length=MAX_LENGTH)]


class Whisper(Value, frozen=True, omit_defaults=True):
    """One whisper, sent or received."""

    id: Id
    partner: Id
    """The other side: the campaign in a character's file, and the character in a campaign's."""
    when: Timestamp
    """By this laptop's clock."""
    text: WhisperText
    ours: bool = False
    new: bool = False
    """One of ours is new until the other side has saved it, and one of theirs until it is read."""


KeptWhispers = Annotated[tuple[Whisper, ...], Meta(max_length=40_000)]


def unread(whispers: Iterable[Whisper], partner: str | None = None) -> list[Whisper]:
    """Those from one partner, or from anyone, that have yet to be read."""
    return [e for e in whispers if e.new and not e.ours and partner in (None, e.partner)]
