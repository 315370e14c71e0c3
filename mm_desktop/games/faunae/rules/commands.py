"""Everything that can be done to a character, as plain data."""

from typing import Annotated, Literal

from msgspec import Meta, field

from mm_desktop.engine.dice import Notation
from mm_desktop.engine.flow import CommandRun
from mm_desktop.engine.gear import Money
from mm_desktop.engine.paper import Jottings
from mm_desktop.engine.passing import Companion, Giving, Passed, Receiving
from mm_desktop.engine.rules import Command
from mm_desktop.engine.stakes import Stakes
from mm_desktop.engine.values import Amount, Id, Many, Modifier, Name, Value
from mm_desktop.games.faunae.rules.character import (
    AttemptValue,
    Character,
    HouseRules,
    Immunity,
    Item,
    Skill,
    Vision,
)
from mm_desktop.games.faunae.rules.effects import Effect
from mm_desktop.games.faunae.rules.tables import (
    CRITICAL_DIE,
    DIFFICULTY_VALUES,
    Characteristic,
    CommonCheck,
    Counter,
    Grade,
)

Sides = Annotated[int, Meta(ge=2, le=100)]


class Opponent(Value, frozen=True):
    """The other side of an opposed check."""

    bonus: AttemptValue
    """Characteristic plus skill."""
    name: Name = ""
    part: Literal["", "starts", "opposes"] = ""
    """If they are in the party and roll their own die, their part in the check."""
    who: Companion | None = None
    """Set if they have yet to be challenged."""


class Side(Value, frozen=True):
    """One side's roll in a check. `extra` is the second d20 of a critical, with its sign."""

    bonus: Amount
    die: Amount = 0
    extra: Amount = 0

    @property
    def total(self) -> int:
        return self.bonus + self.die + self.extra


class Attempt(Command, frozen=True, tag="Attempt", omit_defaults=True):
    """Roll a check, against a value or an opponent."""

    characteristics: Annotated[tuple[Characteristic, ...], Meta(min_length=1, max_length=12)]
    skill: Id | None = None
    modifier: Modifier = 0
    die: Sides = CRITICAL_DIE
    difficulty: AttemptValue = DIFFICULTY_VALUES[Grade.COMMON]
    opponent: Opponent | None = None
    """With an opponent, their roll is the value to meet, and `difficulty` is not used."""
    action: CommonCheck | None = None
    subject: Name = ""
    """What is hidden, or the disease or poison."""
    stakes: Stakes[Counter] | None = None
    """The points that are lost, by its result."""


class Challenged(Passed, frozen=True, kw_only=True, tag="Challenged"):
    """Be opposed by another member of the party, who has rolled."""

    attempt: Attempt
    theirs: Side
    naturals_decide: bool = False


class SettleContest(Command, frozen=True, tag="SettleContest"):
    """Take the result of an opposed check in which both characters have rolled."""

    attempt: Attempt
    starter: Side
    opposer: Side
    naturals_decide: bool = False
    started_by: Name = ""
    """Empty for the character who started it."""


class Lose(Command, frozen=True, tag="Lose"):
    """Lose hit points or movement points."""

    counter: Counter
    amount: Notation


class Dodge(Command, frozen=True, tag="Dodge"):
    """Oppose an attack that has been rolled, and take its loss unless the dodge is higher."""

    attack: Side
    loss: Lose
    skill: Id | None = None


class Regain(Command, frozen=True, tag="Regain"):
    """Get hit points or movement points back."""

    counter: Counter
    amount: Notation | None = None
    """None regains all that was lost."""


class ConfirmEstimate(Command, frozen=True, tag="ConfirmEstimate"):
    """Tell the player that the estimate which the GM has rolled in secret is exact."""


class NextTurn(Command, frozen=True, tag="NextTurn"):
    """The character's turn begins, and is counted off their effects."""


class EndEncounter(Command, frozen=True, tag="EndEncounter"):
    """The encounter is over, and so are its effects."""


class Rest(Command, frozen=True, tag="Rest"):
    """End the effects that last until a rest. The pages that we have give no more."""


class SheetEdit(Command, frozen=True):
    """The base of commands that edit the sheet by hand, even a dead character's.

    The rules of growth are on pages that we do not have, so growing has no price.
    """


class SetSpecies(SheetEdit, frozen=True, tag="SetSpecies"):
    """Name the species, and its kind of vision."""

    species: Name
    vision: Vision


class ChangeCharacteristic(SheetEdit, frozen=True, tag="ChangeCharacteristic"):
    """Raise or lower a characteristic."""

    characteristic: Characteristic
    by: Modifier


