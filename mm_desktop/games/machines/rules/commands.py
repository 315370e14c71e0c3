"""Everything that can be done to a character, as plain data."""

from typing import Annotated, Literal

from msgspec import Meta

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.flow import CommandRun
from mm_desktop.engine.passing import Companion, Passed
from mm_desktop.engine.rules import Command
from mm_desktop.engine.stakes import Stakes
from mm_desktop.engine.values import Amount, Count, Id, Many, Modifier, Name, Value
from mm_desktop.games.machines.rules.character import (
    Character,
    Check,
    Rating,
    Tally,
)
from mm_desktop.games.machines.rules.edit_commands import (
    AddFavourite as AddFavourite,
    AddFeature as AddFeature,
    AddFeatures as AddFeatures,
    ArrangeActions as ArrangeActions,
    AskFirst as AskFirst,
    Carry as Carry,
    ChangeAffinities as ChangeAffinities,
    ChangeMoney as ChangeMoney,
    ChangeQuantity as ChangeQuantity,
    CorrectExperience as CorrectExperience,
    DescribeGear as DescribeGear,
    EditFeature as EditFeature,
    EndEffect as EndEffect,
    Equip as Equip,
    ForgetChecks as ForgetChecks,
    FromPaper as FromPaper,
    Give as Give,
    Override as Override,
    Receive as Receive,
    RefundExperience as RefundExperience,
    RemoveFeature as RemoveFeature,
    RemoveProficiency as RemoveProficiency,
    SaveProficiency as SaveProficiency,
    SetAbilities as SetAbilities,
    SetHouseRules as SetHouseRules,
    SetRank as SetRank,
    SheetEdit as SheetEdit,
    StartEffect as StartEffect,
    StartExtended as StartExtended,
    Trade as Trade,
    WriteOnCard as WriteOnCard,
)
from mm_desktop.games.machines.rules.effects import Edge
from mm_desktop.games.machines.rules.features import Harm
from mm_desktop.games.machines.rules.tables import (
    Ability,
    Pool,
    Track,
)


class StartingDamage(Command, frozen=True, tag="StartingDamage"):
    """The damage that a new character begins with, which goes straight to the scores."""

    damage: Many[Harm]


class Hit(Command, frozen=True, tag="Hit"):
    """Take damage on a track."""

    track: Track
    amount: Notation
    ignore_soak: bool = False


class Attacked(Command, frozen=True, tag="Attacked"):
    """Face an attack that has passed its check: parry it, or take its hit."""

    hit: Hit
    margin: Amount
    score: Count
    """The attacker's, which breaks a tie."""
    parry: Check | None = None
    """How the player has chosen to parry. With None, they are asked whether to."""


class Heal(Command, frozen=True, tag="Heal"):
    """Remove damage points, outside a rest."""

    track: Track
    amount: Notation


class Refresh(Command, frozen=True, tag="Refresh"):
    """Clear tracks of their points, adding half to each score."""

    tracks: Many[Track]


class SuccumbingRoll(Command, frozen=True, tag="SuccumbingRoll"):
    """The d20 that a succumbing character rolls."""

    track: Track


class Restore(Command, frozen=True, tag="Restore"):
    """Stand again after succumbing."""


class EndEncounter(Command, frozen=True, tag="EndEncounter"):
    """The encounter is over: be restored, and return to the body."""


class Opponent(Value, frozen=True):
    """The other side of an opposed check."""

    target: Modifier
    score: Rating
    """Their ability without bonuses, which breaks a tie."""
    edge: Edge = 0


class Asking(Value, frozen=True, omit_defaults=True):
    """The members of the party who are to be asked to take part in a check."""

    helpers: Many[Companion] = ()
    followers: Many[Companion] = ()
    rival: Companion | None = None


class MakeCheck(Command, frozen=True, tag="MakeCheck"):
    """Roll a check, alone or against an opponent, and take any damage that hangs on it."""

    check: Check
    opponent: Opponent | None = None
    asking: Asking | None = None
    for_party: bool = False
    """Whether its margin goes to an extended check that the GM runs."""
    stakes: Stakes[Track] | None = None


class ContestSide(Value, frozen=True, omit_defaults=True):
    """One of two characters in an opposed check. The numbers are 0 until they have rolled."""

    id: Id
    name: Name
    check: Check
    target: Amount = 0
    score: Amount = 0
    reach: Count = 0
    """A failure by this much or less can be bought."""
    edge: Edge = 0
    roll: Count = 0
    bought: bool = False
    has_fate: bool = False
    lets_it_stand: bool = False
    """Whether they have declined to answer, since the lead last changed."""


class ContestStep(Command, frozen=True, tag="ContestStep"):
    """A character's next step in an opposed check against another character."""

    stage: Literal["roll", "answer", "finish"]
    own: ContestSide
    other: ContestSide


class FateCheck(Command, frozen=True, tag="FateCheck"):
    """Roll against Fate: called by the GM, or for a Fate point in place of a check."""

    replaces_check: bool = False


