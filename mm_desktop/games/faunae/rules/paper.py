"""Bringing an evening back from paper."""

from mm_desktop.engine.gear import money_after
from mm_desktop.engine.paper import effects_after, gear_after, left_of, records_after
from mm_desktop.engine.values import MAX_MODIFIER, Refused
from mm_desktop.games.faunae.rules.character import Character, Item
from mm_desktop.games.faunae.rules.commands import FromPaper
from mm_desktop.games.faunae.rules.effects import Effect
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter

_LEFT = {Counter.HP: "Hit points left", Counter.MP: "Movement points left"}


def as_written(was: Character, paper: FromPaper) -> Character:
    """The character with what the paper says. A characteristic is written with its effects."""
    if Characteristic.AIM in paper.characteristics:
        raise Refused("AIM follows DEX and VIS.")
    jottings = paper.jottings
    now = was.but(
        papers=records_after(was.papers, jottings),
        money=money_after(was.money, jottings.money),
        gear=gear_after(was.gear, jottings, lambda found: Item("loot", found.name, found.quantity)),
        effects=effects_after(was.effects, jottings, lambda name: Effect("written", name)),
    )
    for each, written in paper.characteristics.items():
        if written == now.value(each):
            continue
        own = written
        if written >= 0:  # Effects neither kill nor revive.
            by_effects = sum(effect.characteristics[each] for effect in now.effects)
            own = max(0, min(MAX_MODIFIER, written - by_effects))
        now = now.but(characteristics=now.characteristics.set(each, own))
    for counter, written in paper.left.items():
        most = now.maximum(counter)
        left = left_of(_LEFT[counter], written, most, was.maximum(counter))
        if counter is Counter.MP:
            left = max(0, left)
        now = now.but(lost=now.lost.set(counter, most - left))
    return now
