"""A fable animal as an immutable value, and the numbers derived from it."""

from typing import Annotated, Literal

from msgspec import Meta, field, structs

from mm_desktop.engine.gear import Money, Quantity, Weight
from mm_desktop.engine.paper import PaperRecord
from mm_desktop.engine.values import (
    Count,
    EnumCounts,
    Id,
    Many,
    Modifier,
    Name,
    Text,
    Value,
    same_name,
)
from mm_desktop.games.faunae.rules.effects import Effect
from mm_desktop.games.faunae.rules.tables import MAXIMUM_PARTS, Characteristic, CommonCheck, Counter

Vision = Literal["wide", "depth"]
Naturals = Literal["total", "decide"]
MOST_LOST = 999_999
AttemptValue = Annotated[int, Meta(ge=-999, le=9_999)]


class Characteristics(EnumCounts[Characteristic], frozen=True):
    """The value of each of the eleven characteristics."""

    strength: Modifier = 1
    constitution: Modifier = 1
    agility: Modifier = 1
    dexterity: Modifier = 1
    intelligence: Modifier = 1
    charisma: Modifier = 1
    speed: Modifier = 1
    size: Modifier = 1
    vision: Modifier = 1
    hearing: Modifier = 1
    scent: Modifier = 1


class Lost(EnumCounts[Counter], frozen=True):
    """How many hit points and movement points have been lost."""

    hp: Annotated[int, Meta(ge=0, le=MOST_LOST)] = 0
    mp: Count = 0


class Skill(Value, frozen=True):
    """A special skill, whose value may be added to a check."""

    id: Id
    name: Name
    value: Modifier = 1
    characteristic: Characteristic | None = None
    """What its row among the actions is rolled with. Any check may still add the skill."""


class Item(Value, frozen=True):
    """A piece of gear."""

    id: Id
    name: Name
    quantity: Quantity = 1
    text: Text = ""
    price: Money = 0
    """In money, for one."""
    weight: Weight = 0
    """Of one, in whatever unit the table uses."""
    carried: Name = ""


class Immunity(Value, frozen=True):
    """A disease or a poison that can no longer affect the character."""

    to: CommonCheck
    name: Name


class Hiding(Value, frozen=True):
    """Something hidden, with the difficulty of the Search that finds it."""

    name: Name
    value: AttemptValue


class HouseRules(Value, frozen=True):
    """How a table reads the one place where the rules can be read two ways."""

    naturals: Naturals = "total"
    """With `decide`, a natural 20 always succeeds and a natural 1 always fails."""


class Character(Value, frozen=True):
    """All that the rules know about one fable animal."""

    species: Name = ""
    characteristics: Characteristics = field(default=Characteristics())
    vision: Vision = "wide"
    lost: Lost = field(default=Lost())
    skills: Many[Skill] = ()
    gear: Many[Item] = ()
    immunities: Many[Immunity] = ()
    hidings: Many[Hiding] = ()
    exact_estimate: bool = False
    """Whether the player has yet to dismiss the news that an estimate is exact."""
    house: HouseRules = field(default=HouseRules())
    money: Money = 0
    action_order: Many[Name] = ()
    """The keys of the actions that the player has put first on the sheet, in order."""
    hidden_actions: Many[Name] = ()
    effects: Many[Effect] = ()
    recent_effects: Many[Effect] = ()
    """Those that were written lately, to be offered again."""
    papers: Many[PaperRecord] = ()
    """What has been taken from the latest filled PDFs."""

    @property
    def dead(self) -> bool:
        return any(value < 0 for value in structs.astuple(self.characteristics))

    def value(self, characteristic: Characteristic) -> int:
        """A characteristic's value, with effects. AIM is worked out from Dexterity and Vision.

        Effects neither kill nor revive: they stop at 0, and leave a value below 0 as it is.
        """
        if characteristic is Characteristic.AIM:
            return (self.value(Characteristic.DEXTERITY) + self.value(Characteristic.VISION)) // 2
        own = self.characteristics[characteristic]
        if own < 0:
            return own
        return max(0, own + sum(each.characteristics[characteristic] for each in self.effects))

    def own_value(self, characteristic: Characteristic) -> int:
        """A characteristic's value without effects."""
        return self.but(effects=()).value(characteristic)

    def maximum(self, counter: Counter) -> int:
        """The hit points or movement points that the character has when unhurt."""
        return max(0, sum(map(self.value, MAXIMUM_PARTS[counter])))

    def left(self, counter: Counter) -> int:
        """The hit points or movement points that the character has now.

        Only hit points go below 0.
        """
        left = self.maximum(counter) - self.lost[counter]
        return left if counter is Counter.HP else max(0, left)

    def immune(self, to: CommonCheck, name: str) -> bool:
        return any(each.to is to and same_name(each.name, name) for each in self.immunities)