class Override(SheetEdit, frozen=True, tag="Override", omit_defaults=True):
    """Set the numbers that it names, and no others."""

    characteristics: dict[Characteristic, Modifier] = field(default_factory=dict)
    left: dict[Counter, AttemptValue] = field(default_factory=dict)
    """The hit points and movement points that the character is to have."""
    money: Money | None = None


class SaveSkill(SheetEdit, frozen=True, tag="SaveSkill"):
    """Add a special skill, or change the one that has its id."""

    skill: Skill


class RemoveSkill(SheetEdit, frozen=True, tag="RemoveSkill"):
    """Take a special skill off the sheet."""

    id: Id


class SaveItem(SheetEdit, frozen=True, tag="SaveItem"):
    """Add a piece of gear, or change the one that has its id."""

    item: Item


class RemoveItem(SheetEdit, frozen=True, tag="RemoveItem"):
    """Take a piece of gear off the sheet."""

    id: Id


class BuyItem(SheetEdit, frozen=True, tag="BuyItem"):
    """Gain a new piece of gear, for `money` in all."""

    item: Item
    money: Money = 0


class Trade(SheetEdit, frozen=True, tag="Trade"):
    """Buy more of some gear, or with a negative `by`, sell some, for `money` in all."""

    id: Id
    by: Amount
    money: Money


class ChangeQuantity(SheetEdit, frozen=True, tag="ChangeQuantity"):
    """Gain or use up some of a piece of gear."""

    id: Id
    by: Amount


class Give(Giving, SheetEdit, frozen=True, tag="Give"):
    """Hand money, or some of a stack of gear, to another member of the party."""


class Receive(Receiving, SheetEdit, frozen=True, kw_only=True, tag="Receive"):
    """Take what another member of the party has handed over."""

    gear: Item | None = None


class Carry(SheetEdit, frozen=True, tag="Carry"):
    """Say where a piece of gear is carried."""

    id: Id
    place: Name


class ChangeMoney(SheetEdit, frozen=True, tag="ChangeMoney"):
    """Gain money, or with a negative amount, spend it."""

    amount: Amount
    reason: Name = ""


class AddImmunity(SheetEdit, frozen=True, tag="AddImmunity"):
    """Become immune to a disease or a poison."""

    immunity: Immunity


class ForgetImmunity(SheetEdit, frozen=True, tag="ForgetImmunity"):
    """Take an immunity off the sheet."""

    immunity: Immunity


class ForgetHiding(SheetEdit, frozen=True, tag="ForgetHiding"):
    """Stop keeping the value of something hidden."""

    name: Name


class ForgetEstimate(SheetEdit, frozen=True, tag="ForgetEstimate"):
    """Dismiss the news of an exact estimate."""


class ArrangeActions(SheetEdit, frozen=True, tag="ArrangeActions"):
    """Put the sheet's actions in an order, and hide some, by their keys."""

    order: Many[Name]
    hidden: Many[Name] = ()


class StartEffect(SheetEdit, frozen=True, tag="StartEffect"):
    """Come under an effect, in place of any that has its id or its name."""

    effect: Effect


class EndEffect(SheetEdit, frozen=True, tag="EndEffect"):
    """Clear an effect, if it is still there."""

    id: Id


class SetHouseRules(SheetEdit, frozen=True, tag="SetHouseRules"):
    """Choose how the rules are read from now on."""

    house: HouseRules


class FromPaper(SheetEdit, frozen=True, tag="FromPaper", omit_defaults=True):
    """Take what has been written on paper: the numbers that it names, as the sheet shows them."""

    characteristics: dict[Characteristic, Modifier] = field(default_factory=dict)
    left: dict[Counter, AttemptValue] = field(default_factory=dict)
    jottings: Jottings = field(default_factory=Jottings)


AnySheetEdit = (
    SetSpecies
    | ChangeCharacteristic
    | Override
    | FromPaper
    | SaveSkill
    | RemoveSkill
    | SaveItem
    | RemoveItem
    | BuyItem
    | Trade
    | ChangeQuantity
    | Carry
    | ChangeMoney
    | AddImmunity
    | ForgetImmunity
    | ForgetHiding
    | ForgetEstimate
    | ArrangeActions
    | StartEffect
    | EndEffect
    | SetHouseRules
)
AnyCommand = (
    Attempt
    | Lose
    | Dodge
    | Regain
    | ConfirmEstimate
    | NextTurn
    | EndEncounter
    | Rest
    | Challenged
    | SettleContest
    | Give
    | Receive
    | AnySheetEdit
)
Run = CommandRun[Character, AnyCommand]
"""One of this game's commands, finished or waiting."""
