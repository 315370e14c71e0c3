"""Effects, and powers with a cost, limited uses and an effect."""

from random import Random

import pytest
from hypothesis import assume, given, strategies as st

from mm_desktop.engine.effects import MOST_RECENT
from mm_desktop.engine.flow import Answer, resolve
from mm_desktop.engine.forecast import chance_of, forecast, is_exact
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, derived, events
from mm_desktop.games.machines.rules.character import Check, validate
from mm_desktop.games.machines.rules.damage import overflowing
from mm_desktop.games.machines.rules.effects import CheckModifier, Effect, Lasts
from mm_desktop.games.machines.rules.features import (
    Feature,
    Kind,
    Recharge,
    Weapon,
    validate_features,
)
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    TRACKS,
    Ability,
    Affinity,
    ByAbility,
    ByTrack,
    Track,
)
from mm_desktop.games.machines.rules.targets import target_of
from mm_desktop.games.machines.views import prices, rows
from mm_desktop.games.machines.views.effects import edge_reasons
from tests.making import events_of, hero, play
from tests.random_play import random_answer, random_effect, random_hurt_character

MIGHT = Effect("might", "Might", abilities=ByAbility(physique=2), lasts=Lasts.REST)
WARD = Feature("ward", Kind.POWER, "Ward", power_cost=1, uses=1, effect=MIGHT)
seeds = st.integers(0, 10**6).map(Random)


def finished(random, character, command):
    progress = resolve(perform, character, command)
    for _ in range(200):
        if not (question := progress.question):
            return progress.character
        answer = Answer(question.key, random_answer(random, question))
        progress = resolve(perform, character, command, (*progress.answers, answer))
    raise AssertionError("the questions never ended")


@given(seeds)
def test_an_effect_enters_every_number_and_its_explanation(random):
    effect, plain = random_effect(random), hero()
    under = play(plain, commands.StartEffect(effect)).character
    (modifier,) = effect.checks
    for ability in ABILITIES:
        by, check = effect.abilities[ability], Check(ability)
        assert derived.current(under, ability) == 6 + by
        assert (effect.name in rows.explain_ability(under, ability)) == bool(by)
        applying = modifier if modifier.ability in (None, ability) else CheckModifier()
        target = target_of(under, check)
        assert (target.number, target.edge) == (6 + by + applying.modifier, applying.edge)
        assert (effect.name in rows.explained(under, target.parts)) == bool(applying.modifier)
        assert (effect.name in edge_reasons(under, check)) == bool(applying.edge)
        once = max(1, target.number) / 20
        chance = {0: once, 1: 1 - (1 - once) ** 2, -1: once**2}[applying.edge]
        assert prices.pass_chance(under, commands.MakeCheck(check)) == pytest.approx(chance)
    for track in TRACKS:
        assert (effect.name in rows.explain_points(under, track)) == bool(effect.soak[track])
        (ending,) = forecast(perform, under, commands.Hit(track, "3"))
        assert ending.character.points[track] == 3 - max(0, effect.soak[track])
    ended = play(under, commands.EndEffect(effect.id)).character
    assert ended == plain.but(recent_effects=(effect,))


@given(seeds)
def test_no_track_is_left_overflowing_as_effects_come_and_go(random):
    character = random_hurt_character(random)
    assume(not overflowing(character))
    for _ in range(8):
        effect = random_effect(random)
        passing = (commands.NextTurn(), commands.EndEncounter(), commands.PlannedRest())
        starting = commands.StartEffect(effect)
        command = random.choice((starting, starting, commands.EndEffect(effect.id), *passing))
        character = finished(random, character, command)
        if character.removed:
            break
        validate(character)
        assert not overflowing(character)


