"""A click that was meant for one thing never lands on another that has just taken its place.

These clicks go through the native window, as a real one does. `User.click` goes straight to its
button, like someone who has waited for the screen to be still.
"""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from mm_desktop.campaign.commands import AskPlayers, PutFoesInPlay
from mm_desktop.desktop.widgets.shield import Shield
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.commands import MakeCheck
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.storage.whispers import unread
from mm_desktop.table.whispers import Conversation
from tests.driver import settle
from tests.game_master import GameMaster
from tests.making import document

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(autouse=True)
def time_stands_still(monkeypatch):
    monkeypatch.setattr("mm_desktop.desktop.widgets.shield.SHIELD_MS", 3_600_000)


@pytest.fixture
def gm(user):
    window = user.start(gm=True)
    window.resize(1366, 740)
    return window


def wait_a_moment(user):
    user.pause()
    for each in user.window.findChildren(Shield):
        each.timer.timeout.emit()
    settle()


def middle(widget):
    return widget.mapTo(widget.window(), widget.rect().center())


def click_at(user, point, how=QTest.mouseClick):
    how(user.front.windowHandle(), LEFT, pos=point)
    user.pause()


def whisper(players, player, text="I pocket the ring"):
    campaign = players.gm.campaign
    Conversation(player.opened, campaign.value.id).say(text)
    players.until(lambda: text in [each.text for each in campaign.value.whispers])


def knocking(gm):
    return [each.name for each in gm.table.host.knocks]


def knock(players, name):
    players.knock(document(name=name))
    players.until(lambda: name in knocking(players.gm))


def test_a_second_click_on_ok_does_not_let_in_the_knock_that_drops_there(user, gm, players):
    whisper(players, players.join(document(name="Ann")))
    knock(players, "Stranger")
    wait_a_moment(user)
    point = middle(user.find("OK"))
    click_at(user, point)
    assert gm.childAt(point) is user.find("Let in Stranger")
    click_at(user, point)
    assert knocking(gm) == ["Stranger"]
    wait_a_moment(user)
    click_at(user, point)
    assert not knocking(gm) and gm.toast.text() == "You let in Stranger, from 127.0.0.1."


@pytest.mark.parametrize("opener", ["", "Table open", "TV"])
def test_a_knock_ignores_clicks_as_it_appears_and_as_it_follows_another(user, gm, players, opener):
    if opener:
        user.click(opener)
    for name in ("Ann", "Bob"):
        knock(players, name)
    for name in ("Ann", "Bob"):
        point = middle(user.find(f"Let in {name}"))
        click_at(user, point)
        assert name in knocking(gm)
        wait_a_moment(user)
        click_at(user, point)
        assert name not in knocking(gm) and name in gm.toast.text()


def test_a_knock_ignores_clicks_when_the_banner_below_goes_by_itself(user, gm, players):
    ann = players.join(document(name="Ann"))
    whisper(players, ann)
    knock(players, "Stranger")
    wait_a_moment(user)
    Conversation(gm.campaign, ann.id).mark_read()
    click_at(user, middle(user.find("Let in Stranger")))
    assert knocking(gm) == ["Stranger"]


def test_a_banner_that_stays_in_place_and_the_keyboard_work_at_once(user, gm, players):
    whisper(players, players.join(document(name="Ann")))
    wait_a_moment(user)
    knock(players, "Stranger")
    click_at(user, middle(user.find("OK")))
    assert not unread(gm.campaign.value.whispers)
    user.find("Turn away Stranger").setFocus()
    user.press("Return")
    assert not knocking(gm)


@pytest.mark.parametrize("is_held", [False, True])
def test_a_cue_that_takes_the_place_of_another_ignores_the_click(user, is_held):
    user.start()
    user.click("Run the example adventure")
    campaign = user.window.campaign
    campaign.run(PutFoesInPlay("purser"))
    for face in (3, 5):
        campaign.party.members[0].opened.log_dice(parse_labelled("1d6"), (face,))
    wait_a_moment(user)
    point = middle(user.find("Apply"))
    for place in (QPoint(5, 5), point):  # Qt ignores a move to where the pointer was left.
        QTest.mouseMove(user.window.windowHandle(), place)
    if is_held:
        click_at(user, point, QTest.mousePress)
    user.find("Apply").action()
    user.pause()
    damage = campaign.value.encounter.foes[0].damage
    click_at(user, point, QTest.mouseRelease if is_held else QTest.mouseClick)
    assert campaign.value.encounter.foes[0].damage == damage
    wait_a_moment(user)
    click_at(user, point)
    assert campaign.value.encounter.foes[0].damage > damage


@pytest.mark.parametrize("arrival", ["whisper", "request"])
def test_a_sheet_that_is_pushed_down_ignores_clicks(user, tmp_path, arrival):
    opened = user.open(document())
    with GameMaster(tmp_path / "gm") as gm:
        gm.seat(user.window)
        wait_a_moment(user)
        if arrival == "whisper":
            Conversation(gm.campaign, opened.value.id).say("Run")
            gm.until(lambda: opened.value.whispers)
        else:
            gm.order(opened, MakeCheck(Check(Ability.FOCUS)), AskPlayers)
        grid, presses = user.find("Actions"), []
        grid.pressed.connect(presses.append)
        point = grid.viewport().mapTo(user.window, QPoint(30, 20))
        click_at(user, point)
        assert not presses
        wait_a_moment(user)
        click_at(user, point)
        assert presses


def test_knocks_share_one_banner(user, gm, players):
    players.join(document(name="Odo"))
    for name in ("Ann", "Bob", "Cy", "Di", "Ed"):
        knock(players, name)
    assert "Ann, from 127.0.0.1. Next: Bob, Cy, Di and 1 more." in user.reads()
    assert len(gm.page.banners.notices) == 1


def test_a_toast_stays_clear_of_banners_that_come_before_or_after_it(user, gm, players):
    def is_clear():
        user.pause()
        return gm.toast.geometry().bottom() < gm.page.banners.mapTo(gm, QPoint()).y()

    ann = players.join(document(name="Ann"))
    gm.show_message("Before")
    whisper(players, ann)
    assert is_clear()
    knock(players, "Stranger")
    assert is_clear()
    gm.show_message("After\nboth")
    assert is_clear()


@pytest.fixture(params=["to the GM", "to a player"])
def say(request, user, tmp_path):
    """Whispers to whoever has the window."""
    if request.param == "to the GM":
        players = request.getfixturevalue("players")
        ann = players.join(document(name="Ann"))
        yield lambda text: whisper(players, ann, text)
        return
    opened = user.open(document())
    with GameMaster(tmp_path / "gm") as gm:
        gm.seat(user.window)

        def say(text):
            Conversation(gm.campaign, opened.value.id).say(text)
            gm.until(lambda: text in [each.text for each in opened.value.whispers])

        yield say


def test_ok_marks_read_only_whispers_that_were_shown_whole(user, say):
    say("One")
    wait_a_moment(user)
    point = middle(user.find("OK"))
    say("Two")
    assert "“One” · “Two”" in user.reads()
    click_at(user, point)
    assert len(unread(user.window.opened.value.whispers)) == 2
    say("word " * 100 + "end")
    assert "(3 whispers in all)" in user.reads() and "OK" not in user.reads().splitlines()
    user.click("Read all")
    assert "word end" in user.find("Whispers so far").toPlainText()
    assert not unread(user.window.opened.value.whispers)
