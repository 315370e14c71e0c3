"""A command that the GM asks for. It waits at one question, before anything is paid or rolled."""

from mm_desktop.engine.flow import Choice
from mm_desktop.engine.values import Name, Value

AS_ASKED = "as asked"
REQUEST = Choice("request", (AS_ASKED,), AS_ASKED)
"""Its one option runs the command as it was sent. The player may put their own in its place."""


class Request(Value, frozen=True):
    """Who asks, and why."""

    campaign: Name
    """Its name."""
    why: Name = ""
