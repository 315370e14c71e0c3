"""The GM's table, with players on this laptop and on others."""

import shutil

import pytest

from mm_desktop.campaign import encounter
from mm_desktop.campaign.commands import (
    EndEncounter,
    LogDice,
    NextTurn,
    OpposedCheck,
    RollForFoe,
    Strike,
)
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign, watch_folder
from mm_desktop.play.players_view import players_view, table_log
from mm_desktop.storage.campaign import Encounter, Foe, TurnPlace
from mm_desktop.storage.stored import encode
from tests.making import BRAMBLE, document, hero, load_dice, workspace_at

HIT = commands.Hit(Track.WOUNDS, "2")


@pytest.fixture
def table(workspace):
    return new_campaign(workspace, "Ashfall")


@pytest.fixture
def folder(tmp_path, table):
    (tmp_path / "table").mkdir()
    watch_folder(table, tmp_path / "table")
    return tmp_path / "table"


@pytest.fixture
def laptop(tmp_path):
    return workspace_at(tmp_path / "player")


@pytest.fixture
def remote(laptop, folder, table):
    opened = laptop.library.add(document(name="Ilse", notes="My secret"))
    laptop.sharing.share(opened, folder)
    table.rescan()
    return opened


def controller(table, *names, character=None):
    party = [table.workspace.library.add(document(character, name)) for name in names]
    add_files(table, [each.path for each in party])
    return party


def hit_all(table, command=HIT, cause=""):
    table.run(Strike(tuple(each.id for each in table.party.members), command, "2", cause=cause))


def exchange(table, laptop):
    laptop.sync()
    table.rescan()


