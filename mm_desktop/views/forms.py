"""A form as plain data: what a front end draws, and what it sends back."""

from typing import Literal

from mm_desktop.engine.values import Value
from mm_desktop.views import formatted
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import OddsShare

Entered = str | int | bool
"""What a field holds: text, a number, whether it is checked, or the key of an option."""

NoteStyle = Literal["", "small", "muted", "strong", "large", "figure", "heading", "formatted"]
"""A `formatted` note has the marks that `views.formatted` reads."""
ButtonStyle = Literal["", "primary", "small", "link"]
ChoiceStyle = Literal["menu", "toggles", "list"]
Layout = Literal["fields", "stack", "row", "tiles", "table", "pages", "menu"]
"""How a group sets out its parts.

- `fields`: one under another, each with its label at the left.
- `stack`: one under another, close together.
- `row`: side by side.
- `tiles`: in equal columns, each with its label after it.
- `table`: in columns, row after row.
- `pages`: as tabs, titled by their labels.
- `menu`: behind a button that bears the group's name.
"""


class BasePart(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=True):
    """What every part of a form has."""

    key: str
    """Identifies it within its form."""
    name: str = ""
    """What a screen reader calls it."""
    label: str = ""
    help: str = ""
    topic: str = ""
    """The topic of the rules reference that explains it."""
    enabled: bool = True


class TextField(BasePart, frozen=True):
    """Text to type: one line, or a box of several `lines`."""

    value: str
    placeholder: str = ""
    lines: int = 0
    short: bool = False
    """Whether a few characters will do."""


class NumberField(BasePart, frozen=True):
    """A whole number. Its entry may be a number, or the text as it was typed."""

    value: int | None
    """What `text` was read as. None if it is blank or cannot be read."""
    text: str
    low: int
    high: int
    problem: str = ""
    """Why the text is refused, to be shown beside the field."""

    def stepped(self, by: int) -> int:
        """The entry after a step up or down, which stays within the range."""
        return max(self.low, min(self.high, (self.value or 0) + by))


class CheckboxField(BasePart, frozen=True):
    """Yes or no, as a box with text beside it or as a button that stays down."""

    value: bool
    text: str
    toggle: bool = False


class PictureField(BasePart, frozen=True):
    """A picture to choose. Its `value` is the picture's name in the library's store, if any."""

    value: str


class ChoiceOption(Value, frozen=True):
    """One of the things that a `ChoiceField` offers."""

    key: str
    label: str
    detail: str = ""
    ticked: bool | None = None
    """In a list whose options can be ticked, whether it is. That is entered under `tick_key`."""


def tick_key(field: str, option: str) -> str:
    """The key under which the tick of a list's option is entered."""
    return f"{field}: tick {option}"


class ChoiceField(BasePart, frozen=True):
    """One option out of several. Its `value` is the option's key."""

    value: str
    options: tuple[ChoiceOption, ...]
    style: ChoiceStyle = "menu"


class Note(BasePart, frozen=True):
    """Text to read. With none, it takes no room."""

    text: str
    style: NoteStyle = ""
    tone: Tone | None = None
    wrap: bool = True
    paragraphs: tuple[formatted.Block, ...] = ()
    """A `formatted` note's text as it was read, for a front end that cannot read the marks."""


class Odds(BasePart, frozen=True):
    """The chances of a roll, as one bar or, if `chart` is set, a column for each share."""

    shares: tuple[OddsShare, ...]
    chart: bool = False


class Picture(BasePart, frozen=True):
    """A picture to look at. Its `value` is its name in the library's store."""

    value: str


class Button(BasePart, frozen=True):
    """Something to press. It reads as its `name`."""

    style: ButtonStyle = ""


class Group(BasePart, frozen=True):
    """Parts that are set out together."""

    layout: Layout
    parts: "tuple[Part, ...]"
    shares: tuple[int, ...] = ()
    """For each column, its share of the spare width."""
    framed: bool = False
    """Whether it sits on a panel, which has its `name` as a heading."""


Field = TextField | NumberField | CheckboxField | ChoiceField | PictureField
Part = Field | Note | Odds | Picture | Button | Group


class Form(Value, frozen=True, kw_only=True):
    """A whole form, as it stands after what has been entered so far."""

    title: str = ""
    intro: str = ""
    topic: str = ""
    body: Group
    buttons: tuple[Button, ...] = ()
    """Those at its foot. Enter presses the primary one."""
    focus: str = ""
    """The key of the part that starts with the keyboard."""
    select: bool = False
    """Whether that part's text starts selected."""
    problem: str = ""
    """The first problem of any field. While there is one, no button runs a command."""
    must_see: str = ""
    """The key of a field that has to be in view before a button runs a command."""
    size: tuple[int, int] = (480, 0)
    """The room that it would like on a large screen."""

    @property
    def fills_height(self) -> bool:
        """Whether it has a list, which should take any spare height."""
        return any(isinstance(p, ChoiceField) and p.style == "list" for p in parts_in(self.body))


class FormInput(Value, frozen=True):
    """What a user has done in a form: changed some fields, pressed a button, or both."""

    entries: dict[str, Entered]
    press: str = ""


def parts_in(group: Group) -> list[Part]:
    """Every part inside a group, however deep, in reading order."""
    found: list[Part] = []
    for part in group.parts:
        found.append(part)
        if isinstance(part, Group):
            found += parts_in(part)
    return found
