"""A character who is played on another device, as the GM's screens read it."""

from collections.abc import Callable
from typing import Any

from mm_desktop.engine.flow import Answer
from mm_desktop.engine.values import Refused
from mm_desktop.play.member import Member
from mm_desktop.play.open_character import AnswerValue, OpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import document
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.document import AnyDocument

READ_ONLY = "Only their player changes this sheet. You act on them from the board."
SendAnswer = Callable[[str, tuple[AnswerValue, ...]], object]
"""Takes a question's id, its answer, and the answers to any questions that follow."""


class WatchedCharacter(OpenCharacter[Any, Any]):
    """Stands where an open character would. It saves nothing, and refuses every change.

    An answer goes to the owner's device, and shows here when that has carried it out.
    """

    def __init__(self, workspace: Workspace, member: Member, send_answer: SendAnswer) -> None:
        file = AutosavedFile(workspace.store, member.path, document.decode, member.document)
        file.close()
        super().__init__(file, workspace.roller)
        self._send_answer = send_answer

    def follow(self, sheet: AnyDocument) -> None:
        """Show the sheet as it now is."""
        was = self.value
        if sheet is not was:
            self.file.put(sheet)
            if (sheet.pending, sheet.character) != (was.pending, was.character):
                self._replay_pending()
            self.announce()

    def answer(self, question_id: str, *values: AnswerValue) -> None:
        if question_id and question_id == self.question_id and (question := self.question):
            if not Answer(question.key, values[0]).fits(question):
                raise Refused("That does not answer the question.")
            self._send_answer(question_id, values)

    def roll_the_rest(self) -> None:
        pending, progress = self._open_question()
        rolled = self._answer_automatically(pending, progress, self.presenter.left_to_dice)
        if answers := rolled.answers[len(progress.answers) :]:
            self.answer(self.question_id, *(each.value for each in answers))

    def _after_load(self) -> None:
        self._replay_pending()

    def _put(self, value: AnyDocument) -> None:
        raise Refused(READ_ONLY)
