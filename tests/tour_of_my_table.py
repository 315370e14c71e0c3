"""The tour's screens of a player at a live table."""

from mm_desktop.campaign.commands import AddFoes, LogDice, NextTurn, SetInitiative
from mm_desktop.storage.foes import Foe
from mm_desktop.table.network.addresses import Destination
from mm_desktop.table.whispers import Conversation
from mm_desktop.views.my_table import Connection
from tests.game_master import GameMaster
from tests.making import BRAMBLE, BRANNOCH, sample


def my_table(user, window):
    for prefix, path in (("", BRANNOCH), ("faunae-", BRAMBLE)):
        window.show_sheet(user.workspace.library.duplicate(sample(path)))
        window.opened.rename(sample(path).name)
        with GameMaster(user.workspace.folders.spare / f"{prefix}gm", "The Salt Works") as gm:
            for name in _an_evening(user, window, gm):
                yield f"{prefix}{name}", window


def _an_evening(user, window, gm):
    sheet, seat = window.sheet, window.sheet.controller.seat
    sheet.show_table()
    yield "no-table"
    window.join_table(Destination((gm.host.address,)))
    gm.until(lambda: seat.table.connection is Connection.KNOCKING)
    yield "knocking"
    gm.host.let_in(gm.host.knocks[0])
    gm.until_seated(window)
    gm.campaign.run(AddFoes(Foe("hound", "Brine Hound"), 3))
    first, *_ = (foe.id for foe in gm.campaign.value.encounter.foes)
    gm.campaign.run(SetInitiative({first: 9, window.opened.value.id: 5}))
    gm.campaign.run(NextTurn())
    gm.campaign.run(LogDice("2d6", (3, 5), public=True))
    user.press("Ctrl+Return")
    gm.until(lambda: seat.table.round and seat.table.rolls)
    yield "my-table"
    gm.campaign.run(NextTurn())
    gm.until(lambda: seat.table.is_my_turn)
    sheet.tabs.show_page(0)
    yield "your-turn"
    Conversation(gm.campaign, window.opened.value.id).say("The hounds obey the ferryman.")
    gm.until(lambda: window.opened.value.whispers)
    yield "a-whisper"
    user.click("Reply")
    yield "whispers"
    sheet.tabs.show_page(0)
    gm.host.remove(gm.host.devices[0].id)
    gm.until(lambda: seat.table.connection is Connection.REFUSED)
    yield "refused"
    window.join_table(Destination((gm.host.address,)))
    gm.until(lambda: gm.host.knocks)
    gm.table.close()
    gm.until(lambda: seat.table.connection is Connection.OUT_OF_REACH)
    sheet.show_table()
    yield "table-out-of-reach"
    seat.leave()
