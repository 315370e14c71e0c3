"""Handouts in the real windows, from choosing a picture to reading it."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage

from mm_desktop.campaign.handout_commands import GiveHandout
from mm_desktop.campaign.scene_commands import AddScene, KeepPiece
from mm_desktop.desktop.forms.picture_box import PictureBox
from mm_desktop.pdf import export
from mm_desktop.play.campaign_library import add_files, new_campaign
from mm_desktop.play.handouts import with_pictures
from mm_desktop.storage.document import decode
from mm_desktop.storage.handouts import Handout
from tests.making import document
from tests.tour_of_handouts import SCENE, a_map

LETTER = Handout("letter", "The letter", "Come *alone* <b>")


@pytest.fixture
def gm(user):
    window = user.start(user.workspace.library.add(document()).path, gm=True)
    window.campaign.run(AddScene("hall", "The pump hall"))
    window.campaign.run(KeepPiece(LETTER, "hall"))
    return window


@pytest.mark.parametrize("how", ["choose", "drop", "paste"])
def test_a_picture_is_chosen_dropped_or_pasted(user, gm, tmp_path, how):
    path = tmp_path / "map.png"
    path.write_bytes(a_map())
    user.click_cell(SCENE, 0, 1)
    if how == "choose":
        user.click("Choose a picture")
        user.choose_file(path)
    elif how == "drop":
        data, copy = QMimeData(), Qt.DropAction.CopyAction
        data.setUrls([QUrl.fromLocalFile(path)])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        user.shown(PictureBox)[0].dropEvent(QDropEvent(QPointF(), copy, data, *keys))
    else:
        QGuiApplication.clipboard().setImage(QImage(str(path)))
        user.click("Paste a picture")
        QGuiApplication.clipboard().clear()
    user.click("Save")
    content = user.workspace.pictures.read(gm.campaign.value.adventure.handouts[0].picture)
    assert Image.open(io.BytesIO(content)).size == (900, 600)


def test_one_click_opens_the_display_with_it_and_another_takes_it_down(user, gm):
    user.click_cell(SCENE, 0, 2)
    user.pause()
    assert "Come alone <b>" in gm.display.picture.accessibleName()
    assert "On the display" in user.reads(gm)
    gm.campaign.undo()
    user.pause()
    assert "Come alone" not in gm.display.picture.accessibleName()


def test_the_player_is_told_without_losing_the_keyboard_and_can_read_it_again(user):
    opened = user.workspace.library.add(document())
    user.start(opened.path)
    campaign = new_campaign(user.workspace, "Ashfall")
    add_files(campaign, [opened.path])
    letter = LETTER.but(picture=user.workspace.pictures.add(a_map()))
    campaign.run(KeepPiece(letter))
    user.turn_to("Story")
    focused = user.window.focusWidget()
    campaign.run(GiveHandout("letter", (opened.value.id,)))
    assert "A handout from the GM" in user.reads()
    assert user.window.focusWidget() is focused and not user.dialog
    user.click("Later")
    assert "A handout from the GM" not in user.reads()

    sheet = with_pictures(opened.value, user.workspace.pictures)
    for notes, expected in ((False, []), (True, [letter.picture])):
        printout = export.compose(export.PrintJob("a4", [sheet], notes))
        carried = decode(*printout.attachments.values())
        assert (list(carried.pictures), bool(carried.handouts)) == (expected, notes)

    user.window.resize(1024, 600)
    user.click("Handouts")
    user.click_cell("Your handouts", 0, 0)
    assert user.dialog.heading.text() == "The letter"
    campaign.undo()
    user.pause()
    assert not user.dialog and not opened.value.handouts
