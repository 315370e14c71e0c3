"""Handouts and loot, by every way that an order can take."""

import io

import pytest
from PIL import Image

from mm_desktop.campaign.handout_commands import GiveHandout, GiveLoot, RestockLoot, ShowHandout
from mm_desktop.campaign.handouts import HANDOUT
from mm_desktop.campaign.loot import LOOT
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.campaign.state import GmPacks
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.play import copies, restoring, stand_ins
from mm_desktop.play.campaign_library import add_files
from mm_desktop.play.exporting import export_everything
from mm_desktop.play.players_view import players_view
from mm_desktop.storage import archive
from mm_desktop.storage.document import decode
from mm_desktop.storage.handouts import Handout, Loot, LootGear, Share
from mm_desktop.views.forms import tick_key
from mm_desktop.views.open_form import OpenForm
from tests.making import document, workspace_at

CHEST = Loot("chest", "Chest", (LootGear("key", "Key"), LootGear("salt", "Salt", 5)), money=61)


def letter(table):
    png = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(png, "PNG")
    handout = Handout(
        "letter", "Letter", "Come *alone*", table.workspace.pictures.add(png.getvalue())
    )
    table.campaign.run(KeepPiece(handout))
    return handout


def held(opened):
    return [each.handout for each in opened.value.handouts]


def seated(table, way, name="Ilse", game="machines"):
    character = None if game == "machines" else Animal()
    if way == "local":
        opened = table.workspace.library.add(document(character, name, game=game))
        add_files(table.campaign, [opened.path])
        return opened
    return table.player(way, name, character, game=game)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", ["network", "folder", "both", "local"])
def test_a_handout_reaches_only_the_chosen_once_and_undo_takes_it_back(table, way, game):
    ilse, odo = seated(table, way, game=game), seated(table, way, "Odo", game)
    handout = letter(table)
    for _ in range(2):
        table.campaign.run(GiveHandout("letter", (ilse.value.id,)))
        table.settle()
    assert (held(ilse), held(odo)) == ([handout], [])
    assert ilse.pictures.read(handout.picture)
    assert HANDOUT.status(handout, table.campaign.state()) == "Given to Ilse"
    assert not table.campaign.value.outbox and not ilse.done
    for step, expected in (("undo", [handout]), ("undo", []), ("redo", [handout])):
        getattr(table.campaign, step)()
        table.settle()
        assert held(ilse) == expected


def test_it_waits_for_someone_who_is_away_through_a_restart_and_a_stand_in(table):
    ilse, handout = table.player("network"), letter(table)
    table.network.lines.pop("Ilse").drop()
    table.campaign.run(GiveHandout("letter", (ilse.value.id,)))
    assert HANDOUT.status(handout, table.campaign.state()) == "On its way to Ilse"
    table.workspace.sync()
    assert decode_campaign(table).outbox[0].picture == b""
    table.restart()
    stand_ins.play_for_owner(table.campaign, ilse.value.id)
    table.settle()
    stand_ins.hand_back(table.campaign, ilse.value.id)
    table.network.join("Ilse", ilse)
    table.settle()
    assert held(ilse) == [handout] and ilse.pictures.read(handout.picture)


def decode_campaign(table):
    return table.campaign.file.decode(table.campaign.path.read_bytes())


def test_a_laptop_that_has_lost_its_key_still_gets_it(table):
    ilse, handout = table.player("folder"), letter(table)
    table.campaign.run(GiveHandout("letter", (ilse.value.id,)))
    table.workspace.sync()
    (ilse.folders.table_keys / "folder.key").unlink()
    table.settle()
    table.settle()
    assert held(ilse) == [handout]


def test_a_missing_picture_loses_nothing_else(table):
    ilse, handout = table.player("folder"), letter(table)
    (table.workspace.folders.pictures / handout.picture).unlink()
    table.campaign.run(GiveHandout("letter", (ilse.value.id,)))
    table.settle()
    assert held(ilse) == [handout] and ilse.pictures.read(handout.picture) is None


def test_someone_whose_own_file_is_in_the_folder_gets_no_private_handout(table):
    table.player("folder", "Odo")
    ilse = table.laptop("Ilse").library.open(table.folder / "Ilse.mmchar", document(name="Ilse"))
    ilse.save()
    table.settle()
    handout = letter(table)
    with pytest.raises(Refused, match="straight from the table’s folder"):
        table.campaign.run(GiveHandout("letter", (ilse.value.id,)))
    table.campaign.run(GiveHandout("letter", tuple(table.campaign.names)))
    table.settle()
    assert held(ilse) == [handout]


@pytest.mark.parametrize("how", ["copy", "backup", "archive"])
def test_handouts_and_their_pictures_travel_with_the_character(table, tmp_path, how):
    ilse, handout = table.player("folder"), letter(table)
    table.campaign.run(GiveHandout("letter", (ilse.value.id,)))
    table.settle()
    laptop, other, path = table.laptops[0], workspace_at(tmp_path / "new"), tmp_path / "a.mmchar"
    if how == "archive":
        export_everything(laptop, path)
        list(restoring.restore(other, archive.read(path)))
        path = other.library.paths()[0]
    else:
        (copies.save_backup if how == "backup" else copies.save_for_others)(laptop, ilse, path)
    (arrived,) = other.library.receive(path)
    assert held(arrived) == [handout] and other.pictures.read(handout.picture)
    assert not ilse.value.pictures
    copies.save_for_others(laptop, ilse, table.folder / "copy.mmchar")
    assert not decode((table.folder / "copy.mmchar").read_bytes()).handouts


