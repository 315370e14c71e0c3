"""The sheet's actions: what they show is what they roll, and a few letters find them."""

from fractions import Fraction
from itertools import product

import pytest

from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import uses
from mm_desktop.games.machines.rules.events import Checked
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Affinity, Track
from mm_desktop.views.action_rows import Arrangement
from mm_desktop.views.english import percent
from mm_desktop.views.finder import find
from tests.json_front_end import Player
from tests.making import BRAMBLE, document, events_of, hero, sample, set_next_rolls
from tests.rules.machines.test_checks import SWORD

UNARRANGED = Arrangement((), ())


@pytest.fixture
def player_of(workspace):
    return lambda character: Player(workspace.library.add(document(character)))


def row_named(player, name):
    return next(row for row in player.check_form.rows() if row.name == name)


def on_sheet(player, arrangement=UNARRANGED):
    return [row.name for row in arrangement.shown(player.check_form.rows())]


def test_every_affinity_has_uses_and_no_two_share_a_key():
    assert all(uses.USES_BY_AFFINITY[each] for each in Affinity)
    assert len(uses.USES) == sum(map(len, uses.USES_BY_AFFINITY.values()))


def test_the_sheet_lists_what_the_character_has(player_of):
    player = player_of(hero(features=(SWORD,), affinities=(Affinity.MEDICINE,)))
    expected = ["Sword", "Parry", "Unarmed attack", "First aid", "Surgery", "Diagnose"]
    assert on_sheet(player) == expected


@pytest.mark.parametrize(
    "options",
    [{}, {"Difficulty": "Very Easy", "Modifier": -3}, {"Disadvantage": True, "Modifier": 30}],
)
def test_a_row_shows_the_target_and_chance_that_it_rolls(player_of, workspace, options):
    player = player_of(hero(0, affinities=(Affinity.MEDICINE,)))
    opened, shown = player.opened, player.presenter.action_rows
    player.fill(options)
    command = row_named(player, "First aid").command
    target = shown.target(opened.character, command)
    chance = shown.chance(opened.character, command)
    workspace.roller.real_dice = True
    player.do("First aid")
    assert opened.waiting.command == command
    dice, passed = parse(opened.prompt.dice), []
    throws = list(product(range(1, 21), repeat=len(dice.sides)))
    for roll in range(1, 21):
        player.type_dice(*(roll for _ in dice.sides))
        if events_of(opened.last.progress, Checked)[0].outcome.succeeded:
            passed.append(roll)
        player.do("First aid")
    assert target == f"≤ {max(passed)}"
    assert chance == percent(Fraction(sum(dice.total(t) in passed for t in throws), len(throws)))


def test_a_parry_costs_a_reaction_point_until_there_is_none(player_of, workspace):
    player = player_of(hero(0, spent={"reaction": 2}))
    player.do("Parry")
    assert player.opened.character.spent.reaction == 3
    with pytest.raises(Refused, match="Reaction points"):
        player.presenter.action_rows.chance(
            player.opened.character, row_named(player, "Parry").command
        )


def test_rows_count_down_uses_and_ammunition(player_of, workspace):
    bow = SWORD.but(name="Bow", weapon=SWORD.weapon.but(ammunition="Arrows"))
    arrows = Feature("arrows", Kind.GEAR, "arrows", quantity=5)
    ward = Feature("ward", Kind.POWER, "Ward", power_cost=1, uses=2)
    player = player_of(hero(0, features=(bow, arrows, ward)))
    set_next_rolls(workspace, 19)
    player.do("Bow")
    player.do("Ward")
    assert row_named(player, "Bow").detail.endswith("Arrows: 4 left")
    assert row_named(player, "Ward").detail == "costs 1 Power · 1 of 2 uses left"


def test_a_berserk_character_has_disadvantage_only_on_attacks(player_of):
    player = player_of(hero(causes=(Track.INSANITY,)))
    chances = [
        player.presenter.action_rows.chance(player.opened.character, row_named(player, n).command)
        for n in ("Unarmed attack", "Mend a machine")
    ]
    assert chances == ["9%", "30%"]


def test_no_row_rolls_while_the_modifier_cannot_be_read(player_of):
    player = player_of(hero())
    player.fill({"Modifier": "2.5"})
    assert row_named(player, "Search").command is None
    with pytest.raises(Refused):
        player.do("Search")


def test_a_weapon_that_is_put_away_keeps_its_place(player_of):
    armed, unarmed = player_of(hero(features=(SWORD,))), player_of(hero())
    rows = armed.check_form.rows()
    sword, parry, _ = (arrangement := Arrangement((), ()).including(rows)).order
    arrangement = arrangement.moved(sword, parry).including(unarmed.check_form.rows())
    assert on_sheet(armed, arrangement) == ["Parry", "Sword", "Unarmed attack"]
    assert on_sheet(armed, arrangement.switched(parry)) == ["Sword", "Unarmed attack"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sneak", "Go unnoticed"),
        ("fa", "First aid"),
        (" FÍRST  aid", "First aid"),
        ("firaid", "First aid"),
        ("soh", "Sleight of hand"),
        ("urger", "Surgery"),
        ("lie", "Lie"),
        ("sneak attack", "Strike unnoticed"),
    ],
)
def test_a_few_letters_find_an_action(player_of, typed, name):
    rows = player_of(hero()).check_form.rows()
    assert find(typed, rows, lambda row: (row.name, row.synonyms))[0].name == name


def test_faunae_rows_take_the_panels_options_where_their_rules_allow(workspace):
    player = Player(opened := workspace.library.add(sample(BRAMBLE)))
    player.fill({"Against": "Heroic", "Modifier": 2})
    player.do("Listen")
    assert (opened.last.command.difficulty, opened.last.command.modifier) == (22, 2)
    player.do("Sneak")
    assert opened.last.command.opponent
    skill = opened.character.skills[0]
    player.do(skill.name)
    assert opened.last.command.skill == skill.id
    with pytest.raises(Refused, match="Ask the GM to roll it"):
        player.do("Estimate")
