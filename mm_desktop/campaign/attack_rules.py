"""What a game says about a foe's attack: how it is rolled, defended against and felt."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Generic, NamedTuple

from mm_desktop.engine.flow import C, CommandRun, K
from mm_desktop.engine.values import Value
from mm_desktop.storage.foes import Attack


class Aimed(NamedTuple, Generic[C, K]):
    """One attack on one character, before any die is rolled."""

    foe: C
    """A stand-in who has the attack's score."""
    target: C
    harm: K
    """The command that deals its damage."""
    defended: bool
    """Whether the target's player gets to answer it."""


class AttackRoll(NamedTuple, Generic[K]):
    """What the GM's dice have made of an attack."""

    text: str
    hits: bool = False
    """Whether the damage is now certain."""
    defence: K | None = None
    """If not, the command in which the target defends, and takes the damage if that fails."""
    asks: bool = True
    """Whether they have something to choose or roll in it."""


class AttackRules(Value, Generic[C, K], frozen=True, kw_only=True):
    """A game's part in a foe's attack."""

    tracks: Mapping[str, str]
    """The names of what can be damaged, by key. The first is the usual one."""
    has_parry_and_soak: bool
    by_hand: str
    """How to roll one without the app, for the GM's booklet."""
    harm: Callable[[str, str, bool], K]
    """The command for a track's key, an amount, and whether soak is ignored."""
    hit_chance: Callable[[Aimed[C, K]], Fraction]
    """The chance of the damage, if the target spends nothing to avoid it."""
    roll: Callable[[Aimed[C, K], Callable[[C, K], CommandRun[C, K]]], AttackRoll[K]]
    """Rolls it, given a function that runs a check with the GM's dice."""

    def track_of(self, attack: Attack) -> str:
        """An attack that names none of this game's tracks damages the usual one."""
        return attack.track if attack.track in self.tracks else next(iter(self.tracks))
