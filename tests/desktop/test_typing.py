"""Numbers, dice and searches, typed key by key in the real windows."""

import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtTest import QTest

from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play.players_view import campaign_log
from tests.making import document, hero, set_next_rolls


def open_money(user):
    opened = user.open(document())
    user.window.sheet.tabs.show_page(1)
    user.click("Gain or spend")
    return opened


@pytest.mark.parametrize(("typed", "money"), [("10+5", 15), ("1000000", 10**6), ("1,000", 1000)])
def test_no_key_is_dropped(user, typed, money):
    opened = open_money(user)
    user.type(typed)
    user.press("Return")
    assert opened.character.money == money


@pytest.mark.parametrize(("typed", "cause"), [("2.50", "not a whole number"), ("-5", "least is 0")])
def test_a_refusal_is_shown_at_once_and_blocks_the_form(user, typed, cause):
    opened = open_money(user)
    user.type(typed)
    assert cause in user.reads() and not user.find("Gain").isEnabled()
    user.press("Return")
    assert (user.find("Amount").text(), opened.character.money) == (typed, 0)
    user.fill("Amount", "2")
    assert cause not in user.reads() and user.find("Gain").isEnabled()


def test_steps_stay_in_range_and_in_the_sheets_digits(user):
    usual = QLocale()
    QLocale.setDefault(QLocale("ar_EG"))
    try:
        open_money(user)
        box = user.find("Amount")
        user.press("Down", "Up", "Up", "Up")
        for x in (box.width() - 8, 8, 8):
            QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(x, 10))
        assert box.text() == "2"
    finally:
        QLocale.setDefault(usual)


def test_a_refusal_on_another_tab_is_still_shown(user):
    user.open(document())
    user.menu("Override")
    user.fill("Physique: Base", "6.5")
    user.turn_to("Damage")
    assert "Physique: Base: “6.5” is not a whole number." in user.reads()
    user.press("Return")
    assert user.dialog.focusWidget() is user.find("Physique: Base")


def test_the_wizard_keeps_a_sum_while_it_is_typed(user):
    window = user.start()
    window.show_wizard("faunae")
    window.opened.rename("Hazel")
    window.opened.go_to(2)
    box = user.find("Strength")
    box.setFocus()
    user.type("1+")
    assert not user.find("Next").isEnabled()
    user.type("10")
    assert box.text() == "1+10" and user.find("Next").isEnabled()
    assert window.opened.state.choices.characteristics.strength == 11


def test_a_label_reaches_the_roll_log_and_the_gms_log(user):
    opened = user.open(document())
    user.fill("Any dice", "1W20+5 # attack")
    user.press("Return")
    assert opened.value.rolls[-1].title == "1d20+5 (attack)"
    gm = user.start(opened.path, gm=True)
    user.fill("Any dice", "2d6 + 1d4 fire")
    user.press("Return")
    assert any("2d6+1d4 (fire)" in row.text for row in campaign_log(gm.campaign, 10))


def test_a_weapons_damage_may_have_a_label(user):
    brand = Feature(
        "b", Kind.GEAR, "Brand", weapon=Weapon(Harm(Track.WOUNDS, "1W6 fire")), equipped=True
    )
    opened = user.open(document(hero(features=(brand,))))
    set_next_rolls(user.workspace, 2, 4)
    user.do("Brand")
    assert "4 Wounds" in opened.value.chronicle[-1].detail


def test_the_library_is_searched_without_accents(user):
    for name in ("Zoë", "İpek", "Ann", "Bo", "Cy", "Di"):
        user.workspace.files.release(user.workspace.library.add(document(name=name)))
    user.start().show_welcome()
    user.fill("Search your characters", "zoe")
    found = user.reads()
    assert "Zoë" in found and "İpek" not in found
