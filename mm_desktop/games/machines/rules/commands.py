"""Everything that can be done to a character, as plain data."""

from typing import Annotated, Literal

from msgspec import Meta, field

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.flow import CommandRun
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Amount, Count, Id, Many, Modifier, Name, Text, Value
from mm_desktop.games.machines.rules.character import (
    Character,
    Check,
    Extended,
    HouseRules,
    Level,
    LowRolls,
    Proficiency,
    Rank,
    Rating,
    Score,
    Symptom,
    Tally,
    Times,
)
from mm_desktop.games.machines.rules.features import Feature, Harm
from mm_desktop.games.machines.rules.tables import (
    SEVERE,
    Ability,
    Affinity,
    Affliction,
    ByAbility,
    Pool,
    Track,
)

Edge = Annotated[int, Meta(ge=-1, le=1)]
"""1 with advantage, -1 with disadvantage."""


class StartingDamage(Command, frozen=True, tag="StartingDamage"):
    """The damage that a new character begins with, which goes straight to the scores."""

    damage: Many[Harm]


class Hit(Command, frozen=True, tag="Hit"):
    """Take damage on a track."""

    track: Track
    amount: Notation
    ignore_soak: bool = False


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


class MakeCheck(Command, frozen=True, tag="MakeCheck"):
    """Roll a check, alone or against an opponent."""

    check: Check
    opponent: Opponent | None = None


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


class EndAlertness(Command, frozen=True, tag="EndAlertness"):
    """The hour of being alert is over."""


class FateCheck(Command, frozen=True, tag="FateCheck"):
    """Roll against Fate: called by the GM, or for a Fate point in place of a check."""

    replaces_check: bool = False


class RollExtended(Command, frozen=True, tag="RollExtended"):
    """Make the next roll of an extended check."""

    id: Id
    check: Check | None = None
    """With this roll's own difficulty and options. None for the task's plain check."""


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


class SheetEdit(Command, frozen=True, omit_defaults=True):
    """The base of commands that edit the sheet, even for a character who is out of play."""


class SetRank(SheetEdit, frozen=True, tag="SetRank"):
    """Take a rank, for a price in experience."""

    rank: Rank
    price: Tally = 0


class SetAbilities(SheetEdit, frozen=True, tag="SetAbilities"):
    """Buy the abilities again, and correct the Fate that was rolled."""

    bought: ByAbility[Rating]
    fate: Rating


class ChangeAffinities(SheetEdit, frozen=True, tag="ChangeAffinities"):
    """Gain and lose affinities of the character's own."""

    gained: Many[Affinity] = ()
    lost: Many[Affinity] = ()
    price: Tally = 0


class SaveProficiency(SheetEdit, frozen=True, tag="SaveProficiency"):
    """Add a proficiency, or change the one that has its id."""

    proficiency: Proficiency
    price: Tally = 0


class RemoveProficiency(SheetEdit, frozen=True, tag="RemoveProficiency"):
    """Take a proficiency off the sheet."""

    id: Id


class AddFeature(SheetEdit, frozen=True, tag="AddFeature"):
    """Gain a race, class, trait, talent, feat, power or piece of gear."""

    feature: Feature
    price: Tally = 0


class EditFeature(SheetEdit, frozen=True, tag="EditFeature"):
    """Change the feature that has this one's id."""

    feature: Feature
    price: Tally = 0


class RemoveFeature(SheetEdit, frozen=True, tag="RemoveFeature"):
    """Take a feature off the sheet, with the favourite checks that use it."""

    id: Id


class Equip(SheetEdit, frozen=True, tag="Equip"):
    """Take up a piece of gear, or put it away."""

    id: Id
    equipped: bool = True


class ChangeQuantity(SheetEdit, frozen=True, tag="ChangeQuantity"):
    """Gain or use up some of a piece of gear."""

    id: Id
    by: Amount


class ChangeMoney(SheetEdit, frozen=True, tag="ChangeMoney"):
    """Gain money, or with a negative amount, spend it."""

    amount: Amount
    reason: Name = ""


class AddFavourite(SheetEdit, frozen=True, tag="AddFavourite"):
    """Keep a check for one click to roll."""

    id: Id
    name: Name
    check: Check


class StartExtended(SheetEdit, frozen=True, tag="StartExtended"):
    """Begin an extended check."""

    task: Extended


class ForgetChecks(SheetEdit, frozen=True, tag="ForgetChecks"):
    """Drop favourites and extended checks."""

    ids: Many[Id]


class WriteOnCard(SheetEdit, frozen=True, tag="WriteOnCard"):
    """The player's own words on one affliction. Only that affliction's fields are read."""

    affliction: Affliction
    names: Annotated[tuple[Name, ...], Meta(max_length=SEVERE + 1)] = ()
    """For the affliction and then each level. An empty one leaves the game's own name."""
    persona: Name = ""
    keepsake: Name = ""
    ritual: Name = ""
    triggers: Text = ""
    symptom: Symptom | None = None
    shy_of: Many[Name] = ()
    at_ease_with: Many[Name] = ()


class AskFirst(SheetEdit, frozen=True, tag="AskFirst"):
    """Choose whether to be asked how to roll each check that an affliction demands."""

    ask: bool


class SetHouseRules(SheetEdit, frozen=True, tag="SetHouseRules"):
    """Choose how the four open points of the rules are read."""

    house: HouseRules


class Override(SheetEdit, frozen=True, tag="Override"):
    """Set any numbers by hand, as the GM rules. No threshold fires."""

    bought: dict[Ability, Rating] = field(default_factory=dict)
    advances: dict[Ability, Times] = field(default_factory=dict)
    adjustments: dict[Ability, Modifier] = field(default_factory=dict)
    spent: dict[Pool, Tally] = field(default_factory=dict)
    scores: dict[Track, Score] = field(default_factory=dict)
    points: dict[Track, Tally] = field(default_factory=dict)
    soak: dict[Track, Rating] = field(default_factory=dict)
    reductions: dict[Track, Times] = field(default_factory=dict)
    highest: dict[Track, Score] = field(default_factory=dict)
    afflictions: dict[Affliction, Level] = field(default_factory=dict)
    causes: dict[Track, bool] = field(default_factory=dict)
    fate: Rating | None = None
    rank: Rank | None = None
    money: Amount | None = None
    experience: Amount | None = None
    low_rolls: LowRolls | None = None
    out_of_body: Rating | None = None
    stabilised: bool | None = None
    persona_in_control: bool | None = None
    keepsake_away: bool | None = None
    rehearsed: bool | None = None


AnyCommand = (
    StartingDamage
    | Hit
    | Heal
    | Refresh
    | SuccumbingRoll
    | Restore
    | EndEncounter
    | MakeCheck
    | ContestStep
    | EndAlertness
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
    | RemoveFeature
    | Equip
    | ChangeQuantity
    | ChangeMoney
    | AddFavourite
    | StartExtended
    | ForgetChecks
    | WriteOnCard
    | SetHouseRules
    | Override
)
Run = CommandRun[Character, AnyCommand]
"""One of this game's commands, finished or waiting."""
