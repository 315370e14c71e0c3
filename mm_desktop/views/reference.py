"""The rules reference: our own words, with tables drawn from the rules' data."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import msgspec

from mm_desktop.engine.values import Value
from mm_desktop.games.registry import game_named
from mm_desktop.storage.folders import RESOURCES
from mm_desktop.views.search import matcher

Rows = Sequence[Sequence[str]]
"""The rows of a table, of which the first is its header."""
ReferenceTables = Mapping[str, Callable[[], Rows]]
"""What makes each table, by the name that a topic gives."""


class Topic(Value, frozen=True):
    """One article of the rules reference, with its rulings and its table."""

    key: str
    title: str
    text: tuple[str, ...] = ()
    """What the game's own text says, and nothing else."""
    rulings: tuple[str, ...] = ()
    """Our readings, where the text is silent or unclear."""
    departures: tuple[str, ...] = ()
    """Our readings that override the text."""
    app: tuple[str, ...] = ()
    """Notes on how the app behaves, which are not rules."""
    table: str = ""
    brief: str = ""
    """The text as the one-page reference has it."""
    brief_table: bool = True
    """Whether the one-page reference has the table too."""
    brief_rulings: str = ""
    """The rulings and departures as the one-page reference has them."""
    rows: Rows = ()

    @property
    def marked(self) -> list[tuple[str, str]]:
        """Each paragraph that is not the game's text, after the mark that says what it is."""
        kinds = {"Ruling": self.rulings, "Departure": self.departures, "In this app": self.app}
        return [(mark, paragraph) for mark, each in kinds.items() for paragraph in each]

    @property
    def all_text(self) -> str:
        cells = (cell for row in self.rows for cell in row)
        marked = map(" ".join, self.marked)
        return " ".join((self.title, *self.text, *marked, *cells))


class Reference(Value, frozen=True):
    """A game's whole rules reference, with the credit to its authors."""

    credit: str
    topics: tuple[Topic, ...]

    def search(self, query: str) -> list[Topic]:
        """The topics that have every word. Those that match in their title come first."""
        matches = matcher(query)
        found = [topic for topic in self.topics if matches(topic.all_text)]
        return sorted(found, key=lambda topic: not matches(topic.title))


@cache
def reference_of(game: str) -> Reference:
    """Load a game's reference, and fill in its tables."""
    source = (RESOURCES / "rules" / f"{game}.toml").read_text(encoding="utf-8")
    reference = msgspec.convert(tomllib.loads(source), Reference)
    tables = game_named(game).reference_tables
    topics = (t.but(rows=tables[t.table]()) if t.table else t for t in reference.topics)
    return reference.but(topics=tuple(topics))
