"""The chronicle as a player may see it: veiled, searched, charted, and copied for others."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import AnyDocument, ChronicleEntry, LoggedRoll
from mm_desktop.views.english import counted, day, listed
from mm_desktop.views.presenter import CHECK, HARM, MILESTONE, UNVEILS
from mm_desktop.views.search import matcher

FORGOTTEN = "you do not remember"
HERE_ENDS = "Here ends"
"""The words above the name in an epitaph."""


class CauseVeil:
    """Hides what caused harm from a character with amnesia, since their last successful recall."""

    def __init__(self, document: AnyDocument) -> None:
        self.covers_from: int | None = None
        if game_named(document.game).presenter.forgets_causes(document.so_far()):
            entries = document.chronicle
            back = (at for at in range(len(entries), 0, -1) if UNVEILS in entries[at - 1].tags)
            self.covers_from = next(back, 0)

    def covers(self, index: int) -> bool:
        """Whether the amnesia reaches the chronicle's entry at this index."""
        return self.covers_from is not None and index >= self.covers_from

    def hides(self, index: int, entry: ChronicleEntry) -> bool:
        """Whether this entry has a cause that must not be shown."""
        return bool(entry.cause) and HARM in entry.tags and self.covers(index)

    def cause(self, index: int, entry: ChronicleEntry) -> str:
        """An entry's cause, as the player may read it."""
        return FORGOTTEN if self.hides(index, entry) else entry.cause

    def roll_cause(self, roll: LoggedRoll) -> str:
        """A logged roll's cause, as the player may read it."""
        return FORGOTTEN if roll.cause and self.covers(roll.at) else roll.cause


def was_undone(document: AnyDocument, roll: LoggedRoll) -> bool:
    """Whether the command that made this roll has since been undone."""
    if roll.entry in (None, document.pending and document.pending.id):
        return False
    # The player's own entries shift it: those written while its question waited, and deleted ones.
    later = document.chronicle[roll.at : roll.at + 50]
    earlier = document.chronicle[max(0, roll.at - 500) : roll.at]
    return all(entry.id != roll.entry for entry in chain(later, reversed(earlier)))


def roll_outcome(document: AnyDocument, veil: CauseVeil, roll: LoggedRoll) -> str:
    """What the roll log says of a roll: its result, its cause, and whether it was undone."""
    parts = [roll.result, veil.roll_cause(roll)]
    if was_undone(document, roll):
        parts.append("undone")
    return " · ".join(filter(None, parts))


def title_with_cause(entry: ChronicleEntry, cause: str) -> str:
    return f"{entry.title} ({cause})" if cause else entry.title


def gist(entry: ChronicleEntry) -> str:
    """What came of an entry, on one line."""
    return entry.result or " · ".join(x for x in entry.detail.splitlines() if x != entry.title)


def search(document: AnyDocument, query: str, tag: str = "") -> list[int]:
    """The indexes of the entries that have the tag and every word, the latest first."""
    entries = document.chronicle
    found = list(range(len(entries) - 1, -1, -1))
    if tag:
        found = [at for at in found if tag in entries[at].tags]
    if query.strip():
        veil, has_words = CauseVeil(document), matcher(query)

        def matches(at: int) -> bool:
            entry = entries[at]
            seen = (entry.title, entry.result, entry.detail, veil.cause(at, entry), entry.note)
            return has_words(" ".join((*seen, day(entry.when))))

        found = list(filter(matches, found))
    return found


class ChartPoint(NamedTuple):
    """One point on the chronicle's chart: an entry, and the charted figures after it."""

    entry: ChronicleEntry
    levels: dict[str, int]

    @property
    def marked(self) -> bool:
        """Whether the chart picks this point out as a milestone."""
        return MILESTONE in self.entry.tags


def chart_points(document: AnyDocument) -> list[ChartPoint]:
    """The entries at which a charted figure changed."""
    keys = game_named(document.game).presenter.series.keys()
    return [
        ChartPoint(entry, entry.figures)
        for entry in document.chronicle
        if entry.figures and entry.figures.keys() >= keys
    ]


def epitaph(document: AnyDocument) -> list[str]:
    """The lines that sum up the story of a character who is out of play."""
    presenter, entries = game_named(document.game).presenter, document.chronicle
    lines = [presenter.status(document.so_far())[0] + "."]
    if not entries:
        return lines
    first, last = day(entries[0].when), day(entries[-1].when)
    lines.append(f"{first}." if first == last else f"{first} to {last}.")
    harms = [(at, entry) for at, entry in enumerate(entries) if HARM in entry.tags]
    checks = sum(CHECK in entry.tags for entry in entries)
    deeds = []
    if checks:
        deeds.append(f"made {counted(checks, 'check')}")
    if harms:
        deeds.append(f"came to harm {counted(len(harms), 'time')}")
    if deeds:
        lines.append(listed(deeds).capitalize() + ".")
    if harms and harms[-1][1].cause:
        hidden = CauseVeil(document).hides(*harms[-1])
        lines.append(
            "The end is not remembered." if hidden else f"At the last: {harms[-1][1].cause}"
        )
    return lines


def for_print(document: AnyDocument, notes: bool, chronicle: bool) -> AnyDocument:
    """The copy that a PDF both shows and carries as an attachment, so the two cannot differ."""

    def entries() -> Iterator[ChronicleEntry]:
        veil = CauseVeil(document)
        for at, entry in enumerate(document.chronicle):
            yield entry.but(cause=veil.cause(at, entry))

    return document.but(
        excerpt=True,
        journal=tuple(page for page in document.journal if notes and page.text.strip()),
        chronicle=tuple(entries()) if chronicle else (),
        pending=document.pending and document.pending.without_causes(),
        rolls=(),
        receipts=(),
        whispers=(),
        played=None,
        handed=(),
        rosters=(),
        handouts=document.handouts if notes else (),
        pictures=document.pictures if notes else {},
    )