@given(seeds)
def test_what_happens_under_effects_was_forecast(random):
    effects = {each.id: each for each in (random_effect(random) for _ in range(3))}
    character = hero(effects=tuple(effects.values()))
    full = ByTrack(*(random.choice((0, derived.holds(character, each))) for each in TRACKS))
    character = character.but(points=full)
    passing = (commands.NextTurn(), commands.EndEncounter(), commands.PlannedRest())
    command = random.choice((*passing, commands.Hit(random.choice(TRACKS), "1d3")))
    endings = forecast(perform, character, command)
    after = finished(random, character, command)
    assume(is_exact(endings))
    assert (after.scores, after.points, after.effects) in {
        (each.character.scores, each.character.points, each.character.effects) for each in endings
    }


@given(st.integers(1, 6))
def test_an_effect_covers_as_many_whole_turns_as_it_says(turns):
    start = commands.StartEffect(MIGHT.but(lasts=Lasts.TURNS, turns=turns))
    character = play(play(hero(), start).character, commands.NextTurn()).character
    for left in range(turns, 0, -1):
        assert [each.turns for each in character.effects] == [left]
        progress = play(character, commands.NextTurn())
        character = progress.character
    assert not character.effects
    assert events_of(progress, events.EffectEnded)


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (commands.NextTurn(), ["turns", "encounter", "rest", "cleared"]),
        (commands.EndEncounter(), ["rest", "cleared"]),
        (commands.Rest(), ["cleared"]),
        (commands.PlannedRest(long=True), ["cleared"]),
    ],
)
def test_each_effect_ends_at_its_time(command, left):
    held = tuple(Effect(each, each, lasts=each, turns=2) for each in Lasts)
    assert [each.id for each in play(hero(effects=held), command).character.effects] == left


def test_an_effect_never_stacks_and_an_edit_keeps_its_place():
    character = hero(effects=(MIGHT, Effect("smoke", "Smoke")))
    again = play(character, commands.StartEffect(MIGHT.but(id="other", name=" might "))).character
    assert [each.id for each in again.effects] == ["other", "smoke"]
    assert derived.current(again, Ability.PHYSIQUE) == 8


def test_the_latest_effects_are_remembered_at_their_full_length():
    character = hero()
    for at in range(MOST_RECENT + 2):
        effect = Effect(f"e{at}", f"Effect {at}", lasts=Lasts.TURNS, turns=3)
        character = play(character, commands.StartEffect(effect)).character
    character = play(character, commands.NextTurn()).character
    edit = commands.StartEffect(character.effects[-1].but(text="Edited"))
    recent = play(character, edit).character.recent_effects
    assert (len(recent), recent[0]) == (MOST_RECENT, effect.but(text="Edited"))


def test_the_end_of_a_bonus_can_overflow_a_track_and_the_forecast_says_so():
    ending = MIGHT.but(lasts=Lasts.TURNS, turns=1, counting=True)
    character = hero(effects=(ending,), points={"wounds": 7})
    endings = forecast(perform, character, commands.NextTurn())
    assert chance_of(endings, lambda each: each.all(events.Succumbed)) == 1


@pytest.mark.parametrize("focus_spent", range(4))
def test_a_planned_rest_makes_room_before_its_effects_end(focus_spent):
    character = hero(effects=(MIGHT,), points={"wounds": 8}, spent={"focus": focus_spent})
    endings = forecast(perform, character, plan_rest(character, False))
    assert chance_of(endings, lambda each: each.all(events.Succumbed)) == 0


@pytest.mark.parametrize(("by", "points"), [(-4, 3), (4, 3)])
def test_a_rest_has_the_focus_that_is_left_once_the_encounter_is_over(by, points):
    effect = Effect("daze", "Daze", abilities=ByAbility(focus=by), lasts=Lasts.ENCOUNTER)
    character = hero(effects=(effect,))
    play(character, commands.Rest(focus=(Track.WOUNDS,) * points), *[1] * points)
    with pytest.raises(Refused, match="Not enough Focus"):
        play(character, commands.Rest(focus=(Track.WOUNDS,) * (points + 1)))