def test_one_action_shows_a_handout_and_the_same_button_takes_it_down(table):
    handout, campaign = letter(table), table.campaign
    for expected in (handout, None):
        campaign.run(HANDOUT.play(None, handout, 1, campaign.state())[0].command)
        assert players_view(campaign).handout == expected
    with pytest.raises(Refused, match="no longer in the library"):
        campaign.run(ShowHandout("gone"))


def belongings(opened):
    gear = opened.presenter.gear()
    return {each.name: each.quantity for each in gear.gear(opened.character)}, gear.money(
        opened.character
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", ["both", "local"])
def test_loot_is_given_in_part_with_money_split_as_one_undo(table, way, game):
    ilse, odo = seated(table, way, game=game), seated(table, way, "Odo", game)
    campaign, before = table.campaign, [belongings(ilse), belongings(odo)]
    campaign.run(KeepPiece(CHEST))
    form = OpenForm(LOOT.play(None, CHEST, 1, campaign.state())[0].form, campaign.state)
    form.enter({"2. Salt: how much": 3, "2. Salt: to whom": odo.value.id})
    campaign.run(form.outcome("Give").command)
    table.settle()
    assert (belongings(ilse)[0], belongings(odo)[0]) == ({}, {"Salt": 3})
    assert sorted(belongings(each)[1] for each in (ilse, odo)) == [30, 31]
    assert LOOT.status(CHEST, campaign.state()).startswith("Partly given. Odo: 3 × Salt, 3")
    with pytest.raises(Refused, match="Only 2 of Salt"):
        campaign.run(GiveLoot("chest", (Share("chest", ilse.value.id, 3, "salt"),)))
    campaign.undo()
    table.settle()
    assert [belongings(ilse), belongings(odo)] == before
    assert LOOT.status(CHEST, campaign.state()) == ""


def test_giving_a_handout_puts_no_loot_back(table):
    ann, purse, campaign = table.local(), Loot("purse", "Purse", money=10), table.campaign
    campaign.run(KeepPiece(purse))
    for _ in range(2):
        campaign.run(GiveLoot("purse", (Share("purse", ann.value.id, 5),)))
    campaign.run(GiveHandout(letter(table).id, (ann.value.id,)))
    assert LOOT.status(purse, campaign.state()) == "All given. Ann: 10 money"


def test_loot_that_is_all_given_can_be_restocked(table):
    ann, purse, campaign = table.local(), Loot("purse", "Purse", money=5), table.campaign
    campaign.run(KeepPiece(purse))
    for command in (
        gift := GiveLoot("purse", (Share("purse", ann.value.id, 5),)),
        RestockLoot("purse"),
        gift,
    ):
        campaign.run(command)
    assert ann.character.money == 10
    assert LOOT.status(purse, campaign.state()) == "All given. Ann: 5 money"


def test_loot_is_typed_or_picked_and_a_packs_weapon_stays_a_weapon(table):
    ann, presenter = table.local(), game_named("machines").gm_presenter
    axe = Feature("axe", Kind.GEAR, "Axe", "Sharp", weapon=Weapon(Harm(Track.WOUNDS, "1d6")))
    state = table.campaign.state().but(packs=lambda: GmPacks((), [(axe, "Arms")]))

    def define(form, state):
        form.submit("Save", KeepPiece(LOOT.fields(presenter, None, form, state)))

    form = OpenForm(define, lambda: state)
    form.enter({"Name": "Rack", "Gear 1: Name": "Rope", tick_key("Entries", "0"): True})
    form.enter({}, "Add gear")
    form.enter({"Gear 2: About": "Nameless"})
    with pytest.raises(Refused, match="no name"):
        form.outcome("Save")
    form.enter({"Gear 2: Name": "Lamp"})
    keep = form.outcome("Save").command
    assert [each.name for each in keep.piece.gear] == ["Rope", "Lamp", "Axe"]
    table.campaign.run(keep)
    share = Share(keep.piece.id, ann.value.id, 1, keep.piece.gear[2].id)
    table.campaign.run(GiveLoot(keep.piece.id, (share,)))
    assert [each.but(id="axe") for each in ann.character.gear] == [axe]


@pytest.mark.parametrize("way", ["network", "folder", "local"])
def test_unidentified_loot_is_described_only_once_it_is_identified(table, way):
    ilse = seated(table, way)
    ring = LootGear("ring", "Ring", text="It hums", knowledge_needed=1)
    table.campaign.run(KeepPiece(Loot("box", "Box", (ring,))))
    table.campaign.run(GiveLoot("box", (Share("box", ilse.value.id, 1, "ring"),)))
    table.settle()
    assert b"It hums" not in ilse.path.read_bytes()
    ilse.run(commands.EditFeature(ilse.character.gear[0].but(knowledge_needed=0)))
    table.settle()
    assert ilse.character.gear[0].text == "It hums"


def test_a_stack_that_is_split_and_comes_back_under_another_id_keeps_its_secret(table):
    ann, bo = table.local(), table.local("Bo")
    rings = LootGear("ring", "Ring", 2, "It hums", knowledge_needed=1)
    table.campaign.run(KeepPiece(Loot("box", "Box", (rings,))))
    table.campaign.run(GiveLoot("box", (Share("box", ann.value.id, 2, "ring"),)))
    ring = ann.character.gear[0]
    ann.run(commands.Give(ann.post.companions[0], gear=ring.id))
    table.settle()
    bo.run(commands.EditFeature(bo.character.gear[0].but(name="Odd ring")))
    bo.run(commands.Give(bo.post.companions[0], gear=ring.id))
    table.settle()
    ann.run(commands.EditFeature(ann.character.gear[1].but(knowledge_needed=0)))
    table.settle()
    assert [each.text for each in ann.character.gear] == ["", "It hums"]
