"""The party's opponents, as a campaign stores them."""

from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.values import Count, Id, Many, Name, Value
from mm_desktop.storage.fight import FoeEffect


class Foe(Value, frozen=True):
    """An opponent of the party. The games have no rules for one, so its numbers are the GM's."""

    id: Id
    name: Name
    rating: Annotated[int, Meta(ge=0, le=99)] = 8
    """What its checks are made with."""
    toughness: Annotated[int, Meta(ge=1, le=999)] = 6
    """The damage at which it drops out."""
    soak: Count = 0
    attack: Notation = ""
    damage: Count = 0
    hidden: bool = False
    out: bool = False
    effects: Many[FoeEffect] = ()
    copy_of: Name = ""
    """The name that was typed, if a number was added to it to tell this foe from others."""
