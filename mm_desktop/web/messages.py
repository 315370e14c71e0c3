"""What a browser and the host say, as JSON in binary frames, once the browser has been let in."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, json

from mm_desktop.engine.values import Id, Refused, Value
from mm_desktop.storage.taps import BrowserNumber
from mm_desktop.views.blocks import Block
from mm_desktop.views.forms import Button, Entered
from mm_desktop.views.marks import Tone


class _Message(Value, frozen=True, kw_only=True, tag_field="kind", tag=True):
    """A message, which its `kind` names."""


class Look(_Message, frozen=True):
    """A browser's first message on each connection. The answer is a whole `Screen`."""

    visit: Id
    """Made once by the page and kept with its waiting taps. `Tap.number` counts within it."""
    page: str = ""
    """The key of the page that it shows."""


class Turn(_Message, frozen=True):
    """The browser has turned to another page. The host keeps only that one current."""

    page: str


class Tap(_Message, frozen=True):
    """What the player has entered or pressed. It is sent until a `Screen` says it is done."""

    number: Annotated[int, Meta(ge=1, le=2**53)]
    """Rises with each tap. The host acts on no number twice, even after a restart."""
    form: str = ""
    """The key of the `FormBlock` that it was in, if any."""
    entries: dict[str, Entered] = field(default_factory=dict)
    press: str = ""
    """A button's key."""
    at: BrowserNumber = 0
    """When it was made, in milliseconds by the page's clock. It shows up a double tap."""


FromBrowser = Look | Turn | Tap
MAX_BYTES = 2**18


class _Kind(Struct):
    """As much of a message as says whose it is."""

    kind: Literal["Look", "Turn", "Tap"]


def is_from_browser(content: bytes) -> bool:
    """Whether a connection's first message is a browser's, rather than a laptop's."""
    try:
        json.decode(content, type=_Kind)
    except (ValueError, RecursionError):
        return False
    return True


def from_browser(content: bytes) -> FromBrowser:
    """Read a browser's message, or raise `Refused`."""
    if len(content) > MAX_BYTES:
        raise Refused(f"That is too much to send at once: the most is {MAX_BYTES // 1024} KiB.")
    try:
        message: FromBrowser = json.decode(content, type=FromBrowser)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The table could not read a message: {str(error)[:200]}") from None
    return message


class Header(Value, frozen=True, omit_defaults=True):
    """What stays at the top of every page."""

    title: str
    detail: str = ""
    tone: Tone = Tone.QUIET
    badge: str = ""
    """Such as `Your turn`."""
    portrait: str = ""
    """Its URL."""
    buttons: Sequence[Button] = ()


class Tab(Value, frozen=True, omit_defaults=True):
    """One of the pages, in the bar at the foot."""

    key: str
    title: str
    news: int = 0
    """How many things on it are unread."""


class Dialog(Value, frozen=True, omit_defaults=True):
    """A sheet that rises over the page."""

    key: str
    title: str
    blocks: Sequence[Block]
    close: str = ""
    """What Back, Escape and a tap outside press. With none, the page only tucks it away."""
    is_unasked: bool = False
    """Whether someone else brought it about, so that it must not take a tap or the keyboard."""
    scroll_to: str = ""
    """The key of a block to bring into view whenever it, or anything above it, changes."""


class Screen(_Message, frozen=True):
    """What to show. A page that is left out is as it was, and so is any part that is None."""

    done: int
    """The number of the last tap that has been acted on and saved."""
    game: str | None = None
    """Whose look to wear: the page loads `/themes/GAME.css`."""
    header: Header | None = None
    notices: Sequence[Block] | None = None
    """Above every page."""
    tabs: Sequence[Tab] | None = None
    """With one or none, there is no bar. Pages that have no tab are dropped."""
    pages: dict[str, Sequence[Block]] = field(default_factory=dict)
    result: Sequence[Block] | None = None
    """The latest roll or receipt with its offers, above the bar. It does not block the page."""
    dialogs: Sequence[Dialog] | None = None
    """The last is on top."""
    message: str = ""
    """Said once, such as why a tap was refused."""
