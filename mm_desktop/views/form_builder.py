"""Defining a form as an ordinary function.

Each call on the builder declares a part and returns what has been entered in it. The function is
run again after every edit, as a rule is after every answer, so previews and dependent fields need
no wiring::

    def money_form(form: FormBuilder[Character, AnyCommand], character: Character) -> None:
        form.describe("Money")
        amount = form.number("Amount")
        form.submit("Gain", ChangeMoney(amount))
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import msgspec

from mm_desktop.engine.values import Refused, Value
from mm_desktop.views import forms
from mm_desktop.views.action_rows import ActionRow
from mm_desktop.views.forms import ButtonStyle, ChoiceStyle, Entered, Group, Layout, NoteStyle
from mm_desktop.views.marks import Tone
from mm_desktop.views.number_field import limited, with_entry
from mm_desktop.views.results import OddsShare

S = TypeVar("S")
"""The subject of a form, such as a character."""
T = TypeVar("T")
"""What a form makes, such as a command."""
V = TypeVar("V")
E = TypeVar("E", str, bool)


class ButtonOutcome(Value, Generic[S, T], frozen=True, kw_only=True):
    """What a button or an action leads to: a command to run, or a form to open."""

    command: T | None = None
    cause: str = ""
    """What the chronicle says brought the command about."""
    form: "FormOf[S, T] | None" = None


class FormRun(Generic[S, T]):
    """What one run of a form's function reads and gathers, for all its sections."""

    def __init__(
        self,
        entries: Mapping[str, Entered],
        touched: frozenset[str],
        earlier: Mapping[str, Group] | None,
    ) -> None:
        self.entries, self.touched = entries, touched
        self.earlier = earlier
        """In a quick run, the slow sections as they were last shown. None in a full run."""
        self.values: dict[str, Entered] = {}
        self.outcomes: dict[str, ButtonOutcome[S, T]] = {}
        self.numbers: dict[str, forms.NumberField] = {}
        """The number fields by key, since `limit` may change one after it is declared."""
        self.problems: list[str] = []
        self.unchecked: set[str] = set()
        """The buttons that work even while there are problems."""
        self.rows: Callable[[], list[ActionRow[T]]] = list

    @property
    def field_problem(self) -> str:
        """Why the first refused number is refused, if there is one."""
        return next((field.problem for field in self.numbers.values() if field.problem), "")

    def runs_checked_command(self, key: str) -> bool:
        """Whether this button runs a command that the form's problems should stop."""
        outcome = self.outcomes.get(key)
        return outcome is not None and outcome.command is not None and key not in self.unchecked


def option_key(value: object) -> str:
    """The key by which a choice's option is entered."""
    return str(value) if isinstance(value, str) else msgspec.json.encode(value).decode()


def group_key(key: str) -> str:
    """The key that a group has in its form, where a field may have the same name."""
    return f"group {key}"


