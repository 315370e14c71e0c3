"""Players' damage to foes, rolled initiative, foes' effects and the party's extended check."""

import pytest

from mm_desktop.campaign import commands as gm
from mm_desktop.campaign.fight_cards import fight_cards
from mm_desktop.campaign.fight_commands import (
    CallRound,
    ClosePartyCheck,
    RollInitiative,
    StartFoeEffect,
    StartPartyCheck,
)
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.effects import Lasts
from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.commands import Attempt
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.games.machines.rules.targets import weapon_check
from mm_desktop.games.registry import game_named
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign, watch_folder
from mm_desktop.play.players_view import players_view
from mm_desktop.storage.fight import FoeEffect, InitiativeRule
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.party_check import PartyCheck
from tests.making import BRAMBLE, decline_all, document, hero, sample, set_next_rolls, workspace_at

BAR = Feature(
    id="bar",
    kind=Kind.GEAR,
    name="Pry bar",
    equipped=True,
    weapon=Weapon(Harm(Track.WOUNDS, "1d6")),
)
SWING = commands.MakeCheck(weapon_check(BAR))
PULL = commands.MakeCheck(Check(Ability.PHYSIQUE), for_party=True)
HOUND = Foe("hound", "Hound", toughness=6, soak=1)


@pytest.fixture
def campaign(workspace):
    return new_campaign(workspace, "Ashfall")


def join(campaign, name="Wren", sheet=None):
    sheet = sheet or document(hero(fate=0, features=(BAR,)), name)
    opened = campaign.workspace.library.add(sheet)
    add_files(campaign, [opened.path])
    return opened


def cards(campaign, selected=None):
    return fight_cards(game_named(campaign.game).gm_presenter, campaign.state(), selected)


def press(campaign, label):
    card = cards(campaign)[0]
    campaign.run(next(e for e in (*card.actions, *card.links) if e.label == label).command)


def foes(campaign):
    return campaign.value.encounter.foes


def swing(workspace, opened, *faces):
    set_next_rolls(workspace, *faces)
    opened.run(SWING)
    decline_all(opened)


def test_a_weapons_damage_applies_once_and_can_be_undone(campaign, workspace):
    wren = join(campaign)
    campaign.run(gm.AddFoes(HOUND))
    swing(workspace, wren, 5, 4)
    (card,) = cards(campaign)
    assert card.title == "Pry bar deals 4 Wounds"
    assert card.text == "Wren, at Hound: it soaks 1 and is at 3 of 6"
    press(campaign, "Apply")
    assert foes(campaign)[0].damage == 3
    assert not cards(campaign)
    with pytest.raises(Refused, match="dealt with"):
        campaign.run(card.actions[0].command)
    campaign.undo()
    assert foes(campaign)[0].damage == 0
    campaign.run(cards(campaign)[0].actions[-1].within[0].within[0].command)
    assert foes(campaign)[0].damage == 4  # Ignoring soak.


def test_only_hits_since_the_foes_came_are_offered(campaign, workspace):
    wren = join(campaign)
    swing(workspace, wren, 5, 4)
    campaign.run(gm.AddFoes(HOUND))
    swing(workspace, wren, 19)
    assert not cards(campaign)
    swing(workspace, wren, 5, 2)
    campaign.run(gm.AddFoes(HOUND))
    assert [each.title for each in cards(campaign)] == ["Pry bar deals 2 Wounds"]
    wren.undo()
    assert not cards(campaign)


def test_the_likely_target_is_the_selected_then_the_last_hit_then_one_in_sight(campaign, workspace):
    wren = join(campaign)
    campaign.run(gm.AddFoes(HOUND.but(name="Lurker", hidden=True)))
    campaign.run(gm.AddFoes(HOUND, 2))
    swing(workspace, wren, 5, 4)
    assert "at Hound 1" in cards(campaign)[0].text
    press(campaign, "At Hound 2")
    swing(workspace, wren, 5, 4)
    assert cards(campaign)[0].text == "Wren, at Hound 2: it soaks 1 and drops"
    assert "at Lurker" in cards(campaign, foes(campaign)[0].id)[0].text


