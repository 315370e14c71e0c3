"""The `.mmchar` file: a character, with all that is kept beside it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Generic

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, field

from mm_desktop.engine.flow import Answer, C, K, Perform, Progress, resolve
from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.requests import REQUEST, Request
from mm_desktop.engine.values import Id, Many, Name, Refused, Text, Value, joined
from mm_desktop.games.registry import game_named
from mm_desktop.storage.disk import Unreadable, new_id
from mm_desktop.storage.fight import DamageDealt
from mm_desktop.storage.handouts import KeptHandout
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.orders import Order
from mm_desktop.storage.pictures import PictureBytes, PictureName
from mm_desktop.storage.post import Handed, Outgoing, Roster
from mm_desktop.storage.stored import StoredFile, Timestamp, compact, game_of, parse
from mm_desktop.storage.taps import PhoneRecord
from mm_desktop.storage.whispers import KeptWhispers

SUFFIX = ".mmchar"
MAX_ENTRIES = 100_000
SHARED_ENTRIES = 200
"""How many of a chronicle's last entries a table is sent, and so all that it may look through."""
MAX_ROLLS = 200
MAX_NOTES = 1_000_000
MAX_JOURNAL = 4_000_000
MAX_PORTRAIT = 2**20
OWN_ENTRY = "note"
"""The tag of a chronicle entry that the player wrote."""

Notes = Annotated[str, Meta(max_length=MAX_NOTES)]
Portrait = Annotated[bytes, Meta(max_length=MAX_PORTRAIT)]
Figure = Annotated[int, Meta(ge=-(10**12), le=10**12)]


class Profile(Value, frozen=True, omit_defaults=True):
    """Who a character is, apart from the rules. Whoever may read the sheet may read this."""

    player: Name = ""
    pronouns: Name = ""
    appearance: Text = ""
    backstory: Text = ""
    goals: Text = ""
    bonds: Text = ""


class JournalPage(Value, frozen=True):
    """A page of the private journal."""

    id: Id
    title: Name = ""
    text: Notes = ""


FIRST_PAGE = JournalPage("notes", "Notes")
"""Its id is the same in every copy of a file, so that an update finds it."""


class ChronicleEntry(Value, frozen=True, omit_defaults=True):
    """One thing that happened, as the chronicle tells it."""

    id: Id
    when: Timestamp
    title: Text
    result: Text = ""
    detail: Text = ""
    cause: Name = ""
    note: Text = ""
    tags: Many[Name] = ()
    figures: Annotated[dict[Name, Figure], Meta(max_length=100)] = field(default_factory=dict)
    replaces: Id | None = None
    """The entry of the check that this one judges again."""
    highlights: Many[Highlight] = ()
    dealt: DamageDealt | None = None

    @property
    def is_own(self) -> bool:
        """Whether the player wrote it, which makes all of it private."""
        return OWN_ENTRY in self.tags


def latest_judging(chronicle: Sequence[ChronicleEntry], entry_id: str) -> ChronicleEntry | None:
    """A recent entry, or the last of those that have judged it again."""
    latest, wanted = None, entry_id
    for entry in chronicle[-SHARED_ENTRIES:]:
        if wanted in (entry.id, entry.replaces):
            latest, wanted = entry, entry.id
    return latest


class LoggedRoll(Value, frozen=True, omit_defaults=True):
    """One line of the roll log."""

    title: Text
    result: Text
    cause: Name = ""
    at: int = 0
    """How long the chronicle was then."""
    entry: Id | None = None
    """The chronicle entry of its command, which is missing if that was undone."""
    id: Id | None = None
    """Only a free roll has one. The table is told of it, since no chronicle entry does that."""
    dealt: DamageDealt | None = None
    """Set on a free roll that could be damage."""


class NextCommand(Value, Generic[K], frozen=True):
    """A command that accepted an open failure, and waits for the question that this led to."""

    label: Name
    command: K
    answers: Many[Answer] = ()
    cause: Name = ""


