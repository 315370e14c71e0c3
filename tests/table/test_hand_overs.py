"""Gear and money that pass between players are never doubled or lost."""

import pytest

from mm_desktop.campaign.commands import RemoveFromParty
from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal, Item
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play.stand_ins import hand_back, play_for_owner
from mm_desktop.storage.orders import as_data
from mm_desktop.storage.post import Outgoing
from mm_desktop.table.role_views import for_the_folder
from tests.making import hero

ORBS = Feature("orb", Kind.GEAR, "Orb", "It screams.", quantity=5, knowledge_needed=3)


def as_companion(opened):
    return Companion(opened.value.id, opened.value.name)


def seat(table, way, name, character):
    opened = table.local(name, character) if way == "local" else table.player(way, name, character)
    table.settle()
    return opened


def pair(table, ways=("network", "network"), money=0):
    giver = seat(table, ways[0], "Ilse", hero().but(money=10, features=(ORBS,)))
    return giver, seat(table, ways[1], "Bram", hero().but(money=money))


def settle(table):
    table.settle()
    table.settle()


@pytest.mark.parametrize("there", ["network", "folder", "local"])
@pytest.mark.parametrize("here", ["network", "folder", "local"])
def test_part_of_a_stack_and_money_change_hands(table, here, there):
    ilse, bram = pair(table, (here, there))
    assert ilse.post.companions == [as_companion(bram)]
    ilse.run(commands.Give(as_companion(bram), 4, "orb", 2))
    assert ilse.post.on_its_way == ["Gave Bram: 2 × Orb and 4 in money"]
    settle(table)
    assert (ilse.character.money, ilse.character.gear[0].quantity) == (6, 3)
    assert (bram.character.money, bram.character.features) == (4, (ORBS.but(quantity=2),))
    assert bram.notice == bram.value.chronicle[-1].title == "From Ilse: 2 × Orb and 4 in money"
    assert not ilse.value.outgoing
    log = " ".join(line.text for line in table.campaign.value.log)
    assert "Ilse: Gave Bram" in log and "Bram: From Ilse" in log
    assert "screams" not in repr([for_the_folder(each.value) for each in (ilse, bram)])


def test_a_fable_animal_adds_what_it_gets_to_its_own_stack(table):
    nuts = Item("nuts", "Nuts", 3, carried="Cheek")
    ilse, bram = (
        table.player("network", name, Animal(gear=(nuts,)), game="faunae") for name in "AB"
    )
    ilse.run(faunae.Give(as_companion(bram), 0, "nuts", 3))
    settle(table)
    assert (ilse.character.gear, bram.character.gear) == ((), (nuts.but(quantity=6),))


def test_neither_side_can_undo_it(table):
    ilse, bram = pair(table)
    ilse.run(commands.Give(as_companion(bram), 4))
    settle(table)
    with pytest.raises(Refused, match="Ask Bram to give it back"):
        ilse.undo()
    with pytest.raises(Refused, match="would lose"):
        bram.undo()
    assert (ilse.character.money, bram.character.money) == (6, 4)


def test_earlier_versions_of_both_sheets_keep_the_hand_over(table):
    ilse, bram = pair(table)
    earlier = ilse.value, bram.value
    ilse.run(commands.Give(as_companion(bram), 4, "orb", 5))
    settle(table)
    for opened, version in zip((ilse, bram), earlier, strict=True):
        opened.run(commands.ChangeMoney(100))
        opened.restore_version(version)
        opened.restore_version(opened.value)
    assert (ilse.character.money, ilse.character.features) == (6, ())
    assert (bram.character.money, bram.character.features) == (4, (ORBS,))


def test_what_is_refused_comes_back(table, way):
    ilse, bram = pair(table, (way, way), money=MAX_MONEY)
    ilse.run(commands.Give(as_companion(bram), 4, "orb", 1))
    settle(table)
    assert (ilse.character.money, ilse.character.features) == (10, (ORBS,))
    assert ilse.notice.startswith("Came back, as Bram could not take it")


