"""A player's handouts, as any front end shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.storage.handouts import Handout, KeptHandout
from mm_desktop.views import formatted
from mm_desktop.views.english import counted, day, listed, one_line


class HandoutRow(NamedTuple):
    """One line of the list of a character's handouts."""

    title: str
    detail: str
    kept: KeptHandout


def contents(handout: Handout) -> str:
    """What a handout is, in a line: its first words, and whether it has a picture."""
    words = one_line(formatted.plain(handout.text[:200]), 60)
    if handout.picture:
        return f"A picture, and “{words}”" if words else "A picture"
    return words


def rows(kept: Sequence[KeptHandout]) -> list[HandoutRow]:
    """The latest first."""
    return [
        HandoutRow(each.handout.name, f"{day(each.when)} · {contents(each.handout)}", each)
        for each in reversed(kept)
    ]


def news(new: Sequence[KeptHandout], page: str = "Story") -> tuple[str, str]:
    """The title and the text of the notice of handouts that have just come."""
    names = one_line(listed(each.handout.name for each in new), 200)
    if len(new) == 1:
        return "A handout from the GM", f"{names}. It is kept on the {page} page."
    return (
        f"{counted(len(new), 'handout')} from the GM",
        f"{names}. They are kept on the {page} page.",
    )
