"""The wizard's previews, its real dice, and the steps that may be skipped."""

from mm_desktop.games.faunae.rules.character import Character as Animal, Characteristics
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.play import succession
from mm_desktop.storage.document import Profile
from mm_desktop.storage.drafts import Inheritance
from tests.driver import User
from tests.making import document, hero, set_next_rolls


def click(user, *names):
    for name in names:
        user.click(name)


def start(user):
    user.start().show_wizard("machines")
    user.type("Wren")
    click(user, "Next", "Even", "Next")
    return user.window.opened


def test_a_race_is_previewed_before_it_is_taken(user):
    draft = start(user)
    user.click("From a pack")
    assert "Something in the smoke took an interest." in user.reads()
    user.press("Down")
    assert "Observation +1\nFate +1" in user.reads() and not draft.value.choices.features
    click(user, "Take", "From a pack", "Take")
    assert [each.name for each in draft.value.choices.features] == ["Ash-touched"]
    user.click("No race")
    assert not draft.value.choices.features


def test_real_dice_powers_gear_and_a_story_reach_the_sheet(user, restart):
    draft = start(user)
    click(user, "Next", "Next", "I roll my own dice", "Wounds")
    for roll, faces in (("Roll 2d3 for Fate", "3 2"), ("Roll 2d3 for damage", "1 1")):
        user.click(roll)
        user.fill("Faces", faces)
        user.click("Enter")
    click(user, "Next", "From a pack")
    user.fill("Search", "cinder")
    click(user, "Take", "Next", "From a pack")
    user.fill("Search", "pry")
    click(user, "Take", "Plain gear")
    for name, text in {"Name": "Chalk", "Quantity": 3, "Price": 2}.items():
        user.fill(name, text)
    click(user, "Add", "Pay for the gear")
    user.fill("Money", 9)
    assert "The gear costs 10, and you have 9." in user.reads()
    assert not user.find("Next").isEnabled() and not user.find("Skip").isEnabled()
    user.fill("Money", 25)
    user.click("Next")
    user.type("Sam Roe")
    user.fill("Goals", "Find the ferry.\nBurn it.")
    draft.go_to(2)
    user.fill("Race", "Tunneller")  # Going back must not lose what came after.
    draft.go_to(8)
    user.pause()
    user.workspace.files.save()
    with User(restart()) as again:
        again.start()
        assert "Pry bar and Chalk ×3" in again.reads()
        again.click("Finish")
        made = again.window.opened.value
    assert made.profile == Profile(player="Sam Roe", goals="Find the ferry.\nBurn it.")
    assert (made.character.fate, made.character.scores.wounds, made.character.money) == (5, 2, 15)
    names = [each.name for each in made.character.features]
    assert names == ["Cinder", "Pry bar", "Chalk", "Tunneller"]


def test_a_fable_animal_sets_out_with_gear_and_a_story(user):
    user.start().show_wizard("faunae")
    user.type("Hazel")
    click(user, "Next", "Next", "Next", "Next")
    user.fill("Money", 7)
    for name in ("Thorn", "Acorns"):
        user.click("Add gear")
        user.fill("Name", name)
        user.fill("Weight", "1/4")
        user.click("Save")
    click(user, "Remove", "Next")
    user.fill("Pronouns", "she")
    draft = user.window.opened
    draft.start_over()
    assert draft.value.profile == Profile()
    draft.undo()
    user.click("Finish")
    made = user.window.opened.value
    assert [(each.name, each.weight) for each in made.character.gear] == [("Acorns", 0.25)]
    assert (made.character.money, made.profile.pronouns) == (7, "she")


def test_a_successor_sees_the_inheritance_and_pays_for_gear_with_it(user):
    draft = start(user)
    old = hero(rank=3, money=40, features=(Feature("rope", Kind.GEAR, "Rope", weight=2),))
    succession.begin(draft, Inheritance("Ilse", old, ("rank", "money", "gear")), afresh=False)
    click(user, "Next", "Next", "Wounds", "Roll 2d3 for Fate", "Roll 2d3 for damage")
    click(user, "Next", "Next", "Pay for the gear", "Plain gear")
    user.fill("Name", "Lamp")
    user.fill("Price", 25)
    user.click("Add")
    assert "You also inherit 40 in money and Rope." in user.reads()
    assert "That leaves 15." in user.reads()
    user.click("Not a successor")
    assert "The gear costs 25, and you have 0." in user.reads()
    draft.undo()
    user.click("Skip")
    assert {"Lamp and Rope", "15", "Rank"} <= set(user.reads().splitlines())
    user.click("Finish")
    made = user.window.opened.character
    assert (made.rank, made.money, len(made.gear)) == (3, 15, 2)


def test_a_fable_animal_inherits_money(user):
    dead = Animal(characteristics=Characteristics(strength=-1), money=12)
    user.open(document(dead, "Ash", "faunae"))
    click(user, "Epitaph", "Make the next character", "Money (12)", "Begin")
    user.fill("Name", "Elm")
    user.click("5  Gear")
    user.fill("Money", 3)
    assert "You also inherit 12 in money." in user.reads()
    click(user, "Next", "Finish")
    assert user.window.opened.character.money == 15


def test_the_first_tour_waits_for_the_starting_damage(qtbot, workspace):
    with User(workspace, is_new=True) as user:
        start(user)
        set_next_rolls(workspace, 2, 3, 2, 2, 3)
        click(user, "Next", "Next", "Roll 2d3 for Fate", "Fear", "Roll 2d3 for damage", "Next")
        click(user, "Skip to the end", "Finish")
        for name in ("Roll a d6", "Done"):
            assert "End the tour" not in user.reads(user.window)
            user.click(name)
        assert "End the tour" in user.reads()


def finish_with_damage(user, *faces):
    start(user)
    click(user, "Next", "Next", "Wounds", "Roll 2d3 for Fate")
    set_next_rolls(user.workspace, *faces)
    click(user, "Roll 2d3 for damage", "Next", "Skip", "Finish")
    return user.window.opened


def test_undo_asks_again_about_the_starting_damage_which_stays(user):
    made = finish_with_damage(user, 2, 2)
    user.click("Undo all of it")
    assert "the starting damage stays" in user.reads() and made.character.scores.wounds == 4
    user.click("Roll the rest")
    assert made.character.afflictions != hero().afflictions
    user.click("Undo all of it")
    assert made.question and made.character.scores.wounds == 4
    assert made.character.afflictions == hero().afflictions
    click(user, "Roll the rest", "Done")
    assert [each.title for each in made.value.chronicle].count("Starting damage") == 1


def test_starting_damage_that_asks_nothing_cannot_be_undone(user):
    made = finish_with_damage(user, 1, 1)
    while user.dialog:
        user.dialog.reject()
    user.menu("Undo")
    assert "the starting damage stays" in user.reads() and made.character.scores.wounds == 2
