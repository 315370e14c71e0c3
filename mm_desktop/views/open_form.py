"""A form that someone is filling in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused
from mm_desktop.views.action_rows import ActionRow
from mm_desktop.views.form_builder import ButtonOutcome, FormBuilder, FormOf, FormRun, S, T
from mm_desktop.views.forms import Entered, Form, Group, NumberField, parts_in


class OpenForm(Generic[S, T]):
    """Keeps a form's entries, and works out what it shows and what its buttons would do.

    A `quick` update leaves out the slow forecasts, so that no keystroke waits for them.
    """

    def __init__(
        self,
        define: FormOf[S, T],
        subject: Callable[[], S],
        quick: bool = False,
        companions: Callable[[], Sequence[Companion]] = tuple,
    ) -> None:
        self._companions = companions
        self._define, self._subject, self._original = define, subject, subject()
        self._entries: dict[str, Entered] = {}
        self.shown = Form(body=Group("fields", (), key=""))
        self.enter({}, quick=quick)

    def enter(self, entries: Mapping[str, Entered], pressed: str = "", quick: bool = False) -> Form:
        """Take what has changed, and the key of any button that has been dealt with."""
        # A number is kept as text, however it was entered.
        changed = {
            key for key, value in entries.items() if str(self._entries.get(key)) != str(value)
        }
        earlier = None
        if quick:
            earlier = {p.key: p for p in parts_in(self.shown.body) if isinstance(p, Group)}
        run, self.shown = self._run(
            {**self._entries, **entries}, frozenset({*changed, pressed} - {""}), earlier
        )
        self._entries |= run.values  # A field that is out of view keeps its entry.
        return self.shown

    def forget_entries(self) -> None:
        """Put every field back to its default, from the next update on.

        A number keeps its text if that is unfinished, or is the default written another way, so
        that `10+5` can go on to become `10+50`.
        """
        run, _ = self._run({}, frozenset(), {})
        self._entries = {
            part.key: part.text
            for part in parts_in(self.shown.body)
            if isinstance(part, NumberField)
            and part.key in run.numbers
            and (part.problem or (part.value or 0) == run.numbers[part.key].value)
        }

    def rows(self) -> list[ActionRow[T]]:
        """The form's action rows, for the subject as it is now. None runs on a refused field."""
        run, _ = self._run(self._entries, frozenset(), {})
        if run.field_problem:
            return [row.but(command=None, text=run.field_problem) for row in run.rows()]
        return run.rows()

    def outcome(self, key: str) -> ButtonOutcome[S, T]:
        """What pressing a button leads to, for the subject as it is now."""
        run, _ = self._run(self._entries, frozenset(), {})
        if key not in run.outcomes and (row := {r.key: r for r in run.rows()}.get(key)):
            if row.command is None:
                raise Refused(row.text)
            run.outcomes[key] = ButtonOutcome(command=row.command)
        if key not in run.outcomes:  # It may be in a slow section.
            run, _ = self._run(self._entries, frozenset(), None)
        if key not in run.outcomes:
            raise Refused(run.field_problem or "That is no longer offered.")
        if run.runs_checked_command(key) and (run.field_problem or run.problems):
            raise Refused(run.field_problem or run.problems[0])
        return run.outcomes[key]

    def _run(
        self,
        entries: Mapping[str, Entered],
        touched: frozenset[str],
        earlier: Mapping[str, Group] | None,
    ) -> tuple[FormRun[S, T], Form]:
        run: FormRun[S, T] = FormRun(entries, touched, earlier)
        builder = FormBuilder(run, self._original, self._companions())
        self._define(builder, self._subject())
        return run, builder.finish()
