"""Orders apply once and in order, and the log tells what came of them."""

import pytest

from mm_desktop.campaign.commands import (
    AddFoes,
    LogDice,
    NextTurn,
    RemoveFromParty,
    Strike,
)
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, Condition
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.play import open_character
from mm_desktop.play.players_view import campaign_log, players_view
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.stored import now
from mm_desktop.table.numbering import with_orders
from mm_desktop.views.chronicle import was_undone
from tests.making import (
    document,
    hero,
    set_next_rolls,
    workspace_at,
)

HIT, GAIN = commands.Hit(Track.WOUNDS, "2"), commands.GainExperience(50)
CHECK = commands.MakeCheck(Check(Ability.FOCUS))


def log_of(table):
    return [row.text for row in campaign_log(table.campaign, 100)]


def test_an_early_order_waits_for_the_gap_to_close(table):
    ilse = table.player("folder")
    table.order(commands.Hit(Track.WOUNDS, "7"))
    (hit,) = table.folder.glob("*.mmorder")
    table.order(commands.EndEncounter())
    late = hit.read_bytes()
    hit.unlink()
    table.laptops[0].sync()
    assert not ilse.value.receipts
    hit.write_bytes(late)
    table.laptops[0].sync()
    ilse.roll_the_rest()
    table.laptops[0].sync()
    assert ilse.character.condition is Condition.STANDING and ilse.character.scores.wounds


def test_a_rest_is_planned_on_the_character_as_it_is(table, way):
    ilse = table.player(way, character=hero(scores={"wounds": 6}))
    twin = workspace_at(table.root / "twin").library.add(document(ilse.character))
    for command in (commands.Hit(Track.WOUNDS, "4"), commands.PlannedRest(long=True)):
        table.order(command)
        twin.run(command)
    table.settle()
    assert ilse.character == twin.character
    assert ilse.character.scores.wounds < 8 and not ilse.question


def test_two_gifts_made_from_one_snapshot_both_arrive(table, way):
    ilse = table.player(way)
    for name in ("Rope", "Lamp"):
        table.order(commands.AddFeature(Feature(name, Kind.GEAR, name)))
    table.settle()
    assert [each.name for each in ilse.character.features] == ["Rope", "Lamp"]


@pytest.mark.parametrize("gm_saw_it", [True, False])
def test_the_log_says_who_undid_what(table, way, gm_saw_it):
    ilse = table.player(way)
    table.order(HIT)
    if gm_saw_it:
        table.settle()
    elif way == "folder":
        table.laptops[0].sync()
    else:
        table.network.lines["Ilse"].pass_down()
        table.network.lines["Ilse"].drop()
    ilse.undo()
    if way != "folder":
        table.network.lines["Ilse"].connect()
    table.settle()
    table.order(GAIN)
    table.settle()
    table.campaign.undo()
    table.settle()
    table.restart()
    assert log_of(table)[0].startswith("Undone by the GM: Ilse: Experience")
    assert log_of(table)[1].startswith("Undone by Ilse: Ilse: Damage: 2 Wounds")


def test_the_gm_undoes_a_hit_from_under_a_plain_check(table, way):
    ilse = table.player(way)
    table.order(HIT)
    table.settle()
    set_next_rolls(table.laptops[0], 3)
    ilse.run(CHECK)
    table.campaign.undo()
    table.settle()
    assert ilse.character == hero() and not table.campaign.notice
    assert [e.title for e in ilse.value.chronicle] == ["The story begins", "Focus check"]
    assert not was_undone(ilse.value, ilse.value.rolls[-1])
    ilse.undo_step(ilse.value.chronicle[-1].id)
    assert ilse.character == hero() and len(ilse.value.chronicle) == 1


@pytest.mark.parametrize("gm_first", [True, False])
def test_a_turn_that_both_start_is_one_turn(table, way, gm_first):
    ilse = table.player(way, character=hero(0, causes=(Track.WOUNDS,)))
    set_next_rolls(table.laptops[0], *[15] * 9)
    for turns in (1, 2):
        if not gm_first:
            ilse.run(commands.NextTurn())
        table.campaign.run(NextTurn())
        table.settle()
        if gm_first:
            with pytest.raises(Refused, match="started this turn"):
                ilse.run(commands.NextTurn())
        assert len(ilse.value.rolls) == turns


def test_removing_a_member_withdraws_the_orders_that_wait(table, way):
    ilse = table.player(way)
    table.order(HIT)
    table.order(GAIN)
    table.campaign.run(RemoveFromParty((ilse.value.id,)))
    table.settle()
    assert ilse.character == hero() and not table.campaign.value.outbox
    assert not list(table.folder.glob("*.mmorder"))


def test_the_logs_order_is_the_hosts_whatever_the_clocks(table, way, monkeypatch):
    fast, right = table.player(way, "Fast"), table.player(way, "Right")
    for laptop in table.laptops:
        set_next_rolls(laptop, *[3] * 9)
    with monkeypatch.context() as patch:
        patch.setattr(open_character, "now", lambda: now().replace(year=now().year + 4))
        for _ in range(8):
            fast.run(CHECK)
    table.settle()
    right.run(CHECK)
    table.settle()
    table.campaign.run(LogDice("d6", (4,), public=True))
    table.workspace.files.save()
    table.restart()
    for lines in (players_view(table.campaign).rolls, log_of(table)):
        assert [line.split(":")[0] for line in lines[:3]] == ["GM", "Right", "Fast"]


@pytest.mark.parametrize(
    ("name", "cause", "deals_it", "read"),
    [
        ("Drowned Bishop", "the Bishop’s hymn", True, "something unseen"),
        ("Imp", "impaled", False, "impaled"),
    ],
)
def test_only_what_a_hidden_foe_does_is_unseen(table, name, cause, deals_it, read):
    ann = table.local()
    table.campaign.run(AddFoes(Foe("f", name, hidden=True)))
    attacker = table.campaign.value.encounter.foes[0].id if deals_it else ""
    table.campaign.run(Strike((ann.value.id,), HIT, "2", cause=cause, attacker=attacker))
    assert ann.value.chronicle[-1].cause == read and cause in "".join(log_of(table))


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_an_undo_or_redo_whose_orders_do_not_fit_changes_nothing(table, way):
    ilse, campaign = table.player("folder"), table.campaign
    campaign.run(AddFoes(Foe("hound", "Hound")))
    campaign.run(Strike((ilse.value.id, campaign.value.encounter.foes[0].id), HIT, "2"))
    if way == "redo":
        campaign.undo()
    waiting = campaign.value.outbox
    more = [waiting[0].but(id=f"order{at}") for at in range(LIST_LENGTH - len(waiting))]
    campaign.record(with_orders(campaign.value, more))
    before = campaign.value, list(campaign.done), list(campaign.undone)
    with pytest.raises(Refused):
        getattr(campaign, way)()
    assert (campaign.value, campaign.done, campaign.undone) == before
