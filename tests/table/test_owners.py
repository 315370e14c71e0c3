"""A character has one owner, and its orders follow it from laptop to laptop."""

import shutil

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import OwnWords
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play import bin
from mm_desktop.play.campaign_library import add_files
from mm_desktop.play.stand_ins import hand_back, play_for_owner
from mm_desktop.storage.document import decode
from mm_desktop.storage.stored import encode
from tests.making import (
    decline_all,
    hero,
    journal,
    journal_text,
)
from tests.table.test_orders import GAIN, HIT, log_of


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


def test_a_file_that_the_gm_adds_again_gets_no_old_orders(table, tmp_path):
    ann = table.local()
    later = ann.value.but(versions={"player": 9}, name="Later")
    table.order(HIT)
    (tmp_path / "later.mmchar").write_bytes(encode(later.but(excerpt=True)))
    add_files(table.campaign, [tmp_path / "later.mmchar"])
    table.order(GAIN)
    assert table.member(ann).character == hero(ledger=table.member(ann).character.ledger)
    assert table.member(ann).character.experience == 50