def test_a_roll_that_changes_after_it_was_applied_offers_a_correction(campaign, workspace):
    wren = join(campaign)
    campaign.run(gm.AddFoes(HOUND.but(toughness=3)))
    swing(workspace, wren, 5, 4)
    press(campaign, "Apply")
    assert foes(campaign)[0].out

    def judge_again(modifier):
        check = SWING.check.but(modifier=modifier)
        wren.rejudge(wren.value.chronicle[-1].id, SWING.but(check=check))
        decline_all(wren)

    judge_again(2)
    assert not cards(campaign)  # It is the same hit.
    judge_again(-8)
    assert cards(campaign)[0].title == "Wren’s roll no longer deals 4"
    press(campaign, "Correct it")
    assert (foes(campaign)[0].damage, foes(campaign)[0].out) == (0, False)
    wren.undo()
    press(campaign, "Correct it")
    assert foes(campaign)[0].damage == 3
    wren.undo()
    wren.undo()
    press(campaign, "Leave it")
    assert foes(campaign)[0].damage == 3
    assert not cards(campaign)


def test_damage_comes_from_another_laptop(campaign, tmp_path):
    (folder := tmp_path / "table").mkdir()
    watch_folder(campaign, folder)
    laptop = workspace_at(tmp_path / "player")
    ilse = laptop.library.add(document(hero(features=(BAR,)), "Ilse"))
    laptop.sharing.share(ilse, folder)
    campaign.rescan()
    campaign.run(gm.AddFoes(HOUND))
    swing(laptop, ilse, 5, 4)
    ilse.log_dice(parse_labelled("1d4 fire"), (2,))
    laptop.files.save()
    campaign.rescan()
    titles = [each.title for each in cards(campaign)]
    assert titles == ["Pry bar deals 4 Wounds", "1d4 (fire) deals 2"]


@pytest.mark.parametrize(
    ("dice", "offered"), [("1d6 claws", 1), ("d6", 1), ("1d20+2", 0), ("1d20 Damage", 1)]
)
def test_free_dice_are_offered_unless_they_are_a_check(campaign, dice, offered):
    bramble = join(campaign, sheet=sample(BRAMBLE))
    campaign.run(gm.AddFoes(HOUND))
    bramble.log_dice(parse_labelled(dice), (5,))
    assert len(cards(campaign)) == offered


def order(campaign):
    names = campaign.state().names
    return [(names[each.id], each.initiative) for each in campaign.value.encounter.order]


def test_initiative_is_rolled_for_all_and_for_foes_that_join(campaign, workspace):
    join(campaign)
    campaign.run(gm.AddFoes(HOUND.but(rating=10)))
    set_next_rolls(workspace, 14, 10, 11, 20)
    campaign.run(RollInitiative())
    assert order(campaign) == [("Hound", 20), ("Wren", 20)]
    campaign.run(gm.AddFoes(Foe("rat", "Rat", rating=4), 2))
    assert [name for name, _ in order(campaign)] == ["Rat 2", "Hound", "Wren", "Rat 1"]
    campaign.undo()
    assert order(campaign) == [("Hound", 20), ("Wren", 20)]


def test_the_way_to_roll_initiative_is_remembered(campaign, workspace):
    join(campaign, sheet=sample(BRAMBLE))
    with pytest.raises(Refused):
        campaign.run(RollInitiative(InitiativeRule("lots")))
    campaign.run(RollInitiative(InitiativeRule("D6 + 1", "")))
    campaign.run(gm.EndEncounter())
    set_next_rolls(workspace, 4)
    campaign.run(RollInitiative())
    assert order(campaign)[0][1] == 5


def test_a_foes_effect_changes_its_numbers_and_runs_down_with_its_turns(campaign, workspace):
    wren = join(campaign)
    campaign.run(gm.AddFoes(HOUND))
    effect = FoeEffect("net", "Netted", lasts=Lasts.TURNS, turns=2, checks=-3, soak=-5)
    for _ in range(2):  # The same effect never stacks.
        campaign.run(StartFoeEffect(effect, (foes(campaign)[0].id,)))
    swing(workspace, wren, 5, 4)
    assert cards(campaign)[0].text == "Wren, at Hound: it is at 4 of 6"
    ratings = []
    for _ in range(3):
        campaign.run(gm.NextTurn())
        campaign.run(gm.NextTurn())
        ratings.append(effective(foes(campaign)[0]).rating)
    assert ratings == [5, 5, 8]


