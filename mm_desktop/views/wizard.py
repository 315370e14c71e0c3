"""What a game supplies to the wizard that makes a character."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from mm_desktop.engine.flow import Answer, C, K
from mm_desktop.engine.values import Value
from mm_desktop.storage.document import Profile
from mm_desktop.storage.drafts import Inheritance
from mm_desktop.views.form_builder import FormBuilder, FormOf
from mm_desktop.views.succession import handed_down

D = TypeVar("D")
"""A game's choices, as its drafts keep them."""

KEEP = "Keep"
"""A step's form submits its choices or the profile under this name, after every edit."""


class DraftState(Value, Generic[D], frozen=True):
    """The subject of a step's form."""

    name: str
    choices: D
    pack_entries: Sequence[tuple[Any, str]] = ()
    """What the content packs offer, each with its pack's name."""
    profile: Profile = Profile()
    game: str = ""
    inheritance: Inheritance[Any] | None = None

    def with_inheritance(self, character: C) -> C:
        """A character made of the choices, with what they will inherit when they are finished."""
        if self.inheritance is None:
            return character
        return handed_down(self.game, self.inheritance, character)


class RollOnce(Value, Generic[D], frozen=True):
    """Dice whose faces become part of the choices, where undo cannot reach them."""

    title: str
    dice: str
    keep: Callable[[tuple[int, ...]], D]


StepForm = FormBuilder[DraftState[D], D | RollOnce[D] | Profile]


class WizardStep(Value, Generic[D], frozen=True):
    """One page of the wizard."""

    title: str
    intro: str
    form: FormOf[DraftState[D], D | RollOnce[D] | Profile]
    problem: Callable[[DraftState[D]], str] = lambda draft: ""
    """What must be done before going on."""
    topic: str = ""
    optional: bool = False
    """Whether it may be skipped."""
    rolls_dice: bool = False


class NewCharacter(Value, Generic[C, K], frozen=True):
    """A character to add to the library, with any first command and the dice rolled for it."""

    name: str
    character: C
    command: K | None = None
    answers: Sequence[Answer] = ()


class Wizard(Value, Generic[C, K, D], frozen=True):
    """The steps that follow the name, and what makes a character of their choices."""

    steps: Sequence[WizardStep[D]]
    create: Callable[[DraftState[D]], NewCharacter[C, K]]
    paper_form: FormOf[DraftState[D], NewCharacter[C, K]] | None = None
    """For a character who has been played on paper."""
