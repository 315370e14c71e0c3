"""Gear and money in both games, and the experience ledger."""

import msgspec
import pytest
from hypothesis import given, strategies as st

from mm_desktop.engine.gear import MAX_MONEY, total_weight
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Experience
from mm_desktop.games.machines.rules.features import Feature, Kind, Weapon
from mm_desktop.games.machines.rules.tables import Ability, ByAbility, Track
from mm_desktop.games.machines.views.ledger_form import what_is_taken_back
from mm_desktop.games.registry import game_named
from mm_desktop.views.gear import GearRow, Order, arranged, weight_line
from tests.making import hero, play

OIL = GearRow("oil", "Lamp oil", "", 3, 2, 0.1, "Belt")
GAMES = pytest.mark.parametrize("game", ["machines", "faunae"])


class Shopper:
    def __init__(self, game, money=20):
        self.game, self.gear = game_named(game), game_named(game).presenter.gear()
        self.character = (hero() if game == "machines" else Animal()).but(money=money)
        self.do(self.gear.acquire(OIL, 0))

    def do(self, command):
        self.character = play(self.character, command, perform=self.game.rules.perform).character

    @property
    def has(self):
        return self.character.money, [each.quantity for each in self.character.gear]


@GAMES
def test_buying_and_selling_move_money_and_gear_together(game):
    shopper = Shopper(game)
    shopper.do(shopper.gear.trade("oil", 4, 8))
    assert shopper.has == (12, [7])
    shopper.do(shopper.gear.trade("oil", -7, 5))
    assert shopper.has == (17, [])
    shopper.do(shopper.gear.acquire(OIL, 17))
    assert shopper.has == (0, [3])


@GAMES
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda gear: gear.trade("oil", 1, 21), "takes 21, and you have only 20"),
        (lambda gear: gear.trade("oil", -4, 1), "you have only 3"),
        (lambda gear: gear.trade("oil", 999_999, 0), "the most is 999,999"),
        (lambda gear: gear.trade("oil", 0, 1), "at least one"),
        (lambda gear: gear.trade("oil", 1, -1), "0 or more"),
        (lambda gear: gear.trade("oil", -1, MAX_MONEY), "holds at most"),
        (lambda gear: gear.trade("gone", 1, 1), "no longer on the sheet"),
        (lambda gear: gear.acquire(OIL.but(id="more"), 21), "you have only 20"),
        (lambda gear: gear.acquire(OIL.but(id="more", name=" "), 0), "Type a name"),
        (lambda gear: gear.acquire(OIL, 0), "same id|has the id|already"),
    ],
)
def test_a_trade_that_cannot_be_made_says_why(game, make, cause):
    shopper = Shopper(game)
    with pytest.raises(Refused, match=cause):
        shopper.do(make(shopper.gear))


@GAMES
@given(st.lists(st.integers(-5, 5), max_size=8))
def test_fair_trades_never_change_what_a_character_is_worth(game, trades):
    shopper = Shopper(game)
    for by in trades:
        try:
            shopper.do(shopper.gear.trade("oil", by, abs(by) * OIL.price))
        except Refused:
            continue
    money, stacks = shopper.has
    assert money >= 0 and money + OIL.price * sum(stacks) == 26


@GAMES
def test_gear_is_written_out_with_its_facts(game):
    shopper = Shopper(game)
    shopper.do(shopper.gear.carry("oil", "  the   mule "))
    text = "\n".join(shopper.game.presenter.text(shopper.character))
    assert "price 2 each · weight 0.1 each · carried: the mule" in text
    assert "Total weight: 0.3 (the mule: 0.3)\nMoney: 20" in text
    summary = shopper.game.presenter.summary(shopper.character)
    assert (summary["money"], summary["weight"], summary["gear"][0]["price"]) == (20, 0.3, 2)
    rows = shopper.gear.rows(shopper.character)
    assert msgspec.json.decode(msgspec.json.encode(rows), type=list[GearRow]) == rows


