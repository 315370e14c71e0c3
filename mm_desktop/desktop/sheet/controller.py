"""Connects widgets to an open character."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, Generic

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.live import FileController
from mm_desktop.desktop.widgets.menus import MenuItem, item_for, items_for
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.engine.flow import C, CommandRun, K
from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnswerValue, OpenCharacter, QuestionWaiting
from mm_desktop.play.table_seat import TableSeat
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.actions import Action
from mm_desktop.views.form_builder import ButtonOutcome, FormOf
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.prompts import Prompt


class CharacterController(FileController[OpenCharacter[C, K]], Generic[C, K]):
    """Performs actions on an open character, and shows the questions that the rules ask."""

    read_only = False
    """Whether the character is another device's, so that widgets offer no change."""
    check_requested = Signal(object)
    """An action has a `FormInput` for the check form."""
    dice_requested = Signal(str)
    """Dice have been typed somewhere else, for the dice panel to roll."""
    check_form_changed = Signal()
    """The options that the actions are rolled with may have changed."""
    inline_form_shown = Signal()
    panel_prompt_shown = Signal()
    """A question wants its answer in the dice panel."""
    request_wanted = Signal()
    """The player has tried something else while the GM's request waits."""
    successor_requested = Signal()
    join_requested = Signal()
    dialog_closed = Signal()
    table_changed = Signal()
    """The seat's connection, or something that the live table shows, has changed."""

    def __init__(
        self,
        host: QWidget,
        workspace: Workspace,
        opened: OpenCharacter[C, K],
        question_dialog: Callable[["CharacterController[C, K]"], Dialog],
        has_panel: bool,
    ) -> None:
        super().__init__(host, workspace, opened)
        self.has_panel = has_panel
        """Whether there is a dice panel to ask some of the questions."""
        if has_panel:
            opened.has_window = True
        self.show_inline: Callable[[FormOf[C, K]], object] | None = None
        """Set by a widget that has a place for inline forms."""
        self.asking = False
        """Whether the dialog of questions is open, or about to be."""
        self.dialog: Dialog | None = None
        self.seat = TableSeat(workspace, opened)
        self.seat.listeners.append(self.table_changed.emit)
        self._question_dialog = question_dialog
        self._last_receipt: CommandRun[C, K] | None = None

    @property
    def character(self) -> C:
        return self.opened.character

    @cached_property
    def check_form(self) -> OpenForm[C, K]:
        """The dice panel's form, which also gives the sheet's actions."""
        return OpenForm(
            self.opened.presenter.check_form,
            lambda: self.character,
            quick=True,
            companions=lambda: self.opened.post.companions,
        )

    @property
    def asks_in_panel(self) -> bool:
        """Whether the waiting question is asked in the dice panel, and not in a dialog."""
        return self.has_panel and self.opened.failure_is_open

    @property
    def has_unseen_receipt(self) -> bool:
        """Whether the last command's effects deserve a dialog that has not been shown."""
        last = self.opened.last
        return bool(
            last and last is not self._last_receipt and self.opened.presenter.needs_receipt(last)
        )

    def perform(self, outcome: ButtonOutcome[C, K]) -> None:
        """Do what an action or a form's button leads to."""
        action = outcome if isinstance(outcome, Action) else None
        if action and action.check:
            self.check_requested.emit(action.check)
        elif outcome.command is not None:
            self.run(outcome.command, outcome.cause)
        elif outcome.form:
            self._require_no_question()
            if action and action.inline and self.show_inline:
                self.inline_form_shown.emit()
                self.show_inline(outcome.form)
            else:
                FormDialog(self.host, outcome.form, lambda: self.character, self.run)

    def run(self, command: K, cause: str = "") -> None:
        self._require_no_question()
        self.asking = True
        self.show_prompt()
        self.opened.run(command, cause)

    def rejudge_item(self, run: CommandRun[C, K]) -> MenuItem | None:
        """What opens the form that judges the latest roll again, if it can be."""
        form, command_id = self.opened.presenter.rejudge_form(run), self.opened.latest_id

        def rejudge(command: K, _cause: str) -> None:
            self.asking = True
            self.show_prompt()
            self.opened.rejudge(command_id, command)

        if form is None:
            return None
        return MenuItem(
            "Forgot a modifier?", lambda: FormDialog(self.host, form, lambda: run.before, rejudge)
        )

    def answer(self, prompt: Prompt, *values: AnswerValue) -> None:
        self.opened.answer(prompt.question, *values)
        self.show_prompt()

    def take_up(self, question_id: str, command: K) -> None:
        """Run what the GM has asked for, as the player has chosen to."""
        self.asking = True
        self.show_prompt()
        self.opened.take_up(question_id, command)

    def menu_item(self, action: Action[C, K]) -> MenuItem:
        return item_for(action, self.perform)

    def menu_items(self, actions: Iterable[Action[C, K]]) -> list[MenuItem | None]:
        return items_for(actions, self.perform)

    def button(self, action: Action[C, K], role: str = "") -> Button:
        return self.unless_read_only(
            Button(action.label, partial(self.perform, action), role, action.help)
        )

    def unless_read_only(self, button: Button) -> Button:
        """A button that changes the character. It is hidden on a sheet that can only be read."""
        if self.read_only:
            button.hide()
        return button

    def show_prompt(self) -> None:
        """Show the waiting question or an unseen receipt, once the current form has closed."""
        soon(self, self.show_prompt_now)

    def show_outcome(self) -> None:
        """As `show_prompt`, even if a dialog was open when the last command finished."""
        self._last_receipt = None
        self.show_prompt()

    def show_prompt_now(self) -> None:
        if self.dialog:
            self.dialog.raise_()
        elif self.asks_in_panel:
            self.panel_prompt_shown.emit()
        elif self.has_panel and self.opened.request:
            pass  # It has a card on the sheet.
        elif self.opened.waiting or self.has_unseen_receipt:
            dialog = self.dialog = self._question_dialog(self)
            dialog.finished.connect(self._dialog_finished)
            dialog.present()
        self.asking = bool(self.dialog)

    def detach(self) -> None:
        if self.has_panel:
            self.opened.has_window = False
        self.seat.listeners.clear()
        self.seat.close()
        if self.dialog:
            self.dialog.close()
        super().detach()

    def _require_no_question(self) -> None:
        """Refuse to start anything while a real question is waiting, and show that question."""
        if self.has_panel and self.opened.request:
            self.request_wanted.emit()
            raise Refused("The GM is waiting for you. Answer at the top of the sheet first.")
        if self.opened.waiting and not self.opened.failure_is_open:
            self.show_prompt()
            raise QuestionWaiting

    def _dialog_finished(self) -> None:
        self.dialog, self.asking, self._last_receipt = None, False, self.opened.last
        if self.asks_in_panel and not self.opened.latest_is_an_order:
            self.show_prompt()
        self.dialog_closed.emit()


AnyCharacterController = CharacterController[Any, Any]
