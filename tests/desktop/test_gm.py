"""The GM at the real windows, on two simulated screens."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.desktop.gm import window as gm_window
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.commands import Hit
from mm_desktop.games.machines.rules.tables import Affinity, Track
from mm_desktop.pdf import export
from tests.driver import User, settle
from tests.making import document, hero, set_next_rolls, workspace_at


@pytest.fixture
def party(user, workspace):
    characters = [hero(0, affinities=(Affinity.STEALTH,))] * 3 + [hero(0)]
    party = [
        workspace.library.add(document(*each))
        for each in zip(characters, ("Ann", "Bob", "Cat", "Dan"), strict=True)
    ]
    user.start(*(each.path for each in party), gm=True)
    return party


def add_foe(user, name, hidden=False):
    user.menu("Add foes")
    user.fill("Name", name)
    user.fill("Attack 1: damage", "1")
    if hidden:
        user.click("The players do not know")
    user.click("Add")
    user.pause()


def test_three_rounds_with_a_hidden_foe_on_two_screens(user, party):
    gm = user.window
    add_foe(user, "Ghoul")
    add_foe(user, "Lurker", hidden=True)
    user.click("Player display")
    display = gm.display
    assert display.isFullScreen() and display.screen() is not gm.screen()
    user.click("Start encounter")
    for _ in range(17):
        before = display.grab().toImage()
        user.click("Next turn")
        if gm.page.turns.foe:
            hidden = gm.page.turns.foe.hidden
            user.click("Check", gm.page.turns)
            user.click("Attack")
            user.click("Ann")
            set_next_rolls(user.workspace, 3)
            user.click("Roll to hit")
            if not hidden:
                user.click("Take the hit")
            assert (display.grab().toImage() == before) == hidden
    assert "round 3" in user.reads() and "Lurker" not in repr(display.picture.view)
    user.click("End encounter")
    assert party[0].character.points.wounds == 6
    assert {entry.cause for entry in party[0].value.chronicle} == {
        "",
        "Ghoul: Attack",
        "something unseen",
    }


def test_a_sheet_never_opens_on_the_players_display(user, party):
    user.click("Player display")
    tv = user.window.display.screen()
    sheet = user.start(party[0].path)
    sheet.setGeometry(tv.geometry().adjusted(20, 40, -20, -20))
    sheet.close()
    assert not tv.geometry().contains(user.start(party[1].path).geometry().center())


def test_the_same_hit_from_the_gm_the_sheet_and_the_dice_panel(user, workspace, party):
    ann, bob, cat, _ = party
    user.click_cell("The party", 0, 1)
    user.type("4")
    user.click("Deal it")
    user.start(bob.path)
    user.press("4", "Return")
    user.window.open_path(cat.path)
    set_next_rolls(workspace, 1, 3)
    user.fill("Any dice", "2d3")
    user.press("Return")
    user.click("Take it as damage")
    user.press("Return")
    assert ann.character == bob.character == cat.character
    user.window.close()
    assert user.reads().count("Wounds 0, 4 of 6 points") == 3


def test_questions_queue_up_by_name_and_one_undo_takes_all_back(user, party):
    user.click("Damage…")
    user.fill("Amount", "7")
    user.click("The whole party")
    user.click("Deal it")
    for name in ("Ann", "Bob", "Cat", "Dan"):
        assert f"{name} succumbs to Wounds" in user.reads()
        for button in ("Later",) if name == "Bob" else ("Roll the rest", "Done"):
            user.click(button)
    assert not user.dialog and "Questions wait" in user.reads()
    user.menu("Undo the damage")
    assert not any(each.character.scores.wounds or each.waiting for each in party)


def test_corruptions_aura_is_offered_to_those_ticked(user, workspace, party):
    ann, bob, cat, _ = party
    ann.run(commands.Override(causes={Track.CORRUPTION: True}))
    set_next_rolls(workspace, 15, 2)
    user.click("Start encounter")
    user.click("Done")
    user.pause()
    user.app.sync()
    assert "Ann’s Corruption lashes out" in user.dialog.windowTitle()
    user.click("Bob")
    user.click("Deal it")
    user.pause()
    assert (bob.character.points.corruption, cat.character.points.corruption) == (3, 0)
    assert "Choose who" not in user.reads()


def test_a_secret_roll_changes_no_sheet(user, workspace, party):
    before = [each.value for each in party]
    set_next_rolls(workspace, 3, 4, 5, 19)
    user.menu("Secret roll")
    user.click("Roll")
    assert [each.value for each in party] == before and "Dan: 19, Failed" in user.reads()
    assert [line.public for line in user.window.campaign.value.log] == [False] * 4


def test_a_group_check_counts_the_trained(user, party):
    user.menu("Group check")
    user.pick("Training", "Stealth")
    assert "2 trained and 1 untrained make it Ordinary" in user.reads()
    user.click("Roll")
    assert party[0].value.chronicle[-1].title == "Stealth (Physique) check, leading 3"


def test_rests_experience_and_house_rules_for_everyone(user, party):
    user.menu("Experience")
    user.click("Give")
    user.menu("House rules")
    user.pick("Halves round", "Up")
    user.click("Set for everyone")
    party[0].run(commands.UsePool(commands.Pool.OBSERVATION))
    user.menu("Rest…")
    user.click("Rest")
    assert {
        (c.character.experience, c.character.house.halves, c.character.spent.observation)
        for c in party
    } == {(10, "up", 0)}


def test_the_turn_order_is_dragged_or_typed(user, party):
    order = user.find("Turn order")
    at = [QPoint(40, order.rowViewportPosition(row) + 10) for row in range(4)]
    QTest.mousePress(order.viewport(), Qt.MouseButton.LeftButton, pos=at[0])
    for place in at[1:3]:
        QTest.mouseMove(order.viewport(), place)
    QTest.mouseRelease(order.viewport(), Qt.MouseButton.LeftButton, pos=at[2])
    assert [row[0].name for row in order.cells.rows] == ["Bob", "Cat", "Ann", "Dan"]
    user.click("More", user.window.page.turns)
    user.menu("Type initiative")
    user.fill("Dan", "12")
    user.click("Sort")
    user.pause()
    assert order.cells.rows[0][0].name == "Dan"


def test_a_remote_player_shares_and_is_asked_their_own_question(user, tmp_path):
    (folder := tmp_path / "table").mkdir()
    with User(workspace_at(tmp_path / "player")) as player:
        opened = player.open(document(name="Ilse"))
        player.menu("Share through a folder")
        player.choose_file(folder)
        user.start(gm=True, folder=folder)
        user.click("Damage…")
        user.fill("Amount", "7")
        user.click("Ilse")
        player.app.stop()
        user.click("Deal it")
        assert "1 waiting" in user.reads()
        player.app.sync()
        player.click("Answer")
        assert "Ilse succumbs to Wounds" in player.reads()
        player.click("Roll the rest")
        player.click("Done")
        assert "From the GM: Damage: 7 Wounds" in player.reads() and opened.character.causes
        player.app.sync()
    user.app.sync()
    assert "Unconscious" in user.reads() and "waiting" not in user.reads()


def test_a_newer_pdf_updates_its_row(user, tmp_path):
    theirs = workspace_at(tmp_path / "player").library.add(document())
    gm = user.start(gm=True)
    for hit in ("1", "2"):
        theirs.run(commands.Hit(Track.FEAR, hit))
        theirs.save()
        export.save(export.compose(export.PrintJob("a4", [theirs.value])), tmp_path / "wren.pdf")
        user.workspace.files.save()
        gm.dropped([tmp_path / "wren.pdf"])
        (member,) = gm.campaign.party.members
        assert member.character == theirs.character
        member.opened.run(commands.Hit(Track.STRESS, "1"))


def test_eight_characters_fit_a_full_hd_screen(user, workspace):
    gm = user.start(
        *(workspace.library.add(document(name=f"P{n}")).path for n in range(8)), gm=True
    )
    gm.resize(1920, 1010)
    settle()
    assert gm.page.board.verticalScrollBar().maximum() == 0 and gm.page.board.rowHeight(0) >= 80


def test_windows_remember_their_monitor_and_come_back_into_view(user, party, restart):
    second = QGuiApplication.screens()[1].geometry()
    user.window.setGeometry(second.adjusted(20, 40, -20, -20))
    settle()  # Qt learns of the new screen by an event.
    user.quit()
    with User(restart()) as again:
        gm = again.start(gm=True)
        assert second.contains(gm.geometry().center()) and len(gm.campaign.party.members) == 4
        gm.move(9000, 9000)
        QGuiApplication.instance().screenRemoved.emit(QGuiApplication.screens()[1])
        settle()
        assert QGuiApplication.primaryScreen().geometry().contains(gm.geometry().center())


def test_a_hit_on_the_whole_party_works_out_the_display_once(user, monkeypatch):
    party = [user.workspace.library.add(document(name=f"P{n}")) for n in range(6)]
    gm = user.start(*(each.path for each in party), gm=True)
    gm.show_display()
    user.pause()
    views, make_view = [], gm_window.players_view
    monkeypatch.setattr(gm_window, "players_view", lambda c: views.append(c) or make_view(c))
    hits = {each.value.id: Hit(Track.WOUNDS, "1") for each in party}
    gm.page.controller.run(GiveOrders("the hit", hits))
    user.pause()
    assert 1 <= len(views) < len(party)


def test_a_phone_s_question_opens_no_dialog_until_the_gm_asks_for_it(user, party):
    ann = party[0]
    ann.is_on_phone = True
    user.click("Damage…")
    user.fill("Amount", "7")
    user.click("Ann")
    user.click("Deal it")
    assert ann.waiting and not user.dialog and "Questions wait" in user.reads()
    user.click("Ann")
    user.click("Roll the rest")
    assert not ann.waiting
