"""Exact forecasts: run the real rules once for each outcome that matters, weighted."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Generic, TypeVar

from mm_desktop.engine.flow import Answer, C, Choice, Flow, K, Paused, Perform, Question, Roll
from mm_desktop.engine.odds import distribution
from mm_desktop.engine.values import Value

E = TypeVar("E")
H = TypeVar("H", bound=Hashable)


class Ending(Value, Generic[C], frozen=True):
    """One way that things may go, with the events that come after the real answers."""

    chance: Fraction
    character: C
    events: tuple[object, ...]

    def all(self, kind: type[E]) -> list[E]:
        """The events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]


class _ForecastFlow(Flow[C]):
    """After the real answers, rolls come to the given totals and offers are declined."""

    def __init__(self, character: C, answers: Sequence[Answer], totals: Sequence[int]) -> None:
        super().__init__(character, answers)
        self._totals = iter(totals)
        self.real_events = 0

    @property
    def forecasting(self) -> bool:
        return self.used == len(self.answers)

    def _throw(self, roll: Roll) -> tuple[tuple[int, ...], int]:
        if not self.forecasting:
            return super()._throw(roll)
        total = next(self._totals, None)
        if total is None:
            raise Paused(roll)
        return (), total

    def _take(self, question: Question) -> str | tuple[int, ...]:
        if self.forecasting and isinstance(question, Choice):
            return question.declined
        self.real_events = len(self.events)
        return super()._take(question)


def forecast(
    perform: Perform[C, K], character: C, command: K, answers: Sequence[Answer] = ()
) -> list[Ending[C]]:
    """Every ending of a command, from the given answers on. The chances add up to 1."""
    endings = []
    branches: list[tuple[Fraction, tuple[int, ...]]] = [(Fraction(1), ())]
    while branches:
        chance, totals = branches.pop()
        flow = _ForecastFlow(character, answers, totals)
        progress = flow.run(perform, command)
        if progress.question is None:
            endings.append(Ending(chance, progress.character, progress.events[flow.real_events :]))
        elif flow.forecasting and isinstance(progress.question, Roll):
            branches += [
                (chance * share, (*totals, total)) for total, share in _outcomes(progress.question)
            ]
        else:
            raise ValueError("The answers do not fit the command.")
    return endings


def _outcomes(roll: Roll) -> Iterator[tuple[int, Fraction]]:
    """One total to stand for each group of totals that are alike, with the group's chance."""
    spread = distribution(roll.dice)
    groups: dict[Hashable, list[int]] = {}
    for total, ways in enumerate(spread.ways, spread.lowest):
        if total not in roll.idle:
            groups.setdefault(roll.alike(total) if roll.alike else total, [total, 0])[1] += ways
    rolls = sum(ways for _, ways in groups.values())
    for total, ways in groups.values():
        yield total, Fraction(ways, rolls)


def chance_of(endings: Sequence[Ending[C]], happens: Callable[[Ending[C]], object]) -> Fraction:
    """The total chance of the endings for which `happens` is true."""
    return sum((ending.chance for ending in endings if happens(ending)), Fraction(0))


def tally(endings: Sequence[Ending[C]], key: Callable[[Ending[C]], H]) -> dict[H, Fraction]:
    """The chance of each value that `key` takes."""
    chances: dict[H, Fraction] = {}
    for ending in endings:
        value = key(ending)
        chances[value] = chances.get(value, Fraction(0)) + ending.chance
    return chances