class RollExtended(Command, frozen=True, tag="RollExtended"):
    """Make the next roll of an extended check."""

    id: Id
    check: Check | None = None
    """With this roll's own difficulty and options. None for the task's plain check."""
    asking: Asking | None = None


class JoinCheck(Passed, frozen=True, kw_only=True, tag="JoinCheck"):
    """Be asked to help with another's check, or to follow them in a group's."""

    then: MakeCheck | RollExtended
    """What they will roll, once everyone has answered."""
    proficiencies: Many[Name] = ()
    """The names of those that it uses."""
    helps: bool = False


class Challenged(Passed, frozen=True, kw_only=True, tag="Challenged"):
    """Be opposed by another member of the party, who has rolled."""

    theirs: ContestSide
    proficiencies: Many[Name] = ()


class ShareOutcome(Passed, frozen=True, kw_only=True, tag="ShareOutcome"):
    """Learn the outcome of a check in which the character has helped or followed."""

    helped: bool
    ability: Ability
    roll: Count
    target: Amount
    verdict: Annotated[int, Meta(ge=-1, le=1)]
    """1 if it passed or won, -1 if it failed or lost, 0 for a tie."""


class NextTurn(Command, frozen=True, tag="NextTurn"):
    """The character's turn begins."""

    succumbing_rolls: bool = True


class Study(Value, frozen=True):
    """Knowledge points put into identifying an item."""

    item: Id
    points: Count


class Rest(Command, frozen=True, tag="Rest"):
    """A short or long rest, with the player's choices."""

    long: bool = False
    focus: Many[Track] = ()
    """A track for each Focus point spent."""
    refresh: Many[Track] = ()
    study: Many[Study] = ()


class PlannedRest(Command, frozen=True, tag="PlannedRest"):
    """A rest that is planned for the character as they are when it is taken."""

    long: bool = False


class RefillPool(Command, frozen=True, tag="RefillPool"):
    """Fill a pool, outside the times when it fills by itself."""

    pool: Pool


class CrossOffPoint(Command, frozen=True, tag="CrossOffPoint"):
    """Spend a point on something that the sheet does not model."""

    pool: Pool


class RegainPoint(Command, frozen=True, tag="RegainPoint"):
    """Get back one point that was spent."""

    pool: Pool


class UsePool(Command, frozen=True, tag="UsePool"):
    """Spend one point on what its pool is for, such as an extra action or a reaction."""

    pool: Pool


class UsePower(Command, frozen=True, tag="UsePower"):
    """Pay the cost of a power."""

    id: Id


class Recall(Command, frozen=True, tag="Recall"):
    """Try to remember, under Dissociation."""

    ask: bool = False
    """Whether to ask how it is rolled: with help, by the damage score, or by luck."""


class Meet(Command, frozen=True, tag="Meet"):
    """Face new people, under Avoidant."""

    names: Annotated[tuple[Name, ...], Meta(max_length=100)]
    ask: bool = False
    """Whether to ask how it is rolled: with help, by the damage score, or by luck."""


class ResistRisk(Command, frozen=True, tag="ResistRisk"):
    """The check that the GM calls for under Self Non-recognition."""

    ask: bool = False
    """Whether to ask how it is rolled: with help, by the damage score, or by luck."""


class RegainControl(Command, frozen=True, tag="RegainControl"):
    """The GM ends the persona's time in control."""


class MoveKeepsake(Command, frozen=True, tag="MoveKeepsake"):
    """Lose the keepsake, or get it back."""

    away: bool


class GainExperience(Command, frozen=True, tag="GainExperience"):
    """Add a line to the experience ledger."""

    amount: Amount
    reason: Name = ""


class Improve(Command, frozen=True, tag="Improve"):
    """Raise an ability by 1, for a price in experience."""

    ability: Ability
    price: Tally = 0


class Reduce(Command, frozen=True, tag="Reduce"):
    """Lower a damage score by 1, for a price in experience."""

    track: Track
    price: Tally = 0


AnyCommand = (
    StartingDamage
    | Hit
    | Attacked
    | Heal
    | Refresh
    | SuccumbingRoll
    | Restore
    | EndEncounter
    | MakeCheck
    | ContestStep
    | JoinCheck
    | Challenged
    | ShareOutcome
    | AskFirst
    | FateCheck
    | RollExtended
    | NextTurn
    | Rest
    | PlannedRest
    | RefillPool
    | CrossOffPoint
    | RegainPoint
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
    | SetRank
    | SetAbilities
    | ChangeAffinities
    | SaveProficiency
    | RemoveProficiency
    | AddFeature
    | EditFeature
    | DescribeGear
    | RemoveFeature
    | Equip
    | ChangeQuantity
    | ChangeMoney
    | AddFavourite
    | StartExtended
    | ForgetChecks
    | WriteOnCard
    | AddFeatures
    | Trade
    | Carry
    | Give
    | Receive
    | StartEffect
    | EndEffect
    | CorrectExperience
    | RefundExperience
    | ArrangeActions
    | SetHouseRules
    | Override
    | FromPaper
)
Run = CommandRun[Character, AnyCommand]
"""One of this game's commands, finished or waiting."""
