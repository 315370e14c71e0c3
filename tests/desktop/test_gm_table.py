"""The GM's side of the live table, in the real window and over loopback sockets."""

import gc
import socket
import weakref

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mm_desktop.campaign.commands import GiveOrders, NextTurn
from mm_desktop.desktop.widgets.cells import ButtonCell
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.pdf import export
from mm_desktop.play.watched_character import READ_ONLY
from mm_desktop.storage.document import Profile
from mm_desktop.table.network.addresses import parse_destination
from tests.desktop.test_gm import add_foe
from tests.making import BRAMBLE, ILSE, document, hero, journal, sample, set_next_rolls
from tests.pdf.test_pdf import tool


def hit(gm, player, amount):
    gm.campaign.run(GiveOrders("a hit", {player.id: commands.Hit(Track.WOUNDS, str(amount))}))


def from_row_menu(user, label):
    user.click_cell("The party", 0, 0, at=0.97)
    user.menu(label)


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex((address.ip, address.port)) == 0


@pytest.mark.parametrize("leave", ["close_table", "close", "_delete", "_new"])
def test_the_table_listens_only_while_its_campaign_is_open(gm, leave):
    assert gm.table is None and gm.workspace._network is None
    table = gm.open_table()
    assert gm.open_table() is table and is_listening(table.host.address)
    getattr(gm, leave)(*(["Another"] if leave == "_new" else []))
    assert gm.table is None and not is_listening(table.host.address)


def test_a_campaign_whose_table_was_open_is_freed_with_its_window(user):
    user.open(document())
    window = user.start(gm=True)
    window.open_table()
    campaign = weakref.ref(window.campaign)
    window.close()
    del window
    user.pause()
    gc.collect()
    assert campaign() is None


def test_one_click_opens_the_table_and_its_state_stays_in_view(user, gm):
    user.click("Open the table")
    assert user.find("Invitation link").text() == gm.table.host.link
    user.click("Done")
    assert "Table open · nobody here yet" in user.reads()
    user.menu("Close the table")
    assert gm.table is None and "Table open" not in user.reads()
    user.menu("Open the table")
    user.click("Close the table")
    assert gm.table is None and user.dialog is None


def test_a_knock_leaves_the_keyboard_alone(user, gm, players):
    user.fill("Any dice", "2d")
    field = gm.focusWidget()
    players.knock(document(name="Stranger"))
    assert user.dialog is None and gm.focusWidget() is field
    user.click("Turn away Stranger")
    ann = players.knock(document(name="Ann"))
    user.click("Let in Ann")
    players.until(lambda: ann.member)
    assert "Table open · 1 of 1 here" in user.reads() and "Knocking" not in user.reads()


def test_the_first_to_join_sets_the_game_and_the_table_stays_open(user, gm, players):
    table, bramble = gm.table, players.join(sample(BRAMBLE))
    players.until(lambda: gm.page.game == "faunae")
    assert gm.table is table and "\nHere\n" in user.reads()
    players.leave(bramble)
    assert "\nAway\n" in user.reads() and "0 of 1 here" in user.reads()


def test_a_failed_roll_shows_at_once_and_has_one_line_when_it_is_mended(user, gm, players):
    ann, bob = players.join(document(name="Ann")), players.join(document(name="Bob"))
    set_next_rolls(ann.workspace, 7, 2)
    ann.opened.run(commands.MakeCheck(Check(Ability.FOCUS)))
    players.until(lambda: bob.seat.session.rolls.lines)
    (failed,) = bob.seat.session.rolls.lines
    assert failed.startswith("Ann: Focus") and "7, Fail" in failed and ann.opened.failure_is_open
    assert "Ann is deciding" in user.reads() and "7, Fail" in user.reads(
        gm.page.party_page.table_log
    )
    prompt = ann.opened.prompt
    pay = next(each.value for each in prompt.options if each.value != prompt.safe_option)
    ann.opened.answer(prompt.question, pay)
    players.until(lambda: bob.seat.session.rolls.lines != (failed,))
    (mended,) = bob.seat.session.rolls.lines
    assert (
        gm.campaign.value.log[-1].text.lower().count(ann.opened.value.chronicle[-1].result.lower())
        == 1
    )
    assert mended.endswith(ann.opened.value.chronicle[-1].result)
    assert len([line for line in gm.campaign.value.log if line.member == ann.id]) == 1


def test_a_change_repaints_only_its_own_row(user, gm, players):
    _, bob = players.join(document(name="Ann")), players.join(document(name="Bob"))
    user.pause()
    changed = []
    gm.page.board.cells.dataChanged.connect(lambda at, *_: changed.append(at.row()))
    bob.opened.run(commands.Hit(Track.FEAR, "1"))
    players.until(lambda: changed)
    assert changed == [1]


