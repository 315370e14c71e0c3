"""The actions panel, the finder and the dice panel, by mouse and by keyboard."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.effects import ALERT
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import ABILITIES, Affinity
from mm_desktop.games.machines.rules.targets import target_of
from mm_desktop.storage.settings import ZOOMS
from tests.making import BRAMBLE, BRANNOCH, ILSE, ODO, document, hero, sample, set_next_rolls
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


def test_a_forgotten_modifier_turns_a_failure_into_a_hit(user):
    opened = user.open(document(hero(features=(SWORD,))))
    set_next_rolls(user.workspace, 8)
    user.do("Sword")
    assert "Doing something else accepts it." in user.reads()
    user.click("Forgot a modifier")
    user.type("2")
    assert "8: Passed exactly" in user.reads()
    user.press("Return")
    assert "Passed exactly: 4 Wounds" in user.reads() and not opened.waiting


def test_a_form_opens_over_a_failure_and_only_submitting_it_accepts(user):
    opened = user.open(document(hero(spent={"reaction": 1})))
    set_next_rolls(user.workspace, 15)
    user.do("Unarmed attack")
    user.menu("Short rest")
    assert opened.failure_is_open
    user.click("Rest")
    titles = [entry.title for entry in opened.value.chronicle[-2:]]
    assert titles == ["Unarmed attack (Physique) check", "Short rest"]


@pytest.mark.parametrize("path", [BRANNOCH, ILSE, ODO])
def test_offers_need_no_scrolling_on_a_laptop(user, path):
    opened = user.open(sample(path))
    user.window.resize(1366, 738)
    for number, ability in enumerate(ABILITIES, 1):
        set_next_rolls(user.workspace, target_of(opened.character, Check(ability)).number + 1)
        user.press(f"Ctrl+{number}")
        user.pause()
        assert opened.failure_is_open
        assert not user.window.sheet.dice.scroll_area.verticalScrollBar().maximum(), ability
        opened.undo()


@pytest.mark.parametrize("path", [BRANNOCH, BRAMBLE])
def test_no_button_of_the_dice_panel_is_clipped_at_any_zoom(user, path):
    user.open(sample(path))
    settings = user.workspace.settings
    for zoom in ZOOMS:
        user.app.apply_settings(settings.but(zoom=zoom))
        set_next_rolls(user.workspace, 9)
        user.press("Ctrl+Return")
        user.pause()
        panel = user.window.sheet.dice
        assert panel.scroll_area.widget().width() <= panel.scroll_area.viewport().width(), zoom
        for button in user.shown(QAbstractButton, panel):
            assert button.width() >= button.minimumSizeHint().width(), (zoom, button.text())
    user.app.apply_settings(settings)


def test_the_finder_reaches_afflictions_banners_and_effects(user):
    character = hero(0, afflictions={"dissociation": 1}, effects=(ALERT,), persona_in_control=True)
    opened = user.open(document(character))
    user.fill("Do anything", "rest")
    assert names(user) == ["Short rest", "Long rest"]
    set_next_rolls(user.workspace, 20)
    for typed in ("i am back", "end alert", "recall"):
        user.press("Ctrl+K")
        user.type(typed)
        user.press("Return")
    assert not opened.character.persona_in_control and not opened.character.effects
    assert opened.last.command == commands.Recall()


def test_a_faunae_skill_is_rolled_with_its_usual_characteristic(user):
    opened = user.open(sample(BRAMBLE))
    user.menu("Add a special skill")
    user.type("Riddles")
    user.pick("Usually with", "Intelligence")
    user.click("Save")
    user.do("Riddles")
    assert opened.last.command.characteristics == ("intelligence",)
    user.pick("Common check", "Bluff")
    user.do("Riddles")
    assert opened.last.command.characteristics == ("charisma",)
    assert "Bluff (CHA + Riddles)" in user.window.sheet.dice.card.detail.text()


def test_the_finder_follows_afflictions_as_they_come(user):
    opened = user.open(document(hero(0)))
    opened.change("test", opened.value.but(character=hero(0, afflictions={"avoidant": 1})))
    user.fill("Do anything", "meet")
    user.press("Return")
    assert user.dialog.windowTitle() == "Meet new people"


@pytest.mark.parametrize("typed", ["2d6", "Roll 2D6", "2d6 fire"])
def test_the_finder_rolls_dice(user, typed):
    opened = user.open(document())
    set_next_rolls(user.workspace, 3, 4)
    user.press("Ctrl+K")
    user.type(typed)
    user.press("Return")
    (roll,) = opened.value.rolls
    assert "2d6" in roll.title and roll.result.endswith("7") and not user.dialog


@pytest.mark.parametrize("path", [ILSE, BRAMBLE], ids=["machines", "faunae"])
@pytest.mark.parametrize(("typed", "amount"), [("hit", ""), ("Damage 3", "3")])
def test_the_finder_takes_a_hit(user, path, typed, amount):
    label = user.open(sample(path)).presenter.hit_action("").label
    user.press("Ctrl+K")
    user.type(typed)
    found = [entry.name for entry in user.dialog.list.entries]
    assert found[0] == label and found.count(label) == 1
    user.press("Return")
    user.pause()
    assert user.front.focusWidget().text() == amount
