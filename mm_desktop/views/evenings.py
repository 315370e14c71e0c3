"""The chronicle as evenings of play, each with a heading and a line of what it brought."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Protocol

from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import AnyDocument, ChronicleEntry
from mm_desktop.views.english import day, numeral, weekday
from mm_desktop.views.presenter import EARNED

DAY_BEGINS = timedelta(hours=6)
"""Until then, it is still the evening before."""
LONGEST_BREAK = timedelta(hours=3)
"""Play with no longer break than this is one evening, however late it runs."""

Evening = range
"""The indexes of an evening's entries in the chronicle."""
Line = Evening | int
"""A line of the chronicle's list: an evening's heading, or an entry's index."""


class Dated(Protocol):
    """An entry of a chronicle, or a line of a campaign's log."""

    @property
    def when(self) -> datetime: ...


def _on_its_evening(moment: datetime) -> datetime:
    """A moment that has the date of the evening to which this one belongs."""
    return moment if moment.date() == datetime.min.date() else moment - DAY_BEGINS


def evenings(entries: Sequence[Dated]) -> list[Evening]:
    """The chronicle's evenings, the earliest first."""
    if not entries:
        return []
    starts = [0]
    for at, (last, entry) in enumerate(pairwise(entries), 1):
        if abs(entry.when - last.when) > LONGEST_BREAK:
            began = _on_its_evening(entries[starts[-1]].when)
            if _on_its_evening(entry.when).date() != began.date():
                starts.append(at)
    return [range(start, stop) for start, stop in pairwise((*starts, len(entries)))]


def is_bookkeeping(entry: ChronicleEntry) -> bool:
    """Whether an entry only keeps the sheet in order, as an edit or the start of a turn does."""
    return not (entry.tags or entry.figures or entry.result or entry.note)


def lines(
    entries: Sequence[ChronicleEntry],
    all_evenings: Sequence[Evening],
    found: Sequence[int],
    folded: bool,
) -> list[Line]:
    """The `found` entries, which come latest first, under the headings of their evenings."""
    result: list[Line] = []
    earlier, start = list(all_evenings), len(entries)
    for at in found:
        if at < start:
            while at not in earlier[-1]:
                earlier.pop()
            start = earlier[-1].start
            result.append(earlier[-1])
        if not (folded and is_bookkeeping(entries[at])):
            result.append(at)
    return result


def date_of(entries: Sequence[Dated], evening: Evening) -> date:
    return _on_its_evening(entries[evening.start].when).date()


def heading(entries: Sequence[Dated], evening: Evening) -> str:
    """An evening's date, such as `Friday 6 Mar 2026`."""
    moment = _on_its_evening(entries[evening.start].when)
    return f"{weekday(moment)} {day(moment)}"


def bookkeeping_in(entries: Sequence[ChronicleEntry], evening: Evening) -> int:
    return sum(is_bookkeeping(entries[at]) for at in evening)


def brought(document: AnyDocument, evening: Evening) -> list[str]:
    """What an evening brought: the numbers that it changed, and how often things happened."""
    presenter = game_named(document.game).presenter
    entries = document.chronicle[evening.start : evening.stop]
    # On the first evening there is nothing earlier, so its first entry has the starting levels.
    before, after = (_levels_at(document, at) for at in (max(0, evening.start - 1), evening[-1]))
    parts = [
        f"{label} {numeral(before[key])} to {numeral(after[key])}"
        for key, label in presenter.series.items()
        if before and before[key] != after[key]
    ]
    if earned := sum(entry.figures.get(EARNED, 0) for entry in entries):
        parts.append(f"{numeral(earned)} experience")
    counts = Counter(tag for entry in entries for tag in entry.tags)
    for tag, (one, several) in presenter.tallies.items():
        if count := counts[tag]:
            parts.append(f"{numeral(count)} {one if count == 1 else several}")
    return parts or ["A quiet evening"]


def _levels_at(document: AnyDocument, index: int) -> dict[str, int]:
    """The charted figures as they stood after an entry. Empty if none were recorded by then."""
    keys = game_named(document.game).presenter.series.keys()
    back = (document.chronicle[at].figures for at in range(index, -1, -1))
    return next((figures for figures in back if figures.keys() >= keys), {})
