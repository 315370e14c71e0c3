"""A marker is planted in every stored text, and all the bytes that each role gets are searched."""

from base64 import b64encode

import msgspec
import pytest
from msgspec import inspect

from mm_desktop.campaign.handout_commands import GiveHandout, GiveLoot
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.engine.passing import Companion
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import OwnWords
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import REMOVAL, Track
from mm_desktop.games.registry import GAMES
from mm_desktop.play.copies import save_for_others
from mm_desktop.play.players_view import players_view
from mm_desktop.storage.campaign import Campaign, Encounter
from mm_desktop.storage.document import ChronicleEntry, PendingCommand, document_type
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout, Loot, LootGear, Share
from mm_desktop.storage.post import Handed
from mm_desktop.storage.stored import now
from mm_desktop.table.network.links import Links
from mm_desktop.table.role_views import for_the_folder
from mm_desktop.views.chronicle import for_print
from mm_desktop.web.display import display_screen
from mm_desktop.web.files import Files
from tests.making import ALL_SEVERE, decline_all, hero
from tests.markers import (
    PRIVATE,
    a_check,
    found_in,
    listed_as,
    marker,
    planted,
    secret_moves,
    text_fields,
)


@pytest.mark.parametrize("game", GAMES)
def test_every_stored_text_is_listed_with_its_readers(game):
    fields = text_fields(inspect.type_info(document_type(game)), "sheet")
    fields |= text_fields(inspect.type_info(Campaign), "campaign")
    assert [path for path in sorted(fields) if not listed_as(path)] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_role_is_sent_what_it_may_not_read(table, game):
    is_machines = game == "machines"
    ring = Feature("r", Kind.GEAR, "Ring", marker("unidentified"), knowledge_needed=2)
    character = hero(afflictions=ALL_SEVERE, features=(ring,)) if is_machines else Animal()
    harm = ChronicleEntry("harm", now(), "Hit", tags=("harm",))
    ilse = table.player("both", character=character, game=game, chronicle=(harm,))
    table.player("network", "Odo", None if is_machines else Animal(), game=game)
    taken = Handed("gift", (commands if is_machines else faunae).Receive(money=1))
    sheet = planted(
        inspect.type_info(document_type(game)), ilse.value.but(handed=(taken,)), "sheet"
    )
    ilse.record(sheet)
    ilse.add_entry(marker("own entry"), marker("own entry"))

    campaign, lurker = table.campaign, Foe("lurker", "x", hidden=True)
    ours = campaign.value.but(encounter=Encounter(foes=(lurker,)), shown="names")
    kind = inspect.type_info(Campaign)
    fields = {field.name: field for field in kind.fields}
    # The folder's path and the orders that were carried out are in use, so they get no marker.
    secrets = {
        name: planted(field.type, getattr(ours, name), f"campaign.{name}")
        for name, field in fields.items()
        if name not in ("folder", "carried_out")
    }
    secrets["recaps"] = {"2026-03-06 gm": marker("campaign.recaps")}
    campaign.record(ours.but(**secrets))
    for command in secret_moves(game, ilse.value.id, tuple(campaign.names), marker("unseen cause")):
        campaign.run(command)
        in_folder = [path.read_bytes() for path in table.folder.glob("*.mmorder")]
        assert not found_in(*in_folder)
        table.settle()
        decline_all(ilse)
    check = a_check(game)
    for command in [check, commands.Recall(), commands.ResistRisk()] if is_machines else [check]:
        if is_machines:
            ilse.roller.throw = lambda dice: tuple(dice.sides)
        ilse.run(command)
        table.settle()
        decline_all(ilse)
    table.settle()

    to_gm = found_in(*table.network.lines["Ilse"].said)
    in_folder = found_in(*(path.read_bytes() for path in table.folder.iterdir()))
    to_players = [content for each in table.network.heard.values() for content in each]
    own_words = {path for path, who in PRIVATE.items() if who == "gm" and ".words." in path}
    causes = {"sheet.chronicle.cause"}
    assert to_gm == (own_words | causes | {"unidentified"} if is_machines else causes)
    assert in_folder == (set() if is_machines else causes)
    assert not found_in(*to_players, repr(players_view(campaign)).encode())
    for shown in ("names", "condition", "everything"):
        campaign.record(campaign.value.but(shown=shown))
        on_display = msgspec.json.encode(
            display_screen(campaign, Files(Links(), "tv", lambda: True))
        )
        assert b"Odo" in on_display and not found_in(on_display)
    assert str(table.root).encode() not in b"".join(to_players)
    naming = [each for each in table.network.heard["Odo"] if ilse.value.id.encode() in each]
    assert naming and all(b'"kind":"Party"' in each for each in naming)
    kept = found_in(msgspec.json.encode(ilse.value), msgspec.json.encode(campaign.value))
    assert kept >= {"sheet.journal", "sheet.chronicle.note", "campaign.notes", "campaign.adventure"}

    table.laptops[0].sharing.show_own_words(ilse, True)
    in_folder = found_in(*(path.read_bytes() for path in table.folder.iterdir()))
    assert in_folder == (own_words if is_machines else causes)


OWN_WORDS = {path for path in PRIVATE if ".words." in path}
PLAYED = (PendingCommand("hit", commands.Hit(Track.WOUNDS, "1"), cause=marker("sheet.played")),)
"""What a stand-in keeps of the GM's play."""


