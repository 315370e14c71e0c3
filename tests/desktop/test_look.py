"""The tracks' key, the tour, and changes of zoom and theme."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.games.machines.desktop.tracks import ABILITY, LEVELS
from tests.driver import User
from tests.making import BRAMBLE, BRANNOCH, ILSE, document, long_chronicle, set_next_rolls

TRACKS = "Abilities and damage tracks"
CHANGES = ("Larger text", "Light", "Larger text", "High contrast", "Smaller text")


def test_a_level_explains_itself_and_the_key_uses_the_current_track(user):
    user.open(document())
    user.click_cell(TRACKS, 2, LEVELS, at=0.27)
    assert "Stress 6, not reached: Fear +1." in user.reads()
    assert "Stress, next at 3: Reaction −1" in user.reads()
    user.click("What do the marks mean?")
    assert "At 8, 12 and 16: Focus falls too." in user.reads()


def test_a_large_window_magnifies_the_tracks_and_clicks_still_land(user):
    user.open(document())
    user.window.resize(1920, 1020)
    assert user.find(TRACKS).magnification > 1.2
    user.click_cell(TRACKS, 0, LEVELS, at=0.47)
    assert "Wounds 10, not reached" in user.reads()


def test_zoom_and_theme_keep_a_check_a_result_and_half_typed_damage(user):
    opened = user.open(document())
    user.pick("Difficulty", "Easy")
    user.fill("Any dice", "2d1+40")
    user.press("Return")
    user.find(TRACKS).setFocus()
    user.press("Down")
    user.type("2d")
    before = user.reads()
    for change in CHANGES:
        user.menu(change)
        assert user.reads() == before and "42" in before
    assert user.find("Difficulty").currentText().startswith("Easy")
    user.type("1")
    user.press("Return")
    assert opened.character.points.fatigue == 2


def test_a_field_in_use_stays_in_view_as_the_text_grows(user):
    user.open(document())
    user.window.resize(1366, 700)
    user.type("2d")
    for _ in range(4):
        user.menu("Larger text")
        assert not user.find("Amount").visibleRegion().isEmpty()


def test_zoom_and_theme_keep_the_tab_its_search_and_its_place(user):
    user.open(document(chronicle=long_chronicle(300)))
    user.menu("Chronicle")
    user.fill("Search", "wounds")
    user.pause()
    entries = max(user.shown(Grid), key=lambda grid: len(grid.cells.rows))
    entries.verticalScrollBar().setValue(entries.rowViewportPosition(100) + 20)
    for change in CHANGES:
        user.menu(change)
        assert user.find("Search").text() == "wounds" and user.find("Search").hasFocus()
        assert entries.isVisible() and entries.rowAt(0) == 100


def test_zoom_keeps_the_gms_selection_and_what_the_wizard_has_not_saved(user):
    user.start().show_wizard("machines")
    user.type("Wren ")
    user.menu("Larger text")
    user.type("Ash")
    assert user.window.opened.value.name == "Wren Ash"
    user.start(BRANNOCH, ILSE, gm=True)
    board = user.window.page.board
    board.selectRow(1)
    user.fill("Any dice", "3d")
    for change in CHANGES:
        user.menu(change)
    assert [index.row() for index in user.window.page.board.selectionModel().selectedRows()] == [1]
    assert user.find("Any dice").text() == "3d" and user.find("Any dice").hasFocus()


@pytest.mark.parametrize("path", [BRANNOCH, BRAMBLE])
@pytest.mark.parametrize("zoom", [80, 150])
def test_a_zoomed_sheet_is_laid_out_like_one_opened_at_that_zoom(user, path, zoom):
    def places():
        found = {}
        for at in range(len(window.sheet.tabs.titles)):
            window.sheet.tabs.show_page(at)
            user.pause()
            user.pause()
            for kind in (QAbstractButton, QLineEdit, Grid):
                for widget in user.shown(kind):
                    place = (*widget.mapTo(window, QPoint()).toTuple(), widget.width())
                    found[at, widget.accessibleName()] = place
        return found

    window = user.start(path)
    window.resize(1900, 1000)
    places()  # Every page is built before the zoom changes.
    user.app.apply_settings(user.workspace.settings.but(zoom=zoom))
    zoomed, own_copy = places(), window.opened.path
    window.show_welcome()
    window.open_path(own_copy)
    fresh = places()
    assert zoomed.keys() == fresh.keys() and len(fresh) > 10
    for name, place in fresh.items():
        assert zoomed[name] == pytest.approx(place, abs=3), name


@pytest.mark.parametrize("path", [BRANNOCH, BRAMBLE])
@pytest.mark.parametrize("size", [(1024, 570), (1366, 700)])
def test_each_step_of_the_tour_points_at_a_part_and_leaves_it_clear(user, path, size):
    window = user.start(path)
    window.resize(*size)
    user.menu("Chronicle")
    user.menu("Tour of the sheet")
    card, steps = user.find("Tour"), 0
    while window.sheet.tour and steps < 10:
        assert card.outline.isVisible() and window.sheet.rect().contains(card.geometry())
        assert not card.geometry().intersects(card.outline.geometry()), steps
        user.press("Return")
        steps += 1
    assert steps in (5, 6) and window.focusWidget().isVisible()


def test_the_first_sheet_has_the_tour_until_it_is_ended(qtbot, workspace, restart):
    with User(workspace, is_new=True) as user:
        opened = user.open(document())
        assert user.find("Tour") and user.find(TRACKS).hasFocus()
        tracks, card = user.find(TRACKS), user.find("Tour")
        buttons_end = tracks.mapTo(card.parent(), QPoint(tracks.columnViewportPosition(LEVELS), 0))
        assert card.x() >= buttons_end.x()
        user.click("Next", card)
        user.type("2")
        user.press("Return")
        set_next_rolls(workspace, 2)
        user.click_cell(TRACKS, 1, ABILITY)
        assert opened.character.points.wounds == 2 and "Passed" in user.reads()
        user.click("End the tour")
        assert "End the tour" not in user.reads()
    with User(restart(), is_new=True) as again:
        assert again.start().sheet and "End the tour" not in again.reads()
        again.menu("Tour of the sheet")
        assert "1 of" in again.reads()
        again.press("Esc")
        assert "End the tour" not in again.reads()
