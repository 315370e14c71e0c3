"""Taking a character in a browser, making one, and taking it home."""

import pytest

from mm_desktop.campaign.commands import RemoveFromParty, SharePacks
from mm_desktop.campaign.scene_commands import ChooseGame
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.creation import FATE_DICE, STARTING_DAMAGE_DICE
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import REMOVAL
from mm_desktop.games.registry import GAMES
from mm_desktop.play import pack_library, phone_characters, phone_seats
from mm_desktop.storage.document import decode
from mm_desktop.storage.packs import Pack
from mm_desktop.storage.stored import encode
from mm_desktop.views import forms
from mm_desktop.views.blocks import Download, Row
from tests.making import decline_all, hero, journal, set_next_rolls
from tests.phones import PhoneTable, everything_in
from tests.table.test_gifts import RING, member, new_pack, set_house_rules

ROLL_FATE = f"Roll {FATE_DICE} for Fate"
ROLL_DAMAGE = f"Roll {STARTING_DAMAGE_DICE} for damage"


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


def press(phone, *names):
    for name in names:
        phone.press(name)


def offered(phone):
    return [each.title for each in everything_in(phone.page) if isinstance(each, Row)]


def played(phone):
    return phone_seats.find(phone.table.campaign, phone.device)


def draft_of(phone):
    return phone_characters.unfinished(phone.table.campaign, phone.device)


def log(table):
    return [line.text for line in table.campaign.value.log]


def to_the_dice(phone, name="Tamsin"):
    phone.fill({"Name": name})
    phone.press("Next")
    phone.fill({"Scout": True})
    press(phone, "Next", "Next", "Next")


def fill_in(phone, game="machines", name="Tamsin"):
    """Go through the wizard from its first step."""
    if game == "faunae":
        phone.fill({"Name": name})
        press(phone, "Next", "Next", "Next")
    else:
        to_the_dice(phone, name)
        phone.fill({"Wounds": True})
        press(phone, ROLL_FATE, ROLL_DAMAGE, "Next")
    press(phone, "Skip to the end", "Finish")
    made = played(phone)
    decline_all(made.opened)
    phone.table.settle()
    return made


def to_the_table_page(phone):
    while phone.dialog:
        phone.back()
    phone.turn("Table")


def put_down(phone):
    to_the_table_page(phone)
    phone.press("Put this character down")


def test_two_taps_on_one_character_have_one_winner_who_keeps_it_until_putting_it_down(table):
    table.add("Ann"), table.add("Bo")
    first, second = table.phone(), table.phone()
    assert first.screen.header.title == "Ashfall" and offered(first) == ["Ann", "Bo"]
    late = second.tap_on("Ann")
    first.press("Ann")
    second.tap(late)
    assert second.messages == ["Someone else has just taken Ann."] and offered(second) == ["Bo"]
    assert "Ann is now played on a phone." in log(table)
    table.crash()
    first.connect(), second.connect()
    assert first.screen.header.title == "Ann" and offered(second) == ["Bo"]
    put_down(first)
    first.press("Bo")
    assert first.screen.header.title == "Bo" and offered(second) == ["Ann"]


def test_removing_a_device_frees_its_seat(table):
    first, second = table.seat("Ann"), table.phone()
    table.table.host.remove(first.device)
    table.settle()
    assert offered(second) == ["Ann"]


def test_removing_a_device_deletes_its_half_made_character_and_nobody_elses(table):
    table.add()
    stays, goes = table.phone(), table.phone()
    for phone in (stays, goes):
        phone.press("Make a new character")
        to_the_dice(phone)
    table.table.host.remove(goes.device)
    table.settle()
    table.table.host.close()
    kept = table.workspace.folders.phone_draft(table.campaign.value.id, stays.device)
    assert list(kept.parent.iterdir()) == [kept]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_character_is_saved_joins_the_party_and_gets_the_house_rules(table, game):
    ann = member(table, "local", game, "Ann")
    usual = ann.character.house
    set_house_rules(table, game)
    phone = table.phone()
    phone.press("Make a new character")
    made = fill_in(phone, game)
    assert phone.screen.header.title == "Tamsin" and phone.messages == []
    assert made.character.house == ann.character.house != usual
    assert made.path.parent == table.workspace.folders.library and made.path.exists()
    assert "Tamsin is made on a phone, and joins the party." in log(table)
    assert not list(table.workspace.folders.drafts.rglob("*.mmdraft"))


def test_the_buy_is_enforced_and_the_draft_and_its_dice_outlast_a_restart(table):
    table.add()
    phone = table.phone()
    press(phone, "Make a new character", "Next")
    assert phone.messages[-1] == "Type a name to go on."
    phone.fill({"Name": "  Tamsin "})
    phone.press("Next")
    phone.fill({"Even": True, "Power": "7"})
    phone.press("Next")
    assert "too many" in phone.messages[-1] and "too many" in phone.screen.header.detail
    phone.tap(phone.new_tap("finish"))
    assert played(phone) is None
    phone.fill({"Power": "6"})
    press(phone, "Next", "Next", "Next")
    roll = phone.tap_on(ROLL_FATE)
    phone.tap(roll)
    before = draft_of(phone)
    assert before.name == "Tamsin" and before.choices.fate_faces
    assert not table.workspace.folders.draft("machines").exists()
    table.crash()
    phone.connect()
    assert phone.page[0].text == "Fate and damage"
    phone.tap(phone.new_tap(roll.press, roll.form))
    press(phone, "Finish later", "Go on with Tamsin")
    assert draft_of(phone).choices == before.choices
    assert offered(table.phone()) == ["Ann"]


