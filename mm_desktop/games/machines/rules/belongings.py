"""Changes to what a character has: features, gear, money, saved checks and their own words."""

from mm_desktop.engine.gear import money_after, money_after_trade, quantity_after
from mm_desktop.engine.passing import PURSE, Sent, with_received
from mm_desktop.engine.values import Refused, joined, replaced, require_name, same_name, without
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.advancement import pay, settle_abilities
from mm_desktop.games.machines.rules.character import (
    Character,
    Check,
    Extended,
    Favourite,
    Renaming,
)
from mm_desktop.games.machines.rules.commands import WriteOnCard
from mm_desktop.games.machines.rules.features import Feature, Kind, validate_features
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import Affliction


def add_feature(flow: CharacterFlow, feature: Feature, price: int) -> None:
    if any(each.id == feature.id for each in flow.character.features):
        raise Refused(f"{feature.name[:60]} is on the sheet already.")
    _keep_feature(flow, feature, price, "Added")


def edit_feature(flow: CharacterFlow, feature: Feature, price: int) -> None:
    """Change a feature. Study and spent uses are no part of an edit, and stay as they are."""
    held = flow.character.feature(feature.id)
    feature = feature.but(knowledge_spent=held.knowledge_spent, uses_spent=held.uses_spent)
    _keep_feature(flow, feature, price, "Edited")


def describe_gear(flow: CharacterFlow, feature_id: str, text: str) -> None:
    """What the player has written about it meanwhile is kept, after the description."""
    gear = _gear(flow, feature_id)
    if text not in gear.text:
        gear = gear.but(text=f"{text}\n\n{gear.text}".strip())
    _set_features(flow, replaced(flow.character.features, gear))


def _keep_feature(flow: CharacterFlow, feature: Feature, price: int, verb: str) -> None:
    feature = feature.but(name=require_name(feature.name))
    validate_features([feature])
    pay(flow, price, f"{verb}: {feature.name[:200]}")
    _set_features(flow, replaced(flow.character.features, feature))


def remove_feature(flow: CharacterFlow, feature_id: str) -> None:
    feature = flow.character.feature(feature_id)
    _set_features(flow, without(flow.character.features, feature.id))


def equip(flow: CharacterFlow, feature_id: str, equipped: bool) -> None:
    gear = _gear(flow, feature_id).but(equipped=equipped)
    if equipped and not gear.quantity:
        raise Refused(f"{gear.name[:60]} has run out.")
    _set_features(flow, replaced(flow.character.features, gear))


def change_quantity(flow: CharacterFlow, feature_id: str, by: int) -> None:
    gear = _gear(flow, feature_id)
    gear = gear.but(quantity=quantity_after(gear, by))
    _set_features(flow, replaced(flow.character.features, gear))


def _gear(flow: CharacterFlow, feature_id: str) -> Feature:
    feature = flow.character.feature(feature_id)
    if feature.kind is not Kind.GEAR:
        raise Refused(f"{feature.name[:60]} is not gear.")
    return feature


def with_features(character: Character, features: tuple[Feature, ...]) -> Character:
    """The character with these features. Favourite checks go with a weapon that is gone."""
    gone = {each.id for each in character.features} - {each.id for each in features}
    favourites = tuple(each for each in character.favourites if each.check.weapon not in gone)
    return character.but(features=features, favourites=favourites)


def _set_features(flow: CharacterFlow, features: tuple[Feature, ...]) -> None:
    was, flow.character = flow.character, with_features(flow.character, features)
    settle_abilities(flow, was)


def add_features(flow: CharacterFlow, adding: commands.AddFeatures) -> None:
    if not adding.features:
        raise Refused("Choose at least one entry.")
    if adding.money < 0:
        raise Refused("A price cannot be less than 0.")
    new = tuple(each.but(name=require_name(each.name)) for each in adding.features)
    validate_features((*flow.character.features, *new))
    change_money(flow, -adding.money)
    pay(flow, adding.price, f"Added: {', '.join(each.name for each in new)[:200]}")
    _set_features(flow, stacked(flow.character.features, new))


def stacked(held: tuple[Feature, ...], new: tuple[Feature, ...]) -> tuple[Feature, ...]:
    """The features with more added. Plain gear joins a stack of the same, if there is one."""
    for feature in new:
        stack = next((each for each in held if _joins(feature, each)), None)
        if stack:
            held = replaced(held, stack.but(quantity=quantity_after(stack, feature.quantity)))
        else:
            held = (*held, feature)
    return held


