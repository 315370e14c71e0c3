"""What a user may do, and the notices that offer it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from mm_desktop.engine.values import Value
from mm_desktop.views.action_rows import ActionRow
from mm_desktop.views.form_builder import ButtonOutcome, S, T
from mm_desktop.views.forms import Button, FormInput
from mm_desktop.views.marks import Mark, Tone

A = TypeVar("A")
B = TypeVar("B")

ROLL = "Roll"
"""The key of the main button in every game's check form."""
HINT = "hint"
"""The key of a check form's section of advice, which gives way to a question about a roll."""
OUTLOOK = "outlook"
"""The key of its target and odds, which give way too if the offers need the room."""
FROM_THE_SHEET = "from the sheet"
"""The key that is `touched` in a check form when an action, not the user, has filled it in."""
JUDGE_AGAIN = "Judge it again"
JUDGE_AGAIN_INTRO = "The dice stay as they fell. Their costs and effects are worked out afresh."


class Action(ButtonOutcome[S, T], Generic[S, T], frozen=True):
    """Something on offer. It runs a command, opens a form, or fills in the check form."""

    label: str
    shortcut: str = ""
    help: str = ""
    enabled: bool = True
    checked: bool | None = None
    """Whether its menu item is ticked. None if it is not the kind that can be."""
    check: FormInput | None = None
    """What it enters in the check form, and the button that it presses there."""
    inline: bool = False
    """Whether its form is best shown in place, where the front end has a place for it."""
    within: "Sequence[Action[S, T]]" = ()
    """The actions of its submenu, if it is one."""
    starts_group: bool = False
    """Whether a menu has a line above it."""

    def button(self) -> Button:
        """This action as plain data, for a front end that sends back the key that was pressed."""
        return Button(key=self.label, name=self.label, help=self.help, enabled=self.enabled)


def row_action(row: ActionRow[T]) -> Action[Any, T]:
    """Runs a row with the options that are set in the check form."""
    return Action(row.name, check=FormInput({}, row.key))


def leaves(actions: Sequence[Action[S, T]]) -> list[Action[S, T]]:
    """A menu's actions, with those of each submenu in its place."""
    return [leaf for each in actions for leaf in (leaves(each.within) if each.within else [each])]


class Notice(Value, Generic[A], frozen=True):
    """A state that stays in view for as long as it is true, with what can be done about it."""

    title: str
    text: str
    tone: Tone
    actions: Sequence[A] = ()

    def converted(self, convert: Callable[[A], B]) -> "Notice[B]":
        """The same notice, with its actions as a front end needs them."""
        return Notice(self.title, self.text, self.tone, [convert(each) for each in self.actions])


class Chip(Value, Generic[A], frozen=True, kw_only=True):
    """An effect that stays in view for as long as it lasts."""

    key: str
    text: str
    """Its name, what it does and how long it has left."""
    short: str
    """For where there is less room."""
    help: str
    tone: Tone
    mark: Mark
    edit: A
    end: A
