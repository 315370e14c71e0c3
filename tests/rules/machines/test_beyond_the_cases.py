"""The rules that the worked cases leave out."""

from itertools import product

import pytest

from mm_desktop.engine.flow import Answer, resolve
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, creation, derived, events
from mm_desktop.games.machines.rules.character import Check, Extended, OwnWords, Proficiency
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import (
    Ability,
    Affinity,
    ByAbility,
    ByTrack,
    Difficulty,
    Pool,
    Track,
)
from mm_desktop.games.machines.rules.targets import (
    difficulty_of,
    proficiencies_used,
    target_of,
    training_bonus,
    weapon_check,
)
from tests.making import events_of, hero, play

EIGHT = Check(Ability.PHYSIQUE, modifier=2)
RIFLE = Feature(
    "rifle",
    Kind.GEAR,
    "Rifle",
    weapon=Weapon(Harm(Track.WOUNDS, "2d3+1"), Ability.OBSERVATION, None, "Rifles", 3),
    equipped=True,
)


def test_there_are_1443_legal_buys():
    buys = (ByAbility(*scores) for scores in product(creation.COSTS, repeat=7))
    assert sum(not creation.points_left(buy) for buy in buys) == 1443


def test_creation_refuses_any_other_total():
    choices = creation.Choices(
        ByAbility(*[6] * 7), fate_faces=(1, 2), track=Track.FEAR, damage_faces=(1, 1)
    )
    assert creation.create(choices)[0].fate == 3
    for physique in (5, 7):
        with pytest.raises(Refused, match="exactly 14"):
            creation.create(choices.but(bought=choices.bought.but(physique=physique)))


def test_a_race_adds_bonuses_and_starting_damage():
    race = Feature(
        "r",
        Kind.RACE,
        "R",
        abilities=ByAbility(power=3),
        fate=1,
        starting_damage=(Harm(Track.STRESS, "2"),),
    )
    choices = creation.Choices(ByAbility(*[6] * 7), (race,), (), (3, 3), Track.FEAR, (1, 2))
    character, command, answers = creation.create(choices)
    made = resolve(perform, character, command, answers).character
    assert (derived.current(made, Ability.POWER), derived.fate(made)) == (9, 7)
    assert made.scores == ByTrack(fear=3, stress=2)


def test_gear_counts_only_while_equipped():
    coat = Feature("c", Kind.GEAR, "Coat", soak=ByTrack(wounds=2), affinities=(Affinity.STEALTH,))
    for equipped, points in ((False, 3), (True, 1)):
        character = hero(features=(coat.but(equipped=equipped),))
        assert play(character, commands.Hit(Track.WOUNDS, "3")).character.points.wounds == points
        assert bool(derived.affinities(character)) == equipped


def test_taking_off_gear_can_make_a_track_overflow():
    belt = Feature("b", Kind.GEAR, "Belt", abilities=ByAbility(physique=2), equipped=True)
    character = hero(bought=ByAbility(1, *[6] * 6), features=(belt,), points={"wounds": 2})
    assert play(character, commands.RemoveFeature(character.features[0].id)).character.causes == (
        Track.WOUNDS,
    )


def test_the_rulings_extended_example():
    character = hero(0, extended=(Extended("t", "Task", EIGHT, 10, 8),))
    for roll in (5, 11, 1):
        character = play(character, commands.RollExtended("t"), roll).character
    (task,) = character.extended
    assert (task.successes, task.failures, task.passed) == (17, 3, True)
    with pytest.raises(Refused):
        play(character, commands.RollExtended("t"))


def test_an_extended_check_runs_out_of_time():
    character = hero(0, extended=(Extended("t", "Task", EIGHT, 10, 8, time_limit=1),))
    (task,) = play(character, commands.RollExtended("t"), 7).character.extended
    assert task.over and not task.passed


@pytest.mark.parametrize(("their_score", "winner"), [(5, 1), (6, 0), (7, -1)])
def test_an_opposed_tie_goes_to_the_score(their_score, winner):
    progress = play(hero(0), commands.MakeCheck(EIGHT, commands.Opponent(6, their_score)), 10, 8)
    assert events_of(progress, events.Opposed) == [events.Opposed(-2, -2, winner)]


def test_a_critical_margin_takes_its_sign_and_doubles():
    hopeless = Check(Ability.PHYSIQUE, modifier=-9)
    progress = play(hero(0), commands.MakeCheck(hopeless, commands.Opponent(25, 9)), 1, 20)
    assert events_of(progress, events.Opposed) == [events.Opposed(2, -2, 1)]


def test_an_attack_in_a_bout_of_madness_has_disadvantage():
    mad = hero(features=(RIFLE,), causes=(Track.INSANITY,))
    assert (target_of(mad, weapon_check(RIFLE)).edge, target_of(mad, EIGHT).edge) == (-1, 0)


def test_helpers():
    untrained = hero(features=(RIFLE,))
    assert target_of(untrained, EIGHT.but(helper_advantage=True)).dice == "2d20kl1"
    assert target_of(untrained, weapon_check(RIFLE)).number == 3
    assert target_of(untrained, weapon_check(RIFLE).but(helper_bonus=4)).number == 10


@pytest.mark.parametrize(
    ("trained", "untrained", "difficulty"),
    [(2, 1, Difficulty.ORDINARY), (9, 0, Difficulty.VERY_EASY), (0, 9, Difficulty.IMPOSSIBLE)],
)
def test_a_group_moves_along_the_ladder(trained, untrained, difficulty):
    assert (
        difficulty_of(EIGHT.but(trained_followers=trained, untrained_followers=untrained))
        is difficulty
    )


