"""Giving and whispering in the real windows, over loopback."""

import pytest
from PySide6.QtWidgets import QApplication

from mm_desktop.storage.whispers import unread
from mm_desktop.table.whispers import Conversation
from tests.game_master import GameMaster
from tests.making import BRAMBLE, ILSE, sample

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
