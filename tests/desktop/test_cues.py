"""The cards among the GM's cues, in the example adventure."""

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest

from mm_desktop.campaign.commands import PutFoesInPlay
from mm_desktop.engine.dice import parse_labelled
from tests.making import set_next_rolls


@pytest.fixture
def gm(user):
    user.start()
    user.click("Run the example adventure")
    user.window.resize(1366, 740)
    return user.window


def deal_damage(user, campaign, times):
    campaign.run(PutFoesInPlay("purser"))
    for _ in range(times):
        campaign.party.members[0].opened.log_dice(parse_labelled("1d6"), (3,))
    user.pause()


def call_a_check(user):
    set_next_rolls(user.workspace, 2, 2, 2)
    user.menu("Call a check")
    user.click("The whole party")
    user.fill("Why", "The ramp tips")
    user.click("Roll")
    user.pause()


def test_a_double_click_applies_one_cue(user, gm):
    deal_damage(user, gm.campaign, 2)
    user.click("Apply")
    QTest.mouseDClick(user.find("Apply"), Qt.MouseButton.LeftButton)
    assert gm.campaign.value.encounter.foes[0].damage == 2


def test_a_called_check_is_told_once_on_a_card_in_view_until_the_scene_ends(user, gm):
    deal_damage(user, gm.campaign, 5)
    call_a_check(user)
    card = gm.page.cues.calls.cards[0]
    assert card.shown.call.name == "The ramp tips" and len(card.shown.results) == 3
    assert all(each.text.startswith("2, Passed") for each in card.shown.results)
    assert not card.rows.cards[-1].visibleRegion().isEmpty() and not gm.toast.isVisible()
    user.click("Next scene")
    user.pause()
    assert not card.isVisible()


def test_results_are_said_in_passing_while_the_cues_are_out_of_view(user, gm):
    gm.resize(1024, 600)
    user.turn_to("Log")
    call_a_check(user)
    assert "2, Passed" in gm.toast.text()


def test_the_library_shows_a_hazards_odds_before_it_is_called(user, gm):
    user.turn_to("Hazards")
    user.click_cell("Library", 0, 2)
    assert not gm.campaign.value.calls and "%" in user.reads(user.dialog)
    user.click("Call it")
    assert gm.campaign.value.calls


def test_a_handout_that_is_left_on_the_display_can_be_taken_down_from_the_next_scene(user, gm):
    user.click_cell("In this scene", 1, 2)
    assert "On the players’ display" not in user.reads(gm)
    user.click("Next scene", gm)
    user.click("Take down", gm)
    assert gm.campaign.value.on_display is None


def test_money_is_shared_out_although_one_row_is_selected(user, gm):
    before = [each.character.money for each in gm.campaign.party.members]
    user.click_cell(gm.page.board.accessibleName(), 0, 0, at=0.2)
    gm.page.open_scene("far-bank")
    user.click_cell("In this scene", 1, 2)
    user.click("Give")
    assert [each.character.money - 10 for each in gm.campaign.party.members] == before


def test_one_button_for_several_attacks_does_not_read_as_a_bonus(user, gm):
    gm.campaign.run(PutFoesInPlay("purser"))
    cell = user.find("Turn order").cells.rows[-1][0]
    assert [label for label, _ in cell.buttons(QRectF(0, 0, 270, 32))] == ["3 attacks"]
