"""Whispers in words."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.storage.stored import now
from mm_desktop.storage.whispers import MAX_LENGTH, Whisper
from mm_desktop.views.english import counted, day, one_line

PROMISE = f"Only you two see these. Up to {MAX_LENGTH:,} characters."
_NOTICE_LENGTH = 300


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
    """Some unread whispers, the oldest first, cut short if they do not fit a notice."""
    if fit_a_notice(unread):
        return _quoted(unread)
    start = one_line(_quoted(unread), _NOTICE_LENGTH)
    return f"{start} ({counted(len(unread), 'whisper')} in all)" if unread[1:] else start


def fit_a_notice(unread: Sequence[Whisper]) -> bool:
    """Whether `news` has every word of them."""
    return len(_quoted(unread)) <= _NOTICE_LENGTH


def _quoted(whispers: Sequence[Whisper]) -> str:
    return " · ".join(f"“{one_line(each.text, MAX_LENGTH)}”" for each in whispers)
