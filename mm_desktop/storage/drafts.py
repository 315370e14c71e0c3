"""A character that is still in the wizard."""

from typing import Any, Generic, TypeVar

from mm_desktop.engine.values import Count
from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import Portrait
from mm_desktop.storage.stored import StoredFile, game_of, parse, text_of

SUFFIX = ".mmdraft"
D = TypeVar("D")


class Draft(StoredFile, Generic[D], frozen=True, kw_only=True):
    step: Count = 0
    choices: D
    portrait: Portrait = b""


AnyDraft = Draft[Any]


def decode(raw: bytes) -> AnyDraft:
    text = text_of(raw)
    generic: Any = Draft
    draft: AnyDraft = parse(text, generic[game_named(game_of(text)).rules.choices])
    return draft
