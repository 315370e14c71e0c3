"""Questions, pausing and resuming.

A rule is an ordinary function that asks a `Flow` for dice and choices. When the flow has no
answer left it pauses the rule. Each new answer reruns the command from its start, so nothing but
the character, the command and the answers need be kept.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from mm_desktop.engine.dice import MAX_DICE, Dice, parse
from mm_desktop.engine.values import Name, T, Value

C = TypeVar("C")
"""A game's character."""
K = TypeVar("K")
"""The union of a game's commands."""

YES, NO = "yes", "no"


class Roll(Value, frozen=True):
    """A question that dice answer.

    For forecasts, totals with the same `alike` key have the same consequences, and an `idle`
    total only leads to the same roll again.
    """

    purpose: str
    dice: Dice
    about: Any = None
    alike: Callable[[int], Hashable] | None = None
    idle: frozenset[int] = frozenset()

    @property
    def key(self) -> str:
        """Identifies the question in a saved answer."""
        return f"{self.purpose}: {str(self.dice)[:100]}"


def all_alike(total: int) -> None:
    """The `alike` of a roll whose total changes nothing that a forecast reports."""


class Choice(Value, frozen=True):
    """A question that a person answers. `declined` is what a forecast assumes."""

    purpose: str
    options: tuple[str, ...]
    declined: str
    about: Any = None

    @property
    def key(self) -> str:
        """Identifies the question in a saved answer."""
        return self.purpose


Question = Roll | Choice


class Answer(Value, frozen=True):
    """The option chosen or the faces rolled, for one question.

    It names its question, so that an answer saved under other rules is not given to another one.
    """

    question: Name
    value: Name | Annotated[tuple[int, ...], Meta(max_length=MAX_DICE)]

    def fits(self, question: Question) -> bool:
        """Whether this is a possible answer to that question."""
        if self.question != question.key:
            return False
        if isinstance(question, Choice):
            return self.value in question.options
        return isinstance(self.value, tuple) and question.dice.fits(self.value)


class Rolled(Value, frozen=True):
    """The event that records a roll of dice."""

    purpose: str
    dice: Dice
    faces: tuple[int, ...]
    total: int
    about: Any = None


class Progress(Value, Generic[C], frozen=True):
    """How far a command has come. With no `question` it is finished."""

    character: C
    events: tuple[object, ...]
    question: Question | None
    answers: tuple[Answer, ...]


class CommandRun(Value, Generic[C, K], frozen=True):
    """A command, with the character that it began with and how far it has come."""

    before: C
    command: K
    progress: Progress[C]


class Paused(Exception):
    """Raised to stop a rule at a question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Ended(Exception):
    """Raised to finish a command early. What has happened so far is kept."""


class Flow(Generic[C]):
    """One run of one command: the character so far, the events so far, and the answers."""

    def __init__(self, character: C, answers: Sequence[Answer]) -> None:
        self.character = character
        self.events: list[object] = []
        self.answers = tuple(answers)
        self.used = 0

    @property
    def forecasting(self) -> bool:
        """Whether the run has gone past the real answers, into what might happen."""
        return False

    def note(self, event: object) -> None:
        """Record something that has happened, for the receipt and the chronicle."""
        self.events.append(event)

    def roll(
        self,
        purpose: str,
        notation: str,
        about: object = None,
        alike: Callable[[int], Hashable] | None = None,
        idle: frozenset[int] = frozenset(),
    ) -> int:
        """Ask for a roll, and return its total. A plain number asks nothing."""
        dice = parse(notation)
        if not dice.terms:
            return dice.modifier
        faces, total = self._throw(Roll(purpose, dice, about, alike, idle))
        self.note(Rolled(purpose, dice, faces, total, about))
        return total

    def choose(
        self, purpose: str, options: Sequence[str], declined: str, about: object = None
    ) -> str:
        """Ask the player to pick an option. `declined` is the one that takes up no offer."""
        return str(self._take(Choice(purpose, tuple(options), declined, about)))

    def choose_among(self, purpose: str, things: Mapping[str, T], usual: str) -> T:
        """Ask the player to pick a thing by its key. Nothing is asked if there is only one."""
        if len(things) == 1:
            return things[usual]
        return things[self.choose(purpose, tuple(things), usual, things)]

    def confirm(self, purpose: str, about: object = None) -> bool:
        """Ask the player a yes-or-no question."""
        return self.choose(purpose, (YES, NO), NO, about) == YES

    def _throw(self, roll: Roll) -> tuple[tuple[int, ...], int]:
        faces = self._take(roll)
        assert isinstance(faces, tuple)
        return faces, roll.dice.total(faces)

    def _take(self, question: Question) -> str | tuple[int, ...]:
        """Use up the next answer, or pause if there is none that fits."""
        if self.used == len(self.answers) or not self.answers[self.used].fits(question):
            raise Paused(question)
        self.used += 1
        return self.answers[self.used - 1].value

    def run(self, perform: "Perform[C, K]", command: K) -> Progress[C]:
        """Carry out a command until it finishes or pauses."""
        question = None
        try:
            perform(self, command)
        except Paused as paused:
            question = paused.question
        except Ended:
            pass
        return Progress(self.character, tuple(self.events), question, self.answers[: self.used])


Perform = Callable[[Flow[C], K], None]


def resolve(
    perform: Perform[C, K], character: C, command: K, answers: Sequence[Answer] = ()
) -> Progress[C]:
    """Run a command as far as its answers go.

    An answer that does not fit its question is dropped, with all those after it.
    """
    return Flow(character, answers).run(perform, command)