def contents(*folders):
    return {
        path: path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_mistake_on_five_characters_is_one_undo(table):
    party = controller(table, *"ABCDE")
    hit_all(table, commands.Hit(Track.WOUNDS, "2d3"))
    hurt = [each.character for each in party]
    table.undo()
    assert [each.character for each in party] == [hero()] * 5
    table.redo()
    assert [each.character for each in party] == hurt != [hero()] * 5


def test_undo_never_takes_back_someone_elses_later_change(table):
    ann, bob = controller(table, "Ann", "Bob")
    hit_all(table)
    ann.change("typing", ann.value.but(notes="Mine"))
    bob.run(commands.Hit(Track.FEAR, "1"))
    table.undo()
    assert (ann.character, ann.value.notes) == (hero(), "Mine")
    assert bob.character == hero(points={"wounds": 2, "fear": 1})
    assert "Not undone for Bob" in table.notice


def test_commands_queue_behind_a_question(table):
    (ann,) = controller(table, "Ann")
    hit_all(table, commands.Hit(Track.FEAR, "7"))
    hit_all(table, commands.GainExperience(5))
    assert ann.character.experience == 0 and len(table.waiting_for(table.party.members[0])) == 1
    ann.roll_the_rest()
    table.rescan()
    assert ann.character.experience == 5 and not table.value.outbox


def test_the_shared_copy_stays_current_and_has_no_private_notes(table, laptop, remote, folder):
    remote.run(HIT)
    remote.annotate(remote.value.chronicle[-1].id, "a vent", "My secret too")
    exchange(table, laptop)
    assert table.party.members[0].character.points.wounds == 2
    assert not any(b"My secret" in content for content in contents(folder).values())


def test_an_order_is_applied_exactly_once(table, laptop, remote, folder):
    before = contents(folder)
    hit_all(table)
    (order,) = contents(folder).keys() - before.keys()
    sent = order.read_bytes()
    assert contents(folder).items() > before.items() and table.waiting_for(table.party.members[0])
    exchange(table, laptop)
    assert "From the GM: Hit: 2 Wounds" in remote.notice
    assert not order.exists() and not table.value.outbox
    for again in (laptop, workspace_at(laptop.folders.home)):
        order.write_bytes(sent)  # A sync tool brings it back.
        opened = again.library.open(remote.path)
        again.sync()
        assert opened.character.points.wounds == 2


def test_a_remote_player_answers_their_own_questions(table, laptop, remote):
    hit_all(table, commands.Hit(Track.FEAR, "7"))
    hit_all(table)
    exchange(table, laptop)
    assert (
        remote.question.key == "affliction" and len(table.waiting_for(table.party.members[0])) == 1
    )
    remote.roll_the_rest()
    exchange(table, laptop)
    assert remote.character.scores.wounds == 2 and not table.value.outbox


@pytest.mark.parametrize("applied", [True, False])
def test_undo_and_redo_reach_another_laptop(table, laptop, remote, applied):
    hit_all(table)
    if applied:
        exchange(table, laptop)
    table.undo()
    exchange(table, laptop)
    assert remote.character == hero()
    table.redo()
    exchange(table, laptop)
    assert remote.character.points.wounds == 2 and not table.value.outbox


def test_orders_wait_through_the_gms_restart(table, laptop, remote, folder, restart):
    hit_all(table)
    table.workspace.files.save()
    for order in folder.glob("*.mmorder"):
        order.unlink()
    again = open_campaign(restart(), table.path)
    again.rescan()
    exchange(again, laptop)
    assert remote.character.points.wounds == 2


def test_junk_and_conflict_copies_are_named_and_stop_nothing(table, remote, folder):
    (copy,) = folder.iterdir()
    (folder / "junk.mmchar").write_bytes(b"{")
    (folder / "map.png").write_bytes(b"PNG")
    shutil.copy(BRAMBLE, folder / "badger.mmchar")
    (folder / "Odo.mmchar").write_bytes(encode(document(name="Odo")))
    clash = remote.value.but(name="Wrong", versions={"elsewhere": 99} | remote.value.versions)
    (folder / f"{copy.stem} (conflicted copy).mmchar").write_bytes(encode(clash))
    table.rescan()
    assert [member.name for member in table.party.members] == ["Ilse", "Odo"]
    said = "\n".join(table.party.problems)
    assert all(word in said for word in ("junk.mmchar", "map.png", "conflict copy", "another game"))


def test_a_newer_copy_updates_its_row(table, folder):
    old = document(versions={"laptop": 1})
    (folder / "b.mmchar").write_bytes(encode(old))
    (folder / "a.mmchar").write_bytes(encode(old.but(name="Newer", versions={"laptop": 2})))
    table.rescan()
    assert [member.name for member in table.party.members] == ["Newer"]


def test_merely_looking_writes_nothing(table, remote, folder, workspace):
    controller(table, "Ann")
    workspace.files.save()
    before = contents(folder, workspace.folders.home)
    for _ in range(3):
        workspace.sync()
        table.rescan()
        assert table_log(table, 50) and players_view(table)
    assert contents(folder, workspace.folders.home) == before


def test_a_character_shared_from_this_laptop_is_changed_directly(table, folder, workspace):
    own = workspace.library.add(document())
    workspace.sharing.share(own, folder)
    table.rescan()
    hit_all(table)
    assert own.character.points.wounds == 2 and not list(folder.glob("*.mmorder"))


def test_campaigns_and_backups_stay_outside_the_folder(table, workspace):
    with pytest.raises(Refused, match="private"):
        watch_folder(table, workspace.folders.home.parent)


def test_an_opposed_check_waits_for_both_sides(table, laptop, remote):
    (ann,) = controller(table, "Ann")
    load_dice(table.workspace, 5)
    load_dice(laptop, 2)
    check = commands.MakeCheck(Check(Ability.PHYSIQUE))
    sides = ann.value.id, remote.value.id
    table.run(OpposedCheck(*sides, dict.fromkeys(sides, check)))
    assert not table.notice
    exchange(table, laptop)
    assert "Ilse wins (margins: Ann 1, Ilse 4)" in table.notice


def test_an_encounter_runs_turns_and_its_end_restores_but_does_not_heal(table):
    (ann,) = controller(table, "Ann", character=hero(0, causes=(Track.WOUNDS,), points={"fear": 2}))
    table.change(
        "foes", table.value.but(encounter=encounter.add_foes(Encounter(), Foe("g", "Ghoul"), 2))
    )
    first, second = table.value.encounter.foes
    table.change(
        "out",
        table.value.but(
            encounter=encounter.with_foe(table.value.encounter, encounter.struck(first, 6))
        ),
    )
    load_dice(table.workspace, 15, 3)
    turns = []
    for _ in range(3):
        table.run(NextTurn())
        turns.append((table.value.encounter.round, table.value.encounter.turn))
    assert turns == [(1, ann.value.id), (1, second.id), (2, ann.value.id)]
    table.run(EndEncounter())
    assert ann.character == hero(0, scores={"wounds": 1}, points={"fear": 2})
    table.run(NextTurn())
    assert (table.value.encounter.round, ann.character.scores.wounds) == (1, 1)


@pytest.mark.parametrize("hidden_first", [True, False])
def test_a_hidden_foes_turn_gives_nothing_away(table, hidden_first):
    (ann,) = controller(table, "Ann")
    order = [TurnPlace(ann.value.id), TurnPlace("l")][:: -1 if hidden_first else 1]
    table.change(
        "foes",
        table.value.but(encounter=Encounter(tuple(order), (Foe("l", "Lurker", hidden=True),))),
    )
    table.run(NextTurn())
    assert players_view(table)[2:4] == (1, [("Ann", True, False)])
    for _ in range(5):
        before = players_view(table)
        table.run(NextTurn())
        if table.value.encounter.turn == "l":
            table.run(RollForFoe("l"))
            assert players_view(table) == before


def test_what_the_gm_undoes_leaves_the_display(table):
    table.run(EndEncounter())
    assert players_view(table).rolls == ["The encounter ends."]
    table.undo()
    assert players_view(table).rolls == []


def test_nothing_secret_reaches_the_display_or_a_players_file(table, laptop, remote, folder):
    (ann,) = controller(table, "Ann")
    foes = (Foe("l", "Bog Lurker 2", hidden=True),)
    table.change(
        "secrets",
        table.value.but(
            notes="The mayor did it", encounter=Encounter(foes=foes), shown="everything"
        ),
    )
    table.run(LogDice("d20", (20,)))
    hit_all(table, cause="the BOG-lurker’s claws")
    table.run(NextTurn())
    seen = b"".join(contents(folder).values())
    exchange(table, laptop)
    seen += encode(ann.value) + encode(remote.value) + repr(players_view(table)).encode()
    assert b"lurker" not in seen.lower() and b"mayor" not in seen
    assert ann.value.chronicle[1].cause == "something unseen"


def test_foes_are_numbered_and_a_removed_one_does_not_lose_the_turn():
    scene = encounter.add_foes(Encounter(), Foe("g", "Ghoul"), 1)
    scene = encounter.add_foes(scene, scene.foes[0], 2)
    assert [foe.name for foe in scene.foes] == ["Ghoul", "Ghoul 2", "Ghoul 3"]
    for _ in range(2):
        scene = encounter.next_turn(scene, [], set())
    scene = encounter.next_turn(encounter.without_foe(scene, scene.turn), [], set())
    assert (encounter.foe_of(scene, scene.turn).name, scene.round) == ("Ghoul 3", 1)
