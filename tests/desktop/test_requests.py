"""Requests in the real windows, with the GM and the player on one laptop."""

import pytest

from tests.making import document, hero, set_next_rolls
from tests.players import Players


@pytest.fixture
def seats(user):
    opened = user.open(document(hero(points={"wounds": 4})))
    sheet = user.window
    user.start(opened.path, gm=True)
    user.pause()
    return opened, sheet, user.window


def call_a_check(user):
    user.menu("Call a check")
    user.fill("Why", "The floor gives way")
    user.click("Roll")
    user.pause()


def test_a_request_says_who_asks_and_why_and_leaves_the_keyboard_alone(user, seats):
    opened, sheet, gm = seats
    field = sheet.sheet.dice.any_dice.field
    field.setFocus()
    call_a_check(user)
    assert not user.dialog and sheet.focusWidget() is field
    for words in ("The GM of Our campaign asks", "The floor gives way", "30% pass"):
        assert words.lower() in user.reads(sheet).lower()
    assert "Settle for Wren" in user.reads(gm)
    user.click("Choose how", sheet)
    user.click("Luck")
    set_next_rolls(user.workspace, 2)
    user.click("Roll")
    assert opened.character.spent.fate == 1 and opened.value.chronicle[-1].result.startswith(
        "2, Passed"
    )
    assert "Roll as asked" not in user.reads(sheet) and "Settle for" not in user.reads(gm)


def test_one_click_leads_to_the_player_s_real_die(user, seats):
    opened, sheet, _ = seats
    call_a_check(user)
    user.workspace.roller.real_dice = True
    user.click("Roll as asked", sheet)
    user.fill("Type the face", 5)
    user.press("Return")
    assert opened.value.chronicle[-1].result.startswith("5, Passed")


def test_the_gm_settles_a_rest_and_the_player_s_form_closes(user, seats):
    opened, sheet, gm = seats
    user.menu("Rest…")
    user.click("Rest")
    user.click("Choose how", sheet)
    user.find("Settle for Wren", within=gm).click()
    user.pause()
    assert not (user.dialog or opened.waiting) and opened.character.points.wounds < 4


def test_a_character_whose_window_has_closed_is_not_asked(user, seats):
    opened, sheet, _ = seats
    sheet.close()
    set_next_rolls(user.workspace, 2)
    call_a_check(user)
    assert opened.value.chronicle[-1].result.startswith("2, Passed")


def test_the_gm_settles_for_one_or_for_all_at_a_live_table(user, tmp_path):
    user.start(gm=True)
    with Players(user, tmp_path) as players:
        ann, bo, cy = (players.join(document(name=name)) for name in ("Ann", "Bo", "Cy"))
        call_a_check(user)
        players.until(lambda: all(each.member.presence == "deciding" for each in players))
        user.click("Settle for Bo")
        players.until(lambda: bo.member.presence == "here")
        assert bo.opened.value.chronicle[-1].result and ann.opened.request and cy.opened.request
        user.click("Settle for all 2")
        players.until(lambda: not user.window.campaign.value.outbox)
        assert all(each.opened.value.chronicle[-1].result for each in players)
        assert "Settle for" not in user.reads()
