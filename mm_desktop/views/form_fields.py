"""The calls that declare a form's fields. Each returns what has been entered in its field."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

import msgspec

from mm_desktop.engine.numbers import is_blank
from mm_desktop.storage.pictures import NAME_PATTERN
from mm_desktop.views import forms
from mm_desktop.views.forms import ChoiceStyle, Entered
from mm_desktop.views.number_field import limited, with_entry

V = TypeVar("V")
E = TypeVar("E", str, bool)


class FieldRun:
    """What the fields read and gather in one run of a form's function."""

    def __init__(self, entries: Mapping[str, Entered], touched: frozenset[str]) -> None:
        self.entries, self.touched = entries, touched
        self.values: dict[str, Entered] = {}
        self.numbers: dict[str, forms.NumberField] = {}
        """The number fields by key, since `limit` may change one after it is declared."""

    @property
    def field_problem(self) -> str:
        """Why the first refused number is refused, if there is one."""
        return next((field.problem for field in self.numbers.values() if field.problem), "")


def option_key(value: object) -> str:
    """The key by which a choice's option is entered."""
    return str(value) if isinstance(value, str) else msgspec.json.encode(value).decode()


class Fields(ABC):
    """Declares fields, for a section of a form.

    A field is known by its name, unless it is given a `key`. With `reset`, it goes back to its
    default. Its label is its name, unless it is given a `label`.
    """

    def __init__(self, run: FieldRun, scope: str) -> None:
        self._run, self._scope = run, scope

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
        self._add(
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

    def picture(self, name: str = "Picture", default: str = "") -> str:
        """The name of a picture in the library's store, or an empty one."""
        key = self._scope + name
        value = self._entered(key, default, reset=False)
        if not re.fullmatch(NAME_PATTERN, value):
            value = ""
        self._add(forms.PictureField(value, key=key, name=key, label=name))
        return value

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

    def written_number(
        self,
        name: str,
        text: str,
        read: Callable[[str], int | None],
        limits: tuple[int, int],
        *,
        key: str,
    ) -> int | None:
        """A number that starts as someone wrote it, even if `read` refuses that."""
        field = self._number_field(name, None, *limits, "", key)
        field = with_entry(field, str(self._run.entries.get(field.key, text)), True, read)
        return self._put_number(field.but(value=read("")) if is_blank(field.text) else field)

    def remember(self, key: str) -> None:
        """Make `has_shown` true of this key from now on."""
        self._run.values[self._scope + key] = True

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
        return self._put_number(field)

    def _put_number(self, field: forms.NumberField) -> int | None:
        self._run.values[field.key] = field.text
        self._run.numbers[field.key] = field
        self._add(field)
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
        self._add(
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
        self._add(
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

    def holds(self, name: str, options: Iterable[V]) -> bool:
        """Whether one of these options has been entered in the choice `name`."""
        return self._run.entries.get(self._scope + name) in [option_key(e) for e in options]

    def ticked(self, name: str, options: Iterable[V]) -> list[V]:
        """Those options of the list `name` that are ticked, even if a search now hides them."""
        keys = {forms.tick_key(self._scope + name, option_key(each)): each for each in options}
        return [each for key, each in keys.items() if self._entered(key, False, reset=False)]

    def _entered(self, key: str, default: E, reset: bool) -> E:
        """What a field holds: what was entered in it, or else its default."""
        entered = self._run.entries.get(key)
        value = entered if type(entered) is type(default) and not reset else default
        assert isinstance(value, type(default))
        self._run.values[key] = value
        return value

    @abstractmethod
    def _add(self, field: forms.Part) -> None:
        """Put a field at the end of the section."""
