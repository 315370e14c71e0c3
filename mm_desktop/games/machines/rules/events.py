"""What happens while a command is carried out. `views` puts it into words."""

from enum import StrEnum, auto

from mm_desktop.engine.values import Value
from mm_desktop.games.machines.rules.character import Check, Extended
from mm_desktop.games.machines.rules.commands import ContestSide
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import Ability, Affliction, Pool, Track


class DamageSource(StrEnum):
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
    """The result of a check."""

    CRITICAL_SUCCESS = auto()
    SUCCESS = auto()
    PARTIAL = auto()
    FAILURE = auto()
    CRITICAL_FAILURE = auto()

    @property
    def succeeded(self) -> bool:
        return self not in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)


class Struck(Value, frozen=True):
    """A hit has arrived: `amount` before soak, of which `soaked` is stopped."""

    track: Track
    amount: int
    soaked: int
    source: DamageSource
    is_rolled: bool = False
    """Whether dice gave the amount of a hit from outside."""


class Multiplied(Value, frozen=True):
    """An affliction has doubled or tripled a hit of Stress."""

    affliction: Affliction
    level: int
    before: int
    after: int


class PointsChanged(Value, frozen=True):
    """A track's damage points have risen or fallen. It can take `holds` without overflowing."""

    track: Track
    before: int
    after: int
    holds: int


class ScoreChanged(Value, frozen=True):
    """A damage score has risen or fallen. `points` were turned into it, if any."""

    track: Track
    before: int
    after: int
    source: DamageSource
    points: int = 0


class Spilled(Value, frozen=True):
    """A score has reached a level that raises the score of the next track."""

    track: Track
    level: int
    into: Track
    before: int
    after: int


class AbilityChanged(Value, frozen=True):
    """An ability has risen or fallen. If a score is the cause, `levels` are those it passed."""

    ability: Ability
    before: int
    after: int
    cause: Track | Affliction | None = None
    levels: tuple[int, ...] = ()


class Succumbed(Value, frozen=True):
    """The character has succumbed to a track."""

    track: Track
    points: int
    holds: int


class Removed(Value, frozen=True):
    """The character is removed from play, because these scores have reached 20."""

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
    """A check's result.

    `check` is None for a Fate check. `demanded_by` names the affliction that called for it, if one
    did. `buyable` says that a failure could be bought as a partial success.
    """

    check: Check | None
    demanded_by: tuple[Affliction, int] | None
    target: int
    score: int
    roll: int
    outcome: Outcome
    buyable: bool = False


class Opposed(Value, frozen=True):
    """An opposed check's result. `winner` is 1 for the character, -1 for the other, 0 for a tie."""

    margin: int
    their_margin: int
    winner: int


class Contested(Value, frozen=True):
    """Where a character stands in an opposed check against another, before it is settled."""

    side: ContestSide


class Joined(Value, frozen=True):
    """How a character answers when asked to help or follow. `bonus` is None if untrained."""

    way: str
    bonus: int | None


class Advanced(Value, frozen=True):
    """An extended check has had another roll, and now stands like this."""

    extended: Extended


class Dealt(Value, frozen=True):
    """Damage for others to take: a weapon's, or with no weapon, Corruption's aura."""

    track: Track
    amount: int
    weapon: Feature | None = None


class PoolChanged(Value, frozen=True):
    """The points left in a pool have changed."""

    pool: Pool
    before: int
    after: int


class RitualForeseen(Value, frozen=True):
    """A forecast supposes that a ritual which is yet to come is paid with a Reaction point."""


class Studied(Value, frozen=True):
    """Knowledge has been spent on identifying an item."""

    item: Feature


class Paid(Value, frozen=True):
    """Experience has been spent."""

    price: int


class Incident(StrEnum):
    """The kinds of event that need no class of their own, having one detail at most."""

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
    """One of the simple events, with its detail, such as a count or a name."""

    incident: Incident
    detail: int | str = ""


class Used(Value, frozen=True):
    """A weapon or a power has been paid for."""

    feature: Feature


class Recharged(Value, frozen=True):
    """A feature has its uses back."""

    feature: Feature


class UsedUp(Value, frozen=True):
    """One piece of ammunition, or of a consumable, is gone."""

    name: str
    left: int


class EffectStarted(Value, frozen=True):
    """An effect has begun, or begun again."""

    effect: Effect


class EffectEnded(Value, frozen=True):
    """An effect has run out, or been cleared."""

    effect: Effect
