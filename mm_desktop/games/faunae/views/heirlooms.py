"""What can pass from one fable animal to the next. A table decides whether it does."""

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.values import joined
from mm_desktop.games.faunae.rules.character import Character, HouseRules
from mm_desktop.views.english import counted, numeral
from mm_desktop.views.succession import Heirloom


def _money(character: Character) -> str:
    return f"Money ({numeral(character.money)})" if character.money else ""


def _with_money(predecessor: Character, successor: Character) -> Character:
    return successor.but(money=min(successor.money + predecessor.money, MAX_MONEY))


def _gear(character: Character) -> str:
    return f"Gear ({counted(len(character.gear), 'item')})" if character.gear else ""


def _with_gear(predecessor: Character, successor: Character) -> Character:
    return successor.but(gear=joined(successor.gear, predecessor.gear))


def _house_rule(character: Character) -> str:
    return "House rule" if character.house != HouseRules() else ""


def _with_house_rule(predecessor: Character, successor: Character) -> Character:
    return successor.but(house=predecessor.house)


HEIRLOOMS = (
    Heirloom("money", _money, _with_money),
    Heirloom("gear", _gear, _with_gear),
    Heirloom("house", _house_rule, _with_house_rule, ticked=True),
)