class PendingCommand(Value, Generic[K], frozen=True):
    """A command that waits for an answer. Its id becomes that of its chronicle entry."""

    id: Id
    command: K
    answers: Many[Answer] = ()
    cause: Name = ""
    earlier: Many[Answer] = ()
    """For a check that is judged again, the answers that it was given before."""
    then: NextCommand[K] | None = None
    request: Request | None = None
    """Set until the player, or the GM for them, takes up what the GM has asked for."""
    replaces: Id | None = None
    """For a check that is judged again, the entry of its last judging."""

    @property
    def question_id(self) -> str:
        """An id for its open question that no other question shares."""
        return f"{self.id}/request" if self.request else f"{self.id}/{len(self.answers)}"

    def progress(
        self, perform: Perform[C, K], character: C, answers: Sequence[Answer]
    ) -> Progress[C]:
        """How far these answers take it. A request that the rules would refuse is refused now."""
        progress = resolve(perform, character, self.command, answers)
        return Progress(character, (), REQUEST, ()) if self.request else progress

    def without_causes(self) -> "PendingCommand[K]":
        return self.but(cause="", then=self.then and self.then.but(cause=""))


class OrderReceipt(Value, frozen=True, omit_defaults=True):
    """An order from the GM has been dealt with."""

    order: Id
    sequence: int
    refusal: Text = ""
    campaign: Id | None = None
    name: Name = ""
    undone: bool = False
    """Whether it has since been undone on the character's own sheet."""


class Owner(Value, frozen=True):
    """The laptop that plays a character at the table."""

    laptop: Id
    term: Annotated[int, Meta(ge=1, le=10**9)] = 1
    """Rises each time that another laptop takes the character over."""


class CharacterDocument(StoredFile, Generic[C, K], frozen=True, kw_only=True):
    """All that a `.mmchar` file holds. `C` is its game's character and `K` its commands."""

    id: Id
    excerpt: bool = False
    """A copy made for others, which may lack private text."""
    character: C
    """As it was before any pending command."""
    pending: PendingCommand[K] | None = None
    profile: Profile = Profile()
    journal: Many[JournalPage] = ()
    chronicle: Annotated[tuple[ChronicleEntry, ...], Meta(max_length=MAX_ENTRIES)] = ()
    rolls: Annotated[tuple[LoggedRoll, ...], Meta(max_length=MAX_ROLLS)] = ()
    receipts: Many[OrderReceipt] = ()
    owner: Owner | None = None
    applied: Annotated[dict[Id, Figure], Meta(max_length=1_000)] = field(default_factory=dict)
    """For each campaign, the number of the last order that has been dealt with."""
    played: Many[PendingCommand[K]] | None = None
    """In the GM's stand-in for an absent character, the commands that it has finished."""
    whispers: KeptWhispers = ()
    outgoing: Many[Outgoing] = ()
    """What has been sent to other characters, and is not yet known to have arrived."""
    handed: Many[Handed[K]] = ()
    """The latest hand-overs, given or taken, which hold for any earlier version brought back."""
    rosters: Many[Roster] = ()
    """Who was in each of the character's parties, when last heard."""
    handouts: Many[KeptHandout] = ()
    pictures: dict[PictureName, PictureBytes] = field(default_factory=dict)
    """In a copy that is made to travel, the handouts' pictures."""
    lock: Annotated[bytes, Meta(max_length=64)] = b""
    """In a shared copy, the public key of the laptop that plays the character."""
    phone: PhoneRecord = PhoneRecord()
    portrait: Portrait = b""

    @property
    def term(self) -> int:
        return self.owner.term if self.owner else 0

    def progress(self) -> Progress[C] | None:
        """How far the pending command has come, unless today's rules refuse it."""
        if self.pending:
            with suppress(Refused):
                perform = game_named(self.game).rules.perform
                return self.pending.progress(perform, self.character, self.pending.answers)
        return None

    def has_dealt_with(self, order: Order) -> bool:
        if order.campaign:
            return self.applied.get(order.campaign, 0) >= order.sequence
        return self.receipt_for(order) is not None

    def receipt_for(self, order: Order) -> OrderReceipt | None:
        """The receipt that has this order's number. Only recent ones and refusals are kept."""
        if order.campaign:
            number = order.campaign, order.sequence
            found = (r for r in reversed(self.receipts) if (r.campaign, r.sequence) == number)
        else:
            same_order = (r for r in self.receipts if r.order == order.id)
            found = (r for r in same_order if r.campaign or r.sequence >= order.sequence)
        return next(found, None)

    def has_run(self, command_id: str) -> bool:
        """Whether the command is waiting for an answer, or is finished and has not been undone."""
        if self.pending and self.pending.id == command_id:
            return True
        return any(entry.id == command_id for entry in reversed(self.chronicle))

    def has_story_of(self, other: "AnyDocument") -> bool:
        """Whether the last thing that happened to another copy has happened to this one too."""
        events = (entry for entry in reversed(other.chronicle) if not entry.is_own)
        last = next(events, None)
        return last is None or self.has_run(last.id)

    def is_behind(self, other: "AnyDocument") -> bool:
        """Whether another copy has play, or a later name or profile, that this one may lack."""
        differs = (self.name, self.profile) != (other.name, other.profile)
        return not self.has_story_of(other) or (differs and not self.descends_from(other))

    def so_far(self) -> C:
        """The character as it should be shown."""
        progress = self.progress()
        return progress.character if progress else self.character


