"""All the bytes that a phone gets are searched for markers that it may not read."""

import pytest
from msgspec import inspect

from mm_desktop.campaign.handout_commands import GiveHandout
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.registry import GAMES
from mm_desktop.storage.campaign import Campaign, Encounter
from mm_desktop.storage.document import ChronicleEntry, LoggedRoll, document_type
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.post import Handed
from mm_desktop.storage.stored import now
from mm_desktop.table.whispers import Conversation
from tests.making import ALL_SEVERE, decline_all, hero
from tests.markers import PRIVATE, found_in, marker, planted, secret_moves
from tests.phones import PhoneTable, everything_in


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_is_sent_nothing_that_its_player_may_not_read(tmp_path, game):
    is_machines = game == "machines"
    ring = Feature("r", Kind.GEAR, "Ring", marker("unidentified"), knowledge_needed=9)
    character = hero(afflictions=ALL_SEVERE, features=(ring,)) if is_machines else Animal()
    harm = ChronicleEntry("harm", now(), "Hit", tags=("harm",))
    with PhoneTable(tmp_path) as table:
        ilse = table.seat("Ilse", character, game=game, chronicle=(harm,))
        odo = table.seat("Odo", None if is_machines else Animal(), game=game)
        opened, campaign = ilse.opened, table.campaign
        taken = Handed("gift", (commands if is_machines else faunae).Receive(money=1))
        kind = inspect.type_info(document_type(game))
        sheet = planted(kind, opened.value.but(handed=(taken,)), "sheet")
        # The rest of the sheet is what the phone is there to show.
        kept = ("character", "journal", "chronicle", "imported")
        opened.record(opened.value.but(**{name: getattr(sheet, name) for name in kept}))
        opened.add_entry(marker("own entry"), marker("own entry"))
        ours = campaign.value.but(encounter=Encounter(foes=(Foe("lurker", "x", hidden=True),)))
        secrets = {
            field.name: planted(field.type, getattr(ours, field.name), f"campaign.{field.name}")
            for field in inspect.type_info(Campaign).fields
            if field.name not in ("folder", "carried_out", "files", "seats")
        }
        campaign.record(ours.but(**secrets))
        struck = (ilse.character_id,)
        for command in secret_moves(game, ilse.character_id, struck, marker("unseen")):
            campaign.run(command)
            table.settle()
            decline_all(opened)
        for phone in (ilse, odo):
            table.settle()
            for tab in phone.screen.tabs:
                phone.turn(tab.title)
                open_everything(phone)

        own_words = {path for path, who in PRIVATE.items() if who == "gm" and ".words." in path}
        to_ilse = found_in(*ilse.received)
        if is_machines:  # Amnesia veils the causes.
            assert to_ilse and to_ilse <= own_words
        else:
            assert to_ilse == {"sheet.chronicle.cause"}
        assert not found_in(*odo.received)
        assert tmp_path.name.encode() not in b"".join([*ilse.received, *odo.received])


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_is_sent_none_of_another_players_whispers_handouts_or_rolls(tmp_path, game):
    character = None if game == "machines" else Animal()
    with PhoneTable(tmp_path) as table:
        ilse, odo = (table.seat(name, character, game=game) for name in ("Ilse", "Odo"))
        Conversation(table.campaign, ilse.character_id).say(marker("to her"))
        ilse.turn("Table")
        ilse.fill({"Whisper": marker("from her")})
        ilse.press("Send")
        table.campaign.run(KeepPiece(Handout("note", marker("title"), marker("text"))))
        table.campaign.run(GiveHandout("note", (ilse.character_id,)))
        roll = LoggedRoll(marker("roll"), marker("result"))
        ilse.opened.record(ilse.opened.value.but(rolls=(roll,)))
        table.settle()
        for phone in (ilse, odo):
            phone.connect()
            for tab in phone.screen.tabs:
                phone.turn(tab.title)
                open_everything(phone, depth=1)
        assert found_in(*ilse.received) == {"to her", "from her", "title", "text", "roll", "result"}
        assert not found_in(*odo.received)


def open_everything(phone, depth=2):
    """Look into whatever a row or a meter opens, and go back."""
    was = phone.dialog and phone.dialog.key
    rows = [each.opens for each in everything_in(phone.in_view) if getattr(each, "opens", None)]
    for button in rows:
        before = phone.opened.value
        phone.tap(phone.new_tap(button.key))
        if phone.opened.value.character != before.character or phone.opened.waiting:
            phone.opened.undo()
            phone.table.settle()
        elif phone.dialog and phone.dialog.key != was:
            if depth > 1:
                open_everything(phone, depth - 1)
            phone.back()
