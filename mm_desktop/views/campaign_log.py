"""The campaign's log as the GM reads it: searched, filtered, and under its evenings."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from mm_desktop.storage.campaign import LogLine
from mm_desktop.views import evenings
from mm_desktop.views.english import listed
from mm_desktop.views.presenter import CHECK, CONTEST, HARM, MILESTONE
from mm_desktop.views.search import fold

LineTest = Callable[[LogLine], bool]
KINDS: dict[str, LineTest] = {
    "Everything": lambda line: True,
    "The party’s rolls": lambda line: CHECK in line.tags or bool(line.roll or line.public_text),
    "Harm": lambda line: HARM in line.tags,
    "Milestones": lambda line: MILESTONE in line.tags,
    "Seen by the players": lambda line: line.public and not line.undone,
    "Not seen by the players": lambda line: not line.public,
    "Undone": lambda line: line.undone,
}
"""The log's filters, by their labels."""


class Heading(NamedTuple):
    """The date above an evening's lines."""

    text: str


class Row(NamedTuple):
    """One thing that happened."""

    when: datetime
    text: str
    public: bool
    undone: bool


def wording(line: LogLine) -> str:
    """A line as the GM reads it."""
    if line.undone_by:
        return f"Undone by {line.undone_by}: {line.text}"
    return f"{line.text} (undone)" if line.undone else line.text


def said_once(lines: Sequence[LogLine], names: Mapping[str, str]) -> list[LogLine]:
    """The lines, the earliest first, with those that tell of one thing joined into one.

    That is an opposed check's steps, or several characters doing the same at once.
    """
    runs: list[list[LogLine]] = []
    for line in lines:
        if runs and (_continues_contest(line, runs[-1]) or _repeats(line, runs[-1], names)):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [run[0] if len(run) == 1 else _joined(run, names) for run in runs]


def _continues_contest(line: LogLine, run: Sequence[LogLine]) -> bool:
    if CONTEST not in line.tags or CONTEST not in run[0].tags or line.undone != run[0].undone:
        return False
    ended = [each.member for each in run if _ends_contest(each)]
    return not ended or (_ends_contest(line) and line.member not in ended)


def _ends_contest(line: LogLine) -> bool:
    """Whether it is a character's result, or the verdict, which is no character's line."""
    return CHECK in line.tags or not line.member


def _deed(line: LogLine, names: Mapping[str, str]) -> str:
    """What follows the character's name. Empty for a roll, which is each one's own."""
    if line.public or CHECK in line.tags or line.member not in names:
        return ""
    before, _, deed = line.text.partition(f"{names[line.member or '']}: ")
    return "" if before else deed


def _repeats(line: LogLine, run: Sequence[LogLine], names: Mapping[str, str]) -> bool:
    if line.member == run[0].member:
        return False
    first, deed = run[0], _deed(line, names)
    return (
        bool(deed)
        and deed == _deed(first, names)
        and (line.undone, line.undone_by) == (first.undone, first.undone_by)
        and abs(line.when - first.when).total_seconds() < 60
        and all(line.member != each.member for each in run)
    )


def _joined(run: Sequence[LogLine], names: Mapping[str, str]) -> LogLine:
    if CONTEST in run[0].tags:
        latest = {line.member: line.text for line in run}
        verdict = latest.pop(None, "")
        return run[0].but(text=f"{verdict} {'; '.join(latest.values())}".strip())
    members = {line.member for line in run}
    who = listed(name for key, name in names.items() if key in members)
    return run[0].but(text=f"{who}: {_deed(run[0], names)}")


class LogFilter(NamedTuple):
    """Which lines are listed. What is left empty keeps none out."""

    kind: str = "Everything"
    member_id: str = ""
    query: str = ""


class LoggedEvening:
    """One evening's lines. It remembers its rows, so that a new line costs only its own evening."""

    def __init__(self, lines: Sequence[LogLine], names: Mapping[str, str]) -> None:
        self.lines, self.names = lines, names
        self.heading = evenings.heading(lines, range(len(lines)))
        self._last: tuple[LogFilter, list[Heading | Row]] | None = None

    @cached_property
    def _folded(self) -> list[str]:
        return [fold(wording(line)) for line in self.lines]

    def rows(self, wanted: LogFilter) -> list[Heading | Row]:
        """The date and the lines that pass the filter, the latest first. Nothing if none do."""
        if self._last is None or self._last[0] != wanted:
            once = reversed(said_once(self._found(wanted), self.names))
            rows = [Row(line.when, wording(line), line.public, line.undone) for line in once]
            self._last = wanted, [Heading(self.heading), *rows] if rows else []
        return self._last[1]

    def _found(self, wanted: LogFilter) -> list[LogLine]:
        places: Sequence[int] = range(len(self.lines))
        for word in fold(wanted.query).split():
            places = [at for at in places if word in self._folded[at]]
        found = filter(KINDS[wanted.kind], (self.lines[at] for at in places))
        return [line for line in found if wanted.member_id in ("", line.member)]


def by_evening(
    lines: Sequence[LogLine], names: Mapping[str, str], known: Sequence[LoggedEvening] = ()
) -> list[LoggedEvening]:
    """The log's evenings, the earliest first. Those of the `known` that are unchanged are kept."""
    kept, start = [], 0
    for evening in known[:-1]:  # The last may have gone on.
        if evening.names != names or evening.lines != lines[start : start + len(evening.lines)]:
            break
        kept.append(evening)
        start += len(evening.lines)
    rest = lines[start:]
    return kept + [LoggedEvening(rest[e.start : e.stop], names) for e in evenings.evenings(rest)]