AnyDocument = CharacterDocument[Any, Any]


@cache
def document_type(game: str) -> type[AnyDocument]:
    """`CharacterDocument` with one game's types filled in, for the decoder."""
    rules = game_named(game).rules
    generic: Any = CharacterDocument
    kind: type[AnyDocument] = generic[rules.character, rules.command]
    return kind


class _NotesField(Struct):
    """The one private text that a character had before there were journals."""

    notes: Notes | UnsetType = UNSET


class _JournalField(Struct):
    """The field that has taken its place."""

    journal: Many[JournalPage] = ()


def _with_notes_as_a_page(text: str) -> str | bytes:
    """A character's JSON, with any `notes` moved to the front of the journal."""
    notes = parse(text, _NotesField).notes
    if notes is UNSET:
        return text
    fields, pages = parse(text, dict[str, Raw]), parse(text, _JournalField).journal
    del fields["notes"]
    if notes:
        pages = joined((FIRST_PAGE.but(text=notes),), pages)
    return compact({**fields, "journal": pages})


def _validate_journal(pages: tuple[JournalPage, ...]) -> None:
    if len({page.id for page in pages}) < len(pages):
        raise Refused("Field journal: two pages have the same id.")
    if sum(len(page.text) for page in pages) > MAX_JOURNAL:
        raise Refused(f"Field journal: it may have at most {MAX_JOURNAL:,} characters in all.")


def decode(raw: bytes) -> AnyDocument:
    """Read a character file of any format up to today's, or raise `Unreadable`."""
    text = current_text(raw, "character")
    document = parse(_with_notes_as_a_page(text), document_type(game_of(text)))
    try:
        _validate_journal(document.journal)
        game_named(document.game).rules.validate(document.character)
    except Refused as refusal:
        raise Unreadable(str(refusal)) from None
    return document


def as_new(document: AnyDocument, name: str) -> AnyDocument:
    """The same sheet as a character of its own."""
    return document.but(
        id=new_id(),
        name=name,
        versions={},
        taken_back={},
        excerpt=False,
        receipts=(),
        owner=None,
        applied={},
        played=None,
        whispers=(),
        outgoing=(),
        handed=(),
        rosters=(),
    )
