"""Giving and whispering in the real windows, over loopback."""

import pytest
from PySide6.QtWidgets import QApplication

from mm_desktop.storage.document import as_new
from mm_desktop.storage.whispers import unread
from mm_desktop.table.host import HostSession
from mm_desktop.table.whispers import Conversation
from tests.game_master import GameMaster
from tests.making import BRAMBLE, ILSE, sample, workspace_at
from tests.tables import Network

BOTH_GAMES = pytest.mark.parametrize("path", [ILSE, BRAMBLE], ids=["machines", "faunae"])


@BOTH_GAMES
def test_a_player_reads_and_answers_a_whisper_and_can_write_while_away(user, tmp_path, path):
    opened = user.open(sample(path))
    with GameMaster(tmp_path / "gm") as gm:
        gm.seat(user.window)
        theirs = Conversation(gm.campaign, opened.value.id)
        user.window.activateWindow()
        user.pause()
        focus = QApplication.focusWidget()
        theirs.say("<b>Run</b> & hide")
        gm.until(lambda: opened.value.whispers)
        assert "“<b>Run</b> & hide”" in user.reads()
        assert user.dialog is None and QApplication.focusWidget() is focus
        user.click("Reply")
        assert "<b>Run</b> & hide" in user.find("Whispers so far").toPlainText()
        assert "The GM whispers" not in user.reads()
        user.type("Where?")
        user.press("Return")
        gm.until(lambda: unread(gm.campaign.value.whispers))
        assert [each.text for each in theirs.whispers] == ["<b>Run</b> & hide", "Where?"]
        gm.table.close()
        gm.until(lambda: not user.window.sheet.controller.seat.session.welcome)
        user.fill("Your whisper", "x" * 1_001)
        user.click("Whisper")
        assert "the most is 1,000" in user.reads()
        assert len(user.find("Your whisper").text()) == 1_001
        user.fill("Your whisper", "Hello?")
        user.click("Whisper")
        assert "not there yet\nHello?" in user.find("Whispers so far").toPlainText()


@BOTH_GAMES
def test_the_gm_gives_from_the_board_and_undoes_it(user, workspace, path):
    opened = workspace.library.add(sample(path))
    user.start(opened.path, gm=True)
    user.pause()
    before = opened.character
    user.click("Give")
    user.menu("Give an item")
    user.click("Give")
    assert "Type a name" in user.reads()
    user.fill("Name", "Silver key")
    user.click("Give")
    assert opened.character.gear[-1].name == "Silver key"
    user.click("Undo the gift")
    assert opened.character == before


@BOTH_GAMES
def test_the_gm_has_a_conversation_with_each_player(user, tmp_path, path):
    window = user.start(gm=True)
    user.menu("Whispers")
    assert "for players who have joined" in user.reads()
    campaign, network = window.campaign, Network()
    network.host = HostSession(campaign, network.send)
    laptops = [workspace_at(tmp_path / name) for name in ("a", "b")]
    ann, odo = (
        laptop.library.add(as_new(sample(path), name))
        for laptop, name in zip(laptops, ("Ann", "Odo"), strict=True)
    )
    lines = [network.join(each.value.name, each) for each in (ann, odo)]

    def settle():
        for _ in range(3):
            for laptop, line in zip(laptops, lines, strict=True):
                laptop.sync()
                line.flush()
            user.pause()

    settle()
    Conversation(odo, campaign.value.id).say("I pocket the <i>ring</i>")
    settle()
    assert user.dialog is None and "“I pocket the <i>ring</i>”" in user.reads()
    marked = ["1 whisper" in row[0].accessible_text() for row in window.page.board.cells.rows]
    assert marked == [False, True]
    user.click("Reply")
    assert not unread(campaign.value.whispers)
    user.type("Nobody sees")
    user.click_cell("Players", 0, 0)
    assert user.find("Your whisper").text() == user.find("Whispers so far").toPlainText() == ""
    user.click_cell("Players", 1, 0)
    user.click("Whisper")
    settle()
    assert (ann.value.whispers, odo.value.whispers[-1].text) == ((), "Nobody sees")
    user.click("Close")
    assert "whisper" not in user.reads()
