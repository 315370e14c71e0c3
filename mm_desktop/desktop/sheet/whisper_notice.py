"""The banner of unread whispers, for the GM and for a player."""

from collections.abc import Sequence

from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.storage.whispers import Whisper
from mm_desktop.views import whispers
from mm_desktop.views.actions import Notice
from mm_desktop.views.marks import Tone


def whisper_notice(
    title: str, unread: Sequence[Whisper], open_conversation: Callback, mark_read: Callback
) -> Notice[MenuItem]:
    """It offers OK, which marks them read, only if it shows every word."""
    items = [MenuItem("Read all", open_conversation)]
    if whispers.fit_a_notice(unread):
        items = [MenuItem("Reply", open_conversation), MenuItem("OK", mark_read)]
    return Notice(title, whispers.news(unread), Tone.ACCENT, items)