def test_modifiers_apply_only_to_their_kind_of_check():
    aim = CheckModifier(affinity=Affinity.BALLISTIC, attacks_only=True, modifier=2)
    character = hero(effects=(Effect("aim", "Aim", checks=(aim,)),))
    shot = Check(Ability.OBSERVATION, Affinity.BALLISTIC)
    checks = (shot, shot.but(ability=Ability.KNOWLEDGE), shot.but(affinity=None))
    assert [target_of(character, each).number for each in checks] == [8, 6, 6]
    assert target_of(character, shot.but(luck=True)).number == character.fate


@pytest.mark.parametrize(
    ("recharge", "returns"),
    [(Recharge.ENCOUNTER, [1, 1, 1]), (Recharge.REST, [0, 1, 1]), (Recharge.LONG_REST, [0, 0, 1])],
)
def test_uses_run_out_and_return(recharge, returns):
    used = play(hero(features=(WARD.but(recharge=recharge),)), commands.UsePower("ward")).character
    assert (used.spent.power, used.effects[0].name, used.recent_effects) == (1, "Might", ())
    with pytest.raises(Refused, match="no uses left"):
        play(used, commands.UsePower("ward"))
    breaks = (commands.EndEncounter(), commands.Rest(), commands.PlannedRest(long=True))
    assert [play(used, each).character.features[0].uses_left for each in breaks] == returns


@pytest.mark.parametrize(("roll", "effects"), [(2, 1), (20, 0)])
def test_a_power_is_paid_for_but_takes_effect_only_if_its_check_passes(roll, effects):
    character = hero(0, features=(WARD.but(weapon=Weapon(None, Ability.POWER, None)),))
    after = play(character, commands.UsePower("ward"), roll).character
    assert (after.spent.power, after.features[0].uses_left, len(after.effects)) == (1, 0, effects)


def test_the_effects_of_two_powers_may_have_the_same_id():
    other = WARD.but(id="hymn", effect=MIGHT.but(name="Hymn"))
    character = play(hero(features=(WARD, other)), commands.UsePower("ward")).character
    assert len(play(character, commands.UsePower("hymn")).character.effects) == 2


def test_using_the_last_ammunition_settles_the_loss_of_its_bonus():
    stone = Feature("stone", Kind.GEAR, "Stone", abilities=ByAbility(focus=1), equipped=True)
    sling = Feature("sling", Kind.GEAR, "Sling", weapon=Weapon(ammunition="stone"), equipped=True)
    character = hero(features=(stone, sling), points={"fatigue": 7})
    endings = forecast(perform, character, commands.UsePower("sling"))
    assert chance_of(endings, lambda each: each.all(events.Succumbed)) == 1


@pytest.mark.parametrize("effect", [MIGHT.but(name=" "), MIGHT.but(lasts=Lasts.TURNS)])
def test_an_effect_that_could_never_start_is_refused_wherever_it_is(effect):
    with pytest.raises(Refused):
        play(hero(), commands.StartEffect(effect))
    with pytest.raises(Refused, match="“Ward”, field effect"):
        validate_features([WARD.but(effect=effect)])
    with pytest.raises(Refused, match="Field effects"):
        validate(hero(effects=(effect,)))


def test_a_potion_is_used_up_without_being_equipped():
    character = hero(
        features=(Feature("tonic", Kind.GEAR, "Tonic", quantity=2, effect=MIGHT, consumable=True),)
    )
    for left in (1, 0):
        character = play(character, commands.UsePower("tonic")).character
        assert (character.features[0].quantity, len(character.effects)) == (left, 1)
    with pytest.raises(Refused, match="Tonic has run out"):
        play(character, commands.UsePower("tonic"))


@pytest.mark.parametrize("ammunition", ["", "Dart"])
@pytest.mark.parametrize("roll", [2, 20])
@pytest.mark.parametrize("held", [1, 3])
def test_a_thrown_weapon_loses_one_whether_it_hits_or_not(ammunition, roll, held):
    weapon = Weapon(ammunition=ammunition)
    dart = Feature("dart", Kind.GEAR, "Dart", weapon=weapon, quantity=held, consumable=True)
    after = play(hero(0, features=(dart,)), commands.UsePower("dart"), roll).character
    assert after.features[0].quantity == held - 1
