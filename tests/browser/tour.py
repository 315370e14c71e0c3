"""Every kind of screen in a browser. A tour yields a name, and the phone that shows it."""

from mm_desktop.campaign.handout_commands import ShowHandout
from tests.browser import game_master
from tests.making import BRAMBLE, BRANNOCH, ILSE, ODO, sample, set_next_rolls


def _dialog(phone, name, *taps):
    phone.tap(*taps)
    yield name, phone
    phone.tap("Close")


def getting_in(table):
    table.add(sample(BRANNOCH), sample(ILSE), sample(ODO))
    phone = table.phone(link=f"http://{table.host.address}/")
    phone.fill("Your name", "Tamsin")
    yield "knock", phone
    phone.control("Knock").tap()
    phone.sees("Waiting to be let in")
    yield "waiting", phone
    table.gm.click("Let in Tamsin")
    phone.sees("Take a character")
    yield "take-a-character", phone
    phone.tap("Make a new character")
    phone.fill("Name", "Tamsin")
    yield "new-name", phone
    phone.tap("Next")
    phone.front.get_by_role("checkbox", name="Scout").tap()
    phone.settle()
    yield "new-abilities", phone
    phone.tap("Next")
    yield "new-race", phone
    phone.tap("Next")
    yield "new-affinities", phone


def machines(table):
    table.add(sample(BRANNOCH), sample(ILSE))
    phone, workspace = table.seat("Brannoch Vey"), table.gm.workspace
    yield "act", phone
    yield from _dialog(phone, "check", "Set up a check")
    yield from _dialog(phone, "any-dice", "Dice")
    yield from _dialog(phone, "colours", "Colours")
    set_next_rolls(workspace, 7)
    phone.tap("Focus")
    yield "offers", phone
    phone.tap("Accept failure", "Put away", "Damage")
    yield "damage", phone
    yield from _dialog(phone, "long-rest", "Long rest")
    phone.tap("Stress")
    phone.fill("Amount", 7)
    phone.settle()
    yield "hit", phone
    phone.tap("Take it")
    yield "receipt", phone
    phone.tap("Undo all of it", "Gear")
    yield "gear", phone
    yield from _dialog(phone, "item", "Rivet rifle")
    phone.tap("Story")
    yield "story", phone


def company(table):
    table.add(sample(BRANNOCH), sample(ILSE))
    phone = table.seat("Brannoch Vey")
    game_master.call_a_check(table, "The hymn from below")
    phone.sees("The hymn from below")
    yield "request", phone
    set_next_rolls(table.gm.workspace, 3)
    phone.tap("Roll as asked", "Put away")
    game_master.start_a_fight(table)
    game_master.whisper(table, "You know that tune.")
    handout = game_master.give_handout(table, "The lower works", "Come *alone*.")
    phone.sees("The lower works")
    yield "news", phone
    phone.tap("Table")
    yield "table", phone
    yield from _dialog(phone, "handout", "The lower works")
    phone.tap("Look up a rule")
    yield from _dialog(phone, "rule", "Rests")
    phone.tap("Close", "Act")
    phone.lose_wifi()
    phone.sees("Table out of reach")
    yield "out-of-reach", phone
    display = table.phone(link=table.host.display_link)
    display.sees("Ilse Marrow")
    yield "display", display
    table.campaign.run(ShowHandout(handout))
    display.sees("Come alone.")
    yield "display-handout", display


def faunae(table):
    table.add(sample(BRAMBLE))
    phone = table.seat("Bramble Underbank")
    yield from _dialog(phone, "faunae-check", "Set up a check")
    phone.tap("Strength")
    yield "faunae-act", phone
    phone.tap("Damage")
    yield "faunae-damage", phone
    display = table.phone(link=table.host.display_link)
    display.sees("Bramble Underbank")
    yield "faunae-display", display


TOURS = (getting_in, machines, company, faunae)
"""Each needs a table of its own, with an empty party."""
