"""The buttons, forms and dialogs that one browser has been shown, and what each of them does."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2s
from typing import Any

from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused
from mm_desktop.storage.disk import new_id
from mm_desktop.views.blocks import Block, Buttons, FormBlock
from mm_desktop.views.form_builder import ButtonOutcome, FormOf
from mm_desktop.views.forms import Button, ButtonStyle
from mm_desktop.web.live_form import STALE, LiveForm
from mm_desktop.web.messages import Dialog, Tap

Do = Callable[[], object]
MAX_DIALOGS = 8
_MAX_REMEMBERED = 2_000


@dataclass(eq=False)
class OpenDialog:
    """A dialog that the player has opened. It holds a form, or else any blocks."""

    key: str
    opened_by: str
    title: str
    content: LiveForm | Callable[[], Sequence[Block]]
    is_menu: bool = False
    """Whether it had nothing but buttons when it was last drawn."""


class Controls:
    """Makes the controls of a screen. Only those of the latest drawing can be tapped."""

    def __init__(self) -> None:
        self.message = ""
        """To be said once, with the next screen."""
        self.slow_work: list[Do] = []
        """What the latest drawing left out, so as to be quick."""
        self._buttons: dict[str, Do] = {}
        self._forms: dict[str, LiveForm] = {}
        self._dialogs: list[OpenDialog] = []
        self._worked_out: dict[Hashable, str] = {}
        self._pressing = ""

    def start_drawing(self) -> None:
        self._buttons, self._forms, self.slow_work = {}, {}, []

    def button(
        self,
        key: str,
        name: str,
        do: Do,
        style: ButtonStyle = "",
        *,
        help: str = "",
        enabled: bool = True,
        meaning: object = None,
    ) -> Button:
        """A button that calls `do`, which may raise `Refused`.

        If `do` depends on anything that `key` does not say, give that as its `meaning`. A tap
        that was made while the button meant something else is then refused.
        """
        if meaning is not None:
            key += "#" + blake2s(repr(meaning).encode(), digest_size=5).hexdigest()
        if enabled:
            self._buttons[key] = do
        return Button(style, key=key, name=name, help=help, enabled=enabled)

    def form(self, live: LiveForm) -> FormBlock:
        """Show a form, which its owner keeps from one drawing to the next."""
        live.follow()
        self._forms[live.key] = live
        if live.lacks_forecasts:
            self.slow_work.append(live.add_forecasts)
        return FormBlock(live.to_send, key=live.key)

    def slow(self, key: Hashable, work: Callable[[], str]) -> str:
        """Text that takes a while to work out. It is empty until a following screen."""

        def work_out() -> None:
            self._worked_out[key] = ""
            with suppress(Refused):
                self._worked_out[key] = work()

        if key not in self._worked_out:
            self.slow_work.append(work_out)
        return self._worked_out.get(key, "")

    def forget_slow_texts(self) -> None:
        self._worked_out = {}

    def open_dialog(
        self, title: str, content: LiveForm | Callable[[], Sequence[Block]]
    ) -> OpenDialog:
        """Open a dialog over any others. One that the same button has opened already is kept."""
        for dialog in self._dialogs:
            if self._pressing and dialog.opened_by == self._pressing:
                return dialog
        if len(self._dialogs) >= MAX_DIALOGS:
            raise Refused("Too much is open. Close something first.")
        self._dialogs.append(OpenDialog(new_id(), self._pressing, title, content))
        return self._dialogs[-1]

    def open_form(
        self,
        define: FormOf[Any, Any],
        subject: Callable[[], object],
        run: Callable[[Any, str], object],
        companions: Callable[[], Sequence[Companion]] = tuple,
    ) -> OpenDialog:
        """Open a form in a dialog. `run` is given its command and cause, and then it closes."""

        def perform(outcome: ButtonOutcome[Any, Any]) -> None:
            if outcome.form:
                self.open_form(outcome.form, subject, run, companions)
            else:
                run(outcome.command, outcome.cause)
                self.close(dialog)

        dialog = self.open_dialog("", LiveForm(define, subject, perform, companions))
        return dialog

    def close(self, dialog: OpenDialog | None) -> None:
        self._dialogs = [each for each in self._dialogs if each is not dialog]

    def is_open(self, dialog: OpenDialog) -> bool:
        return dialog in self._dialogs

    def close_all(self) -> None:
        self._dialogs = []

    def close_menus(self) -> None:
        """A menu goes once it has served, as on the desktop."""
        self._dialogs = [each for each in self._dialogs if not each.is_menu]

    def close_lists(self) -> None:
        """Close the dialogs on top that hold no form, and so nothing that was typed."""
        while self._dialogs and not isinstance(self._dialogs[-1].content, LiveForm):
            self._dialogs.pop()

    def dialogs(self) -> list[Dialog]:
        """Draw the open dialogs. One whose subject has gone closes, and says why."""
        drawn = []
        for dialog in self._dialogs:
            try:
                drawn.append(self._draw(dialog))
            except Refused as refusal:
                self.close(dialog)
                self.message = self.message or str(refusal)
        return drawn

    def offers(self, tap: Tap) -> bool:
        """Whether the latest drawing has what was tapped."""
        return tap.form in self._forms if tap.form else tap.press in self._buttons

    def take(self, tap: Tap) -> None:
        """Do what a tap asks, or raise `Refused`."""
        if not self.offers(tap):
            raise Refused(STALE)
        if len(self._worked_out) > _MAX_REMEMBERED:
            self.forget_slow_texts()
        self._pressing = tap.form + tap.press
        try:
            if tap.form:
                self._forms[tap.form].take(tap.entries, tap.press)
            else:
                self._buttons[tap.press]()
        finally:
            self._pressing = ""

    def _draw(self, dialog: OpenDialog) -> Dialog:
        title = dialog.title
        blocks: Sequence[Block]
        if isinstance(dialog.content, LiveForm):
            block = self.form(dialog.content)
            title, blocks = block.form.title or title, [block]
        else:
            blocks = dialog.content()
            dialog.is_menu = all(isinstance(each, Buttons) for each in blocks)
        close = self.button(f"close {dialog.key}", "Close", partial(self.close, dialog))
        return Dialog(dialog.key, title, blocks, close.key)