@pytest.mark.parametrize("path", [ILSE, BRAMBLE])
def test_a_players_sheet_is_live_cannot_be_changed_and_has_no_journal(user, gm, players, path):
    private = {"journal": journal("MY SECRET"), "profile": Profile(goals="Find the lamp")}
    player = players.join(sample(path).but(**private))
    from_row_menu(user, "Open the sheet")
    sheet, pages = user.app.windows[-1], {}
    before = player.member.document
    for at, title in enumerate(sheet.tabs.titles):
        sheet.tabs.show_page(at)
        pages[title] = user.reads(sheet)
        for grid in user.shown(Grid, sheet):
            cells = [cell for line in grid.cells.rows[:100] for cell in line]
            assert not [cell for cell in cells if isinstance(cell, ButtonCell) and cell.label]
            for across in range(len(grid.cells.columns)):
                grid.set_current(0, across)
                QTest.keyClick(grid, Qt.Key.Key_Return)
                assert user.dialog is None
    assert "Find the lamp" in pages["Profile"] and "MY SECRET" not in str(pages)
    gear = player.opened.presenter.gear().rows(player.opened.character)
    assert gear[0].name in pages["Gear"] and before.chronicle[-1].title in pages["Chronicle"]
    assert sheet.toast.text() == READ_ONLY and sheet.controller.opened.value == before
    player.opened.rename("Renamed")
    players.until(lambda: sheet.windowTitle().startswith("Renamed"))
    gm.close()
    assert user.app.windows == []


def test_the_gm_settles_a_players_questions(user, gm, players):
    ann = players.join(document(name="Ann"))
    ann.workspace.roller.real_dice = True
    hit(gm, ann, 13)
    players.until(lambda: ann.member.question)
    user.click("Settle it for Ann")
    asked = ann.opened.question_id
    user.fill("Or type the face", "3")
    user.press("Return")
    players.until(lambda: ann.member.question_id != asked)
    assert (3,) in [answer.value for answer in ann.opened.value.pending.answers]
    user.click("Roll the rest")
    players.until(lambda: not ann.member.question)
    assert user.dialog is None and ann.opened.character == ann.member.character


@pytest.mark.parametrize("path", [ILSE, BRAMBLE])
def test_a_called_check_is_a_question_that_the_gm_can_settle(user, gm, players, path):
    player = players.join(sample(path))
    players.until(lambda: gm.page.game == player.opened.value.game)
    user.menu("Call a check")
    user.click("Roll")
    players.until(lambda: player.member.question)
    asked = player.opened.question_id
    assert "You have asked" in user.reads() and "is deciding" not in user.reads()
    from_row_menu(user, "Settle it for them")
    user.click("Roll")
    players.until(lambda: player.member.question_id != asked and player.seat.session.rolls.lines)
    assert player.opened.value.rolls[-1].entry == asked.partition("/")[0]


def test_a_request_and_its_answer_leave_the_board_where_it_is(user, gm, players):
    player = players.join(sample(ILSE))
    players.until(lambda: gm.page.game == player.opened.value.game)
    user.pause()
    board = gm.page.board
    corner = board.mapTo(gm, board.rect().topLeft())
    user.menu("Call a check")
    user.click("Roll")
    players.until(lambda: player.member.question)
    assert "You have asked" in user.reads()
    assert board.mapTo(gm, board.rect().topLeft()) == corner


def test_an_answer_that_comes_after_the_players_own_changes_nothing(user, gm, players):
    ann = players.join(document(name="Ann"))
    hit(gm, ann, 13)
    players.until(lambda: ann.member.question)
    from_row_menu(user, "Settle it for them")
    prompt = ann.opened.prompt
    ann.opened.answer(prompt.question, prompt.safe_option)
    own = ann.opened.value.pending
    players.until(lambda: user.dialog is None)
    assert gm.toast.text() == "Ann has answered it."
    gm.table.answer(ann.id, prompt.question, prompt.safe_option, (1,))
    gm.campaign.run(NextTurn())
    players.until(lambda: ann.seat.session.turn.round)
    assert own and ann.opened.value.pending == own


@pytest.mark.parametrize("by_the_banner", [False, True])
def test_an_absent_character_is_played_and_handed_back(user, gm, players, by_the_banner):
    ann = players.join(document(name="Ann"))
    players.leave(ann)
    from_row_menu(user, "Play for them")
    assert "You play them" in user.reads()
    hit(gm, ann, 2)
    gm.open_sheet(ann.id)
    user.window.opened.run(commands.Hit(Track.WOUNDS, "1"))
    players.bring(ann)
    assert "Their player is back" in user.reads(gm)
    if by_the_banner:
        user.click("Hand back Ann", gm)
    else:
        gm.page.board.set_current(0)
        QTest.keyClicks(gm.page.board, "m")
        user.menu("Hand back")
    players.until(lambda: ann.member.character.points.wounds == 3 and ann.member.connected)
    assert ann.opened.character.points.wounds == 3 and user.app.windows == [gm]
    assert user.workspace.settings.last == ""


