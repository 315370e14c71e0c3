"""A character that is still in the wizard."""

from typing import Any, Generic, TypeVar

from mm_desktop.engine.flow import C
from mm_desktop.engine.values import Count, Many, Name, Text, Value
from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import JournalPage, Portrait, Profile
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.stored import StoredFile, game_of, parse

SUFFIX = ".mmdraft"
D = TypeVar("D")


class Inheritance(Value, Generic[C], frozen=True):
    """What a successor takes over from a character who is out of play."""

    predecessor: Name
    character: C
    """The predecessor's last sheet."""
    heirlooms: Many[Name] = ()
    """The keys of what carries over from that sheet."""
    journal: Many[JournalPage] = ()
    table_folder: Text = ""
    player: Name = ""
    seat_of: Name = ""
    """The predecessor's id, if the successor takes their seat at a live table."""


class Draft(StoredFile, Generic[D, C], frozen=True, kw_only=True):
    """The wizard's step, and what has been chosen so far. `D` is its game's choices."""

    step: Count = 0
    choices: D
    portrait: Portrait = b""
    profile: Profile = Profile()
    inheritance: Inheritance[C] | None = None


AnyDraft = Draft[Any, Any]


def decode(raw: bytes) -> AnyDraft:
    """Read a draft of any format up to today's, or raise `Unreadable`."""
    text = current_text(raw, "draft")
    generic: Any = Draft
    rules = game_named(game_of(text)).rules
    draft: AnyDraft = parse(text, generic[rules.choices, rules.character])
    return draft
