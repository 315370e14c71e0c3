from collections import Counter as Tally
from fractions import Fraction
from functools import partial

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands, tables
from mm_desktop.games.faunae.rules.character import (
    Character,
    Characteristics,
    Hiding,
    HouseRules,
    Skill,
)
from mm_desktop.games.faunae.rules.checks import AlreadyImmune, Attempted, bonus_of
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.rules.tables import Characteristic as C, CommonCheck, Counter, Outcome
from mm_desktop.games.faunae.views.checks import odds
from tests import making

play = partial(making.play, perform=perform)
BADGER = Character(
    "Badger",
    Characteristics(strength=6, constitution=6, dexterity=7, vision=4, size=5),
    skills=(Skill("dig", "Digging", 2),),
)
LUCKY = BADGER.but(house=HouseRules("decide"))
DIG = commands.Attempt((C.STRENGTH,), "dig", difficulty=14)


def attempted(attempt, *faces, character=BADGER):
    return making.events_of(play(character, attempt, *faces), Attempted)[0]


def test_the_derived_examples():
    assert (BADGER.value(C.AIM), BADGER.maximum(Counter.HP), BADGER.maximum(Counter.MP)) == (
        5,
        11,
        6,
    )


def test_the_check_examples():
    good, awful = attempted(DIG, 10), attempted(DIG, 1, 9)
    assert (good.ours.total, good.margin, good.outcome) == (18, 4, Outcome.GOOD_SUCCESS)
    assert (awful.ours.total, awful.outcome) == (0, Outcome.TOTAL_FAILURE)


@pytest.mark.parametrize(
    ("label", "low", "high", "difficulty"),
    [
        ("challenged", -3, 0, 10),
        ("common", 1, 4, 14),
        ("experienced", 5, 8, 18),
        ("heroic", 9, 12, 22),
        ("incredible", 13, 16, 26),
        ("legendary", 17, 20, 30),
        ("miraculous", 21, 99, 34),
    ],
)
def test_the_labels_and_difficulties(label, low, high, difficulty):
    assert tables.grade_of(low) == tables.grade_of(high) == label
    assert tables.DIFFICULTY_VALUES[label] == difficulty


def test_the_outcome_bands():
    bands = [(-30, -10), (-9, -5), (-4, -3), (-2, -1), (0, 0), (1, 2), (3, 4), (5, 9), (10, 30)]
    assert [{tables.outcome_of(end) for end in band} for band in bands] == [{o} for o in Outcome]


def test_the_common_checks():
    def short(characteristics):
        return " ".join(each[:3] for each in characteristics)

    assert {
        action: (short(check.uses), short(check.opposed_by), check.unopposed)
        for action, check in tables.COMMON_CHECKS.items()
    } == {
        "bluff": ("cha", "int", False),
        "construct": ("dex", "", True),
        "disease": ("con", "", True),
        "estimate": ("int", "", True),
        "hide": ("int", "vis hea sce", True),
        "listen": ("hea", "agi", True),
        "persuasion": ("cha", "cha", False),
        "poison": ("con", "", True),
        "reaction": ("agi", "", True),
        "search": ("vis hea sce", "", True),
        "sneak": ("agi", "hea", False),
    }


def test_the_total_decides_and_the_extra_die_is_rolled_once():
    assert not attempted(DIG.but(difficulty=34), 20, 1).succeeded
    assert attempted(DIG.but(modifier=9), 1, 1).succeeded
    assert attempted(DIG, 20, 20).ours.total == 48
    assert attempted(DIG.but(die=10), 1).ours.total == 9


def test_whoever_starts_wins_a_tie_and_criticals_count_on_both_sides():
    opposed = DIG.but(opponent=commands.Opponent(8))
    assert attempted(opposed, 7, 7).succeeded
    assert attempted(opposed, 19, 20, 3).margin == -4


def test_an_average_rounds_down():
    assert bonus_of(BADGER, commands.Attempt((C.STRENGTH, C.DEXTERITY))) == 6


def test_a_natural_20_that_succeeds_gives_an_immunity():
    poison = commands.Attempt(
        (C.CONSTITUTION,), difficulty=30, action=CommonCheck.POISON, subject="Yew"
    )
    assert not play(BADGER, poison, 20, 1).character.immunities
    immune = play(BADGER, poison, 20, 9).character
    assert making.events_of(play(immune, poison.but(subject=" yew")), AlreadyImmune)
    assert making.events_of(play(immune, poison.but(action=CommonCheck.DISEASE), 5), Attempted)


def test_a_hide_keeps_its_value():
    hide = commands.Attempt((C.INTELLIGENCE,), action=CommonCheck.HIDE, subject="Nuts")
    assert play(play(BADGER, hide, 5).character, hide, 16).character.hidings == (
        Hiding("Nuts", 17),
    )


