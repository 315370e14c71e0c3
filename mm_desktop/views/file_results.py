"""What came of opening, adding or restoring files, as it is reported to the user."""

from typing import NamedTuple

from mm_desktop.views.marks import Tone


class FileResult(NamedTuple):
    """What happened to one file."""

    name: str
    outcome: str
    """A word or two, such as "Added"."""
    detail: str = ""
    tone: Tone = Tone.GOOD

    def __str__(self) -> str:
        return f"{self.outcome}: {self.name[:80]}. {self.detail}"
