"""Defining a form as an ordinary function.

Each call on the builder declares a part and returns what has been entered in it. The function is
run again after every edit, as a rule is after every answer, so previews and dependent fields need
no wiring::

    def money_form(form: FormBuilder[Character, AnyCommand], character: Character) -> None:
        form.describe("Money")
        amount = form.number("Amount")
        form.submit("Gain", ChangeMoney(amount))
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused, Value
from mm_desktop.views import formatted, forms
from mm_desktop.views.action_rows import ActionRow
from mm_desktop.views.form_fields import FieldRun, Fields
from mm_desktop.views.forms import ButtonStyle, Entered, Group, Layout, NoteStyle
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import OddsShare

S = TypeVar("S")
"""The subject of a form, such as a character."""
T = TypeVar("T")
"""What a form makes, such as a command."""


class ButtonOutcome(Value, Generic[S, T], frozen=True, kw_only=True):
    """What a button or an action leads to: a command to run, or a form to open."""

    command: T | None = None
    cause: str = ""
    """What the chronicle says brought the command about."""
    form: "FormOf[S, T] | None" = None


class FormRun(FieldRun, Generic[S, T]):
    """What one run of a form's function reads and gathers, for all its sections."""

    def __init__(
        self,
        entries: Mapping[str, Entered],
        touched: frozenset[str],
        earlier: Mapping[str, Group] | None,
    ) -> None:
        super().__init__(entries, touched)
        self.earlier = earlier
        """In a quick run, the slow sections as they were last shown. None in a full run."""
        self.outcomes: dict[str, ButtonOutcome[S, T]] = {}
        self.problems: list[str] = []
        self.unchecked: set[str] = set()
        """The buttons that work even while there are problems."""
        self.rows: Callable[[], list[ActionRow[T]]] = list
        self.must_see = ""

    def runs_checked_command(self, key: str) -> bool:
        """Whether this button runs a command that the form's problems should stop."""
        outcome = self.outcomes.get(key)
        return outcome is not None and outcome.command is not None and key not in self.unchecked


def group_key(key: str) -> str:
    """The key that a group has in its form, where a field may have the same name."""
    return f"group {key}"


class Section(Fields, Generic[S, T]):
    """A group of parts that is being declared."""

    _run: FormRun[S, T]

    def __init__(self, run: FormRun[S, T], group: Group, scope: str = "") -> None:
        super().__init__(run, scope)
        self._group = group
        self._parts: list[forms.Part | Section[S, T]] = []

    def note(
        self,
        text: str,
        style: NoteStyle = "",
        tone: Tone | None = None,
        *,
        wrap: bool = True,
        label: str = "",
        help: str = "",
        topic: str = "",
    ) -> None:
        """Text to read."""
        key = self._next_key()
        note = forms.Note(text, style, tone, wrap, key=key, label=label, help=help, topic=topic)
        if style == "formatted":
            note = note.but(paragraphs=formatted.parse(text))
        self._parts.append(note)

    def odds(self, shares: Iterable[OddsShare], *, chart: bool = False, label: str = "") -> None:
        """A bar of chances, or with `chart`, a column for each."""
        self._parts.append(forms.Odds(tuple(shares), chart, key=self._next_key(), label=label))

    def show_picture(self, picture: str) -> None:
        """A picture from the library's store, to look at."""
        self._parts.append(forms.Picture(picture, key=self._next_key()))

    def button(
        self,
        name: str,
        command: T | None = None,
        *,
        cause: str = "",
        form: "FormOf[S, T] | None" = None,
        style: ButtonStyle = "",
        help: str = "",
        enabled: bool = True,
        key: str = "",
    ) -> None:
        """A button that runs a command or opens a form. With neither, it only becomes `touched`."""
        key = self._scope + (key or name)
        self._run.outcomes[key] = ButtonOutcome(command=command, cause=cause, form=form)
        self._parts.append(forms.Button(style, key=key, name=name, help=help, enabled=enabled))

    def group(
        self,
        layout: Layout,
        label: str = "",
        *,
        shares: Sequence[int] = (),
        name: str = "",
        framed: bool = False,
        scope: str = "",
        key: str = "",
    ) -> "Section[S, T]":
        """A section in this place, to be filled now or later.

        `scope` goes before the names of its fields, where a form has the same ones twice. A group
        that follows parts which come and go needs a `key`, or it is drawn afresh each time.
        """
        key = key or label or name
        key = self._scope + key if key else self._next_key()
        group = Group(layout, (), tuple(shares), framed, key=group_key(key), name=name, label=label)
        section = Section(self._run, group, f"{self._scope}{scope}: " if scope else self._scope)
        self._parts.append(section)
        return section

    def row(self, label: str = "", *, shares: Sequence[int] = (), key: str = "") -> "Section[S, T]":
        """A section whose parts sit side by side."""
        return self.group("row", label, shares=shares, key=key)

    def tiles(self, across: int, label: str = "", *, key: str = "") -> "Section[S, T]":
        """A section whose parts fill equal columns, `across` to a row."""
        return self.group("tiles", label, shares=[1] * across, key=key)

    def slow(self, key: str, fill: Callable[["Section[S, T]"], None], label: str = "") -> None:
        """A section that takes a while to work out, such as a forecast. It may have no fields.

        A quick run does not call `fill`, and shows the section as it last was.
        """
        section = self.group("stack", label, key=key)
        if self._run.field_problem:
            return  # It would be a forecast for some other number than the one typed.
        if self._run.earlier is None:
            try:
                fill(section)
            except Refused as refusal:
                section.note(str(refusal), "small", Tone.QUIET)
        elif earlier := self._run.earlier.get(section._group.key):
            self._parts[-1] = earlier

    def must_see(self, key: str) -> None:
        """Keep a field's default answer from being submitted while it is out of view."""
        self._run.must_see = self._scope + key

    def refuse(self, problem: str) -> None:
        """Stop the form from being submitted as it stands, and say why when that is tried."""
        self._run.problems.append(problem)

    def build(self) -> Group:
        """This section and all within it, as plain data."""
        return self._group.but(parts=tuple(map(self._built, self._parts)))

    def _built(self, part: "forms.Part | Section[S, T]") -> forms.Part:
        if isinstance(part, Section):
            return part.build()
        if isinstance(part, forms.NumberField):
            return self._run.numbers[part.key]
        if isinstance(part, forms.Button):
            return self._blocked(part)
        return part

    def _blocked(self, button: forms.Button) -> forms.Button:
        """The button, disabled if it would run a command while a field is refused."""
        if self._run.runs_checked_command(button.key) and self._run.field_problem:
            return button.but(enabled=False)
        return button

    def _add(self, field: forms.Part) -> None:
        self._parts.append(field)

    def _next_key(self) -> str:
        return f"{self._group.key}/{len(self._parts)}"


