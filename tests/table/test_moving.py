"""A campaign moves to another laptop as one file."""

import shutil
from zipfile import ZipFile

import pytest

from mm_desktop.campaign.commands import SharePacks
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.commands import GainExperience
from mm_desktop.play import pack_library
from mm_desktop.play.campaign_library import campaigns, new_campaign, open_campaign
from mm_desktop.play.exporting import export_campaign
from mm_desktop.play.restoring import restore
from mm_desktop.play.stand_ins import hand_back, play_for_owner
from mm_desktop.storage import archive
from mm_desktop.storage.disk import Unreadable
from tests.making import document, workspace_at


def carry(campaign, to, path):
    export_campaign(campaign, path)
    return {result.name: result.outcome for result in restore(to, archive.read(path))}


def move_table(table):
    """The first laptop and the table's folder are gone, and a second laptop is the host."""
    other = workspace_at(table.root / "second")
    export_campaign(table.campaign, path := table.root / "moved.mmlibrary")
    for gone in (table.workspace.folders.home, table.folder):
        shutil.rmtree(gone)
    assert {each.outcome for each in restore(other, archive.read(path))} == {"Added"}
    table._host(open_campaign(other, *campaigns(other)))
    table.campaign.rescan()


def disconnect(table):
    for device, line in list(table.network.lines.items()):
        line.session.disconnected()
        table.host.disconnected(device)
    table.network.lines.clear()
    table.settle()


def test_only_the_campaign_and_what_it_needs_travel(table):
    table.local("Ann")
    table.workspace.library.add(document(name="Not in the party"))
    new_campaign(table.workspace, "Another").save()
    pack_library.add_pack_file(table.workspace, pack_library.EXAMPLES / "example.mmpack")
    (pack,) = pack_library.own_packs(table.workspace).values()
    saved, _ = export_campaign(table.campaign, table.root / "a.mmlibrary")
    assert not saved.packs
    table.campaign.run(SharePacks((pack.id,)))
    move_table(table)
    assert list(table.campaign.names.values()) == ["Ann"] and not table.campaign.party.problems
    assert len(table.workspace.library.paths()) == 1
    assert [each.id for each in pack_library.own_packs(table.workspace).values()] == [pack.id]


def test_a_player_comes_back_as_a_new_device_and_gets_what_waited(table):
    ilse = table.player("network")
    disconnect(table)
    table.order(GainExperience(3))
    move_table(table)
    assert table.member(ilse).name == "Ilse"
    table.network.join("a new id", ilse)
    table.settle()
    assert table.member(ilse).connected and ilse.character.experience == 3
    seat = table.campaign.value.seat(ilse.value.id)
    assert (seat.device, seat.is_free) == ("a new id", False)


def test_what_the_gm_played_for_someone_absent_is_handed_back(table):
    ilse = table.player("network")
    disconnect(table)
    play_for_owner(table.campaign, ilse.value.id)
    table.member(ilse).opened.run(GainExperience(4))
    move_table(table)
    assert table.member(ilse).character.experience == 4
    hand_back(table.campaign, ilse.value.id)
    table.network.join("a new id", ilse)
    table.settle()
    assert ilse.character.experience == 4


def test_coming_home_takes_the_later_work_and_keeps_this_laptops_devices(table):
    ilse, path = table.player("network"), table.root / "moved.mmlibrary"
    disconnect(table)
    assert carry(table.campaign, table.workspace, path) == {"Ashfall": "Here already"}
    other = workspace_at(table.root / "second")
    carry(table.campaign, other, path)
    there = open_campaign(other, *campaigns(other))
    there.give_seat("a new id", ilse.value)
    there.change("notes", there.value.but(notes="Away"))
    assert carry(there, table.workspace, path) == {"Ashfall": "Updated"}
    home = table.campaign.value
    assert (home.notes, home.seat(ilse.value.id).device) == ("Away", "Ilse")
    table.campaign.change("notes", home.but(notes="Home"))
    there.change("notes", there.value.but(notes="Away again"))
    assert carry(there, table.workspace, path) == {"Ashfall": "Both kept"}
    assert {each.notes for each in campaigns(table.workspace).values()} == {"Home", "Away again"}


def test_it_is_not_saved_where_the_players_can_read_it(table):
    with pytest.raises(Refused, match="table’s folder"):
        export_campaign(table.campaign, table.folder / "a.mmlibrary")


@pytest.mark.parametrize("name", ["../a.mmchar", "remote/../../1.mmchar", "/pictures/a.png"])
def test_a_foreign_member_is_refused(table, name):
    export_campaign(table.campaign, path := table.root / "a.mmlibrary")
    with ZipFile(path, "a") as zipped:
        zipped.writestr(name, "{}")
    with pytest.raises(Unreadable, match="does not belong"):
        archive.read(path)
