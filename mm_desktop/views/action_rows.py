"""The rows of the sheet's list of actions, and the order in which a player keeps them."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from mm_desktop.engine.values import LIST_LENGTH, Refused, Value

S = TypeVar("S")
T = TypeVar("T")
ALL_HIDDEN = "Every action is hidden"
NOT_NOW = "Not now"
"""Stands for the target of a row that the rules would refuse."""


class ActionRow(Value, Generic[T], frozen=True):
    """Something that one click rolls or uses. Pressing its key in the check form runs it."""

    key: str
    name: str
    detail: str
    """Its check, effect and cost, and what it has left."""
    command: T | None
    """With the options that are set in the check form. None if the player may not run it."""
    text: str = ""
    """What it does, or why it has no command."""
    synonyms: str = ""
    """Other words that find it."""
    on_sheet: bool = True
    """False for what is only found by searching, such as an untrained use."""


class Arrangement(NamedTuple):
    """The keys of the rows that come first, in order, and of those that are hidden."""

    order: tuple[str, ...]
    hidden: tuple[str, ...]

    def ordered(self, rows: Sequence[ActionRow[T]]) -> list[ActionRow[T]]:
        """The sheet's rows, hidden or not. Those that were never arranged come last."""
        places = {key: at for at, key in enumerate(self.order)}
        own = (row for row in rows if row.on_sheet)
        return sorted(own, key=lambda row: places.get(row.key, len(places)))

    def shown(self, rows: Sequence[ActionRow[T]]) -> list[ActionRow[T]]:
        hidden = set(self.hidden)
        return [row for row in self.ordered(rows) if row.key not in hidden]

    def moved(self, key: str, onto: str) -> "Arrangement":
        """With one row in the place of another. Both must be in the order."""
        order = [each for each in self.order if each != key]
        order.insert(self.order.index(onto), key)
        return self._replace(order=tuple(order))

    def switched(self, key: str) -> "Arrangement":
        """With a shown row hidden, or a hidden one shown."""
        if key in self.hidden:
            return self._replace(hidden=tuple(each for each in self.hidden if each != key))
        return self._replace(hidden=(*self.hidden, key))

    def including(self, rows: Sequence[ActionRow[T]]) -> "Arrangement":
        """With every row in the order. A weapon that is put away for now keeps its place."""
        keys = (*self.order, *(row.key for row in rows if row.on_sheet))
        return self._replace(order=tuple(dict.fromkeys(keys)))


class ActionsPresenter(Value, Generic[S, T], frozen=True, kw_only=True):
    """What a game says of its rows. A front end asks only about those that are in view."""

    target: Callable[[S, T], str]
    """What must be rolled, such as `≤ 8`, or a verb if nothing is."""
    chance: Callable[[S, T], str]
    """A forecast, which is empty if nothing is rolled. Raises `Refused` if the rules would."""
    explain: Callable[[S, T], str]
    """How the target adds up, and what the roll risks. Raises `Refused` if the rules would."""
    arrangement: Callable[[S], Arrangement]
    arrange: Callable[[tuple[str, ...], tuple[str, ...]], T]
    """Makes the command that stores an order and the hidden keys."""

    def command_for(self, arrangement: Arrangement) -> T:
        return self.arrange(arrangement.order[:LIST_LENGTH], arrangement.hidden[-LIST_LENGTH:])

    def explanation(self, subject: S, row: ActionRow[T]) -> list[str]:
        """All that there is to say of a row, a paragraph at a time."""
        working = ""
        if row.command is not None:
            try:
                working = self.explain(subject, row.command)
            except Refused as refusal:
                working = str(refusal)
        return list(filter(None, (row.detail, working, row.text)))
