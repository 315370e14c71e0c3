"""Handing something down from a predecessor to a newly made successor."""

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.values import joined
from mm_desktop.games.machines.rules.character import Character


def rank(predecessor: Character, successor: Character) -> Character:
    return successor.but(rank=max(predecessor.rank, successor.rank))


def money(predecessor: Character, successor: Character) -> Character:
    return successor.but(money=min(successor.money + predecessor.money, MAX_MONEY))


def gear(predecessor: Character, successor: Character) -> Character:
    """It comes unequipped, since equipping can change abilities and has rules of its own."""
    packed = [each.but(equipped=False) for each in predecessor.gear]
    return successor.but(features=joined(successor.features, packed))


def house_rules(predecessor: Character, successor: Character) -> Character:
    return successor.but(house=predecessor.house)
