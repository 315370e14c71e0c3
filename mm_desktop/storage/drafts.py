"""A character that is still in the wizard."""

from typing import Any, Generic, TypeVar

from mm_desktop.engine.values import Count
from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import Portrait, Profile
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.stored import StoredFile, game_of, parse

SUFFIX = ".mmdraft"
D = TypeVar("D")


class Draft(StoredFile, Generic[D], frozen=True, kw_only=True):
    """The wizard's step, and what has been chosen so far. `D` is its game's choices."""

    step: Count = 0
    choices: D
    portrait: Portrait = b""
    profile: Profile = Profile()


AnyDraft = Draft[Any]


def decode(raw: bytes) -> AnyDraft:
    """Read a draft of any format up to today's, or raise `Unreadable`."""
    text = current_text(raw, "draft")
    generic: Any = Draft
    draft: AnyDraft = parse(text, generic[game_named(game_of(text)).rules.choices])
    return draft
