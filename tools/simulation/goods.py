"""The gear and money that players hand each other, of which none may be doubled or lost."""

from collections import Counter
from contextlib import suppress

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.passing import PURSE
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Item
from mm_desktop.games.machines.rules import commands as machines
from mm_desktop.games.machines.rules.features import Feature, Kind


class Goods:
    """Deals out one evening's goods, moves them about, and counts them at the end."""

    def __init__(self, game, chance):
        self.game, self.chance, self.dealt = game, chance, Counter()

    def deal(self, character, name):
        """Some purses are so full that they refuse a gift, which then has to come back."""
        money = self.chance.choice((10, 10, MAX_MONEY - 1))
        if self.game == "faunae":
            character = character.but(money=money, gear=(Item("nuts", f"Nuts of {name}", 3),))
        else:
            nails = Feature("nails", Kind.GEAR, f"Nails of {name}", quantity=3)
            character = character.but(money=money, features=(*character.features, nails))
        self.dealt += _held(character)
        return character

    def give(self, opened):
        """Hand something over, and try to take it back. True if it was given."""
        companions, gear = opened.post.companions, opened.character.gear
        if not companions or opened.question:
            return False
        stack = self.chance.choice((None, *(each.id for each in gear)))
        give = faunae.Give if self.game == "faunae" else machines.Give
        money, count = self.chance.randint(0, 3), self.chance.randint(1, 2)
        try:
            opened.run(give(self.chance.choice(companions), money, stack, count))
        except Refused:
            return False
        with suppress(Refused):
            opened.undo()
        return True

    def check(self, sheets):
        """Returns how many hand-overs came back."""
        held = sum((_held(sheet.character) for sheet in sheets), Counter())
        assert held == self.dealt, f"doubled: {held - self.dealt}; lost: {self.dealt - held}"
        assert not any(sheet.outgoing for sheet in sheets), "something is still on its way"
        return sum(e.title.startswith("Came back") for sheet in sheets for e in sheet.chronicle)


def _held(character):
    held = Counter(money=character.money)
    for each in character.gear:
        if each.name == PURSE:
            held["money"] += each.price * each.quantity
        else:
            held[each.name] += each.quantity
    return held
