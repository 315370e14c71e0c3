"""What happens while a command is resolved. The presentation layer puts it into words."""

from enum import StrEnum, auto

from mm_desktop.engine.values import Value
from mm_desktop.games.machines.rules.character import Check, Extended
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import Ability, Affliction, Pool, Track


class Source(StrEnum):
    """Why a hit came, or why a score or its points changed."""

    HIT = auto()
    PARTIAL_SUCCESS = auto()
    DAMAGE_CHECK = auto()
    RITUAL = auto()
    OVER_REACTION = auto()
    REHEARSAL = auto()
    RETURN_TO_BODY = auto()
    RECALL = auto()
    STRANGERS = auto()
    STARTING_DAMAGE = auto()
    OVERFLOW = auto()
    REFRESH = auto()
    SUCCUMBING_ROLL = auto()
    EXPERIENCE = auto()


class Outcome(StrEnum):
    CRITICAL_SUCCESS = auto()
    SUCCESS = auto()
    PARTIAL = auto()
    FAILURE = auto()
    CRITICAL_FAILURE = auto()

    @property
    def succeeded(self) -> bool:
        return self not in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)


class Struck(Value, frozen=True):
    track: Track
    amount: int
    soaked: int
    source: Source


class Multiplied(Value, frozen=True):
    affliction: Affliction
    level: int
    before: int
    after: int


class PointsChanged(Value, frozen=True):
    track: Track
    before: int
    after: int
    holds: int


class ScoreChanged(Value, frozen=True):
    track: Track
    before: int
    after: int
    source: Source
    points: int = 0


class Spilled(Value, frozen=True):
    track: Track
    level: int
    into: Track
    before: int
    after: int


class AbilityChanged(Value, frozen=True):
    ability: Ability
    before: int
    after: int
    cause: Track | Affliction | None = None
    levels: tuple[int, ...] = ()


class Succumbed(Value, frozen=True):
    track: Track
    points: int
    holds: int


class Removed(Value, frozen=True):
    tracks: tuple[Track, ...]


class Gain(Value, frozen=True):
    """An affliction gain comes due: the `number`th, with `waiting` more known to follow."""

    track: Track
    level: int
    number: int
    waiting: int


class Afflicted(Value, frozen=True):
    """An affliction was picked. If it was Severe already, its level has not changed."""

    affliction: Affliction
    before: int
    after: int
    face: int | None


class Checked(Value, frozen=True):
    """A check's result. `check` is None for a Fate check; `demanded_by` names an affliction."""

    check: Check | None
    demanded_by: tuple[Affliction, int] | None
    target: int
    score: int
    roll: int
    outcome: Outcome
    buyable: bool = False


class Opposed(Value, frozen=True):
    margin: int
    their_margin: int
    winner: int


class Advanced(Value, frozen=True):
    extended: Extended


class Dealt(Value, frozen=True):
    """Damage for others to take: a weapon's, or with no weapon, Corruption's aura."""

    track: Track
    amount: int
    weapon: Feature | None = None


class PoolChanged(Value, frozen=True):
    pool: Pool
    before: int
    after: int


class Studied(Value, frozen=True):
    item: Feature


class Paid(Value, frozen=True):
    price: int


class Fact(StrEnum):
    LOW_ROLL = auto()
    STABILISED = auto()
    RESTORED = auto()
    NOTHING_TO_WORSEN = auto()
    PERSONA_TAKES_CONTROL = auto()
    PERSONA_YIELDS = auto()
    OUT_OF_BODY = auto()
    BACK_IN_BODY = auto()
    REHEARSED = auto()
    NIGHTMARE = auto()
    RECALLED = auto()
    SHY = auto()
    AT_EASE = auto()
    TAKES_THE_RISK = auto()


class Happened(Value, frozen=True):
    fact: Fact
    detail: int | str = ""
