"""What the shell needs to put a game into words."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from mm_desktop.engine.flow import Progress
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import part_of

# Chronicle tags that the shell understands. A game may add its own.
HARM, CHECK, MILESTONE, UNVEILS = "harm", "check", "milestone", "recall"
UNSEEN = "unseen"
"""A roll that the other players should not be shown."""


class Mark(StrEnum):
    """A shape with a meaning, so that colour is never the only signal."""

    NONE = auto()
    FALL = auto()
    SECONDARY = auto()
    AFFLICTION = auto()
    SPILL = auto()
    OUT = auto()
    HIT = auto()
    GOOD = auto()
    DIE = auto()


class Tone(StrEnum):
    """Each is the name of a theme colour."""

    PLAIN = "text"
    QUIET = "muted"
    ACCENT = "accent"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"
    AFFLICTION = "affliction"


class ReceiptLine(NamedTuple):
    """A line of a receipt."""

    mark: Mark
    text: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.text}: {self.value}" if self.value else self.text


class OddsShare(NamedTuple):
    """One part of a bar of odds."""

    chance: Fraction
    label: str
    tone: Tone


class Option(NamedTuple):
    value: str
    label: str
    price: str = ""


class DieFace(NamedTuple):
    """What one face of a die would mean."""

    face: int
    title: str
    detail: str
    level: int


class RollResult(NamedTuple):
    """A roll in a few words."""

    number: str
    headline: str
    detail: str
    tone: Tone


class Prompt(Value, frozen=True):
    heading: str
    text: str = ""
    options: tuple[Option, ...] = ()
    tiles: tuple[DieFace, ...] = ()
    own_die: str = ""
    """The option that goes on to roll the tiles' die, so that a face can be typed at once."""
    beside: RollResult | None = None
    """Set if the question belongs in the dice panel, beside this result."""


class CommandRun(Value, frozen=True):
    """A command, with the character that it began with and how far it has come."""

    before: Any
    command: Any
    progress: Progress[Any]


class ChronicleFacts(NamedTuple):
    """What the chronicle keeps of a command, beside its words."""

    tags: tuple[str, ...]
    figures: dict[str, int]


class GamePresenter(Value, frozen=True):
    title: str
    blurb: str
    subtitle: Callable[[Any], str]
    status: Callable[[Any], tuple[str, Tone]]
    brief: Callable[[Any], str]
    """How a character is faring, in a few words."""
    removed: Callable[[Any], bool]
    summary: Callable[[Any], dict[str, Any]]
    text: Callable[[Any], list[str]]
    label: Callable[[Any, Any], str]
    """Names a command for a character. It never holds a cause, which may be veiled."""
    headline: Callable[[str, CommandRun], str]
    receipt: Callable[[CommandRun], list[ReceiptLine]]
    consequences: Callable[[CommandRun], list[ReceiptLine]]
    """The receipt without what `result` says."""
    needs_receipt: Callable[[CommandRun], bool]
    """Whether to show the receipt even when there was nothing to decide."""
    result: Callable[[CommandRun], RollResult | None]
    prompt: Callable[[CommandRun], Prompt]
    logged: Callable[[Any, Any], tuple[str, str] | None]
    """The roll log's line for a character's event, if it has one."""
    record: Callable[[CommandRun], ChronicleFacts]
    filters: Mapping[str, str]
    """Chronicle tags, with their labels."""
    series: Mapping[str, str]
    """The figures that the chronicle charts, with their labels."""
    levels: Callable[[Any], dict[str, int]]
    """Those figures for a character."""
    aftermath: Callable[[CommandRun], list[tuple[str, str]]] = lambda run: []
    """The lasting effects that a finished command has brought, each with a title."""
    veils: Callable[[Any], bool] = lambda character: False
    left_to_dice: frozenset[str] = frozenset()
    """The choices that "roll the rest" makes."""


class Cue(NamedTuple):
    title: str
    text: str
    tone: Tone = Tone.PLAIN
    entry: str = ""
    """The chronicle entry that it arises from, if it offers the GM a command."""
    offer: Command | None = None
    source: str = ""
    """The id of the character that it concerns."""


class GmPresenter(Value, frozen=True):
    """What the GM's side needs to run a game."""

    cues: Callable[[Sequence[Any]], list[Cue]]
    """From the party's members."""
    stand_in: Callable[[int], tuple[Any, Command]]
    """A character and a plain check for a foe of some rating."""
    verdict: Callable[[Sequence[tuple[str, Mapping[str, int]]]], str] | None = None
    """Who won an opposed check that each side rolled apart, from their names and figures."""
    start_turn: Command | None = None
    end_encounter: Command | None = None


def presenter_of(game: str) -> GamePresenter:
    presenter: GamePresenter = part_of(game, "presentation")
    return presenter


def gm_presenter_of(game: str) -> GmPresenter:
    running: GmPresenter = part_of(game, "presentation", "running")
    return running
