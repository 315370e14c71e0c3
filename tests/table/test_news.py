"""What a player is told of the things that arrive."""

import pytest

from mm_desktop.engine.effects import Lasts
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.effects import Effect
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.table.role_views import public_rolls
from tests.making import hero, set_next_rolls
from tests.table.test_company import answer, ask, play_out
from tests.table.test_hand_overs import seat, settle


def hit(table, amount):
    table.order(commands.Hit(Track.WOUNDS, str(amount)))
    table.settle()


def test_news_adds_up_until_it_is_dismissed_or_played_past(table):
    ilse = table.player("network")
    hit(table, 1)
    hit(table, 2)
    assert ilse.notice == "From the GM: Damage: 1 Wounds; Damage: 2 Wounds"
    ilse.set_notice("")
    hit(table, 1)
    assert ilse.notice == "From the GM: Damage: 1 Wounds"
    ilse.run(commands.GainExperience(1))
    table.order(commands.GainExperience(5))
    table.settle()
    assert ilse.notice.startswith("From the GM") and "Damage" not in ilse.notice


def test_news_hides_no_other_notice(table):
    ilse = table.player("network")
    ilse.set_notice("The GM has shared a pack.")
    hit(table, 1)
    assert ilse.notice == "From the GM: Damage: 1 Wounds. The GM has shared a pack."


def test_the_news_names_the_roll_that_stands(table):
    ilse = table.player("network")
    set_next_rolls(table.laptops[0], 7)
    ilse.run(commands.MakeCheck(Check(Ability.FOCUS)))
    hit(table, 1)
    assert "your roll stands (Focus check)" in ilse.notice


def test_a_check_among_players_is_asked_once_and_is_not_from_the_gm(table):
    ilse, bram = (seat(table, "network", name, hero()) for name in ("Ilse", "Bram"))
    settle(table)
    ask(ilse, Bram="follows")
    settle(table)
    assert bram.question and not bram.notice
    answer(bram, "follow")
    play_out(table, ilse, bram)
    assert ilse.latest_is_an_order and not ilse.notice
    assert bram.notice.startswith("Followed Ilse")


def test_an_opposed_check_leaves_one_public_line_for_each_side(table):
    ilse, bram = (seat(table, "network", name, hero()) for name in ("Ilse", "Bram"))
    settle(table)
    asking = commands.Asking(rival=ilse.post.companions[0])
    ilse.run(commands.MakeCheck(Check(Ability.FOCUS), asking=asking))
    settle(table)
    (so_far,) = public_rolls(table.campaign.value, 6)
    assert so_far.startswith("Ilse") and so_far.endswith("so far")
    play_out(table, ilse, bram)
    rolls = public_rolls(table.campaign.value, 6)
    assert sorted(line.partition(":")[0] for line in rolls) == ["Bram", "Ilse", "Opposed check"]
    assert "GM" not in ilse.notice + bram.notice


def test_a_faunae_turn_is_no_news_at_a_live_table_and_starts_once(table):
    dazed = Animal(effects=(Effect("dazed", "Dazed", lasts=Lasts.TURNS, turns=3),))
    bramble = table.player("network", "Bramble", dazed, game="faunae")
    bramble.orders.tells_of_turns = False
    table.order(faunae.NextTurn())
    table.settle()
    assert bramble.value.receipts and not bramble.notice
    with pytest.raises(Refused, match="started this turn already"):
        bramble.run(faunae.NextTurn())