def _joins(new: Feature, stack: Feature) -> bool:
    # Anything with a modifier or a use keeps its own row, where it is equipped and used by itself.
    plain = Feature(stack.id, Kind.GEAR, stack.name, new.text, price=new.price, weight=new.weight)
    return (
        new.is_version_of(stack)
        and (not new.carried or same_name(new.carried, stack.carried))
        and all(
            each.but(id=stack.id, name=stack.name, quantity=1, equipped=False, carried="") == plain
            for each in (new, stack)
        )
    )


def trade(flow: CharacterFlow, feature_id: str, by: int, money: int) -> None:
    """Buy more of some gear, or with a negative `by`, sell some. What is sold out is gone."""
    left = quantity_after(_gear(flow, feature_id), by)
    flow.character = flow.character.but(money=money_after_trade(flow.character.money, by, money))
    if left:
        change_quantity(flow, feature_id, by)
    else:
        remove_feature(flow, feature_id)


def give(flow: CharacterFlow, giving: commands.Give) -> None:
    """Gear leaves as it is, with whatever has been learnt of it and spent of its uses."""
    giving.require_something()
    gear = None
    if giving.gear:
        gear = _as_handed(_gear(flow, giving.gear)).but(quantity=giving.quantity)
        trade(flow, giving.gear, -giving.quantity, 0)
    change_money(flow, -giving.money)
    flow.note(Sent(giving.to, commands.Receive(money=giving.money, gear=gear)))


def receive(flow: CharacterFlow, receiving: commands.Receive) -> None:
    if flow.character.removed and not receiving.returned:
        raise Refused("This character is removed from play.")
    if receiving.overflows(flow.character.money):
        purse = Feature("purse", Kind.GEAR, PURSE, price=receiving.money)
        _set_features(flow, joined(flow.character.features, [purse]))
    else:
        change_money(flow, receiving.money)
    if receiving.gear:
        gear, held = _as_handed(receiving.gear), flow.character.features
        if gear.kind is not Kind.GEAR:
            raise Refused("Only gear can be handed over.")
        validate_features([gear])
        like = [e for e in held if _as_handed(e).but(id=gear.id, quantity=gear.quantity) == gear]
        if gear.knowledge_left and not gear.text:  # The GM keeps its description by its id.
            like = [each for each in like if each.id == gear.id]
        _set_features(flow, with_received(held, gear, like))


def _as_handed(gear: Feature) -> Feature:
    return gear.but(equipped=False, carried="")


def carry(flow: CharacterFlow, feature_id: str, place: str) -> None:
    gear = _gear(flow, feature_id).but(carried=" ".join(place.split()))
    _set_features(flow, replaced(flow.character.features, gear))


def change_money(flow: CharacterFlow, amount: int) -> None:
    flow.character = flow.character.but(money=money_after(flow.character.money, amount))


def add_favourite(flow: CharacterFlow, favourite_id: str, name: str, check: Check) -> None:
    favourite = Favourite(favourite_id, require_name(name), check)
    flow.character = flow.character.but(favourites=replaced(flow.character.favourites, favourite))


def start_extended(flow: CharacterFlow, task: Extended) -> None:
    """Add an extended check, and drop those that are over."""
    going = [each for each in flow.character.extended if not each.over]
    task = task.but(name=require_name(task.name), check=task.check.plain())
    flow.character = flow.character.but(extended=replaced(going, task))


def forget_checks(flow: CharacterFlow, ids: tuple[str, ...]) -> None:
    character = flow.character
    flow.character = character.but(
        favourites=tuple(each for each in character.favourites if each.id not in ids),
        extended=tuple(each for each in character.extended if each.id not in ids),
    )


def write_on_card(flow: CharacterFlow, card: WriteOnCard) -> None:
    """Save the player's own words and names for one affliction."""
    words = flow.character.words
    match card.affliction:
        case Affliction.DISSOCIATION:
            words = words.but(persona=card.persona)
        case Affliction.SAFETY:
            words = words.but(keepsake=card.keepsake, ritual=card.ritual)
        case Affliction.FLASHBACK:
            words = words.but(triggers=card.triggers)
        case Affliction.DEPERSONALISATION:
            words = words.but(symptom=card.symptom)
        case Affliction.AVOIDANT:
            kept = (name for name in words.strangers if name not in card.at_ease_with)
            words = words.but(strangers=tuple(dict.fromkeys((*kept, *card.shy_of))))
    others = [each for each in words.renamings if each.affliction is not card.affliction]
    own = [Renaming(card.affliction, level, name) for level, name in enumerate(card.names) if name]
    flow.character = flow.character.but(words=words.but(renamings=(*others, *own)))
