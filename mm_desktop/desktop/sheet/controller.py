"""A widget's seat at a character: it sends commands, and sees that their questions get asked."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.live import FileController
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnswerValue, OpenCharacter, QuestionWaiting
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.presenter import CommandRun, Prompt


class CharacterController(FileController[OpenCharacter]):
    called = Signal()
    """A question wants an answer in the dice panel."""
    pointed = Signal(object)
    """One part of a game's sheet asks something of another."""
    dismissed = Signal()
    """The dialog of questions has closed."""

    def __init__(
        self, host: QWidget, workspace: Workspace, opened: OpenCharacter, panel: bool
    ) -> None:
        super().__init__(host, workspace, opened)
        self.panel = panel
        """Whether there is a dice panel to ask some of the questions."""
        self.asking = False
        """Whether a dialog is open, or about to be."""
        self.dialog: QWidget | None = None
        self._prompt: tuple[CommandRun, Prompt] | None = None
        self._shown: CommandRun | None = None

    @property
    def character(self) -> Any:
        return self.opened.character

    @property
    def prompt(self) -> Prompt | None:
        run = self.opened.waiting
        if run and not (self._prompt and self._prompt[0] is run):
            self._prompt = run, self.opened.presenter.prompt(run)
        return self._prompt[1] if run and self._prompt else None

    @property
    def asks_in_panel(self) -> bool:
        return bool(self.panel and self.prompt and self.prompt.beside)

    def require_free(self) -> None:
        """Other commands wait their turn, and so do the forms that lead to them."""
        if self.opened.waiting:
            self.show_prompt()
            if self.asks_in_panel:
                raise Refused("Your last check is still open. Answer it in the dice panel first.")
            raise QuestionWaiting

    def run(self, command: Command, cause: str = "") -> None:
        self.require_free()
        self.asking = True
        self.show_prompt()
        self.opened.run(command, cause)

    def doing(self, command: Command) -> Callback:
        return lambda: self.run(command)

    def answer(self, *values: AnswerValue) -> None:
        self.opened.answer(*values)
        self.show_prompt()

    def when_free(self, action: Callable[["CharacterController"], object]) -> Callback:
        def run() -> None:
            self.require_free()
            action(self)

        return run

    def show_prompt(self) -> None:
        """Ask what waits, or show a receipt that matters, once the form at hand has closed."""
        soon(self, self.show_prompt_now)

    @property
    def has_news(self) -> bool:
        last = self.opened.last
        return bool(last and last is not self._shown and self.opened.presenter.needs_receipt(last))

    def show_prompt_now(self) -> None:
        if self.dialog:
            self.dialog.raise_()
        elif self.asks_in_panel:
            self.called.emit()
        elif self.opened.waiting or self.has_news:
            from mm_desktop.desktop.dice.question_dialog import (
                QuestionDialog,  # Not needed to start.
            )

            dialog = self.dialog = QuestionDialog(self)
            dialog.finished.connect(self._closed)
            dialog.present()
        self.asking = bool(self.dialog)

    def _closed(self) -> None:
        self.dialog, self.asking, self._shown = None, False, self.opened.last
        if self.asks_in_panel:
            self.show_prompt()
        self.dismissed.emit()

    def detach(self) -> None:
        if self.dialog:
            self.dialog.close()
        super().detach()
