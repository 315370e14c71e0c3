"""The example adventure, from the welcome screen to its recap."""

import shutil

import pytest

from mm_desktop.campaign.pieces import kind_of
from mm_desktop.campaign.price import price_for
from mm_desktop.play.campaign_library import campaigns, open_campaign
from mm_desktop.play.example import own_copy
from mm_desktop.play.exporting import export_campaign
from mm_desktop.play.restoring import restore
from mm_desktop.storage import archive
from mm_desktop.storage.adventure import Person
from mm_desktop.storage.handouts import Handout, Loot
from mm_desktop.storage.hazards import Hazard
from tests.making import decline_all, workspace_at

PARTY = ["Brannoch Vey", "Ilse Marrow", "Odo Pell"]
PLAY_BUTTON = 2


@pytest.fixture
def gm(user):
    user.start()
    user.click("Run the example adventure")
    return user.window


def put_in_play(user, campaign, row, piece):
    """Click a piece's button, and check that it did what it is for."""
    user.click_cell("In this scene", row, PLAY_BUTTON)
    if isinstance(piece, Person):
        assert piece.manner in user.reads(user.dialog)
        user.press("Escape")
    elif isinstance(piece, Handout):
        assert campaign.value.on_display == piece.id
    elif isinstance(piece, Loot):
        for number, gear in enumerate(piece.gear, 1):
            user.pick(f"{number}. {gear.name}: to whom", "Odo Pell")
        user.click("Give")
        held = {gear.name for each in campaign.party.members for gear in each.character.features}
        assert {gear.name for gear in piece.gear} <= held
    elif isinstance(piece, Hazard):
        for member in campaign.party.members:
            decline_all(member.opened)
            assert member.document.chronicle[-1].cause == piece.name
    else:
        assert any(foe.kind == piece.id for foe in campaign.value.encounter.foes)


def test_every_piece_is_put_in_play_and_the_recap_keeps_the_secrets(user, gm):
    campaign, adventure, played = gm.campaign, gm.campaign.value.adventure, set()
    assert list(campaign.names.values()) == PARTY and "not official" in user.reads()
    for scene in adventure.scenes:
        assert campaign.value.scene.id == scene.id
        for row, (piece, _) in enumerate(adventure.pieces_of(scene)):
            put_in_play(user, campaign, row, piece)
            played.add(piece)
        user.click("Played" if scene is adventure.scenes[-1] else "Next scene")
    assert played == set(adventure.pieces)
    user.turn_to("Recap")
    recap = user.find("Recap").clean_text
    for told in (*adventure.scenes, *adventure.handouts, adventure.loot[0].gear[0]):
        assert told.name in recap
    assert "Slack" not in recap and "half fare" not in recap


def test_no_single_threat_is_likely_to_end_a_character(gm):
    presenter, state = gm.page.controller.presenter, gm.campaign.state()
    for piece in state.campaign.adventure.pieces:
        assert kind_of(piece).checked(piece) == piece
        for threat in kind_of(piece).threats(presenter, piece):
            for member in state.members:
                *_, removed = price_for(presenter, member, threat.command_for).risks
                assert removed.most < 0.01


def test_each_library_has_one_copy_of_its_own(workspace, tmp_path):
    other = workspace_at(tmp_path / "other")
    assert own_copy(workspace) == own_copy(workspace) and not workspace.library.paths()
    assert own_copy(workspace).name != own_copy(other).name


def test_it_moves_to_another_laptop_with_its_pictures(workspace, tmp_path):
    ours, other = open_campaign(workspace, own_copy(workspace)), workspace_at(tmp_path / "other")
    export_campaign(ours, path := tmp_path / "a.mmlibrary")
    shutil.rmtree(workspace.folders.home)
    list(restore(other, archive.read(path)))
    moved = open_campaign(other, *campaigns(other))
    moved.rescan()
    assert moved.value.adventure == ours.value.adventure and list(moved.names.values()) == PARTY
    assert len(other.pictures.gather(moved.value)) == 2
