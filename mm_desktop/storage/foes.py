"""The party's opponents, as a campaign stores them."""

from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.values import Count, Id, Many, Name, Text, Value
from mm_desktop.storage.fight import FoeEffect
from mm_desktop.storage.pictures import PictureName

MOST_ATTACKS = 8
Rating = Annotated[int, Meta(ge=0, le=99)]


class Attack(Value, frozen=True, omit_defaults=True):
    """One of the ways in which a foe does harm."""

    name: Name
    damage: Notation = ""
    track: Name = ""
    """The key of what it damages in the campaign's game. Empty for the usual one."""
    rating: Rating | None = None
    """What it rolls to hit with, if that is not the foe's own."""
    can_be_parried: bool = True
    ignore_soak: bool = False


class Foe(Value, frozen=True):
    """An opponent of the party. The games have no rules for one, so its numbers are the GM's."""

    id: Id
    name: Name
    rating: Rating = 8
    """What its checks are made with."""
    toughness: Annotated[int, Meta(ge=1, le=999)] = 6
    """The damage at which it drops out."""
    soak: Count = 0
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=MOST_ATTACKS)] = ()
    traits: Name = ""
    notes: Text = ""
    picture: PictureName = ""
    damage: Count = 0
    hidden: bool = False
    out: bool = False
    effects: Many[FoeEffect] = ()
    copy_of: Name = ""
    """The name that was typed, if a number was added to it to tell this foe from others."""
    kind: Id | None = None
    """The foe of the library that this one is a copy of."""
    scene: Id | None = None
    """The scene in which it was put in play."""
