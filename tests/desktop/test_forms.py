"""The keyboard in forms."""

from tests.making import BRAMBLE, document


def test_enter_still_saves_after_turning_to_another_tab(user):
    opened = user.open(document())
    user.menu("Override")
    user.fill("Physique: Base", 7)
    user.turn_to("Damage")
    user.press("Return")
    assert opened.character.bought.physique == 7


def test_typing_goes_on_after_a_first_digit_and_replaces_a_suggestion(user):
    opened = user.open(document())
    user.click("More")
    user.menu("Save this check")
    user.type("Shove")
    user.press("Return")
    assert opened.character.favourites[0].name == "Shove"
    user.start(opened.path, gm=True)
    user.click_cell("The party", 0, 1)
    user.type("12")
    assert user.find("Amount").text() == "12"


def test_fields_that_a_menu_opens_take_the_keyboard(user):
    user.open(document())
    user.click("More")
    user.menu("Oppose")
    assert user.window.focusWidget() is user.find("Their ability")


def test_a_forced_tick_does_not_outlast_its_cause(user):
    user.start(user.start(BRAMBLE).opened.path, gm=True)
    user.pause()
    user.menu("Call a check")
    user.pick("Common check", "Estimate")
    assert user.find("Only you see it").isChecked()
    user.pick("Common check", "Hide")
    assert not user.find("Only you see it").isChecked()
