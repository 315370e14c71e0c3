"""What the GM's log has of free rolls, and of causes that Amnesia veils."""

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.table.role_views import public_rolls
from mm_desktop.views.chronicle import FORGOTTEN
from tests.making import ALL_SEVERE, decline_all, hero


def test_free_dice_reach_the_log_and_the_tables_rolls_once(table, way):
    ilse = table.player(way)
    for _ in range(2):
        ilse.log_dice(parse_labelled("2d6 fire"), (3, 4))
        table.settle()
    table.restart()
    for line in table.network.lines.values():
        line.connect()
    table.settle()
    first, second = public_rolls(table.campaign.value, 6)
    assert first == second and first.startswith("Ilse: ") and "fire" in first and "7" in first


def test_free_dice_from_before_joining_are_not_told(table):
    ilse = table.player("network")
    ilse.log_dice(parse_labelled("d6"), (3,))
    table.player("network", "Odo", rolls=ilse.value.rolls)
    assert [line.partition(":")[0] for line in public_rolls(table.campaign.value, 6)] == ["Ilse"]


def test_a_veiled_cause_stays_out_of_the_folder_and_in_the_log(table, way):
    ilse = table.player(way, character=hero(afflictions=ALL_SEVERE))
    hit = {ilse.value.id: commands.Hit(Track.WOUNDS, "1")}
    table.campaign.run(GiveOrders("a hit", hit, "the bishop"))
    table.workspace.sync()
    table.campaign.rescan()
    assert bool(list(table.folder.glob("*.mmorder"))) == (way == "folder")
    assert not any(b"bishop" in path.read_bytes() for path in table.folder.iterdir())
    table.settle()
    decline_all(ilse)
    table.settle()
    assert ilse.value.chronicle[-1].cause == (FORGOTTEN if way == "folder" else "the bishop")
    table.restart()
    assert "(the bishop)" in table.campaign.value.log[-1].text
