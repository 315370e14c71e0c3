"""Races, classes, traits, talents, feats, powers and gear. The game lists none; tables do."""

from collections.abc import Iterable
from enum import auto
from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.dice import Notation, parse
from mm_desktop.engine.effects import validate_effects
from mm_desktop.engine.gear import Money, Quantity, Weight
from mm_desktop.engine.values import (
    Count,
    Id,
    Many,
    Modifier,
    Name,
    Refused,
    RuleEnum,
    Text,
    Value,
    same_name,
)
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.tables import Ability, Affinity, ByAbility, ByTrack, Track

Penalty = Annotated[int, Meta(ge=0, le=99)]


class Kind(RuleEnum):
    """What sort of thing a feature is."""

    RACE = auto()
    CLASS = auto()
    TRAIT = auto()
    TALENT = auto()
    FEAT = auto()
    POWER = auto()
    GEAR = auto()


class Recharge(RuleEnum):
    """When a feature with limited uses gets them back. A longer break includes a shorter."""

    ENCOUNTER = auto()
    REST = auto()
    LONG_REST = auto()


class Harm(Value, frozen=True):
    """An amount of damage, as dice or a number, and the track that it goes to."""

    track: Track
    amount: Notation


class Weapon(Value, frozen=True):
    """The check that a weapon or a power is used with, and any damage that it deals."""

    damage: Harm | None = None
    ability: Ability = Ability.PHYSIQUE
    affinity: Affinity | None = Affinity.WEAPON
    proficiency: Name = ""
    """A name, not an id: a pack cannot know the ids on a player's sheet."""
    untrained_penalty: Penalty = 0
    ammunition: Name = ""
    """The name of the gear that each attack uses one of."""


class Feature(Value, frozen=True, omit_defaults=True):
    """A race, class, trait, talent, feat, power or piece of gear, with all that it gives."""

    id: Id
    kind: Kind
    name: Name
    text: Text = ""
    abilities: ByAbility[Modifier] = field(default=ByAbility())
    soak: ByTrack[Modifier] = field(default=ByTrack())
    fate: Modifier = 0
    affinities: Many[Affinity] = ()
    starting_damage: Many[Harm] = ()
    power_cost: Count = 0
    fate_cost: Count = 0
    weapon: Weapon | None = None
    quantity: Quantity = 1
    equipped: bool = False
    knowledge_needed: Count = 0
    knowledge_spent: Count = 0
    uses: Count = 0
    """How often it can be used before it must recharge; 0 for no limit."""
    recharge: Recharge = Recharge.ENCOUNTER
    uses_spent: Count = 0
    effect: Effect | None = None
    """What using it starts, if any check that it takes is passed."""
    price: Money = 0
    """In money, for one."""
    weight: Weight = 0
    """Of one, in whatever unit the table uses."""
    carried: Name = ""
    """Where it is carried, such as a belt or a mule."""
    consumable: bool = False
    """Whether each use of this gear takes one from its quantity."""

    @property
    def active(self) -> bool:
        """Whether its modifiers apply. Gear must be equipped; everything else always applies."""
        return self.kind is not Kind.GEAR or (self.equipped and self.quantity > 0)

    @property
    def at_hand(self) -> bool:
        """Whether it can be used now. What is used up, such as a potion, need not be equipped."""
        return self.active or (self.consumable and self.quantity > 0)

    @property
    def usable(self) -> bool:
        """Whether there is anything to using it: a check, a cost, limited uses or an effect."""
        does = self.weapon or self.power_cost or self.fate_cost or self.uses or self.effect
        return self.kind is Kind.POWER or self.consumable or bool(does)

    @property
    def uses_left(self) -> int:
        return max(0, self.uses - self.uses_spent)

    @property
    def knowledge_left(self) -> int:
        """The Knowledge points still needed to identify it."""
        return max(0, self.knowledge_needed - self.knowledge_spent)

    @property
    def known_text(self) -> str:
        """The description as the player may read it. Gear keeps it until it is identified."""
        return "" if self.knowledge_left else self.text

    def unused(self) -> "Feature":
        """As it was before anyone carried, studied or used it."""
        return self.but(carried="", knowledge_spent=0, uses_spent=0, quantity=self.quantity or 1)

    def is_version_of(self, other: "Feature") -> bool:
        return self.kind is other.kind and same_name(self.name, other.name)


def validate_features(features: Iterable[Feature]) -> None:
    """Refuse features with no name, a repeated id or unreadable dice, naming the field."""
    ids = set()
    for feature in features:
        entry = f"“{feature.name[:60] or feature.id}”"
        if not feature.name.strip():
            raise Refused(f"{entry}, field name: it is empty.")
        if feature.id in ids:
            raise Refused(f"{entry}, field id: another entry has the id {feature.id}.")
        ids.add(feature.id)
        if feature.consumable and feature.kind is not Kind.GEAR:
            raise Refused(f"{entry}, field consumable: only gear can be used up.")
        if feature.effect:
            validate_effects([feature.effect], f"{entry}, field effect")
        harms = [("starting_damage", harm) for harm in feature.starting_damage]
        if feature.weapon and feature.weapon.damage:
            harms.append(("weapon.damage", feature.weapon.damage))
        for name, harm in harms:
            try:
                parse(harm.amount)
            except Refused as refusal:
                raise Refused(f"{entry}, field {name}: {refusal}") from None
