"""Opposed and extended checks, luck, an affliction's checks, powers and alertness."""

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, events
from mm_desktop.games.machines.rules.character import Check, Extended, OwnWords
from mm_desktop.games.machines.rules.effects import ALERT
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Pool, Track
from mm_desktop.games.machines.rules.targets import target_of, weapon_check
from tests.making import events_of, hero, play

SWORD = Feature("sword", Kind.GEAR, "Sword", weapon=Weapon(Harm(Track.WOUNDS, "4")), equipped=True)
BOLT = SWORD.but(id="bolt", kind=Kind.POWER, name="Bolt", power_cost=1)
PRAYER = Feature("prayer", Kind.POWER, "Prayer", weapon=Weapon(None, Ability.FOCUS, Affinity.FAITH))
PLAIN, RIVAL = Check(Ability.PHYSIQUE), commands.Opponent(6, 6)
TALK = Check(Ability.INFLUENCE, stranger="Tam")


def verdict(progress):
    return events_of(progress, events.Opposed)[0].winner


def test_a_partial_success_is_offered_only_where_it_would_improve_the_result():
    character, command = hero(0, scores={"wounds": 2}), commands.MakeCheck(PLAIN, RIVAL)
    assert verdict(play(character, command, 7, 2)) == -1
    assert verdict(play(character, command, 7, 15)) == 1
    bought = play(character, command, 8, 7, "partial", 2)
    assert (verdict(bought), bought.character.points.wounds) == (1, 2)


def test_the_side_that_is_not_winning_may_reroll_even_a_passing_roll():
    progress = play(hero(2), commands.MakeCheck(PLAIN, RIVAL), 5, 3, "reroll", 2)
    assert (verdict(progress), progress.character.spent.fate) == (1, 1)


def test_an_opponent_may_have_advantage():
    assert verdict(play(hero(0), commands.MakeCheck(PLAIN, RIVAL.but(edge=1)), 5, 19, 2)) == -1


def test_the_winner_passes_and_the_loser_fails_for_shyness():
    shy = hero(0, afflictions={"avoidant": 3}, words=OwnWords(strangers=("Tam",)))
    command = commands.MakeCheck(TALK, RIVAL)
    won = play(shy, command, 7, 7, 15).character
    assert (won.words.strangers, won.points.stress) == ((), 0)
    lost = play(shy, command, 6, 6, 2, 1, 2).character
    assert (lost.words.strangers, lost.points.stress) == (("Tam",), 3)
    assert play(shy, command, 6, 6, 6).character == shy


def test_luck_stands_in_for_any_check_and_has_its_consequences():
    character = hero(8, features=(SWORD,), scores={"wounds": 2})
    lucky = weapon_check(SWORD).but(luck=True, modifier=-9, disadvantage=True)
    progress = play(character, commands.MakeCheck(lucky), 8)
    assert events_of(progress, events.Dealt) and progress.character.spent.fate == 1
    assert not play(
        hero(2, scores={"wounds": 2}), commands.MakeCheck(PLAIN.but(luck=True)), 3
    ).question
    with pytest.raises(Refused, match="Fate points"):
        play(hero(0), commands.MakeCheck(PLAIN.but(luck=True)))


def test_an_afflictions_check_is_plain_unless_the_player_has_chosen_to_be_asked():
    character, hit = hero(8, afflictions={"sensitisation": 2}), commands.Hit(Track.STRESS, "2")
    assert play(character, hit, 7, "accept").character.points.stress == 4
    asked = play(character.but(asks_first=True), hit, "luck", 7).character
    assert (asked.points.stress, asked.spent.fate) == (2, 1)
    amnesiac = hero(0, afflictions={"dissociation": 1})
    recalled = play(amnesiac, commands.Recall(ask=True), "helped", 19, 3, 1)
    assert recalled.character.points.insanity == 1


def test_each_roll_of_an_extended_check_has_its_own_options():
    watch = Check(Ability.OBSERVATION, buy_advantage=True)
    start = commands.StartExtended(Extended("watch", "The watch", watch, 10, 10))
    character = play(hero(0, afflictions={"sensitisation": 1}), start).character
    plain = play(character, commands.RollExtended("watch"), 4).character
    assert (plain.points.stress, plain.extended[0].successes) == (0, 2)
    own = play(character, commands.RollExtended("watch", watch.but(modifier=2)), 3, 4, 9).character
    assert (own.points.stress, own.extended[0].successes) == (3, 4)


def test_a_power_is_paid_for_and_rolled_however_it_is_used():
    character = hero(0, features=(BOLT, PRAYER))
    for command in (commands.MakeCheck(weapon_check(BOLT)), commands.UsePower("bolt")):
        assert play(character, command, 3).character.spent.power == 1
    (checked,) = events_of(play(character, commands.UsePower("prayer"), 3), events.Checked)
    assert checked.check.affinity is Affinity.FAITH


def test_gear_that_has_run_out_is_neither_equipped_nor_used():
    character = hero(features=(SWORD.but(quantity=0),))
    for command in (commands.MakeCheck(weapon_check(SWORD)), commands.Equip("sword")):
        with pytest.raises(Refused, match="run out"):
            play(character, command)


@pytest.mark.parametrize(
    ("check", "edge"),
    [
        (Check(Ability.REACTION, Affinity.WEAPON), 0),
        (weapon_check(SWORD).but(ability=Ability.REACTION), 0),
        (weapon_check(PRAYER), 0),
        (PLAIN, 0),
        (PLAIN.but(attack=True), -1),
        (Check(Ability.PHYSIQUE, Affinity.WEAPON), -1),
        (weapon_check(SWORD), -1),
    ],
)
def test_insanity_hampers_attacks_and_nothing_else(check, edge):
    assert target_of(hero(causes=(Track.INSANITY,), features=(SWORD, PRAYER)), check).edge == edge


def test_a_parry_deals_no_damage():
    parry = commands.MakeCheck(weapon_check(SWORD).but(ability=Ability.REACTION))
    assert not events_of(play(hero(features=(SWORD,)), parry, 2), events.Dealt)


def test_a_physique_point_that_is_got_back_can_be_spent_again():
    character, use = hero(), commands.UsePool(Pool.PHYSIQUE)
    for command in (use, commands.RegainPoint(Pool.PHYSIQUE), use):
        character = play(character, command).character
    assert character.spent.physique == 1


@pytest.mark.parametrize("ending", [commands.EndEffect(ALERT.id), commands.Rest()])
def test_alertness_stays_until_it_is_cleared_or_a_rest_ends(ending):
    alert = play(hero(), commands.UsePool(Pool.OBSERVATION)).character
    assert play(alert, commands.EndEncounter()).character.effects
    assert not play(alert, ending).character.effects
