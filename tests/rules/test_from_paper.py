"""The rule that brings an evening back from paper."""

import pytest
from hypothesis import given, strategies as st

from mm_desktop.engine.flow import resolve
from mm_desktop.engine.paper import Found, Jottings, PaperRecord
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.perform import perform as perform_faunae
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Counter
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Check, Favourite, validate
from mm_desktop.games.machines.rules.commands import FromPaper, RemoveFeature, StartingDamage
from mm_desktop.games.machines.rules.events import Gain
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    AFFLICTIONS,
    TRACKS,
    Ability,
    Affliction,
    Pool,
    Track,
)
from tests.making import ALL_SEVERE, events_of, hero, play

WOUNDS = Track.WOUNDS


def some(keys, most):
    return st.dictionaries(st.sampled_from(keys), st.integers(0, most))


@given(some(TRACKS, 19), some(TRACKS, 20), some(TRACKS, 9), some(AFFLICTIONS, 3))
def test_what_was_dealt_with_is_taken_as_written(before, scores, points, levels):
    was = hero(scores=before, points={"fear": 1})
    paper = FromPaper(scores=scores, points=points, afflictions=levels)
    now = play(was, paper).character
    validate(now)
    assert now.scores == was.scores.updated(scores) and now.points == was.points.updated(points)
    assert now.afflictions == was.afflictions.updated(levels)
    assert play(now, paper).character == now


@given(some(TRACKS, 12), st.sampled_from(TRACKS), st.integers(1, 7))
def test_firing_does_what_the_ordinary_rules_do(before, track, rise):
    was = hero(scores=before, afflictions=ALL_SEVERE)
    ordinary = play(was, StartingDamage((Harm(track, str(rise)),)))
    paper = play(was, FromPaper(scores={track: was.scores[track] + rise}, fire=True))
    assert paper.character == ordinary.character
    assert events_of(paper, Gain) == events_of(ordinary, Gain)


@given(some(TRACKS, 19), st.sampled_from(ABILITIES))
def test_a_fallen_ability_falls_once_whether_or_not_it_is_written(scores, ability):
    unwritten = play(hero(), FromPaper(scores=scores)).character
    for written in range(derived.current(unwritten, ability), 7):
        paper = FromPaper(scores=scores, abilities={ability: written})
        assert play(hero(), paper).character == unwritten


def test_an_ability_that_no_score_explains_is_kept():
    now = play(hero(), FromPaper(scores={WOUNDS: 3}, abilities={Ability.PHYSIQUE: 3})).character
    assert derived.current(now, Ability.PHYSIQUE) == 3 and now.adjustments.physique == -2


def test_an_affliction_on_the_paper_is_not_rolled_again():
    paper = FromPaper(scores={WOUNDS: 7}, afflictions={Affliction.SAFETY: 1}, fire=True)
    progress = resolve(perform, hero(), paper)
    assert [each.level for each in events_of(progress, Gain)] == [7]
    assert progress.character.scores.fatigue == 1
    some_done = play(hero(), paper.but(dealt_with=((WOUNDS, 4), (WOUNDS, 7))))
    assert not events_of(some_done, Gain) and some_done.character.scores.fatigue == 1


def test_points_overflow_unless_the_paper_has_them_in_the_score():
    was = hero(afflictions=ALL_SEVERE)
    paper = FromPaper(points={WOUNDS: 7}, fire=True)
    fired = play(was, paper).character
    assert (fired.scores.wounds, fired.points.wounds, fired.causes) == (7, 0, (WOUNDS,))
    assert play(was, paper.but(scores={WOUNDS: 7}, causes={WOUNDS: True})).character == fired


def test_pools_and_the_tally():
    paper = FromPaper(scores={WOUNDS: 3}, pools={Pool.PHYSIQUE: 3, Pool.FOCUS: 1})
    now = play(hero(), paper).character
    assert [derived.pool_left(now, each) for each in paper.pools] == [2, 1]
    with pytest.raises(Refused, match="Focus points left: the most is 3"):
        play(hero(), FromPaper(pools={Pool.FOCUS: 4}))
    assert play(hero(), FromPaper(causes={WOUNDS: True}, low_rolls=3)).character.stabilised


def test_two_orders_from_one_sheet_count_once():
    jottings = Jottings(loot=(Found("Rope"),), record=PaperRecord("a", (("loot.0", "Rope"),)))
    now = play(hero(), FromPaper(jottings=jottings)).character
    with pytest.raises(Refused, match="already"):
        play(now, FromPaper(jottings=jottings))


@given(some(CHARACTERISTICS, 30), st.integers(0, 40))
def test_an_animal_is_as_written(values, lost):
    grown = Animal().but(characteristics=Animal().characteristics.updated(values))
    left = grown.maximum(Counter.HP) - lost
    paper = faunae.FromPaper(values, {Counter.HP: left})
    now = play(Animal(), paper, perform=perform_faunae).character
    assert now.characteristics == grown.characteristics and now.left(Counter.HP) == left


def test_a_weapon_that_is_rubbed_out_takes_its_favourite_checks_with_it():
    weapons = tuple(Feature(name, Kind.GEAR, name, weapon=Weapon()) for name in ("axe", "bow"))
    favourites = tuple(
        Favourite(f"with-{weapon}", "A check", Check(Ability.PHYSIQUE, weapon=weapon))
        for weapon in ("axe", "bow", None)
    )
    was = hero(features=weapons, favourites=favourites)
    now = play(was, FromPaper(jottings=Jottings(renamed={"axe": ""}))).character
    assert now.favourites == favourites[1:]
    assert now == play(was, RemoveFeature("axe")).character
