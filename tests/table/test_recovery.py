"""Orders outlast a crash, a backup, a move and another release."""

import json
import shutil

import pytest

from mm_desktop.play.campaign_library import open_campaign, watch_folder
from mm_desktop.storage import campaign as campaign_file, settings
from mm_desktop.storage.stored import encode
from tests.disks import hung
from tests.making import (
    DATA,
    document,
    hero,
    workspace_at,
)
from tests.table.test_orders import GAIN, HIT


@pytest.mark.parametrize("campaign_is_saved", [True, False])
def test_a_crash_leaves_all_hit_or_none(table, campaign_is_saved, tmp_path):
    party = [table.local(name) for name in "ABCDEFGH"]
    table.workspace.files.save()
    table.workspace.worker.patience = 0
    home = table.workspace.folders.home
    before = {path: path.read_bytes() for path in home.glob("c*/*.mm*")}
    with hung(table.campaign.path.parent):
        table.order(HIT)
        for each in party:
            each.save()
        assert {each.character.points.wounds for each in party} == {2}
        assert all(each.path.read_bytes() == before[each.path] for each in party)
        shutil.copytree(home / "characters", tmp_path / "crashed" / "characters")
    table.workspace.files.save()
    saved = table.campaign.path.read_bytes() if campaign_is_saved else before[table.campaign.path]
    if campaign_is_saved:
        shutil.copy(party[0].path, tmp_path / "crashed" / "characters")
    (path := tmp_path / "crashed" / "ours.mmcampaign").write_bytes(saved)
    shutil.rmtree(home)
    again = open_campaign(workspace_at(path.parent), path)
    again.rescan()
    wounds = [member.character.points.wounds for member in again.party.members]
    assert wounds == [2 if campaign_is_saved else 0] * 8


def test_an_order_leaves_only_once_the_campaign_has_saved_it(table, way):
    ilse = table.player(way)
    table.workspace.worker.patience = 0
    with hung(table.campaign.path.parent):
        table.order(HIT)
        assert not any(line.down for line in table.network.lines.values())
        assert not list(table.folder.glob("*.mmorder"))
    table.settle()
    assert ilse.character.points.wounds == 2


@pytest.mark.parametrize(
    "change", [{"format": 3}, {"urgency": 1}, {"command": {"do": "Teleport"}}], ids=str
)
def test_an_order_from_a_newer_release_is_refused_to_both_sides(table, change):
    ilse = table.player("folder")
    table.order(HIT)
    (path,) = table.folder.glob("*.mmorder")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    table.order(GAIN)
    table.laptops[0].sync()
    table.campaign.rescan()
    assert "Update it" in ilse.notice and "Update it" in table.campaign.notice
    assert (ilse.character.points.wounds, ilse.character.experience) == (0, 50)


@pytest.mark.parametrize("stored", ["/home/gm/characters/{}", "C:\\Users\\gm\\characters\\{}"])
def test_a_campaign_opens_whole_on_another_laptop(table, stored, tmp_path):
    ann, ilse = table.local(), table.player("network")
    moved = shutil.move(table.workspace.folders.home, tmp_path / "new laptop")
    path = moved / "campaigns" / table.campaign.path.name
    path.write_bytes(encode(table.campaign.value.but(files=(stored.format(ann.path.name),))))
    again = open_campaign(workspace_at(moved), path)
    again.rescan()
    assert list(again.names) == [ann.value.id, ilse.value.id] and not again.party.problems


def test_a_campaign_that_goes_back_to_a_backup_loses_no_new_order(table, way):
    ilse = table.player(way)
    backup, kept_in = table.campaign.path.read_bytes(), table.campaign.sheets.path_of(ilse.value.id)
    copies = {path: path.read_bytes() for path in (kept_in, *table.folder.iterdir())}
    table.order(GAIN)
    table.settle()
    table.campaign.path.write_bytes(backup)
    shutil.rmtree(table.workspace.folders.backups)
    for path, content in copies.items():
        path.write_bytes(content)
    table.restart()
    table.order(HIT)
    for line in table.network.lines.values():
        line.connect()
    table.settle()
    assert (ilse.character.points.wounds, ilse.character.experience) == (2, 50)


@pytest.mark.parametrize("version", [1, 2])
def test_the_orders_and_shares_of_earlier_files_go_on_working(table, version):
    laptop = table.laptop("player")
    wren = laptop.library.add(document(hero(spent={"fate": 2, "focus": 3})).but(id="wren"))
    copy = table.folder / "Wren-wren-shared.mmchar"
    settings.save(laptop.folders, laptop.settings.but(shares={str(wren.path): str(copy)}))
    table.laptops = [workspace_at(laptop.folders.home)]
    wren = table.laptops[0].library.open(wren.path)
    stored = DATA / "formats" / f"{version}-machines-orders-waiting.mmcampaign"
    outbox = campaign_file.decode(stored.read_bytes()).outbox
    table.campaign.record(table.campaign.value.but(outbox=outbox))
    order = DATA / "formats" / f"{version}-machines.mmorder"
    shutil.copy(order, table.folder / f"wren.{outbox[0].id}.mmorder")
    table.settle()
    table.order(GAIN)
    table.settle()
    after = wren.character
    assert (after.spent.fate, after.spent.focus, after.points.wounds) == (0, 2, 2)
    assert after.experience == 50 and list(table.folder.iterdir()) == [copy]


@pytest.mark.parametrize("has_another", [True, False])
def test_leaving_a_folder_that_has_gone_writes_no_order_elsewhere(table, monkeypatch, has_another):
    table.player("folder")
    (other := table.root / "other").mkdir()
    monkeypatch.chdir(other)
    shutil.rmtree(table.folder)
    table.order(HIT)
    assert table.campaign.dispatch.folder.failure
    watch_folder(table.campaign, other if has_another else None)
    table.workspace.sync()
    assert not list(other.iterdir()) and not table.campaign.dispatch.folder.failure
