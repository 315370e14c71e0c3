"""What passes from one character to another, in every game.

A rule changes only its own character. For another, it notes a `Sent` event, and the table turns
that into an order.
"""

from collections.abc import Sequence

from mm_desktop.engine.gear import MAX_MONEY, MAX_QUANTITY, G, Money, Quantity
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Id, Name, Refused, Value, joined, replaced


class Companion(Value, frozen=True):
    """All that a player is told of another member of the party."""

    id: Id
    name: Name


PURSE = "Money that came back"
SOMEONE = Companion("someone", "Someone")


class Passed(Command, frozen=True, kw_only=True):
    """The base of the only commands that a player may send to another character."""

    sender: Companion = SOMEONE
    """The host fills this in, so that nobody can send in another's name."""


class Sent(Value, frozen=True):
    """The event of sending a command to another character."""

    to: Companion
    command: Passed
    wants_reply: bool = False
    """Whether a check goes on once everyone who is asked has answered."""


class Giving(Command, frozen=True):
    """The base of a game's command that hands over money, or some of a stack of gear."""

    to: Companion
    money: Money = 0
    gear: Id | None = None
    quantity: Quantity = 1

    def require_something(self) -> None:
        if not (self.quantity if self.gear else self.money):
            raise Refused("Give at least one.")


class Receiving(Passed, frozen=True, kw_only=True):
    """The base of a game's command that takes what was given. The game adds its kind of gear."""

    money: Money = 0
    returned: bool = False
    """Whether it is the character's own, which `sender` could not take."""

    def overflows(self, held: int) -> bool:
        """Whether it is money that must be taken back, but no longer fits. It becomes a `PURSE`."""
        return self.returned and held + self.money > MAX_MONEY


def with_received(held: Sequence[G], new: G, like: Sequence[G]) -> tuple[G, ...]:
    """What is held, with `new` on the first of the `like` stacks that has room, or by itself."""
    for stack in like:
        if stack.quantity + new.quantity <= MAX_QUANTITY:
            return replaced(held, stack.but(quantity=stack.quantity + new.quantity))
    return joined(held, [new])
