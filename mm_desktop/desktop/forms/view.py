"""A form on the screen: in a panel, or in a dialog of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mm_desktop.desktop.forms.groups import GroupWidget
from mm_desktop.desktop.forms.parts import FormEvents
from mm_desktop.desktop.widgets.buttons import Button, is_enter
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import chain_focus, column, fill
from mm_desktop.desktop.widgets.number_box import NumberBox
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import run_or_explain
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, after_paint
from mm_desktop.engine.values import Refused
from mm_desktop.views import forms
from mm_desktop.views.form_builder import ButtonOutcome, FormBuilder, FormOf, S, T
from mm_desktop.views.marks import Tone
from mm_desktop.views.open_form import OpenForm

_TYPING_PAUSE_MS = 60
_SMALL_SCREEN = 600


class FormView(QWidget, Generic[S, T]):
    """Draws an open form and passes edits to it. A button's outcome goes to `perform`."""

    updated = Signal()
    edited = Signal()
    """The user has changed a field."""
    forecast_shown = Signal()
    """The slow sections are up to date too."""

    def __init__(
        self,
        form: OpenForm[S, T],
        perform: Callable[[ButtonOutcome[S, T]], object],
        compact: bool = False,
    ) -> None:
        super().__init__()
        self.form, self._perform = form, perform
        self.enter_submits = True
        """Whether Enter in a line of text presses the primary button."""
        events = FormEvents(self._edited, self.press, self.submit)
        self.body = GroupWidget(form.shown.body, events, compact)
        self.setLayout(column(self.body))
        self._forecast_timer = after_paint(self, self.forecast)
        self._show()
        self._forecast_timer.start()

    def enter(
        self, entries: dict[str, forms.Entered], pressed: str = "", delay: int = AFTER_PAINT_MS
    ) -> None:
        """Update the form now, and its forecasts once the window has been repainted."""
        self.form.enter(entries, pressed, quick=True)
        self._show()
        self._forecast_timer.start(delay)

    def forecast(self) -> None:
        """Update the whole form, including its slow sections."""
        self._forecast_timer.stop()
        try:
            self.form.enter({})
        except Refused:
            return  # Its subject has gone. Pressing a button will say so.
        self._show()
        self.forecast_shown.emit()

    def press(self, key: str) -> None:
        """Do what pressing the button with this key does."""
        outcome = self.form.outcome(key)
        if outcome.command is not None or outcome.form:
            self._perform(outcome)
        if self.window().isVisible():
            self.enter({}, key)

    def submit(self) -> None:
        """Press the primary button, or go to the first field that is refused."""
        shown = self.form.shown
        for part in forms.parts_in(shown.body):
            if isinstance(part, forms.NumberField) and part.problem:
                self.focus_on(part.key)
                return
        for part in (*shown.buttons, *forms.parts_in(shown.body)):
            if isinstance(part, forms.Button) and part.style == "primary" and part.enabled:
                self.press(part.key)
                return

    def focus_on(self, key: str) -> None:
        """Focus the part with this key, showing its tab if it is on one."""
        if widget := self.body.widget_for(key):
            pages: Iterable[Tabs] = self.findChildren(Tabs)
            for tabs in pages:
                tabs.show_page_of(widget)
            widget.setFocus()
            if isinstance(widget, LineEdit):
                widget.end(False)
                if self.form.shown.select:
                    widget.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            self.enter_submits
            and is_enter(event)
            and isinstance(self.focusWidget(), LineEdit | NumberBox)
        ):
            run_or_explain(self, self.submit)
        else:
            super().keyPressEvent(event)

    def _edited(self, key: str, value: forms.Entered) -> None:
        before = self._field_keys()
        self.enter({key: value}, delay=_TYPING_PAUSE_MS)
        appeared = [each for each in self._field_keys() if each not in before]
        if appeared and key in before and not self.body.widget_for(key):
            # A check box in a menu has opened them.
            self.focus_on(appeared[0])
        self.edited.emit()

    def _field_keys(self) -> list[str]:
        parts = forms.parts_in(self.form.shown.body)
        return [part.key for part in parts if isinstance(part, forms.Field)]

    def _show(self) -> None:
        if self.body.show_group(self.form.shown.body) and self.isVisible():
            chain_focus(self)
        self.updated.emit()


