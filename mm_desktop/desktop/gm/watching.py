"""Connects a sheet's widgets, or a question's, to a character who is played on another device."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.gm.live_table import LiveTable
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.sheet.question_dialog import QuestionDialog
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.engine.values import Refused
from mm_desktop.play.member import Member
from mm_desktop.play.open_character import AnswerValue
from mm_desktop.play.watched_character import READ_ONLY, WatchedCharacter
from mm_desktop.views.form_builder import ButtonOutcome


class WatchingController(CharacterController[Any, Any]):
    """Follows one member of the party, until it is detached."""

    read_only = True
    followed = Signal()
    """The campaign has changed, and `member` is up to date."""

    def __init__(self, host: QWidget, live: LiveTable, member: Member) -> None:
        self.watched = WatchedCharacter(live.campaign.workspace, member, self._send_answer)
        super().__init__(host, live.campaign.workspace, self.watched, QuestionDialog, False)
        self._live = live
        self.member: Member | None = member
        """None once they have left the party, or are played on this laptop."""
        self.answered = ""
        """The id of the last question that the GM has answered."""
        live.campaign.listeners.append(self._follow)

    def perform(self, outcome: ButtonOutcome[Any, Any]) -> None:
        raise Refused(READ_ONLY)

    def show_prompt_now(self) -> None:
        """Questions are the player's, until the GM asks to settle one."""

    def detach(self) -> None:
        if self._follow in self._live.campaign.listeners:
            self._live.campaign.listeners.remove(self._follow)
        super().detach()

    def _follow(self) -> None:
        member = self._live.campaign.party.member(self.watched.value.id)
        self.member = member if member and not member.opened else None
        if self.member:
            self.watched.follow(self.member.document)
        self.followed.emit()

    def _send_answer(self, question_id: str, values: tuple[AnswerValue, ...]) -> None:
        self._live.require_table().answer(self.watched.value.id, question_id, *values)
        self.answered = question_id


class SettleDialog(QuestionDialog):
    """A player's question, for the GM to answer. It goes away if the player answers first."""

    def __init__(self, watching: WatchingController) -> None:
        super().__init__(watching)
        self._watching, self._asking = watching, watching.watched.question_id
        self.undo.hide()
        self.later.set_label("Leave it to them")
        self.later.setToolTip("")
        watching.setParent(self)
        watching.followed.connect(self._follow)
        self.finished.connect(watching.detach)

    def _follow(self) -> None:
        """No click may land on a question that has taken the place of the one that was read."""
        watching = self._watching
        member, asking = watching.member, watching.watched.question_id
        same_command = asking.partition("/")[0] == self._asking.partition("/")[0]
        if not (member and member.connected):
            self._end("is no longer at the table")
        elif asking != self._asking and watching.answered != self._asking:
            self._end("has answered it")
        elif not same_command:
            self.accept()
        self._asking = asking

    def _end(self, news: str) -> None:
        self.accept()
        show_message(self._watching.host, f"{self.opened.value.name[:80]} {news}.")


def settle_question(host: QWidget, live: LiveTable, member_id: str) -> None:
    """Let the GM answer the question that a member's player has open."""
    member = live.campaign.party.member(member_id)
    if not (member and member.connected and member.waiting):
        raise Refused("That question is no longer open.")
    SettleDialog(WatchingController(host, live, member)).present()
