"""A fight on the GM's screen: applying damage, initiative, foes' effects and extended checks."""

import pytest

from mm_desktop.campaign.commands import AddFoes
from mm_desktop.campaign.fight_commands import StartPartyCheck
from mm_desktop.campaign.loot import LOOT
from mm_desktop.campaign.player_damage import open_rolls
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.games.faunae.rules.commands import Attempt
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Loot, LootGear
from mm_desktop.storage.party_check import PartyCheck
from mm_desktop.views import recap
from tests.game_master import GameMaster
from tests.making import BRAMBLE, BRANNOCH, decline_all, sample, set_next_rolls


@pytest.fixture(params=[BRANNOCH, BRAMBLE], ids=["machines", "faunae"])
def player(request, workspace):
    return workspace.library.add(sample(request.param))


@pytest.fixture
def campaign(user, player):
    gm = user.start(gm=True)
    gm.dropped([player.path])
    gm.campaign.run(AddFoes(Foe("hound", "Hound"), 2))
    user.pause()
    return gm.campaign


def test_damage_goes_to_the_selected_foe_in_one_click(user, campaign, player):
    player.log_dice(parse_labelled("1d6 claws"), (4,))
    assert "at Hound 1" in user.reads()
    user.click_cell("Turn order", 2, 0, at=0.2)
    user.click("Apply")
    assert [foe.damage for foe in campaign.value.encounter.foes] == [0, 4]
    assert "Apply" not in user.reads()


def test_a_foes_turn_does_not_make_it_the_target(user, campaign, player):
    player.log_dice(parse_labelled("1d6"), (4,))
    for _ in range(3):
        user.press("Ctrl+T")
        decline_all(player)
    assert campaign.value.encounter.turn == campaign.value.encounter.foes[1].id
    assert "at Hound 1" in user.reads()


def test_initiative_is_one_click_and_the_way_can_be_chosen(user, campaign, workspace):
    set_next_rolls(workspace, 1, 19, 20)
    user.click("Roll it")
    assert [each.initiative for each in campaign.value.encounter.order[:2]] == [28, 27]
    user.click("More", user.window.page.turns)
    user.menu("Choose how initiative")
    user.fill("Dice", "2d6")
    user.pick("Plus", "Nothing")
    user.click("Roll")
    assert {each.initiative for each in campaign.value.encounter.order} == {2}


def test_an_effect_shows_on_its_foes_row_until_it_is_ended(user, campaign):
    user.click_cell("Turn order", 1, 0, at=0.2)
    user.click("More", user.window.page.turns)
    user.menu("Put an effect on")
    user.fill("Name", "Netted")
    user.fill("Checks and attacks", "-2")
    user.click("Put it on")
    assert "Netted: checks −2 · this encounter" in user.reads()
    user.click("More", user.window.page.turns)
    user.menu("Edit or end Netted")
    user.click("End it")
    assert not campaign.value.encounter.foes[0].effects


def test_an_extended_check_runs_from_its_card_to_its_end(user, campaign, player, workspace):
    def finish_roll():
        decline_all(player)
        user.pause()

    set_next_rolls(workspace, 2, 2, 2)
    user.menu("Extended check")
    user.fill("The task", "Drain the lift")
    user.fill("Success needed", 99)
    user.fill("Failure that ends it", 99)
    user.fill("Rounds allowed", 3)
    user.click("Call round 1")
    finish_roll()
    assert "Drain the lift: round 1 of 3" in user.reads()
    user.click("Next round")
    finish_roll()
    user.click("Change")
    user.click("Call it")
    finish_roll()
    assert "Drain the lift: failed, out of time" in user.reads()
    user.click("Put away")
    assert campaign.value.party_check is None


def test_the_selection_follows_its_foe_when_initiative_is_rolled(user, campaign, workspace):
    user.click_cell("Turn order", 2, 0, at=0.2)
    set_next_rolls(workspace, 1, 19, 20)
    user.click("Roll it")
    user.pause()
    assert user.window.page.turns.foe.name == "Hound 2"


def test_a_player_at_a_live_table_sees_the_progress_and_hurts_a_foe(user, tmp_path):
    opened = user.open(sample(BRAMBLE))
    window = user.window
    with GameMaster(tmp_path / "gm") as gm:
        gm.seat(window)
        gm.campaign.run(AddFoes(Foe("hound", "Hound")))
        opened.log_dice(parse_labelled("1d6"), (4,))
        gm.until(lambda: open_rolls(gm.campaign.state()))
        checks = {opened.value.id: Attempt((Characteristic.AGILITY,))}
        gm.campaign.run(StartPartyCheck(PartyCheck("dam", "The dam", 5, 3), checks))
        seat = window.sheet.controller.seat
        gm.until(lambda: "The dam" in "".join(seat.table.rolls))
        assert seat.table.rolls[0] == "The dam: round 1 · Success 0 of 5 · failure 0 of 3"


def test_a_second_fight_has_none_of_the_first_ones_initiative(user, campaign, player, workspace):
    for name in ("Roll it", "Start encounter", "End encounter"):
        user.click(name)
        decline_all(player)
    campaign.run(AddFoes(Foe("purser", "Purser")))
    user.click("Start encounter")
    assert [each.initiative for each in user.window.page.turns.places] == [None, None]
    user.click("Roll it")
    campaign.run(AddFoes(Foe("rat", "Rat")))
    assert [bool(each.initiative) for each in campaign.value.encounter.order] == [True] * 3


@pytest.mark.parametrize("told", [True, False])
def test_loot_is_counted_and_is_in_the_recap_only_if_all_were_told(user, campaign, player, told):
    chest = Loot("chest", "The traitor’s hoard", (LootGear("oil", "Lamp oil", quantity=2),))
    campaign.run(KeepPiece(chest))
    controller = user.window.page.controller
    controller.perform(LOOT.play(controller.presenter, chest, 1, controller.state())[0])
    user.pick("1. Lamp oil: to whom", player.value.name)
    if not told:
        user.click("Tell everyone")
    user.click("Give")
    user.app.sync()
    assert player.value.chronicle[-1].title == "Added: 2 × Lamp oil"
    value = campaign.value
    seen = " ".join(line.text for line in value.seen_by_players(reversed(value.log)))
    players, gms = (recap.draft(value, range(len(value.log)), {}, gm) for gm in (False, True))
    assert ("2 × Lamp oil" in seen, "2 × Lamp oil" in players) == (told, told)
    assert "traitor" not in seen + players and f"Loot\n• {player.value.name}: 2 × Lamp oil" in gms
