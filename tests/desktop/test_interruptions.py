"""A player goes on typing, wherever they are, while the GM's questions arrive."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QPlainTextEdit

from mm_desktop.campaign.commands import AskPlayers, GiveOrders
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from tests.game_master import GameMaster
from tests.making import BRAMBLE, document, sample, set_next_rolls

BIG_HIT = commands.Hit(Track.FEAR, "7")
ARRIVALS = {
    "a choice": ("machines", BIG_HIT, False),
    "real dice": ("machines", commands.Hit(Track.FEAR, "2d6"), True),
    "a failure": ("machines", commands.MakeCheck(Check(Ability.FOCUS)), False),
    "a request": ("machines", commands.MakeCheck(Check(Ability.FOCUS)), False),
    "the end": ("machines", commands.Hit(Track.WOUNDS, "60"), False),
    "Faunae's dice": ("faunae", faunae.Attempt((Characteristic.STRENGTH,)), True),
    "Faunae's end": ("faunae", faunae.Lose(Counter.HP, "99"), False),
}
PLACES = {
    "machines": ["Take damage or heal", "Add an effect", "Gain experience", "Override"],
    "faunae": ["Add an effect"],
}


@pytest.fixture
def gm(qapp, tmp_path):
    with GameMaster(tmp_path / "gm") as gm:
        yield gm


def text_of(field):
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def fields_in(user):
    return [
        each
        for each in user.shown(QLineEdit) + user.shown(QPlainTextEdit)
        if each.isEnabled() and not each.isReadOnly()
    ]


def is_in_view(user, *starts):
    buttons = user.shown(QAbstractButton, user.window)
    found = [each for each in buttons if each.accessibleName().startswith(starts)]
    return any(each.visibleRegion().boundingRect() == each.rect() for each in found)


@pytest.mark.parametrize("arrival", ARRIVALS)
def test_no_key_is_lost_and_none_answers(user, gm, arrival):
    game, command, real_dice = ARRIVALS[arrival]
    opened = user.open(document() if game == "machines" else sample(BRAMBLE))
    window = user.window
    window.resize(1024, 600)
    user.app.apply_settings(user.workspace.settings.but(real_dice=real_dice))
    gm.seat(window)
    tried = 0

    def interrupt(field):
        nonlocal tried
        front, before, name = user.front, opened.character, field.accessibleName()
        front.activateWindow()
        field.setFocus()
        field.selectAll()
        user.type("1")
        set_next_rolls(user.workspace, 7)
        gm.order(opened, command, AskPlayers if arrival == "a request" else GiveOrders)
        user.pause()
        arrived = opened.question_id, opened.character
        assert opened.question or opened.character != before
        user.type("2")
        assert (user.front, front.focusWidget(), text_of(field)) == (front, field, "12"), name
        assert (opened.question_id, opened.character) == arrived, name
        assert not opened.question or is_in_view(user, "Answer", "Accept failure", "Roll as"), name
        opened.undo_step(opened.value.receipts[-1].order)
        opened.set_notice("")
        tried += 1

    for at in range(len(window.sheet.tabs.titles)):
        window.sheet.tabs.show_page(at)
        user.pause()
        for field in fields_in(user):
            if at == 0 or not window.sheet.dice.isAncestorOf(field):
                interrupt(field)
                field.selectAll()
                user.press("Backspace")
    window.sheet.tabs.show_page(0)
    for item in ("Rename", "Do anything", "Join a table", *PLACES[game]):
        user.menu(item)
        user.pause()
        focused = user.front.focusWidget()
        interrupt(focused if focused in fields_in(user) else fields_in(user)[0])
        user.press("Escape")
    assert tried > 10


def test_keys_meant_for_a_question_that_the_gm_settles_answer_no_other(user, gm):
    opened = user.open(document())
    user.app.switch_dice()
    gm.seat(user.window)
    user.window.sheet.controller.run(commands.Hit(Track.FEAR, "1d6+6"))
    user.pause()
    first = opened.question_id
    gm.table.answer(opened.value.id, first, (1,))
    gm.until(lambda: opened.question_id != first)
    second, dialog = opened.question_id, user.dialog
    user.type("3 ")
    user.press("Return")
    assert second and (opened.question_id, user.dialog) == (second, dialog)
    assert "The GM has settled" in user.reads()
    user.click("Go on")
    assert user.dialog and "The GM has settled" not in user.reads()


def test_a_key_meant_for_the_players_own_failure_does_not_answer_the_gms(user, gm):
    opened = user.open(document())
    gm.seat(user.window)
    set_next_rolls(user.workspace, 7, 7)
    user.press("Ctrl+Return")
    own = opened.question_id
    assert user.window.focusWidget().accessibleName() == "Accept failure"
    gm.order(opened, ARRIVALS["a failure"][1])
    theirs = opened.question_id
    user.press("Return", "Space")
    assert theirs not in ("", own) and opened.question_id == theirs


def test_a_form_keeps_its_text_when_it_is_sent_while_a_question_waits(user, gm):
    opened = user.open(document())
    gm.seat(user.window)
    user.menu("Add an effect")
    user.type("Smoke")
    gm.order(opened, BIG_HIT)
    asked = opened.question_id
    user.press("Return")
    assert opened.question_id == asked
    user.click("Roll the rest")
    user.click("Done")
    user.click("Add")
    assert [effect.name for effect in opened.character.effects] == ["Smoke"]


def test_enter_in_a_field_does_not_hand_the_next_keys_to_a_request(user, gm):
    opened = user.open(document())
    gm.seat(user.window)
    user.menu("Take damage or heal")
    field = user.window.focusWidget()
    user.type("2")
    gm.order(opened, ARRIVALS["a request"][1], AskPlayers)
    user.press("Return", "Return")
    user.type(" + 1")
    assert opened.request and field.text() == "2 + 1"
