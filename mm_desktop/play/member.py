"""One character of a campaign's party, wherever it is played."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from mm_desktop.play.open_character import AnyOpenCharacter, OpenCharacter
from mm_desktop.storage.document import AnyDocument

Presence = Literal["here", "away", "deciding", "remote"]
"""`remote` is for someone who uses only the folder, and may or may not be at their laptop."""


class Member:
    """A character in the party. `opened` is None if it is played on another device."""

    def __init__(self, path: Path, source: AnyOpenCharacter | AnyDocument) -> None:
        self.first_path = path
        """Where the file was when the member was found. An open file can move."""
        self.opened = source if isinstance(source, OpenCharacter) else None
        self._source = source
        self.saved_sheet = None if isinstance(source, OpenCharacter) else source
        """What its owner on another device is known to have saved."""
        self.in_folder = self.has_device = self.connected = False

    @property
    def path(self) -> Path:
        return self.opened.path if self.opened else self.first_path

    @property
    def document(self) -> AnyDocument:
        return self._source.value if isinstance(self._source, OpenCharacter) else self._source

    @property
    def settled(self) -> AnyDocument | None:
        """The sheet whose receipts acknowledge orders."""
        return self.opened.value if self.opened else self.saved_sheet

    @property
    def character(self) -> Any:
        return self.opened.character if self.opened else self._so_far

    @cached_property
    def _so_far(self) -> Any:
        return self.document.so_far()

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def question_id(self) -> str:
        """What an answer to the open question must name. Empty if none is open."""
        pending = self.document.pending
        return pending.question_id if pending else ""

    @property
    def is_stand_in(self) -> bool:
        """Whether the GM is playing the character for its absent owner."""
        return self.opened is not None and self.document.played is not None

    @property
    def presence(self) -> Presence:
        if self.has_device and not (self.connected or self.in_folder):
            return "away"
        if self.document.pending:
            return "deciding"
        if self.opened or self.connected:
            return "here"
        return "away" if self.has_device else "remote"