def test_counters_keep_what_was_lost():
    hurt = play(BADGER, commands.Lose(Counter.HP, "4")).character
    grown = hurt.but(characteristics=hurt.characteristics.but(size=8))
    assert (hurt.left(Counter.HP), grown.left(Counter.HP)) == (7, 10)


def test_loss_below_0_hit_points_is_counted_and_must_be_regained():
    down = play(BADGER, commands.Lose(Counter.HP, "14")).character
    assert (down.left(Counter.HP), down.dead) == (-3, False)
    assert play(down, commands.Lose(Counter.HP, "1")).character.left(Counter.HP) == -4
    assert play(down, commands.Regain(Counter.HP, "2")).character.left(Counter.HP) == -1
    assert play(down, commands.Regain(Counter.HP)).character == BADGER


def test_a_loss_that_no_file_could_hold_is_refused():
    nearly = play(BADGER, commands.Lose(Counter.HP, "999999")).character
    with pytest.raises(Refused, match="at most 999,999"):
        play(nearly, commands.Lose(Counter.HP, "1"))


def test_movement_points_stop_at_0():
    spent = play(BADGER, commands.Lose(Counter.MP, "99")).character
    assert play(spent, commands.Regain(Counter.MP, "2")).character.left(Counter.MP) == 2


@pytest.mark.parametrize(
    ("attempt", "faces", "outcome"),
    [
        (DIG.but(difficulty=99), (20, 1), Outcome.NORMAL_SUCCESS),
        (DIG, (20, 1), Outcome.SHEER_PERFECTION),
        (DIG.but(modifier=50), (1, 1), Outcome.SLIGHT_FAILURE),
        (DIG, (1, 9), Outcome.TOTAL_FAILURE),
        (DIG.but(modifier=50, die=10), (1,), Outcome.SHEER_PERFECTION),
        (DIG.but(opponent=commands.Opponent(-50)), (10, 20, 1), Outcome.SLIGHT_FAILURE),
        (DIG.but(opponent=commands.Opponent(50)), (10, 1, 1), Outcome.NORMAL_SUCCESS),
        (DIG.but(opponent=commands.Opponent(50)), (20, 1, 20, 1), Outcome.NORMAL_SUCCESS),
        (DIG.but(opponent=commands.Opponent(-50)), (1, 1, 1, 1), Outcome.SLIGHT_FAILURE),
    ],
)
def test_under_the_house_rule_a_natural_20_or_1_decides(attempt, faces, outcome):
    assert attempted(attempt, *faces, character=LUCKY).outcome is outcome


@pytest.mark.parametrize("bonus", [-30, 11, 40])
def test_the_odds_follow_the_house_rule(bonus):
    d20 = range(1, 21)
    rolls = Tally()
    for first in d20:
        for second in d20:
            sign = {20: 1, 1: -1}.get(first, 0)
            rolls[sign, first + sign * second] += 1
    counted = Tally()
    for (our_sign, ours), ways in rolls.items():
        for (their_sign, theirs), their_ways in rolls.items():
            margin, decided = 8 + ours - bonus - theirs, our_sign or -their_sign
            if decided:
                margin = max(0, margin) if decided > 0 else min(-1, margin)
            counted[tables.outcome_of(margin)] += Fraction(ways * their_ways, 400**2)
    assert odds(LUCKY, DIG.but(opponent=commands.Opponent(bonus))) == counted
    assert odds(LUCKY, DIG.but(difficulty=99))[Outcome.NORMAL_SUCCESS] == Fraction(1, 20)


def test_an_estimate_is_exact_only_after_a_natural_20_that_succeeds():
    estimate = commands.Attempt((C.INTELLIGENCE,), difficulty=30, action=CommonCheck.ESTIMATE)
    assert attempted(estimate, 20, 9).exact_estimate
    assert attempted(estimate, 20, 8, character=LUCKY).exact_estimate
    assert not attempted(estimate, 20, 8).exact_estimate
    assert not attempted(estimate.but(difficulty=10), 19).exact_estimate
    assert not attempted(DIG, 20, 20).exact_estimate


def test_death_is_below_zero():
    assert not BADGER.but(characteristics=Characteristics(scent=0)).dead
    with pytest.raises(Refused, match="dead"):
        play(BADGER.but(characteristics=Characteristics(scent=-1)), DIG)


@pytest.mark.parametrize("opponent", [None, commands.Opponent(11)])
def test_odds_equal_a_brute_force_count(opponent):
    d20 = range(1, 21)
    rolls = Tally(a + b * ((a == 20) - (a == 1)) for a in d20 for b in d20)
    theirs = {11 + roll: ways for roll, ways in rolls.items()} if opponent else {14: 400}
    counted = Tally()
    for roll, ways in rolls.items():
        for difficulty, their_ways in theirs.items():
            counted[tables.outcome_of(8 + roll - difficulty)] += Fraction(ways * their_ways, 400**2)
    assert odds(BADGER, DIG.but(opponent=opponent)) == counted
