"""A GM's campaign, with characters on this laptop and on others."""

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
from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.contest import first_steps
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign, watch_folder
from mm_desktop.play.players_view import campaign_log, players_view
from mm_desktop.storage.campaign import Encounter, TurnPlace
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.stored import encode
from tests.making import (
    BRAMBLE,
    document,
    hero,
    journal,
    journal_text,
    set_next_rolls,
    workspace_at,
)

HIT = commands.Hit(Track.WOUNDS, "2")


@pytest.fixture
def campaign(workspace):
    return new_campaign(workspace, "Ashfall")


@pytest.fixture
def folder(tmp_path, campaign):
    """The table's folder, which the campaign watches."""
    (tmp_path / "table").mkdir()
    watch_folder(campaign, tmp_path / "table")
    return tmp_path / "table"


@pytest.fixture
def player_laptop(tmp_path):
    return workspace_at(tmp_path / "player")


@pytest.fixture
def remote(player_laptop, folder, campaign):
    """A character on the player's laptop, shared through the table's folder."""
    opened = player_laptop.library.add(document(name="Ilse", journal=journal("My secret")))
    player_laptop.sharing.share(opened, folder)
    campaign.rescan()
    return opened


def add_local_characters(campaign, *names, character=None):
    party = [campaign.workspace.library.add(document(character, name)) for name in names]
    add_files(campaign, [each.path for each in party])
    return party


def hit_all(campaign, command=HIT, cause=""):
    campaign.run(
        Strike(tuple(each.id for each in campaign.party.members), command, "2", cause=cause)
    )


def exchange(campaign, player_laptop):
    """Let the player's laptop take its orders, and the GM's read the replies."""
    player_laptop.sync()
    campaign.rescan()