class FormDialog(Dialog, Generic[S, T]):
    """A form in a dialog. If what is submitted is refused, it says why and stays open."""

    def __init__(
        self,
        parent: QWidget,
        define: FormOf[S, T],
        subject: Callable[[], S],
        run: Callable[[T, str], object],
    ) -> None:
        """`run` is given the command and its cause."""
        form = OpenForm(define, subject)  # First, since it may refuse to open.
        shown = form.shown
        super().__init__(parent, shown.title, shown.intro, shown.size[0])
        self.setProperty("topic", shown.topic)
        self._subject, self._run = subject, run
        self.view = FormView(form, self._perform)
        self.add(
            (self.view, 1 if shown.fills_height else 0), (None, 0 if shown.fills_height else 1)
        )
        self._buttons = {
            each.key: Button(each.name, partial(self.view.press, each.key), each.style)
            for each in shown.buttons
        }
        primary = [self._buttons[each.key] for each in shown.buttons if each.style == "primary"]
        others = [button for button in self._buttons.values() if button not in primary]
        fill(self.footer, [*others, None, Button("Cancel", self.reject), *primary])
        self._hides_fields = bool(self.view.findChild(Tabs)) or shown.size[1] > _SMALL_SCREEN
        self._field_problem = ""
        self._pointed_out = ""
        self._guards_writing = False
        self.on_enter = self.view.submit
        self.view.edited.connect(self._note_writing)
        self.view.updated.connect(self._update_frame)
        self.view.forecast_shown.connect(self.grow)
        self._update_frame()
        self.present(shown.size[1])
        self.view.focus_on(shown.focus)

    def _note_writing(self) -> None:
        if isinstance(self.focusWidget(), QPlainTextEdit):
            self._guards_writing = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape keeps a scene's text, so the same habit must not lose a page written here."""
        if event.key() == Qt.Key.Key_Escape and self._guards_writing:
            self._guards_writing = False
            self.show_message("What you wrote is not saved yet. Escape again throws it away.")
        else:
            super().keyPressEvent(event)

    def _update_frame(self) -> None:
        shown = self.view.form.shown
        self.retitle(shown.title)
        self.intro.display(shown.intro)
        for each in shown.buttons:
            self._buttons[each.key].setEnabled(each.enabled)
        if self._hides_fields and shown.problem != self._field_problem:
            # The field may be out of view, on another tab or further down.
            self._field_problem = shown.problem
            self.problem.display(shown.problem, Tone.BAD)

    def _perform(self, outcome: ButtonOutcome[S, T]) -> None:
        if outcome.form:
            FormDialog(self, outcome.form, self._subject, self._run)
        elif outcome.command is not None and not self._shows_unseen_question():
            self._run(outcome.command, outcome.cause)
            self.accept()

    def _shows_unseen_question(self) -> bool:
        """Scroll to the field that must be seen, if there is one and it is out of view."""
        key = self.view.form.shown.must_see
        widget = self.view.body.widget_for(key) if key else None
        if widget is None or key == self._pointed_out or not self.scroll_to(widget):
            return False
        self._pointed_out = key
        self.show_message("Nothing has changed yet. Check this answer, then press again.")
        return True


def ask_text(
    parent: QWidget, title: str, label: str, text: str, verb: str, then: Callable[[str], object]
) -> None:
    """Ask for one line of text."""

    def define(form: FormBuilder[str, str], default: str) -> None:
        form.describe(title)
        form.focus(label, select=True)
        form.submit(verb, form.text(label, default))

    FormDialog(parent, define, lambda: text, lambda typed, _: then(typed))
