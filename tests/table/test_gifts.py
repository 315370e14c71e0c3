"""What the GM gives and sets, through the real forms, to characters wherever they are played."""

import pytest

from mm_desktop.campaign.commands import BringBackRemoved, RemoveFromParty, SharePacks
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.machines.views.names import HALVES
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.play import pack_library
from mm_desktop.play.campaign_library import add_files
from mm_desktop.storage.packs import MAX_SHARED_BYTES, Pack
from mm_desktop.table import messages
from mm_desktop.views.forms import tick_key
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.packs import SaveEntry
from tests.making import decline_all, document, hero

ROPE = Feature("rope", Kind.GEAR, "Rope", "Fifty feet")
RING = Feature("ring", Kind.GEAR, "Ring", "It drinks light", knowledge_needed=1)


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


def member(table, way, game, name="Ilse"):
    character = Animal() if game == "faunae" else hero()
    if way != "local":
        return table.player(way, name, character, game=game)
    opened = table.workspace.library.add(document(character, name, game))
    add_files(table.campaign, [opened.path])
    return opened


def form_of(table, label, *selected):
    presenter, ids = game_named(table.campaign.game).gm_presenter, [e.value.id for e in selected]
    actions = (*presenter.gift_actions, *presenter.other_actions)
    action = next(each for each in actions if each.label.startswith(label))
    return OpenForm(action.form, lambda: table.campaign.state(ids))


def send(table, form, button, entries):
    if isinstance(form, str):
        form = form_of(table, form)
    for key, entry in entries.items():
        form.enter({key: entry})
    table.campaign.run(form.outcome(button).command)


def gear(opened):
    return [each.name for each in opened.character.gear]


def test_rope_and_then_a_lamp_from_one_snapshot_give_both(table, game):
    party = [member(table, way, game, way) for way in ("network", "folder", "local")]
    send(table, "Give an item", "Give", {"Name": "Rope"})
    send(table, "Give an item", "Give", {"Name": "Lamp"})
    table.settle()
    assert [gear(each) for each in party] == [["Rope", "Lamp"]] * 3
    assert all("From the GM" in each.notice and "Lamp" in each.notice for each in party)
    table.campaign.undo()
    table.settle()
    assert [gear(each) for each in party] == [["Rope"]] * 3


def test_money_is_shared_out_whole_and_taken_only_from_those_who_have_it(table, game):
    party = [member(table, way, game, way) for way in ("folder", "local", "network")]
    send(table, "Give or take", "Give", {"Amount": "10", "Each or in all": "true"})
    table.settle()
    assert [each.character.money for each in party] == [4, 3, 3]
    send(table, "Give or take", "Take", {"Amount": "4"})
    table.settle()
    assert [each.character.money for each in party] == [0, 3, 3]
    assert "only 3" in table.campaign.value.log[-1].text


def test_healing_and_an_effect_arrive_with_their_cause(table, game, way):
    ilse = member(table, way, game)
    whole = ilse.character
    ilse.run(
        faunae.Lose(Counter.HP, "1") if game == "faunae" else commands.Hit(Track.WOUNDS, "1", True)
    )
    assert ilse.character != whole
    send(table, "Heal", "Heal", {"Amount": "5", "Cause": "A salve"})
    table.settle()
    assert (ilse.character, ilse.value.chronicle[-1].cause) == (whole, "A salve")
    send(table, "Put an effect", "Put it on", {"Name": "Blessed"})
    table.settle()
    assert [each.name for each in ilse.character.effects] == ["Blessed"]


def test_an_override_changes_only_what_the_gm_changed(table, game, way):
    ilse, odo = member(table, way, game), member(table, "local", game, "Odo")
    hurt = faunae.Lose(Counter.HP, "1") if game == "faunae" else commands.Hit(Track.WOUNDS, "1")
    form = form_of(table, "Override", ilse, odo)
    with pytest.raises(Refused, match="Change a number"):
        form.outcome("Override")
    ilse.run(hurt)
    table.settle()
    before = ilse.character, odo.character
    send(table, form, "Override", {"1. Ilse: Money": "7"})
    table.settle()
    assert (ilse.character, odo.character) == tuple(each.but(money=7) for each in before)