def contents(*folders):
    """The content of every file under these folders, by path."""
    return {
        path: path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_mistake_on_five_characters_is_one_undo(campaign):
    party = add_local_characters(campaign, *"ABCDE")
    hit_all(campaign, commands.Hit(Track.WOUNDS, "2d3"))
    hurt = [each.character for each in party]
    campaign.undo()
    assert [each.character for each in party] == [hero()] * 5
    campaign.redo()
    assert [each.character for each in party] == hurt != [hero()] * 5


def test_undo_never_takes_back_someone_elses_later_change(campaign):
    ann, bob = add_local_characters(campaign, "Ann", "Bob")
    hit_all(campaign)
    ann.change("typing", ann.value.but(journal=journal("Mine")))
    bob.run(commands.Hit(Track.FEAR, "1"))
    campaign.undo()
    assert (ann.character, journal_text(ann.value)) == (hero(), "Mine")
    assert bob.character == hero(points={"wounds": 2, "fear": 1})
    assert "Not undone for Bob" in campaign.notice


def test_commands_queue_behind_a_question(campaign):
    (ann,) = add_local_characters(campaign, "Ann")
    hit_all(campaign, commands.Hit(Track.FEAR, "7"))
    hit_all(campaign, commands.GainExperience(5))
    assert (
        ann.character.experience == 0 and len(campaign.waiting_for(campaign.party.members[0])) == 1
    )
    ann.roll_the_rest()
    campaign.rescan()
    assert ann.character.experience == 5 and not campaign.value.outbox


def test_the_shared_copy_stays_current_and_has_no_private_notes(
    campaign, player_laptop, remote, folder
):
    remote.run(HIT)
    remote.annotate(remote.value.chronicle[-1].id, "a vent", "My secret too")
    exchange(campaign, player_laptop)
    assert campaign.party.members[0].character.points.wounds == 2
    assert not any(b"My secret" in content for content in contents(folder).values())


def test_an_order_is_applied_exactly_once(campaign, player_laptop, remote, folder):
    before = contents(folder)
    hit_all(campaign)
    (order,) = contents(folder).keys() - before.keys()
    sent = order.read_bytes()
    assert contents(folder).items() > before.items() and campaign.waiting_for(
        campaign.party.members[0]
    )
    exchange(campaign, player_laptop)
    assert "From the GM: Damage: 2 Wounds" in remote.notice
    assert not order.exists() and not campaign.value.outbox
    for again in (player_laptop, workspace_at(player_laptop.folders.home)):
        order.write_bytes(sent)  # A sync tool brings it back.
        opened = again.library.open(remote.path)
        again.sync()
        assert opened.character.points.wounds == 2


def test_a_remote_player_answers_their_own_questions(campaign, player_laptop, remote):
    hit_all(campaign, commands.Hit(Track.FEAR, "7"))
    hit_all(campaign)
    exchange(campaign, player_laptop)
    assert (
        remote.question.key == "affliction"
        and len(campaign.waiting_for(campaign.party.members[0])) == 1
    )
    remote.roll_the_rest()
    exchange(campaign, player_laptop)
    assert remote.character.scores.wounds == 2 and not campaign.value.outbox


@pytest.mark.parametrize("applied", [True, False])
def test_undo_and_redo_reach_another_laptop(campaign, player_laptop, remote, applied):
    hit_all(campaign)
    if applied:
        exchange(campaign, player_laptop)
    campaign.undo()
    exchange(campaign, player_laptop)
    assert remote.character == hero()
    campaign.redo()
    exchange(campaign, player_laptop)
    assert remote.character.points.wounds == 2 and not campaign.value.outbox


def test_orders_wait_through_the_gms_restart(campaign, player_laptop, remote, folder, restart):
    hit_all(campaign)
    campaign.workspace.files.save()
    for order in folder.glob("*.mmorder"):
        order.unlink()
    again = open_campaign(restart(), campaign.path)
    again.rescan()
    exchange(again, player_laptop)
    assert remote.character.points.wounds == 2


def test_junk_and_conflict_copies_are_named_and_stop_nothing(campaign, remote, folder):
    (copy,) = folder.iterdir()
    (folder / "junk.mmchar").write_bytes(b"{")
    (folder / "map.png").write_bytes(b"PNG")
    shutil.copy(BRAMBLE, folder / "badger.mmchar")
    (folder / "Odo.mmchar").write_bytes(encode(document(name="Odo")))
    clash = remote.value.but(name="Wrong", versions={"elsewhere": 99} | remote.value.versions)
    (folder / f"{copy.stem} (conflicted copy).mmchar").write_bytes(encode(clash))
    campaign.rescan()
    assert [member.name for member in campaign.party.members] == ["Ilse", "Odo"]
    problems = "\n".join(campaign.party.problems)
    assert all(
        word in problems for word in ("junk.mmchar", "map.png", "conflict copy", "another game")
    )


def test_a_newer_copy_updates_its_row(campaign, folder):
    old = document(versions={"laptop": 1})
    (folder / "b.mmchar").write_bytes(encode(old))
    (folder / "a.mmchar").write_bytes(encode(old.but(name="Newer", versions={"laptop": 2})))
    campaign.rescan()
    assert [member.name for member in campaign.party.members] == ["Newer"]


def test_merely_looking_writes_nothing(campaign, remote, folder, workspace):
    add_local_characters(campaign, "Ann")
    workspace.files.save()
    before = contents(folder, workspace.folders.home)
    for _ in range(3):
        workspace.sync()
        campaign.rescan()
        assert campaign_log(campaign, 50) and players_view(campaign)
    assert contents(folder, workspace.folders.home) == before


def test_a_character_shared_from_this_laptop_is_changed_directly(campaign, folder, workspace):
    own = workspace.library.add(document())
    workspace.sharing.share(own, folder)
    campaign.rescan()
    hit_all(campaign)
    assert own.character.points.wounds == 2 and not list(folder.glob("*.mmorder"))


def test_campaigns_and_backups_stay_outside_the_folder(campaign, workspace):
    with pytest.raises(Refused, match="private"):
        watch_folder(campaign, workspace.folders.home.parent)


def test_an_opposed_check_waits_for_both_sides(campaign, player_laptop, remote):
    (ann,) = add_local_characters(campaign, "Ann")
    set_next_rolls(campaign.workspace, 5)
    set_next_rolls(player_laptop, 2)
    sides = [
        commands.ContestSide(e.value.id, e.value.name, Check(Ability.PHYSIQUE))
        for e in (ann, remote)
    ]
    steps = {step.own.id: step for step in first_steps(*sides)}
    campaign.run(OpposedCheck(*steps, steps))
    assert not campaign.notice and not ann.prompt
    exchange(campaign, player_laptop)
    remote.answer(remote.question_id, AS_ASKED)
    exchange(campaign, player_laptop)
    ann.answer(ann.question_id, "accept")
    campaign.rescan()
    assert "Ilse wins (margins: Ann 1, Ilse 4)" in campaign.notice
    exchange(campaign, player_laptop)
    assert remote.value.chronicle[-1].result == "2, Won" and not campaign.value.outbox


def test_an_encounter_runs_turns_and_its_end_restores_but_does_not_heal(campaign):
    (ann,) = add_local_characters(
        campaign, "Ann", character=hero(0, causes=(Track.WOUNDS,), points={"fear": 2})
    )
    campaign.change(
        "foes", campaign.value.but(encounter=encounter.add_foes(Encounter(), Foe("g", "Ghoul"), 2))
    )
    first, second = campaign.value.encounter.foes
    campaign.change(
        "out",
        campaign.value.but(
            encounter=encounter.with_foe(campaign.value.encounter, encounter.after_hit(first, 6))
        ),
    )
    set_next_rolls(campaign.workspace, 15, 3)
    turns = []
    for _ in range(3):
        campaign.run(NextTurn())
        turns.append((campaign.value.encounter.round, campaign.value.encounter.turn))
    assert turns == [(1, ann.value.id), (1, second.id), (2, ann.value.id)]
    campaign.run(EndEncounter())
    assert ann.character == hero(0, scores={"wounds": 1}, points={"fear": 2})
    campaign.run(NextTurn())
    assert (campaign.value.encounter.round, ann.character.scores.wounds) == (1, 1)


@pytest.mark.parametrize("hidden_first", [True, False])
def test_a_hidden_foes_turn_gives_nothing_away(campaign, hidden_first):
    (ann,) = add_local_characters(campaign, "Ann")
    order = [TurnPlace(ann.value.id), TurnPlace("l")][:: -1 if hidden_first else 1]
    campaign.change(
        "foes",
        campaign.value.but(encounter=Encounter(tuple(order), (Foe("l", "Lurker", hidden=True),))),
    )
    campaign.run(NextTurn())
    assert players_view(campaign)[2:4] == (1, [("Ann", True, False)])
    for _ in range(5):
        before = players_view(campaign)
        campaign.run(NextTurn())
        if campaign.value.encounter.turn == "l":
            campaign.run(RollForFoe("l"))
            assert players_view(campaign) == before


def test_what_the_gm_undoes_leaves_the_display(campaign):
    campaign.run(EndEncounter())
    assert players_view(campaign).rolls == ["The encounter ends."]
    campaign.undo()
    assert players_view(campaign).rolls == []


def test_nothing_secret_reaches_the_display_or_a_players_file(
    campaign, player_laptop, remote, folder
):
    (ann,) = add_local_characters(campaign, "Ann")
    foes = (Foe("l", "Bog Lurker 2", hidden=True),)
    campaign.change(
        "secrets",
        campaign.value.but(
            notes="The mayor did it", encounter=Encounter(foes=foes), shown="everything"
        ),
    )
    campaign.run(LogDice("d20", (20,)))
    party = tuple(campaign.names)
    campaign.run(Strike(party, HIT, "2", cause="the BOG-lurker’s claws", attacker="l"))
    campaign.run(NextTurn())
    seen = b"".join(contents(folder).values())
    exchange(campaign, player_laptop)
    seen += encode(ann.value) + encode(remote.value) + repr(players_view(campaign)).encode()
    assert b"lurker" not in seen.lower() and b"mayor" not in seen
    assert ann.value.chronicle[1].cause == "something unseen"


def test_foes_are_numbered_and_a_removed_one_does_not_lose_the_turn():
    current = encounter.add_foes(Encounter(), Foe("g", "Ghoul"), 1)
    current = encounter.add_foes(current, current.foes[0], 2)
    assert [foe.name for foe in current.foes] == ["Ghoul", "Ghoul 2", "Ghoul 3"]
    for _ in range(2):
        current = encounter.next_turn(current, [], set())
    current = encounter.next_turn(encounter.without_foe(current, current.turn), [], set())
    assert (encounter.foe_of(current, current.turn).name, current.round) == ("Ghoul 3", 1)
