"""Room, order and the keyboard, while an adventure is prepared."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from mm_desktop.campaign import scene_commands as commands
from mm_desktop.desktop.forms.picture_box import PictureBox
from mm_desktop.engine.values import Refused
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.play.example import EXAMPLE, own_copy
from mm_desktop.play.exporting import export_campaign
from mm_desktop.play.restoring import restore
from mm_desktop.storage import archive
from mm_desktop.storage.adventure import Person
from mm_desktop.storage.foes import Attack, Foe
from tests.making import workspace_at

LONG_NOTES = "\n\n".join(["The ferry is late again."] * 40)


@pytest.fixture
def gm(user, workspace):
    window = user.start(own_copy(workspace))
    window.resize(1366, 768)
    window.page.open_scene("crossing")
    user.pause()
    return window


def order(gm):
    return [each.id for each in gm.campaign.value.scene.pieces]


@pytest.mark.parametrize("size", [(1024, 600), (1366, 768), (1920, 1080)])
def test_long_notes_leave_the_pieces_in_view(user, gm, size):
    gm.resize(*size)
    gm.campaign.run(commands.EditScene("crossing", notes=LONG_NOTES))
    pieces, text = user.find("In this scene"), user.find("The scene’s text")
    assert pieces.visibleRegion().boundingRect().height() >= pieces.height() - 4
    assert text.height() >= 70
    text.setFocus()
    user.press("PgDown")
    assert text.verticalScrollBar().value() > 0


def test_a_short_window_folds_the_log_and_can_give_the_scene_all_its_room(user, gm):
    gm.resize(1024, 600)
    user.click("Played")
    page = gm.page.party_page
    assert "Scene played: The crossing" in user.reads()
    assert page.scene_panel.height() >= 200 and not page.table_log.isVisible()
    user.click("Log, notes and dice")
    assert user.find("Any dice").isVisible()
    gm.page.open_scene("landing")
    user.click("Enlarge")
    assert page.scene_panel.height() >= 450
    user.click("Enlarge")
    user.click("Edit this scene")
    assert user.find("Private notes").height() >= 300
    user.click("Done")
    assert page.board.isVisible()


def test_pieces_are_moved_by_key_and_by_menu(user, gm):
    gm.campaign.run(commands.PlacePieces("crossing", {"maud": 1}))
    pieces = user.find("In this scene")
    pieces.setFocus()
    pieces.set_current(2, 1)
    user.type("---")
    assert order(gm) == ["maud", "count", "chain"]
    user.type("m")
    user.menu("Move down")
    assert order(gm) == ["count", "maud", "chain"]
    gm.campaign.undo()
    assert order(gm) == ["maud", "count", "chain"]
    with pytest.raises(Refused, match="no longer in this scene"):
        gm.campaign.run(commands.MovePiece("crossing", "wick", 0))


@pytest.mark.parametrize("title", ["Party", "Foes", "Log"])
@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_tab_reaches_every_button(user, gm, title, key):
    user.turn_to(title)
    user.pause()
    reached = set()
    for _ in range(80):
        user.press(key)
        reached.add(gm.focusWidget())
    buttons = [each for each in user.shown(QAbstractButton, gm.page) if each.isEnabled()]
    assert [each.accessibleName() for each in buttons if each not in reached] == []


def test_down_goes_to_what_was_found_and_removing_it_tells_of_its_scenes(user, gm):
    user.press("Ctrl+K")
    user.type("chain jumps")
    user.press("Down")
    user.type("m")
    user.menu("Remove")
    assert order(gm) == ["count"] and "Also taken out of 1 scene." in user.reads()


def test_one_escape_does_not_lose_a_written_page(user, gm):
    user.click("Add to this scene")
    user.menu("New handout")
    user.press("Tab")
    user.type("Come at dusk")
    user.press("Escape")
    assert "not saved yet" in user.reads(user.dialog)
    user.press("Escape")
    assert user.dialog is None


def test_a_picture_gets_its_room_in_a_form_that_has_grown(user, gm):
    user.click("Add to this scene")
    user.menu("New foe")
    user.fill("Attack 1: name", "Bite")
    user.click("Choose a picture")
    user.choose_file(EXAMPLE / "purser.png")
    box = user.find("Picture", PictureBox)
    assert box.height() >= box.minimumSizeHint().height() > 110


def test_the_game_is_changed_until_something_depends_on_it(user):
    gm = user.start(gm=True)
    gm.campaign.run(commands.ChooseGame("machines"))
    gm.campaign.run(commands.KeepPiece(Person("hask", "Hask")))
    user.menu("Change the game")
    user.click("Change")
    user.pause()
    assert gm.page.game == "faunae" and gm.campaign.value.adventure.people
    gm.campaign.run(commands.KeepPiece(Foe("stoat", "Stoat", attacks=(Attack("Bite", "1d6"),))))
    user.menu("Change the game")
    user.click("Change")
    assert "First remove what is made for Faunae: Stoat." in user.reads()


def test_a_party_keeps_its_game(gm):
    with pytest.raises(Refused, match="The party plays Machines and Magic"):
        gm.campaign.run(commands.ChooseGame("faunae"))


def test_taken_pictures_move_on_without_the_campaign_they_came_from(user, workspace, tmp_path):
    source = own_copy(workspace)
    gm = user.start(new_campaign(workspace, "Next year").path)
    user.turn_to("Foes")
    user.click("Take from another campaign")
    user.click("Take everything")
    source.unlink()
    export_campaign(gm.campaign, path := tmp_path / "next.mmlibrary")
    list(restore(other := workspace_at(tmp_path / "other"), archive.read(path)))
    (purser,) = (each for each in gm.campaign.value.adventure.foes if each.id == "purser")
    assert other.pictures.read(purser.picture) == (EXAMPLE / "purser.png").read_bytes()
    assert len(other.pictures.gather(gm.campaign.value)) == 2
