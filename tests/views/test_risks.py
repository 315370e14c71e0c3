"""The GM's prices agree with throwing every face of every die through the real rules."""

from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from mm_desktop.engine.flow import Answer, Roll, resolve
from mm_desktop.engine.stakes import Stakes, StakesSettled
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal, HouseRules
from mm_desktop.games.faunae.rules.perform import perform as perform_faunae
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.faunae.views.risks import risks as faunae_risks
from mm_desktop.games.machines.rules import commands, events
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import TRACKS, Ability, Track
from mm_desktop.games.machines.views.risks import risks
from mm_desktop.views.stakes import Risk
from tests.making import hero, play


def every_ending(perform, character, command, answers=(), chance=Fraction(1)):
    """Every throw of the dice, with each offer declined. It uses nothing of the forecast's."""
    progress = resolve(perform, character, command, answers)
    question = progress.question
    if question is None:
        yield chance, progress
        return
    values = [getattr(question, "declined", None)]
    if isinstance(question, Roll):
        values = list(product(*(range(1, sides + 1) for sides in question.dice.sides)))
        chance /= prod(question.dice.sides)
    for value in values:
        yield from every_ending(
            perform, character, command, (*answers, Answer(question.key, value)), chance
        )


def chances(endings, *tests):
    return [sum(chance for chance, end in endings if test(end)) for test in tests]


def has(progress, kind):
    return any(isinstance(event, kind) for event in progress.events)


def failed(progress):
    return any(isinstance(each, StakesSettled) and each.failed for each in progress.events)


def random_stakes(random, track):
    amounts = ("", "1", "2", "1d3", "1d3-2")
    return Stakes(track, random.choice(amounts[1:]), random.choice(amounts), random.choice(amounts))


def test_machines_prices_are_those_of_every_throw():
    seen = set()
    for seed in range(40):
        random = Random(seed)
        track = random.choice(TRACKS)
        character = hero(
            points={track.value: random.randint(0, 2)},
            scores={track.value: random.choice((0, 3, 5, 9, 17, 18))},
        )
        check = Check(random.choice(list(Ability)), modifier=random.randint(-6, 8))
        stakes = random_stakes(random, track).but(failure=random.choice(("1d3+3", "5", "1d3")))
        command = commands.MakeCheck(check, stakes=stakes)
        if seed % 8 == 0:
            command = command.but(opponent=commands.Opponent(8, 6), stakes=Stakes(track, "1"))
        endings = list(every_ending(with_fixed_gains, character, command))
        expected = chances(
            endings,
            failed,
            lambda end: has(end, events.Succumbed),
            lambda end: has(end, events.Gain),
            lambda end: end.character.removed,
        )
        found = risks(character, command, 10**7)
        assert [(each.least, each.most) for each in found] == [(e, e) for e in expected], seed
        for risk, true in zip(risks(character, command, 60), expected, strict=True):
            assert risk.least <= true <= risk.most, seed
        seen |= {risk.name for risk in found if 0 < risk.least < 1}
    assert seen == {"Fails", "Succumbs", "Affliction", "Removed"}


def with_fixed_gains(flow, command):
    """The real rules, with each gain's die fixed, since a run of them has too many throws."""
    roll = flow.roll
    faces = iter((1, 2, 3, 4, 5, 6) * 20)
    flow.roll = lambda purpose, *rest, **named: (
        next(faces) if purpose == "affliction" else roll(purpose, *rest, **named)
    )
    perform(flow, command)


@pytest.mark.parametrize("seed", range(30))
def test_faunae_prices_are_those_of_every_throw(seed):
    random = Random(seed)
    counter = random.choice(list(Counter))
    animal = Animal(house=HouseRules(naturals="decide") if seed % 2 else HouseRules())
    left = random.randint(1, 4)
    animal = animal.but(lost=animal.lost.set(counter, animal.maximum(counter) - left))
    attempt = faunae.Attempt(
        (Characteristic.STRENGTH,),
        difficulty=random.randint(-5, 35),
        stakes=random_stakes(random, counter),
    )
    expected = chances(
        list(every_ending(perform_faunae, animal, attempt)),
        failed,
        lambda end: end.character.left(counter) < left,
        lambda end: end.character.left(counter) <= 0,
    )
    assert [(each.least, each.most) for each in faunae_risks(animal, attempt)] == [
        (each, each) for each in expected
    ]


@pytest.mark.parametrize(("die", "fear"), [(1, 1), (6, 1), (7, 2), (20, 4)])
def test_each_result_brings_its_own_damage(die, fear):
    command = commands.MakeCheck(Check(Ability.FOCUS), stakes=Stakes(Track.FEAR, "2", "1", "4"))
    assert play(hero(fate=0), command, die).character.points.fear == fear


def test_a_bought_success_spares_the_damage():
    command = commands.MakeCheck(Check(Ability.PHYSIQUE), stakes=Stakes(Track.FEAR, "5"))
    after = play(hero(fate=0, scores={"wounds": 2}), command, 7, "partial", 2).character
    assert (after.points.wounds, after.points.fear) == (2, 0)


@pytest.mark.parametrize(
    ("least", "most", "text"),
    [(0, 0, "0%"), (250, 252, "25%"), (259, 400, "at least 25%"), (0, 21, "up to 3%")],
)
def test_a_forecast_that_was_cut_short_says_so(least, most, text):
    assert Risk("Removed", Fraction(least, 1000), Fraction(most, 1000)).text == text