class FormBuilder(Section[S, T]):
    """What a form's function is given: its outermost section, its title and its foot."""

    def __init__(
        self, run: FormRun[S, T], original: S, companions: Sequence[Companion] = ()
    ) -> None:
        super().__init__(run, Group("fields", (), key="form"))
        self.original = original
        """The subject as it was when the form opened."""
        self.companions = companions
        """The other members of the party, for a form that may involve them."""
        self._form = forms.Form(body=self._group)

    @property
    def pressed(self) -> frozenset[str]:
        """The keys of what has just been changed or pressed."""
        return self._run.touched

    def describe(
        self, title: str, intro: str = "", *, topic: str = "", size: tuple[int, int] = (480, 0)
    ) -> None:
        """Set the form's title, introduction, topic in the rules reference and preferred size."""
        self._form = self._form.but(title=title, intro=intro, topic=topic, size=size)

    def focus(self, key: str, select: bool = False) -> None:
        """Say what starts with the keyboard, and whether typing replaces its text."""
        self._form = self._form.but(focus=key, select=select)

    def rows(self, make: Callable[[], list[ActionRow[T]]]) -> None:
        """Offer actions that use what is entered here, but are drawn outside the form."""
        self._run.rows = make

    def submit(self, name: str, command: T | None, cause: str = "") -> None:
        """The main button. With no command, it cannot be pressed."""
        self._foot(name, command, cause, "primary")

    def alternative(self, name: str, command: T, cause: str = "", *, checked: bool = True) -> None:
        """Another button at the foot. One that is not `checked` ignores the form's problems."""
        self._foot(name, command, cause, "")
        if not checked:
            self._run.unchecked.add(name)

    def finish(self) -> forms.Form:
        """The whole form, as plain data."""
        body = self.build()
        stops = (p for p in forms.parts_in(body) if isinstance(p, forms.Field | forms.Button))
        first = next((part.key for part in stops if part.enabled), "")
        return self._form.but(
            body=body,
            buttons=tuple(map(self._blocked, self._form.buttons)),
            focus=self._form.focus or first,
            problem=self._run.field_problem,
            must_see=self._run.must_see,
        )

    def _foot(self, name: str, command: T | None, cause: str, style: ButtonStyle) -> None:
        self._run.outcomes[name] = ButtonOutcome(command=command, cause=cause)
        button = forms.Button(style, key=name, name=name, enabled=command is not None)
        self._form = self._form.but(buttons=(*self._form.buttons, button))


FormOf = Callable[[FormBuilder[S, T], S], None]
"""The function that defines a form about an `S`, whose buttons make a `T`."""
