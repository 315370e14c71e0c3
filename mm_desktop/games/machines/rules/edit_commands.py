"""The commands that edit a sheet. `commands` offers them with all the others."""

from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.paper import Jottings
from mm_desktop.engine.passing import Giving, Receiving
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Amount, Count, Id, Many, Modifier, Name, Text
from mm_desktop.games.machines.rules.character import (
    Check,
    Experience,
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
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import (
    LOW_ROLLS_NEEDED,
    SEVERE,
    Ability,
    Affinity,
    Affliction,
    ByAbility,
    Pool,
    Track,
)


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


class DescribeGear(SheetEdit, frozen=True, tag="DescribeGear"):
    """Add the description that the GM has kept back until the gear was identified."""

    id: Id
    text: Text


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


class AddFeatures(SheetEdit, frozen=True, tag="AddFeatures"):
    """Gain several features at once, for a price in experience and one in money."""

    features: Many[Feature]
    price: Tally = 0
    money: Tally = 0


class Trade(SheetEdit, frozen=True, tag="Trade"):
    """Buy more of some gear, or with a negative `by`, sell some, for `money` in all."""

    id: Id
    by: Amount
    money: Tally


class Give(Giving, SheetEdit, frozen=True, tag="Give"):
    """Hand money, or some of a stack of gear, to another member of the party."""


class Receive(Receiving, SheetEdit, frozen=True, kw_only=True, tag="Receive"):
    """Take what another member of the party has handed over."""

    gear: Feature | None = None


class Carry(SheetEdit, frozen=True, tag="Carry"):
    """Say where a piece of gear is carried."""

    id: Id
    place: Name


class StartEffect(SheetEdit, frozen=True, tag="StartEffect"):
    """Come under an effect, in place of any that has its id or its name."""

    effect: Effect


class EndEffect(SheetEdit, frozen=True, tag="EndEffect"):
    """Clear an effect, if it is still there."""

    id: Id


class CorrectExperience(SheetEdit, frozen=True, tag="CorrectExperience"):
    """Correct the line at a place in the ledger, which must still be `line`."""

    at: Tally
    line: Experience
    amount: Amount
    reason: Name


class RefundExperience(SheetEdit, frozen=True, tag="RefundExperience"):
    """Strike out the line at a place in the ledger, and take back any advance that it bought."""

    at: Tally
    line: Experience


class ArrangeActions(SheetEdit, frozen=True, tag="ArrangeActions"):
    """Put the sheet's actions in an order, and hide some, by their keys."""

    order: Many[Name]
    hidden: Many[Name] = ()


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


class FromPaper(SheetEdit, frozen=True, tag="FromPaper", omit_defaults=True):
    """Take what has been written on paper: the numbers that it names, as the sheet shows them."""

    abilities: dict[Ability, Rating] = field(default_factory=dict)
    pools: dict[Pool, Rating] = field(default_factory=dict)
    """The points that are left."""
    points: dict[Track, Tally] = field(default_factory=dict)
    scores: dict[Track, Score] = field(default_factory=dict)
    soak: dict[Track, Rating] = field(default_factory=dict)
    afflictions: dict[Affliction, Level] = field(default_factory=dict)
    causes: dict[Track, bool] = field(default_factory=dict)
    low_rolls: Annotated[int, Meta(ge=0, le=LOW_ROLLS_NEEDED)] | None = None
    stabilised: bool | None = None
    fate: Rating | None = None
    rank: Rank | None = None
    experience: Amount = 0
    """Gained, or if negative, spent."""
    uses_left: dict[Id, Count] = field(default_factory=dict)
    """By the id of a feature with limited uses."""
    jottings: Jottings = field(default_factory=Jottings)
    fire: bool = False
    """Whether the thresholds that the scores cross, and any overflow, are still to be applied."""
    dealt_with: Many[tuple[Track, Score]] = ()
    """The thresholds that are not to be fired even so."""

    def __hash__(self) -> int:
        """Forecasts are cached by their commands, and a dict has no hash."""
        return hash(frozenset(self.scores.items()))
