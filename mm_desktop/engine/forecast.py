"""Forecasts: every way that a command can end, found by running the real rules for each.

A forecast replays the command with its real answers. After those, it declines every offer, and
at each roll it follows the likeliest total and queues the others. It then replays the likeliest
branch in the queue, and so on until none is left or it has done all the work that it may. Work
is counted, not timed, so the same forecast always gives the same result.
"""

import heapq
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any, Generic, TypeVar

from mm_desktop.engine.flow import (
    Answer,
    C,
    Choice,
    Ended,
    Flow,
    K,
    Perform,
    Question,
    Roll,
)
from mm_desktop.engine.odds import distribution
from mm_desktop.engine.values import Value

E = TypeVar("E")
H = TypeVar("H", bound=Hashable)

# A unit of work is about a microsecond on a laptop.
_WORK_PER_RUN, _WORK_PER_EVENT, _WORK_PER_TOTAL, _WORK_PER_BRANCH = 25, 8, 1, 8

_Outcomes = list[tuple[int, Fraction]]
"""The values that a point of chance can take, each with its probability."""


class Ending(Value, Generic[C], frozen=True):
    """One way that a command may go, with the events that come after the real answers."""

    chance: Fraction
    character: C
    events: tuple[object, ...]
    finished: bool = True
    """False if the forecast ran out of work here. These events happen, and more may follow."""

    def all(self, kind: type[E]) -> list[E]:
        """The events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]


class _OutOfWork(Exception):
    """Raised to abandon a run that would take a forecast past its limit."""


class _Search(Generic[C]):
    """What all the runs of one forecast share: its settings, its queue and its work."""

    def __init__(
        self, effort: float, until: Callable[[object], bool] | None, choices: Mapping[str, str]
    ) -> None:
        self.work_left, self.until, self.choices = effort, until, choices
        self.queue: list[tuple[float, tuple[int, ...], Ending[C]]] = []
        """A heap of branches: the likeliest first, the path to it, and how it stands so far."""
        self.known: dict[Hashable, Any] = {}

    def put_off(self, path: tuple[int, ...], so_far: Ending[C]) -> None:
        self.work_left -= _WORK_PER_BRANCH
        heapq.heappush(self.queue, (-float(so_far.chance), path, so_far))


class ForecastFlow(Flow[C]):
    """One run of a forecast. After the real answers it follows a path, then the likeliest way."""

    def __init__(
        self,
        character: C,
        answers: Sequence[Answer],
        search: _Search[C],
        path: Sequence[int],
        chance: Fraction,
    ) -> None:
        super().__init__(character, answers)
        self._search, self._path, self._chance = search, list(path), chance
        self._steps_taken = self._real_events = 0

    @property
    def forecasting(self) -> bool:
        return self.used == len(self.answers)

    def note(self, event: object) -> None:
        self.events.append(event)
        if (until := self._search.until) and self.forecasting and until(event):
            raise Ended

    def suppose(self, chance: Fraction) -> bool:
        """Branch on something that has this chance of being true, as a roll would."""
        if chance in (0, 1):
            return chance == 1
        return self._branch(lambda: [(1, chance), (0, 1 - chance)]) == 1

    def work_out(self, function: Callable[..., E], *arguments: Hashable) -> E:
        """Call `function(self, *arguments)`, only once for all the runs of this forecast."""
        known, key = self._search.known, (function, arguments)
        if key not in known:
            known[key] = function(self, *arguments)
        result: E = known[key]
        return result

    def charge(self, work: int) -> None:
        """Count work that is done outside the flow. If there is too little left, the run ends."""
        self._search.work_left -= work
        if self._search.work_left < 0:
            raise _OutOfWork

    def ending(self, finished: bool) -> Ending[C]:
        """How this run stands."""
        events = tuple(self.events[self._real_events :])
        return Ending(self._chance, self.character, events, finished)

    def _branch(self, outcomes: Callable[[], _Outcomes]) -> int:
        """The next value on the path. Past its end, take the likeliest and queue the others."""
        if self._steps_taken == len(self._path):
            (likeliest, share), *others = sorted(outcomes(), key=lambda each: -float(each[1]))
            so_far = self.ending(finished=False)
            for value, other_share in others:
                branch = so_far.but(chance=self._chance * other_share)
                self._search.put_off((*self._path, value), branch)
            self._path.append(likeliest)
            self._chance *= share
        self._steps_taken += 1
        return self._path[self._steps_taken - 1]

    def _totals(self, roll: Roll) -> _Outcomes:
        """One total to stand for each group of totals that are alike, with the group's chance."""
        spread = distribution(roll.dice)
        self._search.work_left -= _WORK_PER_TOTAL * len(spread.ways)
        groups: dict[Hashable, list[int]] = {}
        for total, ways in enumerate(spread.ways, spread.lowest):
            if total not in roll.idle:
                groups.setdefault(roll.alike(total) if roll.alike else total, [total, 0])[1] += ways
        rolls = sum(ways for _, ways in groups.values())
        return [(total, Fraction(ways, rolls)) for total, ways in groups.values()]

    def _throw(self, roll: Roll) -> tuple[tuple[int, ...], int]:
        if not self.forecasting:
            return super()._throw(roll)
        return (), self._branch(lambda: self._totals(roll))

    def _take(self, question: Question) -> str | tuple[int, ...]:
        if self.forecasting and isinstance(question, Choice):
            return self._search.choices.get(question.purpose, question.declined)
        self._real_events = len(self.events)
        return super()._take(question)


def forecast(
    perform: Perform[C, K],
    character: C,
    command: K,
    answers: Sequence[Answer] = (),
    *,
    effort: float = inf,
    until: Callable[[object], bool] | None = None,
    choices: Mapping[str, str] | None = None,
) -> list[Ending[C]]:
    """Every ending of a command, from the given answers on. The chances always add up to 1.

    `effort` limits the work; branches that it does not reach are returned unfinished. A run stops
    early at the first event for which `until` is true. `choices` gives the option to take for
    questions of some purposes, in place of declining them.
    """
    search: _Search[C] = _Search(effort, until, choices or {})
    search.put_off((), Ending(Fraction(1), character, (), finished=False))
    endings: list[Ending[C]] = []
    while search.queue and (search.work_left > 0 or not endings):
        _, path, so_far = heapq.heappop(search.queue)
        flow = ForecastFlow(character, answers, search, path, so_far.chance)
        try:
            if flow.run(perform, command).question:
                raise ValueError("The answers do not fit the command.")
            endings.append(flow.ending(finished=True))
        except _OutOfWork:
            endings.append(flow.ending(finished=False))
        search.work_left -= _WORK_PER_RUN + _WORK_PER_EVENT * len(flow.events)
    return endings + [so_far for _, _, so_far in search.queue]


def is_exact(endings: Sequence[Ending[C]]) -> bool:
    """Whether every branch was followed to its end. If not, chances are only lower bounds."""
    return all(ending.finished for ending in endings)


def total_chance(endings: Sequence[Ending[C]]) -> Fraction:
    return sum((ending.chance for ending in endings), Fraction(0))


def chance_of(endings: Sequence[Ending[C]], happens: Callable[[Ending[C]], object]) -> Fraction:
    """The total chance of the endings for which `happens` is true."""
    return total_chance([ending for ending in endings if happens(ending)])


def tally(endings: Sequence[Ending[C]], key: Callable[[Ending[C]], H]) -> dict[H, Fraction]:
    """The chance of each value that `key` takes."""
    chances: dict[H, Fraction] = {}
    for ending in endings:
        value = key(ending)
        chances[value] = chances.get(value, Fraction(0)) + ending.chance
    return chances
