"""The campaign's log as the GM reads it: searched, filtered, and under its evenings."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from mm_desktop.storage.campaign import LogLine
from mm_desktop.views import evenings
from mm_desktop.views.english import listed
from mm_desktop.views.presenter import CHECK, HARM, MILESTONE
from mm_desktop.views.search import matcher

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
    """The lines, with those in which several characters do the same at once joined into one."""
    runs: list[list[LogLine]] = []
    for line in lines:
        if runs and _repeats(line, runs[-1], names):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [run[0] if len(run) == 1 else _joined(run, names) for run in runs]


def _deed(line: LogLine, names: Mapping[str, str]) -> str:
    """What follows the character's name. Empty for a roll, which is each one's own."""
    if line.public or CHECK in line.tags or line.member not in names:
        return ""
    before, _, deed = line.text.partition(f"{names[line.member or '']}: ")
    return "" if before else deed


def _repeats(line: LogLine, run: Sequence[LogLine], names: Mapping[str, str]) -> bool:
    first, deed = run[0], _deed(line, names)
    return (
        bool(deed)
        and deed == _deed(first, names)
        and (line.undone, line.undone_by) == (first.undone, first.undone_by)
        and abs(line.when - first.when).total_seconds() < 60
        and all(line.member != each.member for each in run)
    )


def _joined(run: Sequence[LogLine], names: Mapping[str, str]) -> LogLine:
    members = {line.member for line in run}
    who = listed(name for key, name in names.items() if key in members)
    return run[0].but(text=f"{who}: {_deed(run[0], names)}")


def rows(
    lines: Sequence[LogLine],
    shown_evenings: Sequence[evenings.Evening],
    names: Mapping[str, str],
    kind: LineTest,
    member_id: str,
    query: str,
) -> list[Heading | Row]:
    """The lines that pass every filter, the latest first, under the dates of their evenings."""
    has_words = matcher(query)
    result: list[Heading | Row] = []
    for evening in reversed(shown_evenings):
        found = [line for line in lines[evening.start : evening.stop] if kind(line)]
        if member_id:
            found = [line for line in found if line.member == member_id]
        if query.strip():
            found = [line for line in found if has_words(wording(line))]
        if found:
            result.append(Heading(evenings.heading(lines, evening)))
        for line in reversed(said_once(found, names)):
            result.append(Row(line.when, wording(line), line.public, line.undone))
    return result
