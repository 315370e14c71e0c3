"""The forms of effects and powers, and what is said of them, with no Qt."""

from functools import partial
from random import Random

import pytest
from hypothesis import given, strategies as st

from mm_desktop.campaign.commands import EndEncounter, NextTurn
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.effects import CheckModifier, Effect, Lasts
from mm_desktop.games.machines.rules.features import Feature, Kind, Recharge, Weapon
from mm_desktop.games.machines.rules.tables import Ability, Affinity, ByAbility, ByTrack
from mm_desktop.games.machines.views import feature_forms, features
from mm_desktop.games.machines.views.presenter import PRESENTER
from mm_desktop.views.open_form import OpenForm
from tests.evenings import Gm
from tests.json_front_end import Player
from tests.making import BRAMBLE, document, hero, sample
from tests.random_play import random_effect

MIGHT = Effect("might", "Might", abilities=ByAbility(physique=2), lasts=Lasts.REST)


@pytest.fixture
def player_of(workspace):
    return lambda **fields: Player(workspace.library.add(document(hero(**fields))))


def chip_texts(opened):
    return [chip.text for chip in opened.presenter.chips(opened.character)]


def test_an_effect_is_added_offered_again_and_undone(player_of):
    player = player_of()
    player.act("Add an effect")
    player.fill({"Name": "Warded", "Modifier 1: Changes": "Soak", "Modifier 1: By": "+2"})
    player.fill({"Lasts": "Some turns", "Turns": 2})
    player.press("Add")
    assert chip_texts(player.opened) == ["Warded: Wounds soak +2 · next 2 turns"]
    player.act("Next turn")
    player.act("Next turn")
    player.act("Next turn")
    assert "Ended: Warded" in player.opened.value.chronicle[-1].detail
    player.opened.undo()
    assert chip_texts(player.opened) == ["Warded: Wounds soak +2 · 1 turn"]
    player.act("Add an effect")
    player.fill({"Used lately": "Warded"})
    assert "takes the place of Warded" in player.reads()
    player.press("Add")
    assert chip_texts(player.opened) == ["Warded: Wounds soak +2 · next 2 turns"]
    for _ in range(4):
        player.opened.undo()
    assert player.opened.character == hero()


@given(st.integers(0, 10**6).map(Random))
def test_saving_an_untouched_form_changes_nothing(random):
    narrow = CheckModifier(Ability.FOCUS, Affinity.FAITH, True, 1, -1)
    effect = random_effect(random)
    effect = effect.but(checks=(*(c for c in effect.checks if c.modifier or c.edge), narrow))
    gear = Feature("bow", Kind.GEAR, "Bow", effect=effect, weapon=Weapon(ammunition="Arrow"))
    gear = gear.but(uses=2, recharge=Recharge.REST, price=9, weight=1 / 3, carried="Back")
    character = hero(effects=(effect,), features=(gear,))
    form = OpenForm(PRESENTER.chips(character)[0].edit.form, lambda: character, quick=True)
    assert form.outcome("Save").command == commands.StartEffect(effect)
    form = OpenForm(partial(feature_forms.edit_form, "bow"), lambda: character)
    assert form.outcome("Save").command.feature == gear


def test_emptying_a_row_keeps_those_below_it_and_rows_add_up(player_of):
    player = player_of()
    player.act("Add an effect")
    for row in (1, 2, 3):
        player.fill({f"Modifier {row}: Changes": "An ability", f"Modifier {row}: By": 60})
    player.fill({"Name": "Giant", "Modifier 1: Changes": "Add a modifier"})
    with pytest.raises(Refused, match="Physique come to more than 99"):
        player.press("Add")
    player.fill({"Modifier 3: By": -58})
    player.press("Add")
    assert player.opened.character.effects[0].abilities == ByAbility(physique=2)


def test_forms_warn_of_an_overflow_that_an_effect_would_bring(player_of):
    player = player_of(effects=(MIGHT,), points={"wounds": 7})
    player.open(PRESENTER.chips(player.opened.character)[0].edit.form)
    assert "If it ends now: You succumb" in player.reads()
    player.act("Short rest")
    for words in ("This rest ends Might", "Wounds will hold only 6", "7 of 6", "You succumb"):
        assert words in player.reads()
    player.press("Plan it for me")
    assert "You succumb" not in player.reads()


