"""Everything that can be done to a character, as plain data."""

from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Amount, Count, Id, Many, Modifier, Name, Value
from mm_desktop.games.machines.rules.character import (
    Character,
    Check,
    Extended,
    Favourite,
    HouseRules,
    OwnWords,
    Proficiency,
    Rank,
    Rating,
    Tally,
)
from mm_desktop.games.machines.rules.features import Feature, Harm
from mm_desktop.games.machines.rules.tables import (
    Ability,
    Affinity,
    ByAbility,
    ByTrack,
    Pool,
    Track,
)


class StartingDamage(Command, frozen=True, tag="StartingDamage"):
    damage: Many[Harm]


class Hit(Command, frozen=True, tag="Hit"):
    track: Track
    amount: Notation
    ignore_soak: bool = False


class Heal(Command, frozen=True, tag="Heal"):
    """Removes damage points outside a rest."""

    track: Track
    amount: Notation


class Refresh(Command, frozen=True, tag="Refresh"):
    tracks: Many[Track]


class SuccumbingRoll(Command, frozen=True, tag="SuccumbingRoll"):
    track: Track


class Restore(Command, frozen=True, tag="Restore"):
    pass


class EndEncounter(Command, frozen=True, tag="EndEncounter"):
    pass


class Opponent(Value, frozen=True):
    target: Modifier
    score: Rating
    """Without bonuses: it breaks a tie."""


class MakeCheck(Command, frozen=True, tag="MakeCheck"):
    check: Check
    opponent: Opponent | None = None


class FateCheck(Command, frozen=True, tag="FateCheck"):
    replaces_check: bool = False


class RollExtended(Command, frozen=True, tag="RollExtended"):
    id: Id


class NextTurn(Command, frozen=True, tag="NextTurn"):
    succumbing_rolls: bool = True


class Study(Value, frozen=True):
    """Knowledge points put into identifying an item."""

    item: Id
    points: Count


class Rest(Command, frozen=True, tag="Rest"):
    long: bool = False
    focus: Many[Track] = ()
    """A track for each Focus point spent."""
    refresh: Many[Track] = ()
    study: Many[Study] = ()


class SetPool(Command, frozen=True, tag="SetPool"):
    """Bookkeeping: leave this many points in a pool, or fill it."""

    pool: Pool
    left: Count | None = None


class UsePool(Command, frozen=True, tag="UsePool"):
    """One point, for what the pool is for: an extra action, a reaction, an hour alert, an order."""

    pool: Pool


class UsePower(Command, frozen=True, tag="UsePower"):
    id: Id


class Recall(Command, frozen=True, tag="Recall"):
    pass


class Meet(Command, frozen=True, tag="Meet"):
    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]


class ResistRisk(Command, frozen=True, tag="ResistRisk"):
    """The check that the GM calls for under Self Non-recognition."""


class RegainControl(Command, frozen=True, tag="RegainControl"):
    """The GM ends the persona's time in control."""


class MoveKeepsake(Command, frozen=True, tag="MoveKeepsake"):
    away: bool


class GainExperience(Command, frozen=True, tag="GainExperience"):
    amount: Amount
    reason: Name = ""


class Improve(Command, frozen=True, tag="Improve"):
    ability: Ability
    price: Tally = 0


class Reduce(Command, frozen=True, tag="Reduce"):
    track: Track
    price: Tally = 0


class Amend(Command, frozen=True, tag="Amend", omit_defaults=True):
    """Replaces the parts of the sheet that are given, for a price in experience if there is one."""

    what: Name
    price: Tally = 0
    bought: ByAbility[Rating] | None = None
    fate: Rating | None = None
    rank: Rank | None = None
    soak: ByTrack[Rating] | None = None
    words: OwnWords | None = None
    affinities: Many[Affinity] | None = None
    proficiencies: Many[Proficiency] | None = None
    features: Many[Feature] | None = None
    money: Amount | None = None
    favourites: Many[Favourite] | None = None
    extended: Many[Extended] | None = None


class SetHouseRules(Command, frozen=True, tag="SetHouseRules"):
    house: HouseRules


class Override(Command, frozen=True, tag="Override"):
    """The GM's last word: the character becomes exactly this, and no threshold fires."""

    character: Character


AnyCommand = (
    StartingDamage
    | Hit
    | Heal
    | Refresh
    | SuccumbingRoll
    | Restore
    | EndEncounter
    | MakeCheck
    | FateCheck
    | RollExtended
    | NextTurn
    | Rest
    | SetPool
    | UsePool
    | UsePower
    | Recall
    | Meet
    | ResistRisk
    | RegainControl
    | MoveKeepsake
    | GainExperience
    | Improve
    | Reduce
    | Amend
    | SetHouseRules
    | Override
)
