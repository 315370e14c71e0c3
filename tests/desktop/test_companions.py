"""A player's real window, at a table with a companion on the GM's laptop."""

import pytest

from mm_desktop.desktop.sheet.dice_panel import DicePanel
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.play.campaign_library import add_files
from mm_desktop.storage.document import as_new
from tests.game_master import GameMaster
from tests.making import BRAMBLE, document, hero, sample


@pytest.fixture
def party(user, tmp_path):
    arrows = Feature("arrows", Kind.GEAR, "Arrows", quantity=12)
    ilse = user.open(document(hero().but(money=9, features=(arrows,)), "Ilse"))
    with GameMaster(tmp_path / "gm") as gm:
        bram = gm.workspace.library.add(document(hero(), "Bram"))
        add_files(gm.campaign, [bram.path])
        gm.seat(user.window)
        gm.until(lambda: ilse.post.companions)
        yield gm, ilse, bram


def test_a_player_gives_part_of_a_stack_and_cannot_undo_it(user, party):
    gm, ilse, bram = party
    user.menu("Gear")
    user.click("Give to…")
    user.pick("What", "Arrows")
    user.fill("Amount", 5)
    user.click("Give")
    assert "Still on its way · Gave Bram: 5 × Arrows" in user.reads()
    gm.until(lambda: user.pause() or not ilse.value.outgoing)
    assert [each.character.gear[0].quantity for each in (ilse, bram)] == [7, 5]
    assert "Still on its way" not in user.reads()
    user.press("Ctrl+Z")
    assert "Ask Bram to give it back" in user.reads()
    assert ilse.character.gear[0].quantity == 7


def test_a_player_picks_a_follower_in_the_dice_panel(user, party):
    gm, ilse, bram = party
    user.shown(DicePanel)[0].form.enter({"Helpers and groups": True})
    user.pick("Bram", "Follows")
    user.click("Ask them, then roll")
    gm.until(lambda: user.pause() or bram.question)
    bram.answer(bram.question_id, "follow")
    gm.until(lambda: gm.campaign.rescan() or ilse.latest_is_an_order)
    assert (ilse.waiting or ilse.last).command.check.untrained_followers == 1


def test_a_challenged_player_is_asked_in_their_window(user, party):
    gm, ilse, bram = party
    asking = commands.Asking(rival=bram.post.companions[0])
    bram.run(commands.MakeCheck(Check(Ability.FOCUS), asking=asking))
    gm.until(lambda: ilse.question)
    assert "Opposed by Bram" in user.reads()
    user.click("Answer")
    user.click("Reaction")
    assert "How do you roll?" in user.reads()


@pytest.mark.parametrize("by_row", [False, True])
def test_a_faunae_companion_is_opposed_for_one_roll_only(user, tmp_path, by_row):
    bramble = user.open(sample(BRAMBLE))
    with GameMaster(tmp_path / "gm") as gm:
        hare = gm.workspace.library.add(as_new(sample(BRAMBLE), "Hare"))
        add_files(gm.campaign, [hare.path])
        gm.seat(user.window)
        gm.until(lambda: bramble.post.companions)
        user.pick("Against", "Hare")
        if by_row:
            user.do("Digging")
        else:
            user.click("Roll")
        assert "against Hare" in bramble.value.chronicle[-1].title
        assert user.find("Against").currentText() == "Common 14"
        user.pick("Against", "Heroic")
        user.click("Roll")
        assert user.find("Against").currentText() == "Heroic 22"