def test_rows_are_searched_sorted_and_weighed_whatever_their_accents():
    rows = [
        GearRow("a", "Zither", "", 1, 9, 2.2, "mulé"),
        GearRow("b", "Épée", "Sharp", 1, 30, 1.1, ""),
        GearRow("c", "flour", "", 3, 1, 1.1, "Mule"),
    ]

    def ids(query, order):
        return "".join(row.id for row in arranged(rows, query, order))

    assert [ids("", order) for order in Order] == ["bca", "cab", "cab", "bac", "bca", "cba"]
    assert (ids("epee SHARP", Order.NAME), ids("mule", Order.NAME)) == ("b", "ca")
    assert total_weight(rows) == 6.6 and weight_line(rows) == "6.6 (mulé: 5.5 · Elsewhere: 1.1)"


def test_plain_gear_joins_its_stack_and_a_weapon_counts_all_its_ammunition():
    bolts = Feature("bolts", Kind.GEAR, "Bolts", quantity=5, carried="Belt")
    bow = Feature("bow", Kind.GEAR, "Bow", weapon=Weapon(ammunition="bolts"))
    more = (bolts.but(id="b2", carried=""), bolts.but(id="b3", carried="Mule"), bow.but(id="b4"))
    after = play(hero(features=(bolts, bow)), commands.AddFeatures(more)).character
    assert [(each.id, each.quantity) for each in after.features] == [
        *(("bolts", 10), ("bow", 1), ("b3", 5), ("b4", 1))
    ]
    assert game_named("machines").presenter.gear().rows(after)[1].ammunition.left == 15


def test_only_gear_is_traded_and_selling_it_takes_its_bonus_away():
    ring = Feature("ring", Kind.GEAR, "Ring", abilities=ByAbility(focus=1), equipped=True)
    character = hero(features=(ring, Feature("elf", Kind.RACE, "Elf")))
    for command in (commands.Trade("elf", -1, 5), commands.Carry("elf", "Belt")):
        with pytest.raises(Refused, match="is not gear"):
            play(character, command)
    (fall,) = play(character, commands.Trade("ring", -1, 5)).events
    assert (fall.before, fall.after) == (7, 6)


EARNED = Experience(10, "The ferry")


@given(st.sampled_from(list(Ability)), st.sampled_from(list(Track)), st.integers(1, 19))
def test_a_refund_puts_the_character_back_as_they_were(ability, track, score):
    was = hero(ledger=(EARNED,), scores={track.value: score})
    for purchase in (commands.Improve(ability, 0), commands.Reduce(track, 4)):
        bought = play(was, purchase).character
        assert play(bought, commands.RefundExperience(1, bought.ledger[1])).character == was


def test_a_refund_says_what_it_takes_back():
    was = hero(ledger=(EARNED,), scores={"wounds": 3})
    for purchase, lines in {
        commands.Improve(Ability.FOCUS, 4): ["Focus goes from 7 to 6."],
        commands.Reduce(Track.WOUNDS, 4): [
            *("The Wounds score goes from 2 to 3.", "Physique goes from 6 to 5.")
        ],
    }.items():
        now = play(was, purchase).character
        said = what_is_taken_back(now, 1, now.ledger[1])
        assert said == [
            "Experience goes from 6 to 10.",
            *lines,
        ]
    ranked = play(was, commands.SetRank(2, 4)).character
    assert "stays on the sheet" in what_is_taken_back(ranked, 1, ranked.ledger[1])[-1]


def test_a_correction_keeps_what_was_bought_and_the_ledger_in_credit():
    raised = play(hero(ledger=(EARNED,)), commands.Improve(Ability.FOCUS, 4)).character
    line = raised.ledger[1]
    after = play(raised, commands.CorrectExperience(1, line, -6, "Dearer")).character
    assert after.ledger[1] == Experience(-6, "Dearer", Ability.FOCUS) and after.advances.focus == 1
    for command, cause in {
        commands.CorrectExperience(1, line, -11, ""): "1 more experience spent",
        commands.CorrectExperience(1, line, 4, ""): "less than 0",
        commands.RefundExperience(0, EARNED): "4 more experience spent",
        commands.RefundExperience(0, line): "changed meanwhile",
        commands.RefundExperience(7, line): "changed meanwhile",
    }.items():
        with pytest.raises(Refused, match=cause):
            play(raised, command)


def test_a_refund_never_ends_play():
    lowered = play(hero(scores={"fear": 19}), commands.Reduce(Track.FEAR, 0)).character
    worse = lowered.but(scores=lowered.scores.set(Track.FEAR, 19))
    with pytest.raises(Refused, match="end play"):
        play(worse, commands.RefundExperience(0, worse.ledger[0]))
