"""Orders apply once and in order, to the character's one owner, whatever happens on the way."""

import json
import shutil

import pytest

from mm_desktop.campaign.commands import (
    AddFoes,
    LogDice,
    NextTurn,
    RemoveFromParty,
    Strike,
)
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, Condition, OwnWords
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.play import bin, open_character
from mm_desktop.play.campaign_library import add_files, open_campaign
from mm_desktop.play.hand_over import hand_back, play_for_owner
from mm_desktop.play.players_view import campaign_log, players_view
from mm_desktop.storage import campaign as campaign_file, settings
from mm_desktop.storage.document import decode
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.stored import encode, now
from mm_desktop.views.chronicle import was_undone
from tests.disks import hung
from tests.making import (
    DATA,
    decline_all,
    document,
    hero,
    journal,
    journal_text,
    set_next_rolls,
    workspace_at,
)

HIT, GAIN = commands.Hit(Track.WOUNDS, "2"), commands.GainExperience(50)
CHECK = commands.MakeCheck(Check(Ability.FOCUS))


def log_of(table):
    return [row.text for row in campaign_log(table.campaign, 100)]


def handed_file(table, ann):
    table.workspace.files.save()
    (stick := table.root / "stick").mkdir()
    laptop = table.laptop("player")
    return laptop, laptop.library.open(stick / shutil.copy(ann.path, stick))


@pytest.mark.parametrize("gm_has_heard", [True, False])
def test_orders_follow_a_character_that_the_gm_has_handed_to_a_player(table, gm_has_heard):
    laptop, theirs = handed_file(table, table.local())
    laptop.sharing.share(theirs, table.folder)
    if gm_has_heard:
        table.settle()
    table.order(HIT)
    table.order(GAIN)
    table.settle()
    for character in (theirs.character, table.member(theirs).character):
        assert (character.points.wounds, character.experience) == (2, 50)
    assert not table.member(theirs).opened and not table.campaign.value.files


def test_old_orders_do_not_follow_a_character_who_has_been_played_apart(table):
    _, theirs = handed_file(table, table.local())
    table.order(HIT)
    theirs.run(HIT)
    table.network.join("player", theirs)
    table.settle()
    assert theirs.character.points.wounds == table.member(theirs).character.points.wounds == 2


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


def test_a_second_laptop_cannot_take_the_board_back(table):
    ilse = table.player("folder")
    shutil.copytree(table.root / "Ilse", table.root / "second")
    ilse.run(GAIN)
    table.settle()
    second = table.laptop("second")
    older = second.library.open(*second.library.paths())
    older.run(HIT)
    with pytest.raises(Refused, match="later version"):
        second.sharing.share(older, table.folder)
    table.settle()
    assert table.member(ilse).character == ilse.character
    (returning,) = second.library.receive(*table.folder.iterdir())
    second.sharing.share(second.library.update(returning), table.folder)
    table.settle()
    table.order(GAIN)
    table.settle()
    assert (ilse.character.experience, table.member(ilse).character.experience) == (50, 100)
    assert table.laptops[0].sharing.links_of(ilse)[0].played_elsewhere


def test_an_older_shared_copy_is_never_shown_and_is_put_right(table):
    ilse = table.player("folder")
    (copy,) = table.folder.iterdir()
    older = copy.read_bytes()
    ilse.run(GAIN)
    table.settle()
    copy.write_bytes(older)
    table.restart()
    assert table.member(ilse).character.experience == 50 and table.campaign.party.problems
    table.settle()
    assert decode(copy.read_bytes()).character.experience == 50
    assert not table.campaign.party.problems


def test_a_character_is_at_two_campaigns(table, other_table, way):
    ilse = table.player("folder")
    other_table.laptops = table.laptops
    if way != "network":
        table.laptops[0].sharing.share(ilse, other_table.folder)
    if way != "folder":
        other_table.network.join("Ilse", ilse)
    for each in (other_table, table, other_table):
        each.settle()
        each.order(GAIN)
        each.settle()
    table.settle()
    assert {each.member(ilse).character.experience for each in (table, other_table)} == {150}
    bin.move_to_bin(table.laptops[0], ilse.path, ".mmchar")
    assert not [*table.folder.iterdir(), *other_table.folder.iterdir()]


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


def test_the_gm_plays_an_absent_character_and_gives_it_back_whole(table, way):
    words = OwnWords(persona="Mara")
    ilse = table.player(way, character=hero(words=words), journal=journal("Mine"))
    laptop = table.laptops.pop()
    for line in table.network.lines.values():
        line.drop()
    table.order(GAIN)
    play_for_owner(table.campaign, ilse.value.id)
    table.workspace.files.save()
    table.restart()
    stand_in = table.member(ilse).opened
    stand_in.run(commands.Hit(Track.FEAR, "1d3+6"))
    decline_all(stand_in)
    stand_in.run(GAIN)
    stand_in.undo()
    played = stand_in.character
    hand_back(table.campaign, ilse.value.id)
    ilse.run(commands.ChangeMoney(5))
    table.laptops.append(laptop)
    for line in table.network.lines.values():
        line.connect()
    table.settle()
    assert ilse.character == played.but(words=words, money=5) and played.experience == 50
    assert journal_text(ilse.value) == "Mine" and not table.member(ilse).opened
    assert not table.campaign.value.outbox and not any(
        "Undone by Ilse: Ilse: H" in e for e in log_of(table)
    )


def test_a_character_whose_player_is_here_cannot_be_taken(table):
    with pytest.raises(Refused, match="at the table"):
        play_for_owner(table.campaign, table.player("network").value.id)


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


def test_a_file_that_the_gm_adds_again_gets_no_old_orders(table, tmp_path):
    ann = table.local()
    later = ann.value.but(versions={"player": 9}, name="Later")
    table.order(HIT)
    (tmp_path / "later.mmchar").write_bytes(encode(later.but(excerpt=True)))
    add_files(table.campaign, [tmp_path / "later.mmchar"])
    table.order(GAIN)
    assert table.member(ann).character == hero(ledger=table.member(ann).character.ledger)
    assert table.member(ann).character.experience == 50
