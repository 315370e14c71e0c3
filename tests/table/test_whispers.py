"""Whispers arrive once, are kept on both sides, and reach nobody else."""

from types import SimpleNamespace

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.play.copies import without_private_text
from mm_desktop.play.players_view import players_view
from mm_desktop.play.stand_ins import play_for_owner
from mm_desktop.storage import campaign, document
from mm_desktop.storage.stored import encode
from mm_desktop.storage.whispers import MAX_LENGTH, unread
from mm_desktop.table import messages
from mm_desktop.table.whispers import KEPT, Conversation
from mm_desktop.views.chronicle import for_print


def sides(table, opened):
    gm = Conversation(table.campaign, opened.value.id)
    return gm, Conversation(opened, table.campaign.value.id)


def texts(conversation):
    return [each.text for each in conversation.whispers]


def test_whispers_go_both_ways_and_are_saved_on_both_sides(table):
    ilse = table.player("network")
    gm, player = sides(table, ilse)
    gm.say(" You hear <b>steps</b>. ")
    assert gm.whispers[0].new
    table.settle()
    assert not gm.whispers[0].new and len(unread(ilse.value.whispers)) == 1
    player.mark_read()
    player.say("I hide")
    table.settle()
    files = (
        document.decode(ilse.path.read_bytes()),
        campaign.decode(table.campaign.path.read_bytes()),
    )
    for file in files:
        assert [each.text for each in file.whispers] == ["You hear <b>steps</b>.", "I hide"]
    assert [len(unread(file.whispers)) for file in files] == [0, 1]


@pytest.mark.parametrize("passed", range(5))
def test_a_whisper_arrives_once_wherever_the_connection_breaks(table, passed):
    ilse = table.player("network")
    line = table.network.lines["Ilse"]
    for side in sides(table, ilse):
        side.say("Psst")
    for _ in range(passed):
        for laptop in (table.workspace, *table.laptops):
            laptop.sync()
        queue, pass_on = (line.down, line.pass_down) if line.down else (line.up, line.pass_up)
        if queue:
            queue.appendleft(queue[0])
            pass_on()
            pass_on()
    line.drop()
    table.workspace.sync()
    table.restart()
    sides(table, ilse)[0].say("While you were away")
    line.connect()
    table.settle()
    for side in sides(table, ilse):
        assert sorted(texts(side)) == ["Psst", "Psst", "While you were away"]
        assert not any(each.ours and each.new for each in side.whispers)


def test_nobody_else_gets_a_whisper(table, other_table):
    ilse, odo = table.player("both"), table.player("both", "Odo")
    other_table.network.join("Ilse", ilse)
    for side in sides(table, ilse):
        side.say("MARK")
    table.settle()
    other_table.settle()
    assert len(ilse.value.whispers) == 2
    table.network.lines["Ilse"].drop()
    play_for_owner(table.campaign, ilse.value.id)
    copies = (
        without_private_text(ilse.value),
        for_print(ilse.value, notes=True, chronicle=True),
        document.as_new(ilse.value, "Twin"),
        table.member(ilse).document,
        odo.value,
    )
    elsewhere = [
        *map(encode, copies),
        *(path.read_bytes() for path in table.folder.iterdir()),
        *table.network.heard["Odo"],
        *other_table.network.lines["Ilse"].said,
        repr((players_view(table.campaign), table.campaign.value.log)).encode(),
    ]
    assert not any(b"MARK" in each for each in elsewhere)


def test_undo_takes_no_whisper_back(table):
    ilse = table.player("network")
    ilse.rename("Ilsa")
    sides(table, ilse)[1].say("Psst")
    ilse.undo()
    assert (ilse.value.name, len(ilse.value.whispers)) == ("Ilse", 1)


def test_the_limits(table):
    ilse = table.player("network")
    gm, player = sides(table, ilse)
    for typed, cause in ((" ", "Type something"), ("x" * (MAX_LENGTH + 1), "most is 1,000")):
        with pytest.raises(Refused, match=cause):
            gm.say(typed)
    for batch in range(KEPT // messages.MAX_WHISPERS + 1):
        for at in range(messages.MAX_WHISPERS):
            gm.say(f"{batch}.{at}")
        with pytest.raises(Refused, match="waiting already"):
            gm.say("One more")
        table.settle()
    assert texts(gm) == texts(player) and len(texts(gm)) == KEPT


def test_a_device_without_a_seat_cannot_whisper(table):
    table.network.lines["stranger"] = line = SimpleNamespace(down=[])
    table.host.connected("stranger")
    table.host.received("stranger", messages.encode(messages.Whispers((messages.Said("a", "Hi"),))))
    assert b"Join the table" in line.down[0] and table.campaign.value.whispers == ()
