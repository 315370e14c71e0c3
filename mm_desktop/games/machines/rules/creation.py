"""Making a character: the 14-point buy, Fate and starting damage."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, field

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Answer, Roll
from mm_desktop.engine.gear import Money, total_price
from mm_desktop.engine.values import Count, Many, Refused, Value
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import StartingDamage
from mm_desktop.games.machines.rules.damage import raise_score, settle
from mm_desktop.games.machines.rules.events import DamageSource
from mm_desktop.games.machines.rules.features import Feature, Harm
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import ABILITIES, Affinity, ByAbility, Track

BUDGET = 14
COSTS = {4: 0, 5: 1, 6: 2, 7: 4}
FATE_DICE = "2d3"
STARTING_DAMAGE_DICE = "2d3"


class Choices(Value, frozen=True):
    """What has been chosen in the wizard. Its dice are kept, so going back rerolls nothing."""

    bought: ByAbility[Annotated[int, Meta(ge=min(COSTS), le=max(COSTS))]] = field(
        default=ByAbility(*[min(COSTS)] * len(ABILITIES))
    )
    features: Many[Feature] = ()
    affinities: Many[Affinity] = ()
    fate_faces: Many[Count] = ()
    track: Track | None = None
    damage_faces: Many[Count] = ()
    money: Money = 0
    pays_for_gear: bool = False
    """Whether the price of the gear comes out of `money`."""


def points_left(bought: ByAbility[int]) -> int:
    """How many of the 14 points are unspent. Negative if too many are spent."""
    for ability in ABILITIES:
        if bought[ability] not in COSTS:
            raise Refused(f"{ability.title()} must be bought at {min(COSTS)} to {max(COSTS)}.")
    return BUDGET - sum(COSTS[bought[ability]] for ability in ABILITIES)


def require_legal_buy(bought: ByAbility[int]) -> None:
    if left := points_left(bought):
        raise Refused(f"Spend exactly {BUDGET} points on abilities; these cost {BUDGET - left}.")


def preview(choices: Choices) -> Character:
    """The character as chosen so far, legal or not."""
    fate = parse(FATE_DICE).total(choices.fate_faces) if choices.fate_faces else 0
    made = Character(choices.bought, fate, features=choices.features, affinities=choices.affinities)
    return made.but(money=choices.money - (total_price(made.gear) if choices.pays_for_gear else 0))


def require_gear_paid(choices: Choices, inherited_money: int) -> None:
    price, held = choices.money - preview(choices).money, choices.money + inherited_money
    if price > max(held, 0):
        raise Refused(f"The gear costs {price:,}, and you have {held:,}.")


def create(
    choices: Choices, inherited_money: int = 0
) -> tuple[Character, StartingDamage, tuple[Answer, ...]]:
    """A new character, the command that deals its starting damage, and the dice rolled for it.

    Inherited money may pay for gear. The character owes that until the inheritance is added.
    """
    require_legal_buy(choices.bought)
    require_gear_paid(choices, inherited_money)
    if not parse(FATE_DICE).fits(choices.fate_faces):
        raise Refused("Roll for Fate first.")
    if choices.track is None or not parse(STARTING_DAMAGE_DICE).fits(choices.damage_faces):
        raise Refused("Choose a track for the starting damage, and roll it.")
    extra = [harm for feature in choices.features for harm in feature.starting_damage]
    command = StartingDamage((Harm(choices.track, STARTING_DAMAGE_DICE), *extra))
    roll = Roll("starting_damage", parse(STARTING_DAMAGE_DICE))
    return preview(choices), command, (Answer(roll.key, choices.damage_faces),)


def take_starting_damage(flow: CharacterFlow, damage: Iterable[Harm]) -> None:
    for harm in damage:
        amount = flow.roll("starting_damage", harm.amount, harm.track)
        settle(flow, raise_score(flow, harm.track, amount, DamageSource.STARTING_DAMAGE))
