"""A question from the rules, as a front end asks it."""

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Question, Roll
from mm_desktop.engine.values import Value
from mm_desktop.views.results import OddsShare, RollResult


class PriceWithBar(Value, frozen=True):
    """A roll's price in parts, for a front end that draws its odds as a bar."""

    terms: str
    """What is at stake, and what must be rolled."""
    shares: tuple[OddsShare, ...]
    follows: str


class Option(Value, frozen=True):
    """One answer that can be chosen, with what it would cost."""

    value: str
    label: str
    price: str = ""
    with_bar: PriceWithBar | None = None


class DieFace(Value, frozen=True):
    """What one face of a die would mean."""

    face: int
    title: str
    detail: str
    level: int


class Prompt(Value, frozen=True):
    """A question, answered by one of its options or by the faces of its dice.

    A game supplies the wording. `answerable` adds `question`, `safe_option` and `dice`.
    """

    heading: str
    text: str = ""
    options: tuple[Option, ...] = ()
    faces: tuple[DieFace, ...] = ()
    rolling_option: str = ""
    """The option that goes on to roll the die of `faces`, so that a face can be typed at once."""
    result: RollResult | None = None
    """The roll that the question is about. Such a question is asked beside it, not in a dialog."""
    question: str = ""
    """The id that an answer must name."""
    safe_option: str = ""
    """The option that takes up no offer."""
    dice: str = ""
    """The dice whose faces may be typed, if there are any."""


def answerable(prompt: Prompt, question: Question, question_id: str) -> Prompt:
    """A game's wording, with what a front end needs in order to answer."""
    if isinstance(question, Roll):
        return prompt.but(question=question_id, dice=str(question.dice))
    dice = f"1d{len(prompt.faces)}" if prompt.rolling_option else ""
    return prompt.but(question=question_id, safe_option=question.declined, dice=dice)


def dice_label(prompt: Prompt, is_first: bool = False) -> str:
    """What to call the field in which real dice are typed. It `is_first` above any options."""
    sides = parse(prompt.dice).sides
    what = (
        f"the face of the d{sides[0]}" if len(sides) == 1 else f"the faces of the {len(sides)} dice"
    )
    return f"Or type {what}" if prompt.options and not is_first else f"Type {what}"