def test_real_dice_can_be_typed_in_the_wizard(table):
    table.add()
    phone = table.phone()
    phone.press("Make a new character")
    to_the_dice(phone)
    press(phone, "Roll my own dice", ROLL_FATE)
    phone.fill({"Faces": "1 2"})
    phone.press("Enter")
    assert draft_of(phone).choices.fate_faces == (1, 2) and not phone.dialog


def test_the_wizard_offers_shared_packs_without_their_secrets(table):
    table.add()
    new_pack(
        table.workspace, Feature("lamp", Kind.GEAR, "A shared lamp"), RING.but(name="A cursed ring")
    )
    plot = Feature("plot", Kind.GEAR, "A plot")
    pack_library.install_pack(
        table.workspace, Pack(game="machines", name="Plots", id="plots", entries=(plot,))
    )
    table.campaign.run(SharePacks(("armoury",)))
    phone = table.phone()
    phone.press("Make a new character")
    to_the_dice(phone)
    phone.fill({"Wounds": True})
    press(phone, ROLL_FATE, ROLL_DAMAGE, "Next", "Next", "From a pack")
    sent = b"".join(phone.received)
    assert b"A shared lamp" in sent and b"A cursed ring" not in sent and b"A plot" not in sent
    phone.fill({"Entries": "A shared lamp"})
    phone.press(phone.dialog.blocks[0].form.buttons[0].name)
    assert [each.name for each in draft_of(phone).choices.features] == ["A shared lamp"]


def test_the_gms_undo_and_redo_leave_a_new_character_in_the_party(table):
    table.campaign.run(ChooseGame("faunae"))
    table.campaign.run(ChooseGame("machines"))
    table.add("Ann")
    phone = table.phone()
    phone.press("Make a new character")
    fill_in(phone)
    for _ in range(5):
        table.campaign.undo()
    assert list(table.campaign.names.values()) == ["Tamsin"]
    for _ in range(5):
        table.campaign.redo()
    assert list(table.campaign.names.values()) == ["Ann", "Tamsin"]


def test_a_device_makes_only_so_many_and_the_first_chooses_the_game(table):
    phone = table.phone()
    for number in range(phone_characters.MOST_FOR_A_DEVICE):
        phone.press("Make a new character" if number else "Make a Faunae character")
        last = fill_in(phone, "faunae", f"Vole {number}")
        put_down(phone)
    assert table.campaign.game == "faunae" and len(offered(phone)) == 5
    assert "can make 5" in phone.reads() and "Make a" not in phone.reads()
    table.campaign.run(RemoveFromParty((last.id,)))
    table.settle()
    phone.press("Make a new character")
    assert fill_in(phone, "faunae", "Hare").name == "Hare"


def test_a_successor_inherits_but_never_a_journal(table):
    phone = table.seat("Ann", hero(money=40), journal=journal("The GM’s plans for Ann"))
    ann = phone.opened
    gone = ann.character.but(scores=ann.character.scores.but(wounds=REMOVAL))
    ann.record(ann.value.but(character=gone))
    table.settle()
    phone.press("Make the next character")
    phone.fill({box.name: True for _, box in phone.parts(forms.CheckboxField)})
    phone.press("Begin")
    assert "After Ann" in phone.reads()
    made = fill_in(phone)
    assert made.character.money == 40 and b"plans" not in encode(made.document)
    assert made.document.chronicle[0].title == "The story begins, after Ann"
    assert [each.title for each in table.phone().page] == [
        "Take a character",
        "Or make your own",
        "Out of play",
    ]


def test_the_file_to_take_home_has_no_secrets_and_its_link_ends_with_the_seat(table):
    phone = table.seat("Ann", hero(features=(RING,)), journal=journal("The GM’s plans for Ann"))
    to_the_table_page(phone)
    (link,) = [each for each in everything_in(phone.page) if isinstance(each, Download)]
    content = table.table.host.links.fetch(link.url)
    assert content.file_name == "Ann.mmchar" and decode(content.body).id == phone.character_id
    assert b"drinks" not in content.body and b"plans" not in content.body
    put_down(phone)
    with pytest.raises(Refused):
        table.table.host.links.fetch(link.url)


def test_a_phone_cannot_undo_the_starting_damage(table):
    phone = table.phone()
    phone.press("Make a Machines and Magic character")
    to_the_dice(phone)
    phone.fill({"Wounds": True})
    set_next_rolls(table.workspace, 1, 1, 2, 2)
    press(phone, ROLL_FATE, ROLL_DAMAGE, "Next", "Skip to the end", "Finish")
    made = played(phone).opened
    assert made.question
    phone.press("Roll the rest")
    assert "Undo all of it" not in phone.reads() and made.character.scores.wounds == 4
