"""What the GM has prepared to give the players: things to look at, and things to carry."""

from typing import Any

from mm_desktop.engine.gear import Money, Quantity, Weight
from mm_desktop.engine.values import Count, Id, Many, Name, Text, Value
from mm_desktop.storage.pictures import PictureName
from mm_desktop.storage.stored import Timestamp


class Handout(Value, frozen=True):
    """Something for the players to read or look at."""

    id: Id
    name: Name
    text: Text = ""
    picture: PictureName = ""


class KeptHandout(Value, frozen=True, omit_defaults=True):
    """A handout as a character has it. Its id is that of the order that brought it."""

    id: Id
    when: Timestamp
    handout: Handout
    new: bool = False
    """Whether the player has yet to take notice of it."""


class LootGear(Value, frozen=True, omit_defaults=True):
    """A stack of gear among some loot. Its price and its weight are for one."""

    id: Id
    name: Name
    quantity: Quantity = 1
    text: Text = ""
    price: Money = 0
    weight: Weight = 0
    knowledge_needed: Count = 0
    """Above 0, it is unidentified, and its text is a secret."""
    entry: dict[str, Any] | None = None
    """The pack's entry that it was picked from, which has all that the fields above do not."""


class Loot(Value, frozen=True):
    """Gear and money that are found together."""

    id: Id
    name: Name
    gear: Many[LootGear] = ()
    money: Money = 0


class Share(Value, frozen=True, omit_defaults=True):
    """What one character has been given of a handout, or of some loot."""

    piece: Id
    to: Id
    count: Money = 1
    gear: Id | None = None
    """Which of the loot's gear. None for its money, or for a handout."""