def roll(workspace, opened, *faces):
    set_next_rolls(workspace, *faces)
    opened.answer(opened.question_id, AS_ASKED)
    decline_all(opened)


def start(campaign, party, check=PULL, **goals):
    for each in party:
        each.has_window = True
    task = PartyCheck("lift", "The lift", 10, 8).but(**goals)
    campaign.run(StartPartyCheck(task, {each.value.id: check for each in party}))


def verdicts(campaign):
    return [line.text for line in campaign.value.log if line.party_check and not line.undone]


def test_the_party_passes_an_extended_check_and_a_round_can_be_undone(campaign, workspace):
    wren, odo = join(campaign), join(campaign, "Odo")
    start(campaign, [wren, odo])
    roll(workspace, wren, 3)
    assert cards(campaign)[0].text.splitlines()[1:] == ["Wren: +3", "Odo: to roll"]
    with pytest.raises(Refused, match="still to come"):
        campaign.run(CallRound())
    roll(workspace, odo, 9)
    progress = "The lift: round 1 · Success 3 of 10 · failure 3 of 8"
    assert players_view(campaign).rolls[0] == progress
    campaign.run(CallRound({wren.value.id: PULL}))
    roll(workspace, wren, 1)
    assert verdicts(campaign) == ["The lift: passed · Success 13 of 10 · failure 3 of 8"]
    with pytest.raises(Refused, match="is over"):
        campaign.run(CallRound())
    campaign.undo()
    assert players_view(campaign).rolls[0] == progress
    assert not verdicts(campaign)


def test_a_roll_that_is_judged_again_changes_the_verdict(campaign, workspace):
    wren = join(campaign)
    start(campaign, [wren])
    roll(workspace, wren, 15)
    assert cards(campaign)[0].title == "The lift: failed"
    wren.rejudge(wren.value.chronicle[-1].id, PULL.but(check=PULL.check.but(modifier=4)))
    decline_all(wren)
    assert cards(campaign)[0].text.startswith("Success 0 of 10 · failure 5 of 8")
    assert not verdicts(campaign)


def test_a_plain_tally_survives_a_restart_and_runs_out_of_time(campaign, workspace, restart):
    bramble = join(campaign, sheet=sample(BRAMBLE))
    start(campaign, [bramble], Attempt((Characteristic.AGILITY,), difficulty=2), time_limit=2)
    roll(workspace, bramble, 15)
    workspace.files.save()
    workspace = restart()
    campaign = open_campaign(workspace, campaign.path)
    campaign.rescan()
    assert campaign.party_check.successes == 1
    set_next_rolls(workspace, 15)
    campaign.run(CallRound())  # Nobody has the sheet open, so it is rolled at once.
    assert verdicts(campaign) == [
        "The lift: failed, out of time · Success 2 of 10 · failure 0 of 8"
    ]
    campaign.run(ClosePartyCheck())
    assert not cards(campaign)


def test_giving_up_takes_back_the_requests_that_wait(campaign, workspace):
    wren, odo = join(campaign), join(campaign, "Odo")
    start(campaign, [wren, odo])
    roll(workspace, wren, 3)
    press(campaign, "Give up")
    assert odo.value.pending is None
    assert players_view(campaign).rolls[0].startswith("The lift: given up · Success 3 of 10")
    campaign.undo()
    assert cards(campaign)[0].text.splitlines()[1:] == ["Wren: +3", "Odo: to roll"]
    assert odo.value.pending.request


def test_a_round_outlasts_its_chronicle_entries_but_not_an_undo(campaign, workspace):
    wren, ash = join(campaign), join(campaign, "Ash")
    start(campaign, [wren, ash])
    roll(workspace, wren, 3)
    earned = campaign.party_check.successes
    roll(workspace, ash, 3)
    ash.undo()
    for _ in range(205):
        wren.run(commands.GainExperience(1))
    campaign.catch_up()
    assert campaign.party_check.successes == earned > 0
