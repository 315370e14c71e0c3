"""One character of a campaign's party, wherever it is played."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from mm_desktop.engine.flow import CommandRun
from mm_desktop.engine.requests import REQUEST
from mm_desktop.games.registry import game_named
from mm_desktop.play.entries import open_roll_entry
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
        self.lock = b""
        """The public key in its shared copy, with which secret orders are sealed."""
        self._with_open_roll: tuple[AnyDocument, AnyDocument] | None = None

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

    @property
    def waiting(self) -> CommandRun[Any, Any] | None:
        """The command that waits for an answer."""
        return self.opened.waiting if self.opened else self._waiting

    @cached_property
    def _waiting(self) -> CommandRun[Any, Any] | None:
        sheet, progress = self.document, self.document.progress()
        if sheet.pending and progress and progress.question:
            return CommandRun(sheet.character, sheet.pending.command, progress)
        return None

    @cached_property
    def _so_far(self) -> Any:
        return self._waiting.progress.character if self._waiting else self.document.so_far()

    @cached_property
    def question(self) -> str:
        """What a player on another device is being asked, in a line. Empty if nothing."""
        if self.opened or not (run := self._waiting):
            return ""
        presenter = game_named(self.document.game).presenter
        label, prompt = presenter.label(run.before, run.command), presenter.quick_prompt(run)
        if run.progress.question == REQUEST:
            return f"{label} · as asked, or in their own way"
        if prompt.result:
            return f"{label} · {prompt.result.number}, {prompt.result.headline}"
        return f"{label} · {prompt.heading}"

    @property
    def with_open_roll(self) -> AnyDocument:
        """The sheet, with a chronicle entry for a roll that is made but still has a question."""
        sheet, run = self.document, self.waiting
        if not (run and sheet.pending):
            return sheet
        if self._with_open_roll is None or self._with_open_roll[0] is not sheet:
            entry = open_roll_entry(game_named(sheet.game).presenter, sheet.pending, run)
            told = sheet.but(chronicle=(*sheet.chronicle, entry)) if entry else sheet
            self._with_open_roll = sheet, told
        return self._with_open_roll[1]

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
    def has_request(self) -> bool:
        """Whether the open question is a request that has yet to be taken up."""
        pending = self.document.pending
        return bool(pending and pending.request)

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
