"""Changes that are made to the sheet by hand."""

from typing import assert_never

from mm_desktop.engine.effects import remembering, tidied, with_effect
from mm_desktop.engine.gear import money_after, money_after_trade, quantity_after
from mm_desktop.engine.values import Refused, replaced, require_name, same_name, with_id, without
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Item
from mm_desktop.games.faunae.rules.paper import as_written
from mm_desktop.games.faunae.rules.tables import RESISTED, Characteristic


def _overridden(character: Character, numbers: commands.Override) -> Character:
    if Characteristic.AIM in numbers.characteristics:
        raise Refused("AIM follows DEX and VIS.")
    character = character.but(
        characteristics=character.characteristics.updated(numbers.characteristics),
        money=character.money if numbers.money is None else numbers.money,
    )
    for counter, left in numbers.left.items():
        most = character.maximum(counter)
        if left > most:
            raise Refused(f"This character has at most {most} {counter.upper()}.")
        character = character.but(lost=character.lost.set(counter, most - left))
    return character


def edited(character: Character, edit: commands.AnySheetEdit) -> Character:
    """The character after one edit."""
    match edit:
        case commands.SetSpecies(species, vision):
            return character.but(species=species, vision=vision)
        case commands.ChangeCharacteristic(characteristic, by):
            if characteristic is Characteristic.AIM:
                raise Refused("AIM follows DEX and VIS.")
            return character.but(characteristics=character.characteristics.add(characteristic, by))
        case commands.Override():
            return _overridden(character, edit)
        case commands.FromPaper():
            return as_written(character, edit)
        case commands.SaveSkill(skill):
            skill = skill.but(name=require_name(skill.name))
            return character.but(skills=replaced(character.skills, skill))
        case commands.RemoveSkill(skill_id):
            skill = with_id(character.skills, skill_id)
            return character.but(skills=without(character.skills, skill.id))
        case commands.SaveItem(item):
            item = item.but(name=require_name(item.name))
            return character.but(gear=replaced(character.gear, item))
        case commands.RemoveItem(item_id):
            item = with_id(character.gear, item_id)
            return character.but(gear=without(character.gear, item.id))
        case commands.BuyItem(item, money):
            if any(each.id == item.id for each in character.gear):
                raise Refused(f"{item.name[:60]} is on the sheet already.")
            if stack := next((each for each in character.gear if _joins(item, each)), None):
                item = stack.but(quantity=quantity_after(stack, item.quantity))
            character = edited(character, commands.SaveItem(item))
            return character.but(money=money_after_trade(character.money, 1, money))
        case commands.Trade(item_id, by, money):
            character = edited(character, commands.ChangeQuantity(item_id, by))
            if not with_id(character.gear, item_id).quantity:
                character = edited(character, commands.RemoveItem(item_id))
            return character.but(money=money_after_trade(character.money, by, money))
        case commands.ChangeQuantity(item_id, by):
            item = with_id(character.gear, item_id)
            item = item.but(quantity=quantity_after(item, by))
            return character.but(gear=replaced(character.gear, item))
        case commands.Carry(item_id, place):
            item = with_id(character.gear, item_id).but(carried=" ".join(place.split()))
            return character.but(gear=replaced(character.gear, item))
        case commands.ChangeMoney(amount):
            return character.but(money=money_after(character.money, amount))
        case commands.AddImmunity(immunity):
            immunity = immunity.but(name=require_name(immunity.name))
            if immunity.to not in RESISTED:
                raise Refused("An immunity is to a disease or a poison.")
            if character.immune(immunity.to, immunity.name):
                raise Refused(f"This character is immune to {immunity.name[:60]} already.")
            return character.but(immunities=(*character.immunities, immunity))
        case commands.ForgetImmunity(immunity):
            others = tuple(each for each in character.immunities if each != immunity)
            return character.but(immunities=others)
        case commands.ForgetHiding(name):
            kept = tuple(each for each in character.hidings if not same_name(each.name, name))
            return character.but(hidings=kept)
        case commands.ForgetEstimate():
            return character.but(exact_estimate=False)
        case commands.ArrangeActions(order, hidden):
            return character.but(action_order=order, hidden_actions=hidden)
        case commands.StartEffect(effect):
            effect = tidied(effect)
            return character.but(
                effects=with_effect(character.effects, effect),
                recent_effects=remembering(character.recent_effects, character.effects, effect),
            )
        case commands.EndEffect(effect_id):
            return character.but(effects=without(character.effects, effect_id))
        case commands.SetHouseRules(house):
            return character.but(house=house)
        case _:
            assert_never(edit)


def _joins(new: Item, stack: Item) -> bool:
    """Whether new gear is more of a stack: the same thing, and not carried somewhere else."""
    return (
        same_name(new.name, stack.name)
        and (not new.carried or same_name(new.carried, stack.carried))
        and (new.text, new.price, new.weight) == (stack.text, stack.price, stack.weight)
    )