def test_a_freed_seat_stays_on_the_board_until_a_new_laptop_takes_it(user, gm, players):
    old = players.join(document(name="Ann"))
    backup = old.opened.value
    old.opened.rename("Ann the Bold")
    players.until(lambda: old.member.saved_sheet.name == "Ann the Bold")
    from_row_menu(user, "Remove their device")
    user.click("Remove the device")
    assert gm.table.host.devices == () and "\nAway\n" in user.reads()
    new = players.add(backup)
    new.seat.join(parse_destination(gm.table.host.link))
    players.until(lambda: new.seat.session and new.seat.session.problem)
    from_row_menu(user, "Free the seat")
    user.click("Free the seat")
    assert "Away · seat free" in user.reads()
    players.until(lambda: new.member.connected)
    assert new.member.name == "Ann" and "seat free" not in user.reads()


def test_the_gm_sees_what_players_will_read_of_a_hidden_foes_deed(user, gm, players):
    ann = players.join(document(name="Ann"))
    add_foe(user, "Drowned Bishop", hidden=True)
    user.click("Damage…")
    user.fill("Amount", "1")
    user.fill("Cause", "the Bishop's hymn")
    assert "“the Bishop's hymn”" in user.reads()
    user.pick("Hidden foe", "Drowned Bishop")
    assert "“something unseen”" in user.reads()
    user.click("Ann")
    user.click("Deal it")
    players.until(lambda: ann.opened.character.points.wounds)
    assert ann.opened.value.chronicle[-1].cause == "something unseen"
    assert "Bishop" not in repr(ann.opened.value)


def test_a_dismissed_cue_leaves_the_party_pdf(user, gm, players, monkeypatch):
    printed, compose = [], export.compose_party
    monkeypatch.setattr(export, "compose_party", lambda *a: printed.append(a[-1]) or compose(*a))

    def is_printed():
        user.menu("Party PDF")
        user.pause()
        user.dialog.reject()
        return any("lashes out" in cue.title for cue in printed[-1])

    ann = players.join(document(hero(0), "Ann"))
    ann.opened.run(commands.Override(causes={Track.CORRUPTION: True}))
    set_next_rolls(ann.workspace, 15, 2)
    ann.opened.run(commands.NextTurn())
    players.until(lambda: "lashes out" in user.reads(gm))
    user.app.sync()
    user.dialog.reject()
    assert is_printed()
    user.click("Nobody is near")
    assert not is_printed()


def test_the_printed_card_follows_a_renewed_invitation(user, gm, players, tmp_path):
    host = gm.open_table().host
    user.click("Table open")
    user.click("Print a card…")
    assert "stops working" in user.reads() and "this laptop only" in user.reads()
    host.renew()
    user.click("Export PDF…")
    user.choose_file(tmp_path / "card.pdf")
    tool("pdftoppm", "-r", 50, "-gray", "-singlefile", tmp_path / "card.pdf", tmp_path / "card")
    assert tool("zbarimg", "--nodbus", "--raw", "-q", tmp_path / "card.pgm").strip() == host.link


def test_a_new_name_reaches_the_invitation_the_players_and_those_who_knock(user, gm, players):
    ann = players.join(document(name="Ann"))
    user.menu("Rename")
    user.fill("Name", "The Salt Works")
    user.click("Rename")
    players.until(lambda: ann.seat.table.name == ann.seat.remembered == "The Salt Works")
    bob = players.knock(document(name="Bob"))
    players.until(lambda: bob.seat.table.name == "The Salt Works")
    user.click("Table open")
    assert "The Salt Works" in user.reads()


def test_the_gm_is_told_what_a_request_holds_up_and_why_settling_must_wait(user, gm, players):
    ann = players.join(document(name="Ann"))
    players.leave(ann)
    user.menu("Call a check")
    user.click("Roll")
    hit(gm, ann, 1)
    assert "1 later command held up" in user.reads()
    user.click("Settle for Ann")
    assert "Play for them" in gm.toast.text()
    from_row_menu(user, "Play for them")
    players.until(lambda: ann.member.character.points.wounds == 1)
    assert any("check" in entry.title for entry in ann.member.document.chronicle)


def test_the_log_has_the_height_that_a_small_party_leaves(user, gm, players):
    gm.resize(1366, 768)
    players.join(document(name="Ann"))
    board = gm.page.board
    assert (
        board.height_for(2, tall=True)
        <= board.height()
        < gm.page.party_page.table_log.lines.height()
    )


def test_house_rules_that_are_on_their_way_are_no_cue(user, gm, players):
    ann, bob = players.join(document(name="Ann")), players.join(document(name="Bob"))
    players.leave(bob)
    user.menu("House rules")
    user.find("Halves round").setCurrentIndex(1)
    user.click("Set for everyone")
    players.until(lambda: ann.member.character.house != bob.member.character.house)
    assert "House rules differ" not in user.reads()
