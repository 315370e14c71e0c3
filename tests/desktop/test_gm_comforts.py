"""What the GM's screen remembers, and what it offers first."""

import pytest
from PySide6.QtWidgets import QApplication, QCheckBox

from mm_desktop.desktop.gm.window import GmWindow
from tests.driver import User, settle
from tests.making import BRAMBLE, ODO, document, sample


@pytest.mark.parametrize("with_display", [True, False])
def test_the_campaign_comes_back_without_its_table(user, restart, with_display):
    user.start()
    gm = user.start(gm=True)
    gm.open_table()
    if with_display:
        user.click("Player display")
    path = gm.campaign.path
    user.app.sync()
    QApplication.closeAllWindows()
    user.app.sync()
    with User(restart()) as again:
        again.start()
        gm = again.window
        assert gm.campaign.path == path and gm.table is None
        assert bool(gm.display) == with_display and len(again.app.windows) == 1 + with_display
        assert QApplication.activeWindow() is gm


def test_a_gm_who_went_back_to_playing_gets_their_sheet(user, restart):
    gm = user.start(gm=True)
    user.app.sync()
    gm.close()
    user.open(document(name="Ann"))
    user.app.sync()
    user.quit()
    with User(restart()) as again:
        assert again.start().opened.value.name == "Ann"
        assert not any(isinstance(each, GmWindow) for each in again.app.windows)


def test_characters_are_ticked_in_a_list_of_the_library(user, workspace):
    for each in (document(name="Ann"), document(name="Bob"), sample(BRAMBLE)):
        workspace.library.add(each)
    gm = user.start(gm=True)
    user.menu("Add from my library")
    for name in ("Ann", "Bramble", "Add"):
        user.click(name)
    assert "one game" in user.reads()
    user.click("Bramble")
    user.click("Add")
    assert list(gm.campaign.names.values()) == ["Ann"]
    user.menu("Add from my library")
    assert [box.text()[:3] for box in user.shown(QCheckBox)] == ["Bob"]


@pytest.mark.parametrize(
    ("path", "item"), [(ODO, "Rest…"), (ODO, "Experience"), (BRAMBLE, "Rest…")]
)
def test_rests_and_experience_start_with_everyone(user, workspace, path, item):
    party = [workspace.library.duplicate(sample(path)) for _ in range(2)]
    gm = user.start(*(each.path for each in party), gm=True)
    user.pause()
    gm.page.controller.selected = [party[0].value.id]
    user.menu(item)
    assert [box.isChecked() for box in user.shown(QCheckBox)][-2:] == [True, True]


def test_packs_are_in_the_menu(user):
    user.start(gm=True)
    user.menu("Content packs")
    assert user.dialog.heading.text() == "Content packs"


def test_panes_are_resized_by_keyboard_and_remembered(user):
    gm = user.start(gm=True)
    before = gm.page.turns.width()
    user.find("Width of the board").setFocus()
    user.press("Left", "Left")
    user.pause()
    assert gm.page.turns.width() == before + 48
    gm._new("Another")
    settle()
    assert gm.page.turns.width() == before + 48


def test_a_newcomer_to_the_party_selects_nobody(user, workspace):
    ann, bob = (workspace.library.add(document(name=name)) for name in ("Ann", "Bob"))
    workspace.files.save()
    gm = user.start(ann.path, gm=True)
    user.click_cell("The party", 0, 0)
    assert list(gm.page.controller.selected) == [ann.value.id]
    user.start(bob.path, gm=True)
    user.pause()
    assert len(gm.campaign.party.members) == 2 and not gm.page.controller.selected