def sheet_with_secrets(table):
    """A character with a marker in each private text, who is handing over unidentified gear."""
    ring = Feature("r", Kind.GEAR, "Ring", marker("unidentified"), knowledge_needed=2, quantity=2)
    harm = ChronicleEntry("harm", now(), "Hit", tags=("harm",))
    character = hero(afflictions=ALL_SEVERE, features=(ring,))
    ilse = table.player("folder", character=character, chronicle=(harm,))
    odo = table.player("folder", "Odo")
    ilse.run(commands.Give(to=Companion(odo.value.id, "Odo"), gear="r", quantity=1))
    assert ilse.value.outgoing
    sheet = planted(inspect.type_info(document_type("machines")), ilse.value, "sheet")
    veiled = tuple(each for each in sheet.chronicle if each.id == harm.id)
    ilse.record(sheet.but(chronicle=veiled, imported=""))
    return ilse


@pytest.mark.parametrize("ticked", [False, True])
def test_a_copy_saved_into_the_folder_tells_no_more_than_the_shared_one(table, ticked):
    ilse, laptop = sheet_with_secrets(table), table.laptops[0]
    laptop.sharing.show_own_words(ilse, ticked)
    save_for_others(laptop, ilse, path := table.folder / "copy.mmchar")
    assert found_in(path.read_bytes()) == (OWN_WORDS if ticked else set())


def test_a_copy_for_someone_else_has_the_whole_sheet_but_no_private_writing(table, tmp_path):
    ilse = sheet_with_secrets(table)
    ilse.record(ilse.value.but(played=PLAYED))
    save_for_others(table.laptops[0], ilse, path := tmp_path / "copy.mmchar")
    for_the_gm = {each for each, who in PRIVATE.items() if who == "gm"}
    assert found_in(path.read_bytes()) == for_the_gm | {"unidentified", "sheet.handouts"}


def test_a_pdfs_copy_has_no_private_writing_or_cause(table):
    sheet = for_print(
        sheet_with_secrets(table).value.but(played=PLAYED), notes=False, chronicle=False
    )
    assert found_in(msgspec.json.encode(sheet)) == OWN_WORDS | {"unidentified"}


def test_updating_from_the_folders_copy_loses_nothing_that_it_left_out(table):
    ring = Feature("r", Kind.GEAR, "Ring", "It whispers", knowledge_needed=2)
    ilse = table.player("folder", character=hero(words=OwnWords(persona="Mara"), features=(ring,)))
    library, before = table.laptops[0].library, ilse.character
    assert library.receive(*table.folder.iterdir()) == [ilse]
    copy = for_the_folder(ilse.value)
    library.update(library.import_copy(copy.but(character=copy.character.but(money=5))))
    assert ilse.character == before.but(money=5)


def watch_folder_while_settling(table):
    """The markers that are in the folder after any one laptop's turn."""
    found = set()
    for step in [
        *(each.sync for each in (table.workspace, *table.laptops)),
        table.campaign.rescan,
    ] * 5:
        step()
        found |= found_in(*(path.read_bytes() for path in table.folder.iterdir()))
        for line in table.network.lines.values():
            line.flush()
    return found


def test_a_handout_and_loot_reach_nobody_but_those_chosen(table, way):
    ilse, odo = table.player(way), table.player("both", "Odo")
    picture = marker("picture").encode()
    note = Handout("note", marker("title"), marker("text"), table.workspace.pictures.keep(picture))
    ring = LootGear("ring", "Ring", text=marker("unidentified"), knowledge_needed=2)
    campaign = table.campaign
    for command in (
        KeepPiece(note),
        KeepPiece(Loot("box", marker("loot"), (ring, LootGear("left", marker("left"))), 9)),
        GiveHandout("note", (ilse.value.id,)),
        GiveLoot("box", (Share("box", ilse.value.id, 1, "ring"), Share("box", odo.value.id, 9))),
    ):
        campaign.run(command)
    table.workspace.sync()
    in_folder = b"".join(path.read_bytes() for path in table.folder.iterdir())
    assert b64encode(picture) not in in_folder
    assert not watch_folder_while_settling(table)
    assert not found_in(*table.network.heard["Odo"], repr(players_view(campaign)).encode())
    assert found_in(ilse.path.read_bytes()) == {"title", "text"}
    assert ilse.pictures.read(note.picture) == picture and not odo.pictures.read(note.picture)
    campaign.undo()
    campaign.undo()
    assert not watch_folder_while_settling(table)
    assert not found_in(ilse.path.read_bytes())


@pytest.mark.parametrize("takers_way", ["network", "folder"])
@pytest.mark.parametrize("comes_back", [False, True])
def test_unidentified_gear_passes_between_players_unread(table, way, takers_way, comes_back):
    ring = Feature("r", Kind.GEAR, "Ring", marker("unidentified"), knowledge_needed=2)
    ilse = table.player(way, character=hero(features=(ring,)))
    odo = table.player(takers_way, "Odo", hero(scores={"wounds": REMOVAL}) if comes_back else None)
    ilse.run(commands.Give(ilse.post.companions[0], gear="r"))
    assert not watch_folder_while_settling(table)
    assert (ilse if comes_back else odo).character.features == (ring,)
    assert not ilse.value.outgoing
