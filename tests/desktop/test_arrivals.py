"""What reaches the GM's screen unasked moves nothing that the GM may be about to click."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from mm_desktop.table.whispers import Conversation
from tests.making import document


def place(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def point_at(user, widget):
    window = widget.window()
    QTest.mouseMove(window.windowHandle(), widget.mapTo(window, widget.rect().center()))
    user.pause()


def whisper(players, player):
    campaign = players.gm.campaign
    Conversation(player.opened, campaign.value.id).say("I pocket the ring")
    players.until(lambda: any(each.partner == player.id for each in campaign.value.whispers))


def knock(players, name):
    players.knock(document(name=name))
    players.until(lambda: name in [each.name for each in players.gm.table.host.knocks])


@pytest.mark.parametrize("size", [(1024, 600), (1366, 768)])
def test_the_screen_makes_room_for_banners_only_once_the_pointer_has_left(user, gm, players, size):
    def places():
        user.pause()
        rows = [board.rowViewportPosition(at) for at in range(5)]
        return rows, place(board), place(user.find("Any dice")), place(user.find("Hurt it"))

    gm.resize(*size)
    party, board = [players.join(document(name=f"P{n}")) for n in range(5)], gm.page.board
    point_at(user, board)
    before = places()
    whisper(players, party[0])
    knock(players, "Stranger")
    assert places() == before
    let_in = user.find("Let in Stranger")
    assert gm.childAt(gm.mapFromGlobal(place(let_in).center())) is let_in
    point_at(user, let_in)
    assert place(user.find("Any dice")).bottom() < place(let_in).top()


def test_a_new_banner_leaves_the_others_where_they_are(user, gm, players):
    ann, bob = players.join(document(name="Ann")), players.join(document(name="Bob"))
    knock(players, "Odo")
    let_in = place(user.find("Let in Odo"))
    whisper(players, bob)
    reply = place(user.find("Reply"))
    whisper(players, ann)
    knock(players, "Wren")
    assert place(user.find("Let in Odo")) == let_in
    (button,) = (each for each in user.shown(QAbstractButton) if place(each) == reply)
    button.click()
    assert [each.partner for each in gm.campaign.value.whispers if each.new] == [ann.id]


@pytest.mark.parametrize("opener", ["Table open", "TV"])
def test_a_knock_moves_no_button_of_an_invitation(user, gm, players, opener):
    def places():
        user.pause()
        return place(user.find("Copy link")).top(), place(user.find("Done"))

    user.click(opener)
    before = places()
    knock(players, "Odo")
    assert places() == before
    user.click("Turn away Odo")
    players.until(lambda: not gm.table.host.knocks)
    assert places() == before