def test_a_follower_is_trained_by_a_proficiency_of_the_same_name():
    leader = hero(proficiencies=(Proficiency("a", "Rope work", Ability.REACTION),))
    follower = hero(proficiencies=(Proficiency("b", "rope  Work", Ability.REACTION),))
    check = Check(Ability.REACTION, proficiency="a")
    names = proficiencies_used(check, leader)
    assert training_bonus(follower, check.affinity, names)
    assert training_bonus(hero(), check.affinity, names) is None


def test_a_weapon_rolls_its_check_and_then_its_damage():
    character = hero(
        0, features=(RIFLE,), proficiencies=(Proficiency("p", "rifles", Ability.OBSERVATION),)
    )
    (dealt,) = events_of(
        play(character, commands.MakeCheck(weapon_check(RIFLE)), 8, 2, 3), events.Dealt
    )
    assert dealt.amount == 6
    assert not events_of(play(character, commands.MakeCheck(weapon_check(RIFLE)), 9), events.Dealt)


def test_a_fate_check_costs_a_point_only_when_it_replaces_a_check():
    assert play(hero(), commands.FateCheck(), 4).character.spent.fate == 0
    assert play(hero(), commands.FateCheck(True), 4).character.spent.fate == 1
    assert resolve(
        perform, hero(scores={"wounds": 2}), commands.FateCheck(), [Answer("check: 1d20", (5,))]
    ).question.options == ("reroll", "accept")
    with pytest.raises(Refused):
        play(hero(1), commands.FateCheck(True))


def test_one_physique_point_a_turn():
    once = play(hero(), commands.UsePool(Pool.PHYSIQUE)).character
    with pytest.raises(Refused, match="one Physique point"):
        play(once, commands.UsePool(Pool.PHYSIQUE))
    later = play(once, commands.NextTurn()).character
    assert play(later, commands.UsePool(Pool.PHYSIQUE)).character.spent.physique == 2


def test_a_power_costs_its_points():
    character = hero(features=(Feature("p", Kind.POWER, "P", power_cost=2, fate_cost=1),))
    used = play(character, commands.UsePower("p")).character
    assert (used.spent.power, used.spent.fate) == (2, 1)
    with pytest.raises(Refused, match="Not enough Power"):
        play(used, commands.UsePower("p"))


def test_knowledge_adds_up_over_rests():
    character = hero(features=(Feature("k", Kind.GEAR, "Key", knowledge_needed=5),))
    night = commands.Rest(True, refresh=(Track.FEAR,), study=(commands.Study("k", 3),))
    character = play(character, night).character
    assert character.feature("k").knowledge_left == 2
    character = play(character, night.but(long=False)).character
    assert (character.feature("k").knowledge_left, character.spent.knowledge) == (0, 2)


@pytest.mark.parametrize(
    ("cause", "script", "rise"),
    [
        (Track.WOUNDS, [11], 1),
        (Track.CORRUPTION, [11, 2], 1),
        (Track.FATIGUE, ["roll", 11], 1),
        (Track.FATIGUE, ["focus"], 0),
        *(
            (track, ["yes", 11], 1)
            for track in (Track.STRESS, Track.FEAR, Track.DEPRAVITY, Track.INSANITY)
        ),
        (Track.FEAR, ["no"], 0),
    ],
)
def test_a_turn_asks_for_each_causes_own_roll(cause, script, rise):
    after = play(hero(0, causes=(cause,)), commands.NextTurn(), *script).character
    assert (after.scores[cause], after.low_rolls) == (rise, 0)


@pytest.mark.parametrize(("level", "target", "stress"), [(1, 10, 0), (2, 8, 1), (3, 6, 1)])
def test_meeting_people(level, target, stress):
    character = hero(0, afflictions={"avoidant": level}, soak={"stress": 5})
    assert not play(character, commands.Meet(("Tam",)), target).character.words.strangers
    shy = play(character, commands.Meet(("Tam", "Isa")), target + 1).character
    assert (shy.words.strangers, shy.points.stress) == (("Tam", "Isa"), stress)


def test_influence_with_a_stranger():
    character = hero(
        0, afflictions={"avoidant": 3}, words=OwnWords(strangers=("Tam", "Isa")), soak={"stress": 1}
    )
    talk = commands.MakeCheck(Check(Ability.INFLUENCE, stranger="Tam"))
    assert play(character, talk, 2, 6).character.words.strangers == ("Isa",)
    assert play(character, talk, 2, 7, 2, 3).character.points.stress == 4


def test_self_non_recognition():
    character = hero(0, afflictions={"depersonalisation": 3})
    assert not events_of(play(character, commands.ResistRisk(), 4), events.Happened)
    assert events_of(play(character, commands.ResistRisk(), 5), events.Happened) == [
        events.Happened(events.Incident.TAKES_THE_RISK)
    ]


def test_the_encounters_end_brings_the_character_back_with_its_hit():
    after = play(hero(out_of_body=2, stabilised=True), commands.EndEncounter(), 1, 1, 2).character
    assert (after.out_of_body, after.points.stress, after.condition) == (0, 4, "standing")


def test_experience_is_a_ledger():
    character = play(hero(), commands.GainExperience(10, "Lived")).character
    character = play(character, commands.Improve(Ability.POWER, 7)).character
    assert character.experience == 3
    with pytest.raises(Refused, match="ledger has 3"):
        play(character, commands.Improve(Ability.POWER, 4))


def test_an_override_fires_no_threshold():
    wanted = hero(scores={"wounds": 15})
    assert play(hero(), commands.Override(scores={Track.WOUNDS: 15})).character == wanted
    after = play(wanted, commands.Hit(Track.WOUNDS, "1")).character
    assert after.scores == wanted.scores


def test_healing_stops_at_nothing():
    assert play(hero(points={"fear": 2}), commands.Heal(Track.FEAR, "5")).character.points.fear == 0
