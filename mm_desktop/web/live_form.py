"""A form that is open in a browser, which may be a little behind the host."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused
from mm_desktop.storage.disk import new_id
from mm_desktop.views.block_lists import PAGE
from mm_desktop.views.form_builder import ButtonOutcome, FormOf
from mm_desktop.views.forms import Button, ChoiceField, Entered, Field, Form, parts_in, tick_key
from mm_desktop.views.open_form import OpenForm
from mm_desktop.web.long_choices import SHOW_MORE, shortened

STALE = "That has changed since you saw it, so nothing was done. Look again."


class LiveForm:
    """Keeps a form in step with its subject, and takes only entries that it could have shown.

    Its `key` changes when a field does so by itself, as when the chosen item has been given
    away. A tap that was made before then finds no form.
    """

    def __init__(
        self,
        define: FormOf[Any, Any],
        subject: Callable[[], object],
        perform: Callable[[ButtonOutcome[Any, Any]], object],
        companions: Callable[[], Sequence[Companion]] = tuple,
    ) -> None:
        self._subject, self._perform, self._companions = subject, perform, companions
        self.form = OpenForm(define, subject, quick=True, companions=companions)
        self.key = new_id()
        self.lacks_forecasts = True
        self._followed = subject(), companions()
        self._ever_shown: set[str] = set()
        self._most_options = PAGE

    @property
    def to_send(self) -> Form:
        """The form as it stands, with as much of each long list as has been asked for."""
        shown = self.form.shown
        return shown.but(body=shortened(shown.body, self._most_options))

    @property
    def values(self) -> dict[str, object]:
        """What each field in view holds."""
        parts = parts_in(self.form.shown.body)
        return {part.key: part.value for part in parts if isinstance(part, Field)}

    def follow(self) -> None:
        """Take in any change of the subject."""
        if (self._subject(), self._companions()) != self._followed:
            before = self.values
            self.enter({})
            if any(before.get(key, value) != value for key, value in self.values.items()):
                self.key = new_id()

    def add_forecasts(self) -> None:
        self.follow()
        self.lacks_forecasts = False
        self.form.enter({})

    def enter(self, entries: Mapping[str, Entered], pressed: str = "") -> None:
        """Enter what the host itself has chosen."""
        self._followed, self.lacks_forecasts = (self._subject(), self._companions()), True
        self.form.enter(entries, pressed, quick=True)

    def press(self, key: str) -> None:
        """Do what a button or an action row does."""
        outcome = self.form.outcome(key)
        if outcome.command is None and not outcome.form:
            self.enter({}, key)
            return
        self._perform(outcome)
        try:
            self.enter({}, key)
        except Refused:
            return  # The command has done away with what the form was about.

    def take(self, entries: Mapping[str, Entered], press: str) -> None:
        """Take what a browser has sent."""
        if entries:
            self._require_offered(entries)
            self.enter(entries)
        if press == SHOW_MORE:
            self._most_options += PAGE
        elif press:
            shown = self.form.shown
            parts = (*shown.buttons, *parts_in(shown.body))
            if any(isinstance(p, Button) and p.key == press and not p.enabled for p in parts):
                raise Refused(shown.problem or "That cannot be done just now.")
            self.press(press)

    def _require_offered(self, entries: Mapping[str, Entered]) -> None:
        for part in parts_in(self.form.shown.body):
            if isinstance(part, Field):
                self._ever_shown.add(part.key)
            if isinstance(part, ChoiceField):
                keys = [option.key for option in part.options]
                self._ever_shown.update(tick_key(part.key, key) for key in keys)
                if part.key in entries and entries[part.key] not in keys:
                    raise Refused(STALE)
        if not entries.keys() <= self._ever_shown:
            raise Refused("The form has no such field, so nothing was entered.")
