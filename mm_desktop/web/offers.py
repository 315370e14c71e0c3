"""Carries out a game's actions for a phone, as the desktop's controller does for a window."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter, QuestionWaiting
from mm_desktop.views.actions import FROM_THE_SHEET, Action
from mm_desktop.views.blocks import Block, Buttons
from mm_desktop.views.form_builder import ButtonOutcome
from mm_desktop.views.forms import Button, ButtonStyle, FormInput
from mm_desktop.web.controls import Controls, OpenDialog
from mm_desktop.web.live_form import LiveForm

AnyAction = Action[Any, Any]


class CharacterOffers:
    """The `Offers` of one character on one phone. No button of it can reach another character."""

    def __init__(self, opened: AnyOpenCharacter, controls: Controls) -> None:
        self.opened, self.controls = opened, controls
        self.check = LiveForm(
            opened.presenter.check_form, self._character, self._perform_check, self._companions
        )
        self._check_dialog: OpenDialog | None = None
        self._check_values: dict[str, object] = {}
        self._followed = opened.character

    def follow(self) -> None:
        """Take in the character as it now is. Call this before each drawing."""
        self.check.follow()
        self._check_values = self.check.values
        if self.opened.character != self._followed:
            self._followed = self.opened.character
            self.controls.forget_slow_texts()

    def action(
        self, key: str, action: AnyAction, name: str = "", style: ButtonStyle = ""
    ) -> Button:
        return self.controls.button(
            key,
            name or action.label,
            partial(self.perform, action),
            style,
            help=action.help,
            enabled=action.enabled,
            meaning=self._meaning(action),
        )

    def dialog(
        self, key: str, name: str, title: str, blocks: Callable[[Any], Sequence[Block]]
    ) -> Button:
        content = partial(self.controls.open_dialog, title, lambda: blocks(self.opened.character))
        return self.controls.button(key, name, content)

    def slow(self, key: Hashable, work: Callable[[], str]) -> str:
        return self.controls.slow(key, work)

    def perform(self, outcome: ButtonOutcome[Any, Any]) -> None:
        """Do what an action or a form's button leads to."""
        action = outcome if isinstance(outcome, Action) else None
        if action and action.within:
            self.controls.open_dialog(action.label, partial(self._submenu, action))
        elif action and action.check:
            self._fill_in(action.check)
        elif outcome.command is not None:
            self.run(outcome.command, outcome.cause)
            if self.opened.last and self.opened.presenter.result(self.opened.last):
                self.controls.close_lists()
        elif outcome.form:
            self.require_no_question()
            self.controls.open_form(outcome.form, self._character, self.run, self._companions)

    def run(self, command: object, cause: str = "") -> None:
        self.require_no_question()
        self.opened.run(command, cause)
        self.controls.close_menus()
        if self.opened.failure_is_open:
            self.controls.close_lists()  # They would hide the offers.

    def require_no_question(self) -> None:
        if self.opened.request:
            raise Refused("The GM is waiting for you. Answer that first.")
        if self.opened.waiting and not self.opened.failure_is_open:
            raise QuestionWaiting

    def _character(self) -> object:
        return self.opened.character

    def _companions(self) -> Sequence[Any]:
        return self.opened.post.companions

    def _meaning(self, action: AnyAction) -> object:
        """All that decides what a tap on an action does at once. A form is seen before it acts."""
        if action.check and action.check.press:
            own = action.check.entries
            return action.check, [each for each in self._check_values.items() if each[0] not in own]
        if action.command is not None:
            return action.command, action.cause
        return action.label

    def _submenu(self, action: AnyAction) -> list[Block]:
        buttons = [self.action(f"{action.label}: {each.label}", each) for each in action.within]
        return [Buttons(buttons, "stack", key="actions")]

    def _fill_in(self, request: FormInput) -> None:
        """Enter something in the check form, and either roll it or show it."""
        self.check.enter(request.entries, FROM_THE_SHEET)
        if request.press:
            self.check.press(request.press)
        else:
            self.controls.close(self._check_dialog)
            self._check_dialog = self.controls.open_dialog("Check", self.check)

    def _perform_check(self, outcome: ButtonOutcome[Any, Any]) -> None:
        self.perform(outcome)
        if outcome.command is not None:
            self.controls.close(self._check_dialog)
            self.controls.close_lists()