class Section(Generic[S, T]):
    """A group of parts that is being declared.

    A field is known by its name, unless it is given a `key`. With `reset`, it goes back to its
    default. Its label is its name, unless it is given a `label`.
    """

    def __init__(self, run: FormRun[S, T], group: Group, scope: str = "") -> None:
        self._run, self._group, self._scope = run, group, scope
        self._parts: list[forms.Part | Section[S, T]] = []

    def touched(self, key: str) -> bool:
        """Whether the user has just changed this field, or pressed this button."""
        return self._scope + key in self._run.touched

    def any_touched(self) -> bool:
        """Whether the user has just changed any field in this section's scope."""
        return any(key.startswith(self._scope) for key in self._run.touched)

    def has_shown(self, key: str) -> bool:
        """Whether a field with this key has been in the form since it was opened."""
        return self._scope + key in self._run.entries

    def text(
        self,
        name: str,
        default: str = "",
        *,
        placeholder: str = "",
        lines: int = 0,
        short: bool = False,
        label: str | None = None,
        key: str = "",
        reset: bool = False,
    ) -> str:
        """Text as typed in a box of several lines, or with its spaces tidied in a single line."""
        key = self._scope + (key or name)
        value = self._entered(key, default, reset)
        self._parts.append(
            forms.TextField(
                value,
                placeholder,
                lines,
                short,
                key=key,
                name=self._scope + name,
                label=name if label is None else label,
            )
        )
        return value if lines else " ".join(value.split())

    def number(
        self,
        name: str,
        default: int = 0,
        low: int = 0,
        high: int = 99,
        *,
        label: str | None = None,
        help: str = "",
        enabled: bool = True,
        key: str = "",
        reset: bool = False,
    ) -> int:
        """A whole number, or the default while what is typed is refused.

        A default outside the range widens it, so that it is never lost. An emptied field is 0 if
        that is its default, and is otherwise refused.
        """
        field = self._number_field(name, default, low, high, label, key)
        field = field.but(help=help, enabled=enabled)
        value = self._add_number(field, may_be_blank=default == 0, reset=reset)
        return default if value is None else value

    def optional_number(
        self, name: str, default: int | None, low: int, high: int, *, label: str, key: str
    ) -> int | None:
        """A whole number, or None if the field is left empty."""
        field = self._number_field(name, default, low, high, label, key)
        return self._add_number(field, may_be_blank=True, reset=False)

    def _number_field(
        self, name: str, default: int | None, low: int, high: int, label: str | None, key: str
    ) -> forms.NumberField:
        if default is not None:
            low, high = min(low, default), max(high, default)
        return forms.NumberField(
            default,
            "" if default is None else str(default),
            low,
            high,
            key=self._scope + (key or name),
            name=self._scope + name,
            label=name if label is None else label,
        )

    def _add_number(self, field: forms.NumberField, may_be_blank: bool, reset: bool) -> int | None:
        entry = field.text if reset else str(self._run.entries.get(field.key, field.text))
        entered = with_entry(field, entry, may_be_blank)
        if field.enabled or not entered.problem:  # Nobody could correct a disabled field.
            field = entered
        self._run.values[field.key] = field.text
        self._run.numbers[field.key] = field
        self._parts.append(field)
        return None if field.problem else field.value

    def limit(self, key: str, high: int) -> None:
        """Lower a number's maximum, once the fields that share its budget are known."""
        key = self._scope + key
        self._run.numbers[key] = limited(self._run.numbers[key], high)

    def checkbox(
        self,
        name: str,
        default: bool = False,
        *,
        text: str = "",
        toggle: bool = False,
        label: str = "",
        help: str = "",
        topic: str = "",
        enabled: bool = True,
        key: str = "",
        reset: bool = False,
    ) -> bool:
        """A check box, or with `toggle`, a button that stays down."""
        key = self._scope + (key or name)
        value = self._entered(key, default, reset) if enabled else default
        self._parts.append(
            forms.CheckboxField(
                value,
                text or name,
                toggle,
                key=key,
                name=self._scope + name,
                label=label,
                help=help,
                topic=topic,
                enabled=enabled,
            )
        )
        return value

    def choice(
        self,
        name: str,
        options: Mapping[V, str],
        default: V | None = None,
        *,
        details: Mapping[V, str] | None = None,
        style: ChoiceStyle = "menu",
        label: str | None = None,
        key: str = "",
        reset: bool = False,
        ticked: Collection[V] | None = None,
    ) -> V:
        """One of the options, which are given with their labels.

        If neither what was entered nor the default is among them, the first is chosen. A list that
        is told which are `ticked` has a box on each option.
        """
        key, values = self._scope + (key or name), {option_key(each): each for each in options}
        candidates = (self._entered(key, option_key(default), reset), option_key(default), *values)
        chosen = self._run.values[key] = next(each for each in candidates if each in values)
        shown = tuple(
            forms.ChoiceOption(
                each,
                options[value],
                details.get(value, "") if details else "",
                None if ticked is None else value in ticked,
            )
            for each, value in values.items()
        )
        self._parts.append(
            forms.ChoiceField(
                chosen,
                shown,
                style,
                key=key,
                name=self._scope + name,
                label=name if label is None else label,
            )
        )
        return values[chosen]

    def ticked(self, name: str, options: Iterable[V]) -> list[V]:
        """Those options of the list `name` that are ticked, even if a search now hides them."""
        keys = {forms.tick_key(self._scope + name, option_key(each)): each for each in options}
        return [each for key, each in keys.items() if self._entered(key, False, reset=False)]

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
        self._parts.append(
            forms.Note(text, style, tone, wrap, key=key, label=label, help=help, topic=topic)
        )

    def odds(self, shares: Iterable[OddsShare], *, chart: bool = False, label: str = "") -> None:
        """A bar of chances, or with `chart`, a column for each."""
        self._parts.append(forms.Odds(tuple(shares), chart, key=self._next_key(), label=label))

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

    def _entered(self, key: str, default: E, reset: bool) -> E:
        """What a field holds: what was entered in it, or else its default."""
        entered = self._run.entries.get(key)
        value = entered if type(entered) is type(default) and not reset else default
        assert isinstance(value, type(default))
        self._run.values[key] = value
        return value

    def _next_key(self) -> str:
        return f"{self._group.key}/{len(self._parts)}"


class FormBuilder(Section[S, T]):
    """What a form's function is given: its outermost section, its title and its foot."""

    def __init__(self, run: FormRun[S, T], original: S) -> None:
        super().__init__(run, Group("fields", (), key="form"))
        self.original = original
        """The subject as it was when the form opened."""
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
        )

    def _foot(self, name: str, command: T | None, cause: str, style: ButtonStyle) -> None:
        self._run.outcomes[name] = ButtonOutcome(command=command, cause=cause)
        button = forms.Button(style, key=name, name=name, enabled=command is not None)
        self._form = self._form.but(buttons=(*self._form.buttons, button))


FormOf = Callable[[FormBuilder[S, T], S], None]
"""The function that defines a form about an `S`, whose buttons make a `T`."""
