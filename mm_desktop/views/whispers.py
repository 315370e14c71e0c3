"""Whispers in words."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.storage.stored import now
from mm_desktop.storage.whispers import MAX_LENGTH, Whisper
from mm_desktop.views.english import counted, day, one_line

PROMISE = f"Only you two see these. Up to {MAX_LENGTH:,} characters."


class WhisperLine(NamedTuple):
    """One whisper in a conversation."""

    speaker: str
    remark: str
    text: str
    ours: bool


def lines(whispers: Sequence[Whisper], partner: str) -> list[WhisperLine]:
    found, today = [], now().date()
    for each in whispers:
        remark = f"{each.when:%H:%M}" if each.when.date() == today else day(each.when)
        if each.ours and each.new:
            remark += " · not there yet"
        speaker = "You" if each.ours else one_line(partner, 40)
        found.append(WhisperLine(speaker, remark, each.text, each.ours))
    return found


def news(unread: Sequence[Whisper]) -> str:
    """The latest of some unread whispers, for a notice."""
    latest = f"“{one_line(unread[-1].text, 200)}”"
    return f"{latest} ({counted(len(unread), 'whisper')} in all)" if unread[1:] else latest
