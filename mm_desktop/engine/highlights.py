"""What a recap tells of, noted beside the chronicle's entry or the log's line that it is from."""

from typing import Literal

from mm_desktop.engine.values import Id, Text, Value

HighlightKind = Literal["scene", "foe", "loot", "handout", "gain", "fall", "experience"]
"""A `gain` is an affliction or an immunity. A `fall` takes a character out of play for good."""


class Highlight(Value, frozen=True, omit_defaults=True):
    """One thing that the players would want to remember. It never holds a secret."""

    kind: HighlightKind
    text: Text = ""
    amount: int = 0
    """Of experience."""
    about: Id | None = None
    """A scene, a foe or a handout. Only its latest highlight counts, and none if that is empty."""
