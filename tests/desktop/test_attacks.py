"""A foe's attack on the GM's screen and on its target's sheet."""

import io

import pytest
from PIL import Image

from mm_desktop.campaign.commands import AddFoes, HideFoe
from mm_desktop.desktop.gm.piece_list import PieceList
from mm_desktop.storage.adventure import Placed, Scene
from mm_desktop.storage.foes import Attack, Foe
from tests.making import document, hero, set_next_rolls

HOUND = Foe(
    "hound",
    "Brine Hound",
    rating=10,
    attacks=(Attack("Bite", "1d6+2"), Attack("Howl", "2d3", "fear", can_be_parried=False)),
    traits="blind, swims",
    notes="It follows the **sound** of the pumps.",
)


@pytest.fixture
def ann(user, workspace):
    party = [workspace.library.add(document(hero(0), name)) for name in ("Ann", "Bob")]
    user.start(party[0].path)
    user.start(*(each.path for each in party), gm=True).campaign.run(AddFoes(HOUND, 2))
    user.pause()
    return party[0]


def test_a_foes_card_sends_its_picture_and_no_more_to_the_display(user, workspace, ann):
    gm, content = user.window, io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(content, "PNG")
    picture = workspace.pictures.add(content.getvalue())
    gm.campaign.run(AddFoes(HOUND.but(name="Eel", picture=picture)))
    user.pause()
    gm.page.turns.list.set_current(4)
    gm.page.turns.list.on_enter(4, 0)
    assert "blind, swims" in user.reads()
    user.click("Show the players its picture")
    user.pause()
    shown = gm.display.picture.view.handout
    assert (shown.name, shown.text, shown.picture) == ("Eel", "", picture)
    gm.campaign.run(HideFoe(shown.id))
    user.pause()
    assert gm.display.picture.view.handout is None


def test_an_attack_goes_from_its_button_to_a_parry_on_the_sheet(user, workspace, ann):
    sheet = user.app.windows[-2]
    user.click_cell("Turn order", 2, 0, at=0.95)
    user.pause()
    user.click("Ann")
    user.click("Bite")
    assert "Brine Hound 1: Bite" in user.reads() and "50%" in user.reads()
    set_next_rolls(workspace, 9)
    user.click("Roll to hit")
    user.pause()
    assert "Parry: Stops it" in user.reads(sheet) and "Take the hit: " in user.reads(sheet)
    set_next_rolls(workspace, 2)
    user.click("Parry", sheet)
    assert ann.value.chronicle[-1].result == "2, Parried" and not ann.character.points.wounds


def test_a_scenes_foes_are_put_in_play_by_one_click_and_not_by_a_second(user, ann):
    campaign = user.window.campaign
    scene = Scene("hall", "The pump hall", pieces=(Placed("rat", 3),))
    adventure = campaign.value.adventure.but(scenes=(scene,), foes=(Foe("rat", "Rat"),))
    campaign.record(campaign.value.but(adventure=adventure))
    user.pause()
    user.click_cell("Scenes", 0, 0)
    user.pause()
    (pieces,) = user.shown(PieceList)
    for _ in range(2):
        user.click_cell(pieces.accessibleName(), 0, 2)
        user.pause()
    assert [foe.name for foe in campaign.value.encounter.foes[2:]] == ["Rat 1", "Rat 2", "Rat 3"]
    assert pieces.cells.rows[0][2].text == "In play"
