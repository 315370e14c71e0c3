"""What the GM asks for, across the top of the sheet. It never takes the keyboard by itself."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.text import Label, set_help
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import FormOf
from mm_desktop.views.marks import Tone
from mm_desktop.views.prompts import Option, Prompt
from mm_desktop.views.results import HOW_FORECASTS_WORK


class RequestCard(Panel):
    """One open request: who asks for what and why, its price, and the buttons that take it up."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(tone=Tone.ACCENT)
        opened = controller.opened
        request, run, prompt = opened.request, opened.waiting, opened.quick_prompt
        assert request and run and prompt
        self._controller, self._question = controller, prompt.question
        option, *others = prompt.options
        asker = f"The GM of {one_line(request.campaign, 40)} asks"
        what = one_line(" · ".join(filter(None, (prompt.heading, request.why))), 160)
        self._price = Label(_prices(prompt), "small", wrap=True)
        set_help(self._price, HOW_FORECASTS_WORK)
        if others:
            buttons = [Button(e.label, partial(self._answer, prompt, e)) for e in prompt.options]
        else:
            accept = partial(self._take_up, run.command)
            buttons = [Button(f"{option.label} as asked", accept, "primary")]
        for button, each in zip(buttons, prompt.options, strict=True):
            button.setAccessibleDescription(f"{asker}: {what}. {each.price}")
        self._accept = buttons[0]
        if form := opened.presenter.request_form(run.before, run.command):
            buttons.insert(0, Button("Choose how…", partial(_ChoicesDialog, controller, form)))
        title = Label(what, "large", wrap=True)
        words = column(Label(asker, "heading", Tone.ACCENT), title, self._price, gap=1)
        self.setLayout(row((words, 1), *buttons, gap=10, margin=(12, 6)))
        soon(self, self._show_full_price, AFTER_PAINT_MS)
        QApplication.alert(controller.host.window())
        controller.request_wanted.connect(self._take_focus)

    def _show_full_price(self) -> None:
        opened = self._controller.opened
        if opened.question_id == self._question and (prompt := opened.prompt):
            self._price.display(_prices(prompt))

    def _take_focus(self) -> None:
        # From a field, the next space or Enter that is typed would take up the request.
        if not isinstance(self.window().focusWidget(), QLineEdit | QPlainTextEdit):
            self._accept.setFocus()

    def _take_up(self, command: object) -> None:
        self._controller.take_up(self._question, command)

    def _answer(self, prompt: Prompt, option: Option) -> None:
        self._controller.answer(prompt, option.value)


def _prices(prompt: Prompt) -> str:
    if len(prompt.options) == 1:
        return prompt.options[0].price
    return "\n".join(f"{each.label}: {each.price}" for each in prompt.options)


class _ChoicesDialog(FormDialog[Any, Any]):
    """The player's choices. It closes if the GM settles the request or takes it back."""

    def __init__(self, controller: AnyCharacterController, form: FormOf[Any, Any]) -> None:
        character, question = controller.character, controller.opened.question_id
        super().__init__(controller.host, form, lambda: character, self._take_up)
        self._controller, self._question, self._is_chosen = controller, question, False
        controller.changed.connect(self._close_if_answered)

    def _take_up(self, command: object, _cause: str) -> None:
        self._is_chosen = True
        try:
            self._controller.take_up(self._question, command)
        finally:
            self._is_chosen = False

    def _close_if_answered(self) -> None:
        is_open = self._controller.opened.question_id == self._question
        if self.isVisible() and not (is_open or self._is_chosen):
            self.reject()