def test_looking_at_another_sheet_is_no_override_of_it(table, game):
    ilse, odo = member(table, "local", game), member(table, "local", game, "Odo")
    ilse.run((faunae if game == "faunae" else commands).ChangeMoney(5))
    with pytest.raises(Refused, match="Change a number"):
        send(table, "Override", "Override", {"Whose": odo.value.id})


def test_a_fable_animal_cannot_be_set_above_its_most(table):
    ilse = member(table, "local", "faunae")
    send(table, "Override", "Override", {"1. Ilse: Size": "4", "1. Ilse: Hit points": "3"})
    assert (ilse.character.left(Counter.HP), ilse.character.maximum(Counter.HP)) == (3, 5)
    with pytest.raises(Refused, match="at most 5 HP"):
        ilse.run(faunae.Override(left={Counter.HP: 6}))


def new_pack(workspace, *entries, name="Armoury"):
    pack = Pack(game="machines", name=name, id="armoury", entries=entries)
    return pack_library.install_pack(workspace, pack)


def test_several_things_are_given_from_a_pack_identified_or_not(table):
    ilse = member(table, "local", "machines")
    new_pack(table.workspace, ROPE.but(name="AA"), RING.but(name="AB"))
    ticks = {tick_key("Entries", "0"): True, tick_key("Entries", "1"): True}
    for way, texts in (
        ("pack", [ROPE.text, ""]),
        ("known", [ROPE.text, RING.text]),
        ("unknown", ["", ""]),
    ):
        send(table, "Give from a pack", "Give", ticks | {"It comes": way})
        assert [each.known_text for each in ilse.character.gear] == texts
        table.campaign.undo()


def test_a_secret_stays_out_of_the_folder_until_its_gear_is_identified(table, way):
    ilse = member(table, way, "machines")
    entries = {"Name": "Ring", "About": RING.text, "Knowledge to identify": "1"}
    send(table, "Give an item", "Give", entries)
    table.workspace.sync()
    assert not any(b"drinks" in path.read_bytes() for path in table.folder.iterdir())
    table.settle()
    table.restart()
    for line in table.network.lines.values():
        line.connect()
    (ring,) = ilse.character.gear
    for _ in range(2):
        assert ilse.character.gear == [ring] and not ring.text
        ilse.run(commands.Rest(study=(commands.Study(ring.id, 1),)))
        decline_all(ilse)
        table.settle()
        table.settle()
        assert ilse.character.gear[0].known_text == RING.text
        ilse.undo()
        ilse.undo()
        table.settle()


def set_house_rules(table, game):
    if game == "faunae":
        send(table, "House rule", "Set for everyone", {"Criticals": "decide"})
    else:
        send(table, "House rules", "Set for everyone", {HALVES[0]: "up"})


@pytest.mark.parametrize("late", ["network", "folder", "local"])
def test_house_rules_reach_a_late_joiner_once_and_undo_reaches_them_too(table, game, late):
    ilse = member(table, "network", game)
    usual = ilse.character.house
    set_house_rules(table, game)
    odo = member(table, late, game, "Odo")
    table.settle()
    assert odo.character.house == ilse.character.house != usual
    assert odo.notice.startswith("From the GM: House rule")
    assert table.campaign.value.seat(odo.value.id).sent == 1
    while table.campaign.value.house:
        table.campaign.undo()
    table.settle()
    assert ilse.character.house == usual
    if late != "local":  # Undo has taken that one out of the party first.
        assert odo.character.house == usual
        table.campaign.redo()
        table.settle()
        assert odo.character.house == ilse.character.house != usual


