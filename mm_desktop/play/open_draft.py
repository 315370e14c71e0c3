"""A character who is still in the wizard."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from mm_desktop.engine.values import require_name
from mm_desktop.games.registry import game_named
from mm_desktop.play.entries import first_entry
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.play.succession import add_successor
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, drafts, rescue
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.document import AnyDocument, CharacterDocument, Profile
from mm_desktop.storage.drafts import AnyDraft, Draft
from mm_desktop.views.wizard import DraftState, NewCharacter, RollOnce

PackEntries = Callable[[], Sequence[tuple[Any, str]]]
"""Reads what the content packs offer, each entry with its pack's name."""


def open_draft(workspace: Workspace, game: str) -> "OpenDraft":
    """Open the game's unfinished character, or start one. Each game has at most one."""
    path = workspace.folders.draft(game)
    return open_draft_at(workspace, path, game, partial(offered_entries, workspace, game))


def is_begun(workspace: Workspace, path: Path) -> bool:
    """Whether there is a draft at this path."""
    return path.exists() or bool(rescue.find(workspace.folders, path))


def open_draft_at(workspace: Workspace, path: Path, game: str, packs: PackEntries) -> "OpenDraft":
    """Open the draft at `path`, or start one of this game. The caller must release it."""
    blank: AnyDraft = Draft(game=game, name="", choices=game_named(game).rules.choices())
    new = None if is_begun(workspace, path) else blank
    return workspace.files.acquire(
        path, drafts.decode, lambda file: OpenDraft(file, workspace, packs), new
    )


class OpenDraft(OpenFile[AnyDraft]):
    """The wizard's choices so far. Step 0 is the name, and the game's own steps follow."""

    def __init__(
        self, file: AutosavedFile[AnyDraft], workspace: Workspace, packs: PackEntries
    ) -> None:
        super().__init__(file)
        self._workspace, self._game = workspace, game_named(self.value.game)
        self.wizard = self._game.wizard
        self._packs, self._pack_entries = packs, packs()

    @property
    def state(self) -> DraftState[Any]:
        draft = self.value
        return DraftState(
            draft.name,
            draft.choices,
            self._pack_entries,
            draft.profile,
            draft.game,
            draft.inheritance,
        )

    @property
    def step(self) -> int:
        return min(self.value.step, len(self.wizard.steps))

    def problems(self) -> list[str]:
        """For each step, what must be done before going on from it."""
        named = "" if self.value.name.strip() else "Type a name to go on."
        return [named, *(step.problem(self.state) for step in self.wizard.steps)]

    def go_to(self, step: int) -> None:
        self._pack_entries = self._packs()
        self.record(self.value.but(step=step))

    def rename(self, typed: str) -> None:
        name = require_name(typed) if typed.strip() else ""
        self.change("name", self.value.but(name=name), "name")

    def set_portrait(self, picture: bytes) -> None:
        self.change("portrait", self.value.but(portrait=picture))

    def keep(self, made: object) -> None:
        """Store what a step's form has made: the profile, or the game's choices."""
        if isinstance(made, Profile):
            self.change("story", self.value.but(profile=made), "story")
        else:
            self.set_choices(made)

    def set_choices(self, choices: Any) -> None:
        """Store the wizard's choices. Successive changes to the same ones are one undo step."""
        was = structs.asdict(self.value.choices)
        changed = [name for name, now in structs.asdict(choices).items() if now != was[name]]
        self.change("choice", self.value.but(choices=choices), ", ".join(changed))

    def keep_roll(self, roll: RollOnce[Any], faces: tuple[int, ...]) -> None:
        """Store a roll that may be made only once, and clear undo so that it stays."""
        self.done, self.undone = [], []
        self.record(self.value.but(choices=roll.keep(faces)))

    def start_over(self) -> None:
        fresh = self.value.but(name="", portrait=b"", step=0, choices=self._game.rules.choices())
        self.change("starting over", fresh.but(profile=Profile()))

    def add_to_library(self, new: NewCharacter[Any, Any]) -> AnyOpenCharacter:
        """Make the finished character, and run the command that it starts with, if any."""
        document: AnyDocument = CharacterDocument(
            game=self.value.game,
            name=require_name(new.name),
            id=disk.new_id(),
            character=new.character,
            portrait=self.value.portrait,
            profile=self.value.profile,
        )
        if self.value.inheritance:
            opened = add_successor(self._workspace, document, self.value.inheritance)
        else:
            opened = self._workspace.library.add(first_entry(document, "The story begins"))
        if new.command:
            opened.run(new.command, answers=new.answers)
        return opened

    def discard_for(self, made: AnyOpenCharacter) -> None:
        """Delete the draft, once the character that it became is saved somewhere."""
        if made not in self._workspace.files.at_risk():
            self._workspace.forget(self.path)
            self._workspace.files.discard(self.path)
