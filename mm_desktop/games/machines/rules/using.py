"""What it costs to use a weapon or a power: points, uses, ammunition, or the thing itself."""

from mm_desktop.engine.values import Refused, replaced, same_name
from mm_desktop.games.machines.rules.advancement import settle_abilities
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.events import Used, UsedUp
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.pools import CharacterFlow, spend
from mm_desktop.games.machines.rules.tables import Pool


def ammunition_for(character: Character, weapon: Feature) -> list[Feature]:
    """The stacks of gear that a weapon's attacks use up, leaving out those that are empty."""
    name = weapon.weapon.ammunition if weapon.weapon else ""
    gear = (each for each in character.features if each.kind is Kind.GEAR and each.quantity)
    return [each for each in gear if same_name(each.name, name)] if name else []


def pay_for_feature(flow: CharacterFlow, feature_id: str, parrying: bool = False) -> None:
    """A parry only needs the weapon to be in hand."""
    feature = flow.character.feature(feature_id)
    if not feature.at_hand:
        state = "is not equipped" if feature.quantity else "has run out"
        raise Refused(f"{feature.name[:60]} {state}.")
    if parrying:
        return
    if feature.uses:
        if not feature.uses_left:
            raise Refused(f"{feature.name[:60]} has no uses left.")
        feature = feature.but(uses_spent=feature.uses_spent + 1)
        flow.character = flow.character.but(features=replaced(flow.character.features, feature))
    spend(flow, Pool.POWER, feature.power_cost)
    spend(flow, Pool.FATE, feature.fate_cost)
    if feature.weapon and feature.weapon.ammunition:
        _use_ammunition(flow, feature, feature.weapon.ammunition)
    if feature.consumable:
        # Read again, since it may be its own ammunition, and then one is gone already.
        held = flow.character.feature(feature_id)
        if held.quantity == feature.quantity:
            _use_up_one(flow, [held])
    flow.note(Used(feature))


def _use_ammunition(flow: CharacterFlow, weapon: Feature, name: str) -> None:
    stacks = ammunition_for(flow.character, weapon)
    if not stacks:
        raise Refused(f"{weapon.name[:60]} needs {name[:60]}, and you have none.")
    _use_up_one(flow, stacks)


def _use_up_one(flow: CharacterFlow, stacks: list[Feature]) -> None:
    stack = stacks[0].but(quantity=stacks[0].quantity - 1)
    was = flow.character
    flow.character = was.but(features=replaced(was.features, stack))
    flow.note(UsedUp(stack.name, sum(each.quantity for each in stacks) - 1))
    settle_abilities(flow, was)  # The last of it may have given a bonus.
