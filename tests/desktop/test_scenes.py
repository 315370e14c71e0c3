"""Preparing scenes and a library, in the GM's real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from mm_desktop.campaign import scene_commands as commands
from mm_desktop.desktop.widgets.formatted import rich_text
from mm_desktop.desktop.widgets.layout import ScrollArea
from mm_desktop.engine.values import LIST_LENGTH, TEXT_LENGTH, Refused
from mm_desktop.games.registry import GAMES
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.storage import campaign as campaign_file
from mm_desktop.storage.adventure import Adventure, Person, Placed, Scene
from mm_desktop.storage.foes import Foe
from tests.making import BRAMBLE, document, sample


def prepare(campaign):
    for name in ("Lift", "Hall", "Chapel"):
        campaign.run(commands.AddScene(name.lower(), name))
    campaign.run(commands.EditScene("hall", read_aloud="The **brine** is cold."))
    campaign.run(commands.KeepPiece(Foe("hound", "Brine hound"), "hall", 3))
    campaign.run(commands.KeepPiece(Person("hask", "Hask", notes="He fears the *Briné*.")))


@pytest.fixture(params=GAMES)
def gm(request, user, workspace):
    sheet = document(name="Ann") if request.param == "machines" else sample(BRAMBLE)
    window = user.start(workspace.library.add(sheet).path, gm=True)
    window.resize(1366, 768)
    prepare(window.campaign)
    user.pause()
    return window


def names(gm):
    return [each.name for each in gm.campaign.value.adventure.scenes]


def listed(user, name="Library"):
    grid = next(each for each in user.shown() if each.accessibleName() == name)
    return [cells[1].name for cells in grid.cells.rows]


def tick(user, name):
    texts = [cells[0].accessible_text() for cells in user.find("Library").cells.rows]
    user.click_cell("Library", next(at for at, text in enumerate(texts) if name in text), 0, 0.02)


def test_a_scene_is_written_in_place_and_one_undo_takes_the_writing_back(user, gm):
    user.click("Add a scene")
    user.type("The way out")
    user.press("Return")
    user.type("Light, at last.")
    user.fill("Private notes", "- It is a trap")
    user.press("Escape")
    scene = gm.campaign.value.scene
    assert (scene.name, scene.read_aloud) == ("The way out", "Light, at last.")
    assert "• It is a trap" in user.reads()
    user.press("Ctrl+Z")
    assert (gm.campaign.value.scene.name, gm.campaign.value.scene.notes) == ("Scene 4", "")
    user.press("Ctrl+Z")
    assert names(gm) == ["Lift", "Hall", "Chapel"] and "Scene 4" not in user.reads()


def test_scenes_are_moved_ticked_duplicated_and_removed_by_keyboard(user, gm):
    before = gm.campaign.value.adventure
    user.click_cell("Scenes", 1, 0)
    user.type("-x")
    assert names(gm) == ["Hall", "Lift", "Chapel"] and "Hall, played, the current" in user.reads()
    user.type("m")
    user.menu("Duplicate")
    user.pause()
    user.press("Delete")
    copy = gm.campaign.value.scene
    assert (copy.name, copy.done, copy.pieces) == ("Hall (copy)", False, (Placed("hound", 3),))
    for _ in range(4):
        gm.campaign.undo()
    assert gm.campaign.value.adventure == before and gm.campaign.value.scene.name == "Hall"


def test_a_drag_is_one_undo(user, gm):
    view, left = user.find("Scenes").viewport(), Qt.MouseButton.LeftButton
    QTest.mousePress(view, left, pos=QPoint(30, 14))
    for y in (42, 70):
        QTest.mouseMove(view, QPoint(30, y))
    QTest.mouseRelease(view, left, pos=QPoint(30, 70))
    assert names(gm) == ["Hall", "Chapel", "Lift"]
    gm.campaign.undo()
    assert names(gm) == ["Lift", "Hall", "Chapel"]


def test_the_next_scene_is_remembered_and_one_click_puts_its_foes_in_play(user, gm):
    user.click("Next scene")
    user.pause()
    saved = campaign_file.decode(gm.campaign.path.read_bytes())
    assert saved.scene.name == "Hall" and saved.adventure.scenes[0].done
    assert listed(user, "In this scene") == ["3 × Brine hound"]
    user.click_cell("In this scene", 0, 2)
    assert len(gm.campaign.value.encounter.foes) == 3


def test_a_scene_takes_new_pieces_and_those_of_the_library(user, gm):
    user.click("Add to this scene")
    user.menu("New person")
    user.click("Save")
    assert "Type a name." in user.reads()
    user.fill("Name", " Old  Wenna ")
    user.fill("Notes", "Knows the **tides**")
    user.click("Save")
    user.click("Add to this scene")
    user.menu("From the library")
    tick(user, "Brine hound")
    user.fill("How many", 2)
    user.click("Add")
    user.pause()
    assert listed(user, "In this scene") == ["Old Wenna", "2 × Brine hound"]
    user.click_cell("In this scene", 0, 2)
    assert "<b>tides</b>" in user.reads()
    user.dialog.reject()
    user.click_cell("In this scene", 1, 3)
    user.menu("Take out")
    assert len(gm.campaign.value.scene.pieces) == len(gm.campaign.value.adventure.foes) == 1


def test_one_search_finds_scenes_and_every_kind_by_name_or_text(user, gm):
    user.turn_to("People")
    assert listed(user) == ["Hask"]
    user.press("Ctrl+K")
    user.type("BRINE ")
    assert listed(user) == ["Brine hound", "Hall", "Hask"]
    user.click_cell("Library", 0, 3)
    user.menu("Remove")
    assert listed(user) == ["Hall", "Hask"] and not gm.campaign.value.adventure.scenes[1].pieces
    gm.campaign.undo()
    user.click_cell("Library", 1, 2)
    user.pause()
    assert listed(user, "In this scene") == ["3 × Brine hound"]


def other_campaign(workspace, game):
    other = new_campaign(workspace, "Last year")
    other.run(commands.ChooseGame(game))
    prepare(other)
    other.run(commands.TickScene("hall"))
    return other.value.adventure


def test_a_scene_is_taken_from_another_campaign_with_its_pieces_and_only_once(user, workspace):
    theirs = other_campaign(workspace, "faunae")
    gm = user.start(gm=True)
    user.turn_to("Foes")
    user.click("Take from another campaign")
    tick(user, "Hall")
    user.click("Take")
    user.pause()
    ours = gm.campaign.value.adventure
    assert ours.scenes == (theirs.scenes[1].but(done=False),) and ours.pieces == theirs.foes
    assert gm.page.game == "faunae" and listed(user) == ["Brine hound"]
    for _ in range(2):
        user.click("Take from another campaign")
        user.click("Take everything")
    assert "has all of that already" in user.reads()
    assert names(gm) == ["Hall", "Lift", "Chapel"] and len(gm.campaign.value.adventure.pieces) == 2


def test_another_games_campaign_is_refused(user, workspace):
    theirs = other_campaign(workspace, "faunae")
    gm = user.start(workspace.library.add(document()).path, gm=True)
    user.turn_to("Foes")
    user.click("Take from another campaign")
    refusal = "That is for Faunae, and this campaign is for Machines and Magic."
    assert refusal in user.reads() and not user.find("Take").isEnabled()
    with pytest.raises(Refused, match=refusal):
        gm.campaign.run(commands.TakeFromCampaign("faunae", theirs))


def test_a_campaign_with_no_party_asks_for_its_game(user):
    gm = user.start(gm=True)
    user.turn_to("Foes")
    assert not user.find("New foe").isEnabled()
    user.click("Faunae")
    user.click("New foe")
    user.fill("Name", "Stoat")
    user.click("Save")
    assert gm.campaign.value.game == gm.page.game == "faunae" and listed(user) == ["Stoat"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert "Which game is this for?" in user.reads()


def test_a_small_screen_reaches_everything_without_scrolling_the_window(user, gm):
    gm.resize(1024, 600)
    gm.page.open_scene("hall")
    outer = gm.page.findChild(ScrollArea)

    def fits():
        user.pause()
        return not (outer.horizontalScrollBar().maximum() or outer.verticalScrollBar().maximum())

    assert fits() and gm.page.turns.isVisible()
    if not gm.page.sidebar.isVisible():
        user.click("Show the sidebar")
    assert fits()
    for title in ("Foes", "Log", "Recap", "Party"):
        user.click(f"{title} page")
        assert fits() and gm.page.sidebar.isVisible()
    user.click_cell("In this scene", 0, 2)
    assert fits() and gm.page.turns.isVisible()


def test_a_double_click_acts_once(user, gm):
    gm.page.open_scene("hall")
    grid, sent = user.find("In this scene"), []
    gm.page.controller.perform = sent.append
    place = grid.visualRect(grid.model().index(0, 2)).center()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QTest.mouseDClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert [each.label for each in sent] == ["Put in play"]


def test_what_could_not_be_read_back_is_refused_and_nothing_changes(workspace):
    campaign = new_campaign(workspace, "Long")
    full = Adventure(tuple(Scene(f"s{n}", "Room") for n in range(LIST_LENGTH)))
    campaign.change("set-up", campaign.value.but(adventure=full))
    wordy = Person("hask", "Hask", notes="a" * (TEXT_LENGTH + 1))
    for command in (commands.AddScene("more", "One more"), commands.KeepPiece(wordy)):
        with pytest.raises(Refused, match="cannot be saved"):
            campaign.run(command)
    assert campaign.value.adventure == full


def test_markup_in_a_scene_is_shown_as_text(qapp):
    typed = '<img src="map.png"> <a href="x">&amp;</a>'
    assert (
        QTextDocumentFragment.fromHtml(rich_text(f"**So** {typed}")).toPlainText() == f"So {typed}"
    )
