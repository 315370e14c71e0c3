"""The actions panel, the finder and the dice panel, by mouse and by keyboard."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Affinity
from tests.making import document, hero, set_next_rolls
from tests.rules.machines.test_checks import SWORD

MEDIC = hero(0, features=(SWORD,), affinities=(Affinity.MEDICINE,))


def actions_of(user):
    return next(w for w in user.shown(within=user.window) if hasattr(w, "entries"))


def names(user):
    user.pause()
    return [entry.name for entry in actions_of(user).entries]


def test_a_row_follows_the_dice_panel_and_rolls_in_one_click(user):
    opened = user.open(document(MEDIC))
    user.pick("Difficulty", "Routine")
    user.pause()
    assert f"{SWORD.weapon.damage.amount} Wounds, ≤ 10 50%" in user.reads()
    set_next_rolls(user.workspace, 10, 4)
    grid = actions_of(user)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(30, 20))
    assert opened.value.chronicle[-1].result == "10, Passed exactly: 4 Wounds"


def test_only_rows_in_view_are_forecast(user):
    swords = tuple(Feature(f"s{n}", Kind.POWER, f"S{n}", weapon=SWORD.weapon) for n in range(60))
    user.open(document(hero(features=swords)))
    user.pause()
    grid = actions_of(user)
    assert grid.cells.rows[0][0].chance and not grid.cells.rows[59][0].chance
    grid.scrollToBottom()
    user.pause()
    assert grid.cells.rows[59][0].chance


def test_the_finder_runs_an_untrained_action_or_a_menu_command(user):
    opened = user.open(document(MEDIC))
    user.press("Ctrl+K")
    user.type("sneak")
    user.press("Return")
    assert opened.last.command.check.use == "go_unseen" and not user.dialog
    user.fill("Do anything", "long r")
    user.press("Return")
    assert user.dialog.windowTitle() == "Long rest"


def test_actions_are_arranged_by_keyboard_and_by_dragging_as_one_step(user):
    opened = user.open(document(MEDIC))
    before = names(user)
    user.click("Arrange")
    user.press("Ctrl+Down", "Up", "Space")
    view, left = user.dialog.grid.viewport(), Qt.MouseButton.LeftButton
    QTest.mousePress(view, left, pos=QPoint(30, 42 * 3 + 20))
    QTest.mouseMove(view, QPoint(30, 20))
    QTest.mouseRelease(view, left, pos=QPoint(30, 20))
    user.press("Return")
    assert names(user) == ["First aid", "Sword", "Unarmed attack", "Surgery", "Diagnose"]
    opened.undo()
    assert names(user) == before
