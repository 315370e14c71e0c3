"""The Gear and Training pages, as a player uses them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mm_desktop.desktop.sheet.gear import GearPage, Part
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Experience
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.play.pack_library import own_packs, save_into_pack
from mm_desktop.views.packs import ChosenPack
from tests.making import document, hero

ROPE = Feature("rope", Kind.GEAR, "Rope", carried="Mule", price=3, uses=2, uses_spent=1)


def click(user, row, part):
    user.click_cell("Gear", row, user.window.findChild(GearPage).parts.index(part))


def names(user):
    return [row.name for row in user.window.findChild(GearPage).shown]


def add(user, button, **fields):
    user.click("Add or buy")
    for name, text in fields.items():
        user.fill(name, text)
    user.click(button)


@pytest.mark.parametrize(
    ("game", "character"), [("machines", hero(money=20)), ("faunae", Animal(money=20))]
)
def test_a_trip_to_the_market(user, game, character):
    opened = user.open(document(character, game=game))
    user.menu("Gear")
    add(user, "Buy", Name="Zwieback", Quantity=3, Price=2, Weight="heavy")
    assert "“heavy” cannot be read" in user.reads()
    user.fill("Weight", "0,1")
    user.click("Buy")
    add(user, "Take for free", Name="Épée", Price=9, Weight="1 1/2", Carried="belt")
    assert names(user) == ["Épée", "Zwieback"] and opened.character.money == 14
    assert "1.8\nbelt: 1.5 · Elsewhere: 0.3" in user.reads()

    click(user, 1, Part.BUY)
    user.fill("How many", 8)
    assert "It costs 16, and you have 14." in user.reads()
    user.fill("Price in all", 12)
    user.click("Buy")
    click(user, 1, Part.PLACE)
    user.click("belt")
    click(user, 0, Part.SELL)
    user.click("Sell")
    (left,) = opened.character.gear
    assert (opened.character.money, left.quantity, left.carried) == (11, 11, "belt")

    click(user, 0, Part.DROP)
    assert not opened.character.gear and "Dropped: 11 × Zwieback" in user.reads()
    user.click("Undo the drop")
    assert list(opened.character.gear) == [left] and "Undo the drop" not in user.reads()


def test_the_table_is_searched_sorted_and_worked_by_keyboard(user):
    anvil = Feature("anvil", Kind.GEAR, "Zoë’s anvil", weight=50)
    opened = user.open(document(hero(features=(ROPE, anvil))))
    user.menu("Gear")
    user.pick("Sort", "Heaviest")
    assert names(user) == ["Zoë’s anvil", "Rope"]
    click(user, 1, Part.EQUIP)
    user.type("+")
    assert opened.character.feature("rope") == ROPE.but(equipped=True, quantity=2)
    user.type("zoe")
    assert names(user) == ["Zoë’s anvil"] and "1 of 2 items, weighing 50" in user.reads()
    user.find("Gear").setFocus()
    user.press("Del")
    assert [each.id for each in opened.character.gear] == ["rope"]


def test_a_double_click_drops_one_row(user):
    opened = user.open(document(hero(features=(ROPE, ROPE.but(id="other")))))
    user.menu("Gear")
    click(user, 0, Part.DROP)
    grid = user.find("Gear")
    place = grid.visualRect(grid.currentIndex()).center()
    QTest.mouseDClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert len(opened.character.gear) == 1


def test_several_entries_are_bought_from_a_pack_across_searches(user):
    opened = user.open(document(hero(money=100)))
    user.menu("Gear")
    user.click("From a pack")
    user.fill("Search", "rifle")
    user.click_cell("Entries", 0, 0, at=0.05)
    user.fill("Search", "rivets")
    user.click_cell("Entries", len(user.find("Entries").cells.rows) - 1, 0)
    user.press("Space")
    user.fill("Search", "coat")
    assert "Leather, with plates" in user.reads() and "Worth 72, weighing 4.8" in user.reads()
    user.click("Buy")
    assert names(user) == ["Rivet rifle", "Rivets"] and opened.character.money == 28
    assert "Rivets: 12 left" in user.reads()
    opened.undo()
    assert opened.character == hero(money=100)


def test_an_entry_is_saved_into_a_pack_of_ones_own(user, workspace, restart):
    opened = user.open(document(hero(features=(ROPE,))))
    user.menu("Gear")
    click(user, 0, Part.MENU)
    user.menu("Save into a pack")
    assert [label for _, label in user.find("Pack").options] == ["A new pack"]
    user.click("Save")
    assert "Type a name" in user.reads()
    user.fill("Name of the pack", "Our world")
    user.click("Save")
    opened.run(commands.EditFeature(ROPE.but(price=5)))
    click(user, 0, Part.MENU)
    user.menu("Save into a pack")
    assert "replaces the entry" in user.reads()
    user.click("Save")
    (pack,) = own_packs(restart()).values()
    (entry,) = pack.entries
    assert (pack.name, entry.price, entry.carried, entry.uses_spent) == ("Our world", 5, "", 0)
    with pytest.raises(Refused, match="not among your own"):
        save_into_pack(workspace, "machines", ROPE, ChosenPack("example"))


def test_a_line_of_the_ledger_is_corrected_and_refunded(user):
    opened = user.open(document(hero(ledger=(Experience(10, "The fery"),))))
    opened.run(commands.Improve(Ability.FOCUS, 4))
    user.menu("Training")
    user.click_cell("Experience ledger", 1, 0)
    user.fill("Experience earned", 12)
    user.fill("Reason", "The ferry")
    user.click("Correct")
    user.click_cell("Experience ledger", 0, 0)
    assert "Experience goes from 8 to 12.\nFocus goes from 7 to 6." in user.reads()
    user.click("Refund")
    assert opened.character == hero(ledger=(Experience(12, "The ferry"),))


@pytest.mark.parametrize(("game", "character"), [("machines", hero()), ("faunae", Animal())])
def test_new_gear_is_shown_whatever_was_searched_for_and_joins_its_stack(user, game, character):
    opened = user.open(document(character, game=game))
    user.menu("Gear")
    add(user, "Take for free", Name="Ale")
    for name in ("Rope", "rope"):
        user.fill("Search the gear", "ale")
        add(user, "Take for free", Name=name, Weight="2 + 1/2")
        assert names(user) == ["Ale", "Rope"] and user.find("Gear").current_row == 1
    assert [(each.quantity, each.weight) for each in opened.character.gear] == [(1, 0), (2, 2.5)]


def test_a_long_description_is_read_under_the_table(user):
    text = "Sixty feet of tarred hemp, frayed near one end where the ferryman cut it loose."
    user.open(document(hero(features=(Feature("a", Kind.GEAR, "Ale"), ROPE.but(text=text)))))
    user.window.resize(1024, 600)
    user.menu("Gear")
    user.fill("Search the gear", "hemp")
    user.press("Return")
    about = user.window.findChild(GearPage).about
    assert about.isVisible() and about.text().endswith(text)
    assert about.height() >= about.heightForWidth(about.width())
