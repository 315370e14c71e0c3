import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

from mm_desktop.engine.flow import Answer, Roll, resolve
from mm_desktop.engine.forecast import Ending, forecast, is_exact, tally
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, derived, events, planning
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.gains import ROLL, gain_affliction, roll_gain
from mm_desktop.games.machines.rules.held import HeldAfflictions, gain_results
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    TRACKS,
    Ability,
    Difficulty,
    Pool,
    Track,
)
from tests.making import ALL_SEVERE, hero
from tests.random_play import random_character, random_command, random_hurt_character, risky_command


def every_play(character, command, most):
    """Each way that real play can go, face by face, or None if there are more than `most`.

    It shares none of the forecast's shortcuts: it groups no totals, and rolls every gain.
    """
    plays, waiting = [], [(Fraction(1), ())]
    while waiting and len(plays) <= most:
        chance, answers = waiting.pop()
        progress = resolve(perform, character, command, answers)
        question = progress.question
        if question is None:
            plays.append(Ending(chance, progress.character, progress.events))
        elif isinstance(question, Roll):
            throws = product(*(range(1, sides + 1) for sides in question.dice.sides))
            throws = [each for each in throws if question.dice.total(each) not in question.idle]
            share = chance / len(throws)
            waiting += [(share, (*answers, Answer(question.key, each))) for each in throws]
        else:
            waiting.append((chance, (*answers, Answer(question.key, question.declined))))
    return None if waiting else plays


def outcome(ending):
    character, succumbed = ending.character, bool(ending.all(events.Succumbed))
    if character.removed:
        return "removed", succumbed
    state = (character.causes, character.persona_in_control, bool(character.out_of_body))
    return character.scores, character.points, character.spent, state, succumbed


@pytest.mark.parametrize(
    ("character", "command"),
    [
        (
            hero(scores={"wounds": 7}, points={"wounds": 4, "stress": 1}),
            commands.Hit(Track.WOUNDS, "1d3"),
        ),
        (hero(scores={"fear": 1}, soak={"fear": 1}), commands.Hit(Track.FEAR, "2d3+1")),
        (
            hero(afflictions={"sensitisation": 3, "safety": 1}, keepsake_away=True),
            commands.Hit(Track.STRESS, "1"),
        ),
        (
            hero(scores={"wounds": 7}),
            commands.MakeCheck(Check(Ability.PHYSIQUE, damage_check=True, advantage=True)),
        ),
        # A gain may bring the Severe Flashbacks that the persona's check then sets off.
        (
            hero(afflictions={"dissociation": 3, "flashback": 1}, causes=(Track.FEAR,)),
            commands.Hit(Track.FEAR, "4"),
        ),
        # A gain may bring a nightmare's check, and may overflow Depravity, which brings another.
        (
            hero(
                afflictions=ALL_SEVERE | {"flashback": 1, "depersonalisation": 0},
                fate=0,
                scores={"fear": 3},
                points={"fear": 1, "depravity": 5},
            ),
            commands.Rest(True, (), (Track.FEAR,)),
        ),
        # A gain on returning to the body may bring the ritual of the same turn.
        (
            hero(
                afflictions={"safety": 2},
                causes=(Track.FEAR,),
                soak={"stress": 5},
                out_of_body=1,
            ),
            commands.NextTurn(),
        ),
        (
            hero(points={"wounds": 6, "fear": 5}),
            commands.Rest(False, (Track.WOUNDS, Track.FEAR, Track.WOUNDS), (Track.WOUNDS,)),
        ),
    ],
)
def test_a_forecast_equals_every_way_that_play_can_go(character, command):
    plays = every_play(character, command, 20_000)
    assert tally(forecast(perform, character, command), outcome) == tally(plays, outcome)


def test_random_forecasts_equal_every_way_that_play_can_go():
    dice, compared = random.Random(3), 0
    for _ in range(40):
        character = random_hurt_character(dice)
        command = risky_command(dice, character)
        with suppress(Refused):
            if (plays := every_play(character, command, 200)) and len(plays) > 1:
                compared += 1
                endings = forecast(perform, character, command)
                assert tally(endings, outcome) == tally(plays, outcome), (character, command)
    assert compared > 5


@pytest.mark.parametrize("seed", range(12))
def test_asking_about_unrolled_gains_gives_the_odds_of_rolling_them(seed):
    dice = random.Random(seed)
    character = hero(afflictions={each: dice.randint(0, 3) for each in AFFLICTIONS})
    # Each is asked at the end, about the moment after so many gains.
    questions = [
        (dice.randint(1, 2), dice.choice(AFFLICTIONS), dice.randint(1, 3)) for _ in range(3)
    ]

    def two_gains(flow, gain):
        moments = {}
        for count in (1, 2):
            gain(flow)
            moments[count] = HeldAfflictions(flow)
        flow.note([moments[count].include(which, level) for count, which, level in questions])

    def odds(gain):
        return tally(forecast(two_gains, character, gain), lambda each: tuple(each.events[-1]))

    unrolled = odds(lambda flow: gain_affliction(flow, events.Gain(Track.FEAR, 4, 1, 0)))
    assert unrolled == odds(lambda flow: roll_gain(flow, ROLL))


def test_a_forecast_with_limited_effort_is_repeatable():
    character = hero(afflictions={"dissociation": 3}, scores=dict.fromkeys(TRACKS, 3))
    hit = commands.Hit(Track.FEAR, "2d6")
    gain_results.cache_clear()
    cold, warm = (forecast(perform, character, hit, effort=5_000) for _ in range(2))
    assert cold == warm and not is_exact(cold)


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
    assert len(forecast(perform, character, commands.Hit(Track.STRESS, "3d6"))) < 16 * 20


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
