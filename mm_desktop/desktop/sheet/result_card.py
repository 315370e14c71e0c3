"""The dice panel's card for the latest result, and the offers that follow a failure."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, chain_focus, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label, restyle, set_help
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.prompts import Option, Prompt
from mm_desktop.views.results import HOW_FORECASTS_WORK, RollResult

_MAX_OFFERS = 2


class OfferButton(Button):
    """An offer as a card: what it does, and under that, what it risks. Both lines wrap."""

    def __init__(self) -> None:
        super().__init__("", role="small")
        self.title, self.price = Label(role="bold", wrap=True), Label(role="muted", wrap=True)
        self._lines = column(self.title, self.price, gap=1, margin=(9, 5))
        self.setLayout(self._lines)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def display(self, option: Option) -> None:
        self.title.display(option.label)
        self.price.display(option.price)
        self.setAccessibleName(option.label)
        set_help(self, HOW_FORECASTS_WORK, "bargains")
        self.setAccessibleDescription(option.price)

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._lines.minimumSize()


class ResultCard(Panel):
    """The latest result, with a button for each choice that follows from it."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(role="raised")
        self.controller = controller
        self._previous_focus: QWidget | None = None
        self.number, self.headline = Label(role="figure"), Label(role="strong", wrap=True)
        self.detail, self.more = Label(role="muted", wrap=True), Label(role="small", wrap=True)
        self.text = Label(role="small", wrap=True)
        self.offers = [OfferButton() for _ in range(_MAX_OFFERS)]
        self.extra, self.accept = Button("", role="link"), Button("", role="link")
        head = row(self.number, (column(self.headline, self.detail, gap=0), 1), gap=10)
        head.setAlignment(self.number, Qt.AlignmentFlag.AlignTop)
        links = row(self.extra, None, self.accept, gap=0)
        self.setLayout(
            column(head, self.text, *self.offers, self.more, links, gap=4, margin=(8, 6))
        )
        chain_focus(*self.offers, self.extra, self.accept)
        self.hide()

    def display(
        self,
        result: RollResult,
        more: str = "",
        prompt: Prompt | None = None,
        extra: MenuItem | None = None,
    ) -> None:
        """Show a result, with the options of any question about it, and any `extra` link."""
        self.number.display(result.number, result.tone)
        self.headline.display(one_line(result.headline, 80))
        self.detail.display(one_line(result.detail, 240))
        self.text.display(one_line(result.text, 1_000))
        self.setAccessibleName(f"{result.number} {result.headline}. {result.detail}")
        restyle(self, "tone", Tone.WARNING if prompt else "")
        if prompt:
            self._show_options(prompt)
        else:
            self.more.display(more)
            for button in (*self.offers, self.accept):
                button.hide()
        self.extra.setVisible(extra is not None)
        if extra:
            self.extra.set_label(extra.label)
            self.extra.action = extra.run
        self.show()

    def _show_options(self, prompt: Prompt) -> None:
        offers = [each for each in prompt.options if each.value != prompt.safe_option]
        (safe,) = (each for each in prompt.options if each.value == prompt.safe_option)
        for at, button in enumerate(self.offers):
            if at < len(offers):
                button.display(offers[at])
                button.action = partial(self._answer, prompt, offers[at].value)
            button.setVisible(at < len(offers))
        self.more.display(f"Doing something else accepts it. {safe.price}".strip(), Tone.QUIET)
        self.accept.set_label(safe.label)
        self.accept.action = partial(self._answer, prompt, safe.value)
        set_help(self.accept, safe.price, "bargains")
        self.accept.show()

    def take_focus(self) -> None:
        """Focus the safe answer, so that a second Enter never pays a price by accident."""
        focused = self.window().focusWidget()
        if focused and not self.isAncestorOf(focused):
            self._previous_focus = focused
        self.accept.setFocus()

    def drop_focus(self) -> None:
        """Unfocus the buttons, so that a key meant for the last question does nothing."""
        if self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()

    def _answer(self, prompt: Prompt, option: str) -> None:
        if self._previous_focus and isValid(self._previous_focus):
            self._previous_focus.setFocus()
        self.controller.answer(prompt, option)
