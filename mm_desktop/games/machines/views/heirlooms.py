"""What can pass from one character to the next. The rules say nothing of it; a table decides."""

from mm_desktop.games.machines.rules import inheriting
from mm_desktop.games.machines.rules.character import Character, HouseRules
from mm_desktop.views.english import counted, numeral
from mm_desktop.views.succession import Heirloom


def _rank(character: Character) -> str:
    return f"Rank {character.rank}" if character.rank > 1 else ""


def _money(character: Character) -> str:
    return f"Money ({numeral(character.money)})" if character.money else ""


def _gear(character: Character) -> str:
    gear = character.gear
    return f"Gear ({counted(len(gear), 'item')}, unequipped)" if gear else ""


def _house_rules(character: Character) -> str:
    return "House rules" if character.house != HouseRules() else ""


HEIRLOOMS = (
    Heirloom("rank", _rank, inheriting.rank),
    Heirloom("money", _money, inheriting.money),
    Heirloom("gear", _gear, inheriting.gear),
    Heirloom("house", _house_rules, inheriting.house_rules, ticked=True),
)
