"""What a phone's page is made of. A browser draws these blocks, and knows nothing of any game."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from mm_desktop.engine.values import Value
from mm_desktop.views import formatted
from mm_desktop.views.actions import Action
from mm_desktop.views.form_builder import S, T
from mm_desktop.views.forms import Button, ButtonStyle, Form, NoteStyle
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.results import OddsShare


class BaseBlock(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=True):
    """What every block has."""

    key: str
    """Identifies it among its neighbours, so that a redraw keeps the focus and the scrolling."""


class Text(BaseBlock, frozen=True):
    """A line or a paragraph, with any value at its right."""

    text: str
    value: str = ""
    style: NoteStyle = ""
    tone: Tone = Tone.PLAIN
    mark: Mark = Mark.NONE


class Prose(BaseBlock, frozen=True):
    """Text with simple formatting."""

    paragraphs: Sequence[formatted.Block]


class Picture(BaseBlock, frozen=True):
    """A picture that the host serves at `url`. A tap enlarges it."""

    url: str
    description: str


class Download(BaseBlock, frozen=True):
    """A link to a file that the host serves at `url`."""

    url: str
    name: str
    detail: str = ""


class Chances(BaseBlock, frozen=True):
    """A bar of odds."""

    shares: Sequence[OddsShare]


class Buttons(BaseBlock, frozen=True):
    """Buttons side by side, as small chips, or one under another with their help in view."""

    buttons: Sequence[Button]
    layout: Literal["row", "chips", "stack"] = "row"


class Row(BaseBlock, frozen=True):
    """A line of a list."""

    title: str
    detail: str = ""
    value: str = ""
    tone: Tone = Tone.PLAIN
    mark: Mark = Mark.NONE
    button: Button | None = None
    """At its right, with `value` as its quieter half."""
    opens: Button | None = None
    """What a tap on its title presses."""


class Box(Value, frozen=True, omit_defaults=True):
    """One box of a `Meter`."""

    filled: bool = False
    mark: Mark = Mark.NONE
    is_next: bool = False


class Meter(BaseBlock, frozen=True):
    """A track, a counter or a pool: its number, a bar of boxes, and any pips above them."""

    title: str
    number: str
    description: str
    """The whole of it in words, for a screen reader."""
    boxes: Sequence[Box] = ()
    pips: Sequence[Box] = ()
    note: str = ""
    tone: Tone = Tone.BAD
    opens: Button | None = None


class Tile(Value, frozen=True, omit_defaults=True):
    """A large figure to tap, such as an ability's score."""

    figure: str
    label: str
    button: Button
    detail: str = ""
    tone: Tone = Tone.PLAIN


class Tiles(BaseBlock, frozen=True):
    """Tiles in equal columns."""

    tiles: Sequence[Tile]


class FormBlock(BaseBlock, frozen=True):
    """An open form. What is entered or pressed in it is sent back under this block's key."""

    form: Form


class Panel(BaseBlock, frozen=True):
    """Blocks on a card. A wide screen sets a page's panels side by side."""

    blocks: "Sequence[Block]"
    title: str = ""
    tone: Tone | None = None
    folded: bool = False
    """Whether it shows only its title until it is tapped."""


Block = (
    Text | Prose | Picture | Download | Chances | Buttons | Row | Meter | Tiles | FormBlock | Panel
)


class Offers(Protocol[S, T]):
    """Makes a page's buttons, and remembers what each does.

    A key says what its button means, never where it stands, so that a late tap does what its
    player saw or nothing.
    """

    def action(
        self, key: str, action: Action[S, T], name: str = "", style: ButtonStyle = ""
    ) -> Button:
        """A button that does what the action does on the desktop. It reads `name`, or its label."""

    def dialog(
        self, key: str, name: str, title: str, blocks: "Callable[[S], Sequence[Block]]"
    ) -> Button:
        """A button that opens more blocks over the page, which follow the character."""
