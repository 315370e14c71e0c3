"""A form that someone is filling in."""

from collections.abc import Callable, Mapping
from typing import Generic

from mm_desktop.engine.values import Refused
from mm_desktop.views.form_builder import ButtonOutcome, FormBuilder, FormOf, FormRun, S, T
from mm_desktop.views.forms import Entered, Form, Group, parts_in


class OpenForm(Generic[S, T]):
    """Keeps a form's entries, and works out what it shows and what its buttons would do.

    A `quick` update leaves out the slow forecasts, so that no keystroke waits for them.
    """

    def __init__(self, define: FormOf[S, T], subject: Callable[[], S], quick: bool = False) -> None:
        self._define, self._subject, self._original = define, subject, subject()
        self._entries: dict[str, Entered] = {}
        self.shown = Form(body=Group("fields", (), key=""))
        self.enter({}, quick=quick)

    def enter(self, entries: Mapping[str, Entered], pressed: str = "", quick: bool = False) -> Form:
        """Take what has changed, and the key of any button that has been dealt with."""
        changed = {key for key, value in entries.items() if self._entries.get(key) != value}
        earlier = None
        if quick:
            earlier = {p.key: p for p in parts_in(self.shown.body) if isinstance(p, Group)}
        run, self.shown = self._run(
            {**self._entries, **entries}, frozenset({*changed, pressed} - {""}), earlier
        )
        self._entries |= run.values  # A field that is out of view keeps its entry.
        return self.shown

    def forget_entries(self) -> None:
        """Put every field back to its default, from the next update on."""
        self._entries = {}

    def outcome(self, key: str) -> ButtonOutcome[S, T]:
        """What pressing a button leads to, for the subject as it is now."""
        run, _ = self._run(self._entries, frozenset(), {})
        if key not in run.outcomes:  # It may be in a slow section.
            run, _ = self._run(self._entries, frozenset(), None)
        if key not in run.outcomes:
            raise Refused("That is no longer offered.")
        outcome = run.outcomes[key]
        if run.problems and outcome.command is not None and key not in run.unchecked:
            raise Refused(run.problems[0])
        return outcome

    def _run(
        self,
        entries: Mapping[str, Entered],
        touched: frozenset[str],
        earlier: Mapping[str, Group] | None,
    ) -> tuple[FormRun[S, T], Form]:
        run: FormRun[S, T] = FormRun(entries, touched, earlier)
        builder = FormBuilder(run, self._original)
        self._define(builder, self._subject())
        return run, builder.finish()