def test_a_power_is_written_described_and_used(player_of):
    player = player_of()
    player.open(partial(feature_forms.add_form, Kind.POWER))
    player.fill({"Name": "Ward", "Description": "A skin of light.", "Power points": 1, "Uses": 2})
    player.fill({"Uses return": "per rest", "Effect: Modifier 1: Changes": "Soak"})
    player.fill({"Effect: Modifier 1: By": 2})
    player.press("Save")
    (ward,) = player.opened.character.features
    assert ward.effect.soak == ByTrack(wounds=2)
    assert features.effects(ward) == (
        "costs 1 Power · 2 uses per rest · starts Ward (Wounds soak +2 · this encounter)"
    )
    player.opened.run(commands.UsePower(ward.id))
    assert PRESENTER.result(player.opened.last).text == "A skin of light."
    assert list(map(str, PRESENTER.consequences(player.opened.last))) == [
        "Power points: 3 to 2",
        "Ward: 1 of 2 uses left per rest",
        "Ward: Wounds soak +2 · this encounter",
    ]
    assert "Effect: Ward: Wounds soak +2 · this encounter" in PRESENTER.text(
        player.opened.character
    )


@pytest.mark.parametrize(("game", "kind"), [("machines", "Checks"), ("faunae", "All checks")])
def test_the_gm_puts_effects_on_counts_them_down_and_takes_them_off(workspace, game, kind):
    character = sample(BRAMBLE).character.but(effects=()) if game == "faunae" else hero()
    wren, tam = (workspace.library.add(document(character, name, game)) for name in ("Wren", "Tam"))
    gm = Gm(workspace, wren, tam)
    gm.act("Put an effect on")
    with pytest.raises(Refused, match="Type a name"):
        gm.press("Put it on")
    gm.fill({"Name": "Fog", "Modifier 1: Changes": kind, "Modifier 1: By": -2})
    gm.fill({"Lasts": "Some turns"})
    gm.press("Put it on")
    gm.campaign.run(NextTurn())
    assert sorted(chip_texts(wren) + chip_texts(tam)) == [
        "Fog: all checks −2 · 3 turns",
        "Fog: all checks −2 · next 3 turns",
    ]
    gm.act("Take an effect off")
    gm.fill({"Tam": False})
    gm.press("Take it off")
    assert (len(chip_texts(wren)), len(chip_texts(tam))) == (0, 1)
    cues = gm.presenter.cues(gm.campaign.state().members)
    assert [cue.title for cue in cues if "Fog" in cue.text] == ["Effects on Tam"]
    gm.campaign.run(EndEncounter())
    assert not chip_texts(tam)


def test_an_effect_may_count_the_turn_that_it_starts_in(player_of):
    player = player_of()
    player.act("Add an effect")
    player.fill({"Name": "Braced", "Lasts": "Some turns", "Turns": 1, "Counting this turn": True})
    player.press("Add")
    assert chip_texts(player.opened) == ["Braced · 1 turn"]
    player.act("Next turn")
    assert not chip_texts(player.opened)


@pytest.mark.parametrize(
    ("more", "left"), [({}, 2), ({"Used up": False}, 3), ({"Uses": 2}, 3), ({"Power points": 1}, 3)]
)
def test_new_gear_that_only_starts_an_effect_is_used_up(player_of, more, left):
    player = player_of()
    player.open(partial(feature_forms.add_form, Kind.GEAR))
    player.fill({"Name": "Tonic", "Quantity": 3, "Effect: Name": "Lively"})
    player.fill(more)
    player.press("Save")
    player.do("Tonic")
    assert player.opened.character.features[0].quantity == left


@pytest.mark.parametrize(
    ("check", "modified", "bonus"),
    [("Sneak", "Listen", 2), ("Sneak", "Sneak", 0), ("Listen", "Sneak", 2), ("Hide", "Search", 2)],
)
def test_in_faunae_an_effect_counts_for_what_the_opposing_side_does(
    workspace, check, modified, bonus
):
    plain = sample(BRAMBLE).character.but(effects=())
    wren, tam = (workspace.library.add(document(plain, name, "faunae")) for name in ("Wren", "Tam"))
    gm = Gm(workspace, wren, tam)

    def opposing_bonus():
        gm.act("Opposed check")
        gm.fill({"Common check": check, "Starts it": "Tam", "Opposes": "Wren"})
        gm.press("Roll")
        return tam.last.command.opposer.bonus

    before = opposing_bonus()
    gm.act("Put an effect on")
    gm.fill({"Name": "Keen", "Modifier 1: Changes": f"{modified} checks", "Modifier 1: By": 2})
    gm.press("Put it on")
    assert opposing_bonus() == before + bonus
