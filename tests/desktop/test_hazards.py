"""A hazard in the real windows: its price first, one click, its results, and one undo."""

import pytest

from mm_desktop.campaign.scene_commands import AddScene, KeepPiece
from mm_desktop.storage.foes import Attack, Foe
from tests.making import document, hero, set_next_rolls
from tests.tour_of_hazards import HYMN, until_priced


@pytest.fixture
def wren(user):
    """Wren is on the GM's laptop, with no player to ask."""
    opened = user.workspace.library.add(document(hero(fate=0, points={"fear": 2})))
    user.start(opened.path, gm=True)
    user.pause()
    return opened


def test_a_scene_s_hazard_is_priced_then_called_in_one_click(user, wren):
    campaign = user.window.campaign
    campaign.run(AddScene("hall", "The pump hall"))
    campaign.run(KeepPiece(HYMN.but(stakes=HYMN.stakes.but(failure="1d3+2")), "hall"))
    until_priced(user)
    assert "fails 80% · succumbs 27% · affliction 27%" in user.reads()
    assert "Wren: fails 80%, affliction 27%" in user.reads()
    set_next_rolls(user.workspace, 17, 2)
    user.click_cell("In this scene", 0, 2)
    assert "succumbs 27%" not in user.reads()
    until_priced(user)
    assert "17, Failed by 13 · 4 Fear" in user.reads() and "succumbs 80%" in user.reads()
    user.menu("Undo")
    assert wren.character.points.fear == 2 and "Failed by 13 · 4 Fear" not in user.reads()


def test_one_is_made_on_the_spot_from_the_toolbar_and_kept(user, wren):
    user.click("Check…")
    user.menu("Call a hazard")
    user.fill("Name", "Falling slates")
    user.fill("On a success", "1")
    user.click("Keep it")
    set_next_rolls(user.workspace, 2)
    user.click("Call it")
    assert "2, Passed by 4 · 1 Wounds" in user.reads() and wren.character.points.wounds == 1
    assert [each.name for each in user.window.campaign.value.adventure.hazards] == [
        "Falling slates"
    ]
    user.click("Close the results")
    assert "Passed by 4 · 1 Wounds" not in user.reads()


def test_each_of_a_foe_s_attacks_is_priced(user, wren):
    attacks = (Attack("Nip", "1", can_be_parried=False), Attack("Maul", "7", can_be_parried=False))
    user.window.campaign.run(AddScene("hall", "The pump hall"))
    user.window.campaign.run(KeepPiece(Foe("hound", "Hound", rating=10, attacks=attacks), "hall"))
    until_priced(user)
    assert "Wren: is hit 50%" in user.reads() and "is hit 50% · succumbs 50%" in user.reads()
