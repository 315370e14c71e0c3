"""What a game supplies to a player's side of the app."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from mm_desktop.engine.flow import C, CommandRun, K
from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.values import Value
from mm_desktop.storage.fight import DamageDealt
from mm_desktop.views.action_rows import ActionsPresenter
from mm_desktop.views.actions import Action, Chip, Notice
from mm_desktop.views.form_builder import FormOf
from mm_desktop.views.marks import Tone
from mm_desktop.views.prompts import Prompt
from mm_desktop.views.results import ReceiptLine, RollResult

if TYPE_CHECKING:
    from mm_desktop.views.gear_presenter import GearPresenter

# Chronicle tags that the app understands. A game may add its own.
HARM, CHECK, MILESTONE, UNVEILS = "harm", "check", "milestone", "recall"
UNSEEN = "unseen"
"""A roll that the other players should not be shown."""
UNSETTLED = "unsettled"
"""One side's roll in an opposed check, which a later entry will settle."""
CONTEST = "contest"
"""A step of an opposed check between two characters. The log joins them into one line."""
DEED = "deed"
"""Part of the story, though no other tag applies. An entry with no tag is bookkeeping."""
EARNED = "earned"
"""The figure that says how much experience an entry brought."""


class ChronicleFacts(NamedTuple):
    """What the chronicle keeps of a command, beside its words."""

    tags: tuple[str, ...]
    figures: dict[str, int]
    highlights: tuple[Highlight, ...] = ()
    dealt: DamageDealt | None = None


class GamePresenter(Value, Generic[C, K], frozen=True, kw_only=True):
    """Puts a game's characters and commands into words, and says what a player may do."""

    title: str
    blurb: str
    """The game in a sentence, for the welcome page."""

    # A character.
    subtitle: Callable[[C], str]
    """The line under the name."""
    explain_subtitle: Callable[[C], tuple[str, str]]
    """Its explanation, and the topic of the rules that it rests on."""
    status: Callable[[C], tuple[str, Tone]]
    brief: Callable[[C], str]
    """How a character is faring, in a few words."""
    removed: Callable[[C], bool]
    """Whether a character is out of play for good."""
    summary: Callable[[C], dict[str, Any]]
    """What `mm-sheet show --json` prints."""
    text: Callable[[C], list[str]]
    """What `mm-sheet show` prints."""

    # What a player may do.
    actions: Callable[[C], Sequence[Action[C, K]]]
    """The Character menu."""
    notices: Callable[[C], Sequence[Notice[Action[C, K]]]]
    """States that need attention, each with its ways out."""
    chips: Callable[[C], Sequence[Chip[Action[C, K]]]]
    """The effects that a character is under."""
    add_effect: Action[C, K]
    check_form: FormOf[C, K]
    """The form in the dice panel. Its `rows` are the sheet's actions, with its options."""
    action_rows: ActionsPresenter[C, K]
    rejudge_form: Callable[[CommandRun[C, K]], FormOf[C, K] | None]
    """For a check that has been rolled, the form that changes its command but keeps its dice."""
    request_form: Callable[[C, K], FormOf[C, K] | None]
    """For a command that the GM asks for, the form with the player's choices, if there are any."""
    hit_action: Callable[[str], Action[C, K]]
    """Opens the form that takes damage, with an amount filled in."""

    gear: Callable[[], "GearPresenter[C, K, Any]"]
    """The Gear page, which is loaded when it is first asked for."""

    # A command.
    label: Callable[[C, K], str]
    """Names a command, for undo and the chronicle. It holds no cause, which may be forgotten."""
    headline: Callable[[str, CommandRun[C, K]], str]
    """The worst of what has happened to the character of this name."""
    receipt: Callable[[CommandRun[C, K]], list[ReceiptLine]]
    result: Callable[[CommandRun[C, K]], RollResult | None]
    consequences: Callable[[CommandRun[C, K]], list[ReceiptLine]]
    """The receipt without what `result` says."""
    needs_receipt: Callable[[CommandRun[C, K]], bool]
    """Whether to show the receipt even when there was nothing to decide."""
    aftermath: Callable[[CommandRun[C, K]], list[tuple[str, str]]] = lambda run: []
    """The lasting effects that a finished command has brought, each with a title."""
    prompt: Callable[[CommandRun[C, K]], Prompt]
    quick_prompt: Callable[[CommandRun[C, K]], Prompt]
    """The same question and options at once, with prices that are true but may be rougher."""
    left_to_dice: frozenset[str] = frozenset()
    """The choices that "Roll the rest" makes."""
    why_owed: Callable[[K], str] = lambda command: ""
    """For a command that a character cannot go without, the reason. Undo only asks it again."""

    # The roll log and the chronicle.
    roll_log_line: Callable[[C, object], tuple[str, str] | None]
    """The title and result of an event that belongs in the roll log."""
    chronicle_facts: Callable[[CommandRun[C, K]], ChronicleFacts]
    filters: Mapping[str, str]
    """Chronicle tags, with their labels."""
    tallies: Mapping[str, tuple[str, str]]
    """The tags that an evening's heading counts, each with its noun for one and for several."""
    series: Mapping[str, str]
    """The figures that the chronicle charts, with their labels."""
    levels: Callable[[C], dict[str, int]]
    """Those figures for a character."""
    forgets_causes: Callable[[C], bool] = lambda character: False
    """Whether the chronicle must hide from this character what harmed them."""

    # The table.
    for_anyone: Callable[[C], C] = lambda character: character
    """The character without the text that only its player and the GM may read."""
    with_secrets_of: Callable[[C, C], C] = lambda copy, ours: copy
    """The first character, with what `for_anyone` has left out taken from the second."""
    own_words_of: Callable[[C, C], C] = lambda copy, ours: copy
    """The same, for only the player's own words."""
    own_words_in_receipts: Callable[[C], Sequence[str]] = lambda character: ()
    """Those of them that a receipt may quote."""
    starts_turn: Callable[[K], bool] = lambda command: False
