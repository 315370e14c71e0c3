"""A phone's seat beside the laptops' seats, and a laptop that takes it over."""

from datetime import timedelta

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.play import phone_characters, phone_seats
from mm_desktop.play.device_lines import away_for
from mm_desktop.play.stand_ins import play_for_owner
from mm_desktop.storage.document import Profile
from mm_desktop.storage.stored import encode, now
from tests.disks import failing
from tests.making import decline_all, document, hero, journal
from tests.table.test_gifts import RING


def test_only_the_partys_own_characters_on_this_laptop_are_offered(table):
    table.local("Ann")
    villain = table.workspace.library.add(document(name="The GM’s villain"))
    ilse, odo = table.player("network", "Ilse"), table.player("folder", "Odo")
    play_for_owner(table.campaign, odo.value.id)
    assert [each.name for each in phone_seats.unclaimed(table.campaign)] == ["Ann"]
    for each in (villain, ilse, odo):
        with pytest.raises(Refused, match="no longer on offer"):
            phone_seats.take(table.campaign, "phone", each.value.id)


def at_home(table, opened, tmp_path):
    """The character as a laptop has it, once it has opened the copy that a phone took."""
    table.workspace.sync()
    path = tmp_path / "download.mmchar"
    path.write_bytes(encode(phone_characters.home_copy(opened.value)))
    return table.laptop("home").library.receive(path)[0], path.read_bytes()


def test_a_copy_taken_home_has_no_secrets_and_takes_over_the_seat_without_loss(table, tmp_path):
    ann = table.local("Ann", hero(features=(RING,)))
    ann.record(ann.value.but(journal=journal("The GM’s plans for Ann")))
    phone_seats.take(table.campaign, "phone", ann.value.id)
    ann.run(commands.ChangeMoney(7))
    home, content = at_home(table, ann, tmp_path)
    assert b"drinks" not in content and b"plans" not in content
    table.network.join("laptop", home)
    table.settle()
    assert table.member(home).connected and not phone_seats.playable(table.campaign)
    home.run(commands.Rest(study=(commands.Study(RING.id, 1),)))
    decline_all(home)
    table.settle()
    table.settle()
    assert home.character.money == 7 and home.character.gear[0].known_text == RING.text


def test_a_copy_that_the_table_has_played_past_waits_for_the_gm(table, tmp_path):
    ann = table.local("Ann")
    phone_seats.take(table.campaign, "phone", ann.value.id)
    home, _ = at_home(table, ann, tmp_path)
    ann.run(commands.ChangeMoney(7))
    line = table.network.join("laptop", home)
    table.settle()
    assert "since this copy was taken home" in line.session.problem
    assert phone_seats.find(table.campaign, "phone").character.money == 7
    table.campaign.free_seat(ann.value.id)
    table.settle()
    assert table.member(home).connected


EDITS = {"name": "Annie", "profile": Profile(goals="Find the ferryman")}


@pytest.mark.parametrize("field", EDITS)
@pytest.mark.parametrize("where", ["table", "home"])
def test_an_edit_outside_the_chronicle_is_not_lost_to_a_laptop(table, tmp_path, field, where):
    ann = table.local("Ann")
    phone_seats.take(table.campaign, "phone", ann.value.id)
    home, _ = at_home(table, ann, tmp_path)
    edited = ann if where == "table" else home
    edited.change("the edit", edited.value.but(**{field: EDITS[field]}))
    table.settle()
    line = table.network.join("laptop", home)
    table.settle()
    assert ("since this copy was taken home" in line.session.problem) == (where == "table")
    assert getattr(table.member(home).document, field) == EDITS[field]


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(0.5, "Away"), (4, "Away 4 min"), (61, "Away 1 hour"), (7 * 24 * 60, "Away 7 days")],
)
def test_how_long_a_device_has_been_away(minutes, words):
    moment = now()
    assert away_for(moment - timedelta(minutes=minutes), moment) == words


def test_a_phones_draft_that_cannot_be_read_for_a_moment_is_kept(table):
    draft = phone_characters.open_draft(table.campaign, "phone", "machines")
    draft.rename("Wren")
    table.workspace.files.release(draft)
    with failing("read_bytes", draft.path), pytest.raises(Refused, match="Another"):
        phone_characters.open_draft(table.campaign, "phone", "machines")
    assert phone_characters.open_draft(table.campaign, "phone", "machines").value.name == "Wren"