def test_house_rules_outlast_a_restart_and_a_removal(table, game):
    ilse = member(table, "folder", game)
    usual = ilse.character.house
    set_house_rules(table, game)
    table.campaign.run(RemoveFromParty((ilse.value.id,)))
    table.settle()
    table.restart()
    assert ilse.character.house == usual
    table.campaign.run(BringBackRemoved())
    table.settle()
    assert ilse.character.house != usual


def from_tables(laptop):
    found = pack_library.installed_packs(laptop).items()
    return [pack for path, pack in found if path.parent == laptop.folders.shared_packs]


def test_a_shared_pack_reaches_late_joiners_without_its_secrets_and_is_kept_current(table, way):
    ilse = member(table, way, "machines")
    own = new_pack(table.laptops[0], ROPE.but(name="My rope"))
    pack = new_pack(table.workspace, ROPE, RING)
    ilse.set_notice("From the GM: House rules")
    send(table, "Share packs", "Share", {"armoury": True})
    table.settle()
    member(table, way, "machines", "Odo")
    assert "rules. The GM has shared the pack “Armoury (from Ashfall)”" in ilse.notice
    assert [[e.entries for e in from_tables(each)] for each in table.laptops] == [[(ROPE,)]] * 2
    pack_library.edit_pack(pack, SaveEntry(ROPE.but(price=3)))
    table.settle()
    assert from_tables(table.laptops[0])[0].entries == (ROPE.but(price=3),)
    assert [each.name for each in own.value.entries] == ["My rope"]
    offered = [each.name for each, _ in pack_library.offered_entries(table.laptops[0], "machines")]
    assert offered[:2] == ["My rope", "Rope"]
    sent = [path.read_bytes() for path in table.folder.iterdir()]
    sent += [content for each in table.network.heard.values() for content in each]
    assert b"drinks" not in b"".join(sent)
    assert table.campaign.party.problems == []
    table.campaign.run(SharePacks(()))
    table.settle()
    assert not list(table.folder.glob("*.mmpack"))


def test_a_pack_is_sent_only_to_a_laptop_that_lacks_that_version(table):
    member(table, "network", "machines")
    new_pack(table.workspace, ROPE)
    table.campaign.run(SharePacks(("armoury",)))
    table.settle()
    line = table.network.lines["Ilse"]
    line.drop()
    line.connect()
    table.settle()
    assert sum(b"Fifty feet" in each for each in table.network.heard["Ilse"]) == 1


def test_an_old_or_half_synced_pack_in_the_folder_changes_nothing(table):
    ilse, pack = member(table, "folder", "machines"), new_pack(table.workspace, ROPE)
    table.campaign.run(SharePacks(("armoury",)))
    table.settle()
    (path,) = table.folder.glob("*.mmpack")
    old = path.read_bytes()
    pack_library.edit_pack(pack, SaveEntry(ROPE.but(price=3)))
    table.settle()
    ilse.set_notice("")
    for content in (old[:60], old):
        path.write_bytes(content)
        table.laptops[0].sync()
        assert (from_tables(table.laptops[0])[0].entries[0].price, ilse.notice) == (3, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format":2,"game":"machines","name":"A","id":"../a"}', "Field id"),
        ('{"format":2,"game":"faunae","name":"A","id":"a"}', "no content packs"),
        (" " * (MAX_SHARED_BYTES + 1), "larger than"),
    ],
    ids=["id", "game", "size"],
)
def test_a_faulty_pack_is_refused(table, text, cause):
    member(table, "network", "machines")
    session = table.network.lines["Ilse"].session
    session.received(messages.encode(messages.SharedPack(text)))
    assert cause in session.problem
    assert from_tables(table.laptops[0]) == []


def test_the_gm_is_told_of_a_pack_that_is_too_large(table):
    member(table, "network", "machines")
    new_pack(table.workspace, *(ROPE.but(id=str(at), text="x" * 20_000) for at in range(60)))
    table.campaign.run(SharePacks(("armoury",)))
    table.settle()
    assert "“Armoury” cannot be shared" in table.campaign.packs.problems[0]
