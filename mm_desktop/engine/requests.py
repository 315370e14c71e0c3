"""A command that the GM asks for. It waits at one question, before anything is paid or rolled."""

from mm_desktop.engine.flow import Choice, Question
from mm_desktop.engine.values import Name, Value

AS_ASKED = "as asked"
REQUEST = Choice("request", (AS_ASKED,), AS_ASKED)
"""Its one option runs the command as it was sent. The player may put their own in its place."""


class Request(Value, frozen=True):
    """Who asks, and why."""

    campaign: Name
    """Its name."""
    why: Name = ""


def has_other_ways(first: Question | None) -> bool:
    """Whether a command's first question is itself how to take it up, as with a parry.

    The request then shows that question's options, and its answer goes on to that question.
    """
    return isinstance(first, Choice) and AS_ASKED in first.options
