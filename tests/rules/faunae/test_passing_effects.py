"""Effects on a fable animal."""

import pytest
from hypothesis import given, strategies as st

from mm_desktop.engine.effects import Lasts
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Characteristics
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.effects import CheckModifier, Effect, Modifiers
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.rules.tables import (
    CHARACTERISTICS,
    Characteristic,
    CommonCheck,
    Counter,
)
from mm_desktop.games.faunae.views import checks, rows
from tests.making import play

HARE = Character(characteristics=Characteristics(*[4] * 11))


def after(character, command):
    return play(character, command, perform=perform).character


@given(st.sampled_from(CHARACTERISTICS), st.integers(-2, 9), st.integers(-99, 99))
def test_an_effect_neither_kills_nor_revives(characteristic, own, by):
    plain = HARE.but(characteristics=HARE.characteristics.set(characteristic, own))
    effect = Effect("venom", "Venom", characteristics=Modifiers().set(characteristic, by))
    under = after(plain, commands.StartEffect(effect))
    assert under.dead == plain.dead == (under.value(characteristic) < 0)
    assert plain.dead or under.value(characteristic) == max(0, own + by)
    assert ("Venom" in rows.explain(under, characteristic)) == bool(by)
    assert after(under, commands.EndEffect("venom")) == plain.but(recent_effects=(effect,))


def test_derived_numbers_follow():
    modifiers = Modifiers(constitution=2, size=-1, vision=4)
    under = HARE.but(effects=(Effect("tonic", "Tonic", characteristics=modifiers),))
    assert [*map(under.maximum, Counter), under.value(Characteristic.AIM)] == [9, 6, 6]


def test_a_modifier_applies_to_its_common_check_or_to_all():
    modifiers = (CheckModifier(CommonCheck.SNEAK, -3), CheckModifier(None, 1))
    under = HARE.but(effects=(Effect("bell", "Bell", checks=modifiers),))
    plain = commands.Attempt((Characteristic.AGILITY,))
    sneak = plain.but(action=CommonCheck.SNEAK)
    assert (bonus_of(under, plain), bonus_of(under, sneak)) == (5, 2)
    assert checks.explain_bonus(under, sneak) == "AGL 4; −3 Bell; +1 Bell"
    assert checks.odds(under, sneak) == checks.odds(HARE, sneak.but(modifier=-2))


@pytest.mark.parametrize(
    ("passing", "left"),
    [
        ([commands.NextTurn()] * 2, ["turns", "encounter", "rest", "cleared"]),
        ([commands.NextTurn()] * 3, ["encounter", "rest", "cleared"]),
        ([commands.EndEncounter()], ["rest", "cleared"]),
        ([commands.Rest()], ["cleared"]),
    ],
)
def test_each_effect_ends_at_its_time(passing, left):
    character = HARE.but(effects=tuple(Effect(each, each, lasts=each, turns=2) for each in Lasts))
    for command in passing:
        character = after(character, command)
    assert [each.id for each in character.effects] == left
