import random
from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mm_desktop.engine.flow import Answer, Roll, resolve
from mm_desktop.engine.forecast import forecast, tally
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, derived, events, planning
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import TRACKS, Ability, Difficulty, Pool, Track
from tests.making import ALL_SEVERE, hero
from tests.random_play import random_answer, random_character, random_command

PLAYS = 1500


def played(character, command, dice):
    progress = resolve(perform, character, command)
    while question := progress.question:
        value = random_answer(dice, question) if isinstance(question, Roll) else question.declined
        progress = resolve(
            perform, character, command, (*progress.answers, Answer(question.key, value))
        )
    return progress


def landing(ending):
    """What a hit has done once it has settled, before any affliction reacts to it."""
    kinds = (
        events.ScoreChanged
        | events.Spilled
        | events.Succumbed
        | events.Removed
        | events.Gain
        | events.Struck
    )
    seen = [event for event in ending.events if isinstance(event, kinds)]
    return tuple(seen)


@pytest.mark.parametrize(
    ("character", "command"),
    [
        (
            hero(scores={"wounds": 7}, points={"wounds": 4, "stress": 1}),
            commands.Hit(Track.WOUNDS, "1d3"),
        ),
        (hero(scores={"fear": 12}, soak={"fear": 1}), commands.Hit(Track.FEAR, "2d6")),
        (
            hero(afflictions={"sensitisation": 3, "safety": 1}, keepsake_away=True),
            commands.Hit(Track.STRESS, "1d2"),
        ),
        (
            hero(scores={"wounds": 9}),
            commands.MakeCheck(Check(Ability.PHYSIQUE, damage_check=True, advantage=True)),
        ),
    ],
)
def test_forecasts_agree_with_seeded_play(character, command):
    expected, dice = tally(forecast(perform, character, command), landing), random.Random(7)
    seen = Counter(landing(played(character, command, dice)) for _ in range(PLAYS))
    assert seen.keys() <= expected.keys()
    for outcome, chance in expected.items():
        assert abs(seen[outcome] - PLAYS * chance) <= 4 * sqrt(PLAYS * chance * (1 - chance)) + 1


@pytest.mark.parametrize(
    ("difficulty", "passes"),
    [
        (Difficulty.CHALLENGING, Fraction(6, 20)),
        (Difficulty.VERY_EASY, 1 - Fraction(8, 20) ** 2),
        (Difficulty.IMPOSSIBLE, Fraction(1, 400)),
    ],
)
def test_a_checks_odds_are_exact(difficulty, passes):
    endings = forecast(
        perform, hero(), commands.MakeCheck(Check(Ability.FOCUS, difficulty=difficulty))
    )
    assert tally(endings, lambda e: e.all(events.Checked)[0].outcome.succeeded)[True] == passes


def test_the_worst_forecast_branches_on_sums_not_faces():
    character = hero(afflictions=ALL_SEVERE, scores={"stress": 3})
    assert len(forecast(perform, character, commands.Hit(Track.STRESS, "3d6"))) < 100


@given(st.randoms(use_true_random=True))
def test_every_forecast_adds_up_to_one(dice):
    character = random_character(dice)
    try:
        endings = forecast(perform, character, random_command(dice, character))
    except Refused:
        return
    assert sum(ending.chance for ending in endings) == 1


@settings(max_examples=60)
@given(st.randoms(use_true_random=True), st.booleans())
def test_a_plan_is_legal_wastes_no_focus_and_crosses_only_what_it_must(dice, long):
    character = random_character(dice)
    least = dice.choice((0, 1))
    points = {t: min(derived.holds(character, t), dice.randint(least, 6)) for t in TRACKS}
    character = character.but(
        points=type(character.points)(**points), afflictions=hero().afflictions
    )
    plan = planning.plan_rest(character, long)
    assert len(plan.focus) <= derived.pool_left(character, Pool.FOCUS)
    assert not any(planning.waste_chance(points[t], plan.focus.count(t)) for t in TRACKS)

    def crossings(rest):
        endings = forecast(perform, character, rest)
        return sum(e.chance * planning.thresholds_crossed(character, e.character) for e in endings)

    if not long or not all(points.values()):
        assert crossings(plan) == 0
    elif not any(
        e.character.removed for t in TRACKS for e in planning.refresh_endings(character, t, 0)
    ):
        assert crossings(plan) <= min(
            crossings(commands.Rest(True, (), (track,))) for track in TRACKS
        )
