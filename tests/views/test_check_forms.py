"""One piece of code builds a check, for the player's panel and for the GM."""

from functools import partial

import pytest

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, Extended, OwnWords, Proficiency
from mm_desktop.games.machines.rules.features import Kind
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Pool
from mm_desktop.games.machines.views import actions, feature_forms
from mm_desktop.views.prompts import dice_label
from tests.evenings import Gm
from tests.json_front_end import Player
from tests.making import document, hero, set_next_rolls
from tests.rules.machines.test_checks import SWORD


@pytest.fixture
def add(workspace):
    return lambda character, name="Ann": workspace.library.add(document(character, name))


def test_the_panels_options_apply_to_a_weapon_and_then_clear(add, workspace):
    opened = add(hero(0, features=(SWORD,), scores={"wounds": 2}))
    player = Player(opened)
    player.fill({"Oppose someone": True, "Helpers and groups": True})
    player.fill({"A helper gives": True, "Roll against the damage": True})
    set_next_rolls(workspace, 2, 9, 15)
    player.do("Sword")
    command = opened.last.command
    assert command.opponent and command.check.helper_advantage and command.check.damage_check
    player.press("Roll")
    assert opened.last.command == commands.MakeCheck(Check(Ability.PHYSIQUE))


def test_the_gm_calls_a_check_as_each_player_would_roll_it(add, workspace):
    shy = hero(0, afflictions={"avoidant": 1}, words=OwnWords(strangers=("Tam",)))
    ann = add(shy.but(proficiencies=(Proficiency("a", "Cant", Ability.INFLUENCE),)))
    bob = add(hero(0, proficiencies=(Proficiency("b", "cant", Ability.INFLUENCE),)), "Bob")
    gm = Gm(workspace, ann, bob)
    gm.act("Call a check")
    gm.fill({"Training": "Cant", "Speaking with": "With Tam"})
    set_next_rolls(workspace, 3, 9, 8)
    gm.press("Roll")
    results = [each.value.chronicle[-1].result for each in (ann, bob)]
    assert results == ["9, Failed by 1", "8, Passed exactly"]


def duel(workspace, ann, bob, *faces):
    gm = Gm(workspace, ann, bob)
    gm.act("Opposed check")
    gm.fill({"Training": "Sword"})
    set_next_rolls(workspace, *faces)
    gm.press("Roll")
    return gm.campaign


@pytest.mark.parametrize(("faces", "result"), [((5, 2), "5, Lost"), ((7, 15), "7, Won: 4 Wounds")])
def test_between_two_characters_the_winner_deals_the_damage(add, workspace, faces, result):
    ann, bob = add(hero(0, features=(SWORD,))), add(hero(0), "Bob")
    duel(workspace, ann, bob, *faces)
    assert ann.value.chronicle[-1].result == result


def test_each_side_answers_when_it_is_behind_and_one_undo_takes_it_all_back(add, workspace):
    ann, bob = add(hero(2, features=(SWORD,))), add(hero(2), "Bob")
    before = ann.character, bob.character
    campaign = duel(workspace, ann, bob, 5, 4, 3, 2)
    for behind, ahead in ((ann, bob), (bob, ann)):
        assert behind.prompt.heading == "Losing" and not ahead.prompt
        Player(behind).answer("Reroll")
        campaign.rescan()
    assert "Bob wins (margins: Bob 4, Ann 3)" in campaign.notice
    after = ann.value.chronicle, bob.value.chronicle
    campaign.undo()
    assert (ann.character, bob.character) == before and len(ann.value.chronicle) == 1
    campaign.redo()
    assert (ann.value.chronicle, bob.value.chronicle) == after and not campaign.value.outbox


def test_paying_in_an_extended_check_says_what_it_buys(add, workspace):
    task = Extended("vault", "The vault", Check(Ability.PHYSIQUE, modifier=2), 10, 8)
    player = Player(add(hero(0, scores={"wounds": 5}, extended=(task,))))
    player.act("Roll…")
    set_next_rolls(workspace, 12)
    player.press("Roll")
    assert player.prompt.options[0].label == "Avoid 5 failure for 1d3 Wounds"


def test_a_powers_check_is_kept_without_damage(add):
    player = Player(opened := add(hero()))
    player.open(partial(feature_forms.add_form, Kind.POWER))
    player.fill({"Name": "Prayer", "Ability": "Focus", "Affinity": "Faith"})
    player.press("Save")
    weapon = opened.character.features[0].weapon
    assert (weapon.ability, weapon.affinity, weapon.damage) == (Ability.FOCUS, Affinity.FAITH, None)


def test_a_focus_point_is_spent_on_the_healing_that_it_names(add):
    player = Player(opened := add(hero(points={"wounds": 3})))
    player.choose("Spend a point: healing", actions.pool_actions(Pool.FOCUS))
    assert player.form.title == "Short rest" and not opened.character.spent.focus


@pytest.mark.parametrize(
    ("modifier", "goal"), [(16, "You need 19 or under."), (-8, "Only a 1 passes.")]
)
def test_real_dice_are_asked_for_in_true_words(add, workspace, modifier, goal):
    workspace.roller.real_dice = True
    opened = add(hero())
    opened.run(commands.MakeCheck(Check(Ability.PHYSIQUE, modifier=modifier)))
    assert opened.prompt.text.endswith(goal)
    assert dice_label(opened.prompt.but(dice="1d6+1")) == "Type the face of the d6"
