"""How an open character stands: what a waiting command has done so far, and what it asks."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Generic

from mm_desktop.engine.flow import (
    Answer,
    C,
    Choice,
    CommandRun,
    K,
    Progress,
    Question,
)
from mm_desktop.engine.requests import Request
from mm_desktop.engine.values import Refused
from mm_desktop.games.api import Game
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.document import (
    CharacterDocument,
    PendingCommand,
)
from mm_desktop.views.prompts import Prompt, answerable


class CharacterInPlay(OpenFile[CharacterDocument[C, K]], Generic[C, K]):
    """A character's file, with its saved command replayed up to the open question."""

    def __init__(self, file: AutosavedFile[CharacterDocument[C, K]]) -> None:
        super().__init__(file)
        game: Game[C, K] = game_named(self.value.game)
        self.rules, self.presenter = game.rules, game.presenter
        self._prompted: CommandRun[C, K] | None = None
        self._prompts: dict[object, Prompt] = {}
        self.waiting: CommandRun[C, K] | None = None
        """The command that waits for an answer."""
        self.last: CommandRun[C, K] | None = None
        """The command that has just finished."""
        self._last_pending: PendingCommand[K] | None = None
        self._owed: PendingCommand[K] | None = None
        self.has_window = False
        """Whether a player's window shows it."""
        self.is_on_phone = False
        """Whether a phone holds its seat at this laptop's open table."""

    @property
    def has_player(self) -> bool:
        """Whether a GM on this laptop has someone to ask."""
        return self.has_window or self.is_on_phone

    @property
    def character(self) -> C:
        """The character as it is now, including what a waiting command has done so far."""
        return self.waiting.progress.character if self.waiting else self.value.character

    @property
    def question(self) -> Question | None:
        return self.waiting.progress.question if self.waiting else None

    @property
    def question_id(self) -> str:
        """An id for the open question that no other question shares. Empty if none is open."""
        if not (self.waiting and self.value.pending):
            return ""
        answers = self.waiting.progress.answers
        return self.value.pending.but(answers=answers).question_id

    @property
    def request(self) -> Request | None:
        """Who asks for the waiting command and why, until it is taken up."""
        return self.value.pending.request if self.value.pending else None

    @property
    def prompt(self) -> Prompt | None:
        """The open question in words, with the price of each option."""
        return self._prompt_by(self.presenter.prompt)

    @property
    def quick_prompt(self) -> Prompt | None:
        """The open question for a first paint, which should not wait for slow prices."""
        return self._prompt_by(self.presenter.quick_prompt)

    @property
    def failure_is_open(self) -> bool:
        """Whether the open question only offers to mend a roll, so that play may move past it."""
        prompt = self.quick_prompt
        return bool(isinstance(self.question, Choice) and prompt and prompt.result)

    @property
    def latest_id(self) -> str:
        """The id of the command that is waiting, or has just finished. Empty if there is none."""
        pending = self.value.pending or self._last_pending
        return pending.id if pending and (self.waiting or self.last) else ""

    @property
    def latest_is_an_order(self) -> bool:
        latest = self.latest_id
        return any(receipt.order == latest for receipt in reversed(self.value.receipts))

    def _prompt_by(self, wording: Callable[[CommandRun[C, K]], Prompt]) -> Prompt | None:
        run, question = self.waiting, self.question
        if run is None or question is None:
            return None
        if run is not self._prompted:
            self._prompted, self._prompts = run, {}
        if wording not in self._prompts:
            self._prompts[wording] = answerable(wording(run), question, self.question_id)
        return self._prompts[wording]

    def _report_last(self) -> None:
        """Tell of any grave result of the last command, whose receipt the next will displace."""
        if self.last and self.presenter.needs_receipt(self.last):
            self.notice = self.presenter.headline(self.value.name, self.last)

    def _still_owed(self, command_id: str) -> PendingCommand[K] | None:
        """What is left of an owed command after an undo: its dice up to the first choice.

        None for any other command. Refused if there is no choice to take back.
        """
        owed = next((e for e in (self.value.pending, self._owed) if e and e.id == command_id), None)
        if not (owed and (why := self.presenter.why_owed(owed.command))):
            return None
        dice = tuple(takewhile(lambda answer: not isinstance(answer.value, str), owed.answers))
        if dice == owed.answers:
            raise Refused(why)
        return owed.but(answers=dice)

    def _open_question(self) -> tuple[PendingCommand[K], Progress[C]]:
        if not self.waiting or not self.value.pending:
            raise Refused("No question is waiting.")
        return self.value.pending, self.waiting.progress

    def _with_failure_accepted(self) -> tuple[PendingCommand[K], Progress[C]]:
        """The waiting command, and how far it would come with its offers declined."""
        pending, progress = self._open_question()
        assert isinstance(progress.question, Choice)
        declined = Answer(progress.question.key, progress.question.declined)
        return pending, self._resolve(pending, (*progress.answers, declined))

    def _resolve(self, pending: PendingCommand[K], answers: Sequence[Answer]) -> Progress[C]:
        return pending.progress(self.rules.perform, self.value.character, answers)

    def _put(self, value: CharacterDocument[C, K]) -> None:
        was = self.value
        super()._put(value)
        if value.pending is not was.pending or value.character is not was.character:
            self._replay_pending()

    def _replay_pending(self) -> None:
        """Work out `waiting` again from the stored command and its answers."""
        pending, progress = self.value.pending, self.value.progress()
        self.last, self.waiting = None, None
        if pending and progress:
            self.waiting = CommandRun(self.value.character, pending.command, progress)
