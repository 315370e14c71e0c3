"""Choosing a party's characters from the library."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.games.registry import GAMES
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import FormBuilder


class Candidate(NamedTuple):
    """A character of the library who could join the party."""

    path: str
    name: str
    game: str
    saved: str
    """The day on which they were last changed, which tells namesakes apart."""


def library_form(
    form: FormBuilder[Sequence[Candidate], tuple[str, ...]], candidates: Sequence[Candidate]
) -> None:
    """Submits the paths of those ticked."""
    form.describe("Add characters", "Tick those who join the party.", size=(560, 0))
    ticked = []
    for game, title in GAMES.items():
        if of_game := [each for each in candidates if each.game == game]:
            group = form.group("stack", title)
            for each in of_game:
                name = f"{one_line(each.name, 40)} · {each.saved}"
                if group.checkbox(name, key=each.path):
                    ticked.append(each.path)
    form.submit("Add", tuple(ticked))
