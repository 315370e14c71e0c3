"""Gear and money that pass between characters."""

from mm_desktop.engine.passing import PURSE, Sent, with_received
from mm_desktop.engine.values import Refused, joined, require_name, with_id
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Item
from mm_desktop.games.faunae.rules.checks import CharacterFlow
from mm_desktop.games.faunae.rules.edits import edited


def give(flow: CharacterFlow, giving: commands.Give) -> None:
    giving.require_something()
    item = None
    if giving.gear:
        item = with_id(flow.character.gear, giving.gear).but(quantity=giving.quantity, carried="")
        flow.character = edited(flow.character, commands.Trade(item.id, -item.quantity, 0))
    flow.character = edited(flow.character, commands.ChangeMoney(-giving.money))
    flow.note(Sent(giving.to, commands.Receive(money=giving.money, gear=item)))


def receive(flow: CharacterFlow, receiving: commands.Receive) -> None:
    if flow.character.dead and not receiving.returned:
        raise Refused("This character is dead.")
    if receiving.overflows(flow.character.money):
        purse = Item("purse", PURSE, price=receiving.money)
        flow.character = flow.character.but(gear=joined(flow.character.gear, [purse]))
    else:
        flow.character = edited(flow.character, commands.ChangeMoney(receiving.money))
    if item := receiving.gear:
        require_name(item.name)
        held = flow.character.gear
        like = [e for e in held if e.but(id=item.id, quantity=item.quantity, carried="") == item]
        flow.character = flow.character.but(gear=with_received(held, item, like))