@pytest.mark.parametrize("when", ["before it leaves", "on its way", "once taken"])
def test_removing_the_receiver_and_undoing_that_conserves_it(table, when):
    ilse, bram = pair(table)
    ilse.run(commands.Give(as_companion(bram), 4))
    line = table.network.lines["Bram"]
    if when != "before it leaves":
        ilse.save()
        table.network.lines["Ilse"].flush()
        table.campaign.save()
    while when == "once taken" and line.down:
        line.pass_down()
    line.drop()
    table.campaign.run(RemoveFromParty((bram.value.id,)))
    settle(table)
    table.campaign.undo()
    line.connect()
    settle(table)
    expected = (6, 4) if when == "once taken" else (10, 0)
    assert (ilse.character.money, bram.character.money) == expected


def test_it_waits_for_whoever_is_away_and_outlasts_a_campaign_from_a_backup(table):
    ilse, bram = pair(table)
    backup, lines = table.campaign.path.read_bytes(), table.network.lines
    lines["Ilse"].drop()
    ilse.run(commands.Give(as_companion(bram), 4))
    ilse.save()
    lines["Ilse"].connect()
    lines["Ilse"].flush()
    lines["Ilse"].drop()
    settle(table)
    assert bram.character.money == 4 and ilse.value.outgoing
    table.campaign.path.write_bytes(backup)
    table.restart()
    table.campaign.resolve_conflict(keep_ours=True)
    for line in lines.values():
        line.connect()
    settle(table)
    assert (ilse.character.money, bram.character.money, ilse.value.outgoing) == (6, 4, ())


def test_a_stand_in_takes_it_for_its_owner_and_gives_nothing(table):
    ilse, bram = pair(table)
    table.network.lines["Bram"].drop()
    play_for_owner(table.campaign, bram.value.id)
    ilse.run(commands.Give(as_companion(bram), 4))
    settle(table)
    with pytest.raises(Refused, match="not at a table"):
        table.member(bram).opened.run(commands.Give(as_companion(ilse), 4))
    hand_back(table.campaign, bram.value.id)
    table.network.lines["Bram"].connect()
    settle(table)
    assert (ilse.character.money, bram.character.money) == (6, 4)


@pytest.mark.parametrize("owner_has_room", [False, True])
def test_what_a_stand_in_refuses_is_left_to_its_owner(table, owner_has_room):
    ilse, bram = pair(table, money=MAX_MONEY)
    table.network.lines["Bram"].drop()
    if owner_has_room:
        bram.run(commands.ChangeMoney(-4))
    play_for_owner(table.campaign, bram.value.id)
    ilse.run(commands.Give(as_companion(bram), 4))
    settle(table)
    assert ilse.character.money == 6
    hand_back(table.campaign, bram.value.id)
    table.network.lines["Bram"].connect()
    settle(table)
    assert (ilse.character.money, bram.character.money) == (6 if owner_has_room else 10, MAX_MONEY)


def test_a_player_cannot_send_the_gms_commands_or_use_anothers_name(table):
    ilse, bram = pair(table)
    forged = commands.Receive(money=1, sender=Companion("gm", "The GM"))
    entries = tuple(
        Outgoing(key, key, as_companion(bram), key, as_data(command), table.campaign.value.id)
        for key, command in {"hit": commands.Hit(Track.STRESS, "3"), "gift": forged}.items()
    )
    broken = entries[0].but(id="broken", command={"do": "Nothing"})
    before = len(bram.value.chronicle)
    ilse.record(ilse.value.but(outgoing=(*entries, broken)))
    settle(table)
    assert [each.title for each in bram.value.chronicle[before:]] == ["From Ilse: 1 in money"]
    assert any("Only the GM may send" in line.text for line in table.campaign.value.log)
