"""Commands say what is meant, so that two people can act on one character."""

from functools import partial

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import OwnWords
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Affliction, Pool, Track
from mm_desktop.games.machines.views.card_actions import card_form
from mm_desktop.games.machines.views.gear_actions import GEAR
from mm_desktop.games.machines.views.growth_forms import affinities_form
from mm_desktop.games.machines.views.override_form import override_form
from tests.json_front_end import Player
from tests.making import document, hero, set_next_rolls

ROPE, LAMP = Feature("rope", Kind.GEAR, "Rope"), Feature("lamp", Kind.GEAR, "Lamp")


@pytest.fixture
def opened(workspace):
    character = hero(0, money=10, afflictions={"avoidant": 1}, words=OwnWords(strangers=("Tam",)))
    return workspace.library.add(document(character))


def test_two_additions_from_one_snapshot_both_count(opened):
    for command in [commands.AddFeature(ROPE), commands.AddFeature(LAMP)]:
        opened.run(command)
    assert opened.character.features == (ROPE, LAMP)


@pytest.mark.parametrize(
    ("form", "fields", "verb", "meanwhile", "both"),
    [
        (
            GEAR.money_action().form,
            {"Amount": 4},
            "Spend",
            commands.ChangeMoney(5),
            lambda c: c.money == 11,
        ),
        (
            override_form,
            {"Fear: Score": 2},
            "Override",
            commands.Hit(Track.WOUNDS, "3"),
            lambda c: (c.scores.fear, c.points.wounds) == (2, 3),
        ),
        (
            affinities_form,
            {"Faith": True},
            "Save",
            commands.ChangeAffinities((Affinity.ARCANE,)),
            lambda c: c.affinities == (Affinity.ARCANE, Affinity.FAITH),
        ),
        (
            partial(card_form, Affliction.AVOIDANT),
            {"Shy of": "Odo"},
            "Save",
            commands.Meet(("Isa",)),
            lambda c: c.words.strangers == ("Isa", "Odo"),
        ),
    ],
)
def test_a_form_never_undoes_what_happened_while_it_was_open(
    opened, workspace, form, fields, verb, meanwhile, both
):
    set_next_rolls(workspace, 19)
    player = Player(opened)
    player.open(form)
    player.fill(fields)
    opened.run(meanwhile)
    player.press(verb)
    assert both(opened.character)


def test_an_answer_sent_twice_does_not_answer_the_next_question(opened):
    opened.run(commands.Hit(Track.FEAR, "7"))
    first = opened.prompt.question
    opened.answer(first, "roll")
    waiting = opened.value
    opened.answer(first, "roll")
    assert opened.value is waiting and opened.prompt.heading == "Affliction 2 of 2"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (commands.ChangeMoney(-500), "only 10"),
        (commands.Hit(Track.WOUNDS, "-3"), "less than 0"),
        (commands.Heal(Track.WOUNDS, "-3"), "less than 0"),
        (commands.Improve(Ability.POWER, -5), "less than 0"),
        (commands.SetRank(7), "1 to 6"),
        (commands.AddFeature(LAMP.but(name=" ")), "Type a name"),
        (commands.AddFeature(ROPE), "already"),
        (commands.EditFeature(LAMP), "no longer"),
        (commands.ChangeQuantity("rope", -2), "only 1"),
        (commands.RegainPoint(Pool.FOCUS), "full"),
        (commands.Meet(()), "at least one name"),
        (commands.Override(scores={Track.FEAR: 21}), "at most 20"),
    ],
)
def test_the_rules_refuse_what_is_illegal(opened, command, cause):
    opened.run(commands.AddFeature(ROPE))
    before = opened.value
    with pytest.raises(Refused, match=cause):
        opened.run(command)
    assert opened.value is before
