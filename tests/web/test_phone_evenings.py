"""An evening of each game on phones, and a thumb that taps anything."""

from random import Random

import pytest

from mm_desktop.campaign.commands import AskPlayers, NextTurn
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.games.registry import GAMES
from tests.making import hero, set_next_rolls
from tests.phones import PhoneTable, tap_at_random


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


def give_money(giver, amount):
    giver.turn("Gear")
    giver.press("Give")
    giver.fill({"Amount": amount})
    giver.press("Give")
    giver.table.settle()


def test_an_evening_of_machines_and_magic(table):
    ann, bram = table.seat("Ann", hero().but(money=10)), table.seat("Bram")
    set_next_rolls(table.workspace, 15, 3)
    ann.press("Set up a check")
    ann.press("Roll")
    ann.press("Reroll with Fate")
    assert ann.opened.character.spent.fate == 1 and "Passed" in ann.reads()

    table.order(commands.Hit(Track.FEAR, "13"), bram)
    assert bram.dialog.is_unasked and "What happened" in bram.reads()
    assert "Undo all of it" not in bram.reads() and not ann.dialog
    table.crash()
    for phone in (ann, bram):
        phone.connect()
    bram.press("Roll the rest")
    assert not bram.opened.waiting and "What it means" in bram.reads()
    bram.press("Done")
    assert not bram.dialog

    before = ann.opened.character
    ann.turn("Damage")
    ann.press("Take or heal Fear")
    ann.fill({"Amount": "13"})
    ann.press("Take it")
    assert not ann.dialog.is_unasked
    ann.press("Undo all of it")
    assert ann.opened.character == before and not ann.dialog

    give_money(ann, 4)
    assert (ann.opened.character.money, bram.opened.character.money) == (6, 4)
    assert "From Ann" in bram.reads()
    ann.press("Undo")
    assert "left your hands" in ann.messages[-1]

    table.order(commands.Hit(Track.FATIGUE, "4"), ann)
    ann.turn("Story")
    ann.press("Long rest")
    ann.press("Plan it for me")
    set_next_rolls(table.workspace, 3, 3, 3)
    ann.press("Rest")
    assert ann.opened.character.points[Track.FATIGUE] == 0


def test_an_evening_of_faunae(table):
    hazel = table.seat("Hazel", Animal(money=3), game="faunae")
    fiver = table.seat("Fiver", Animal(), game="faunae")
    assert hazel.screen.game == "faunae"
    hazel.turn("Story")
    hazel.press("Add a special skill")
    hazel.press("Save")
    assert hazel.messages == ["Type a name."]
    hazel.fill({"Name": "Creeping", "Value": 2})
    hazel.press("Save")

    hazel.press("Dice")
    hazel.press("Roll my own dice")
    hazel.turn("Act")
    hazel.press("Set up a check")
    hazel.fill({"Common check": "Sneak", "Special skill": "Creeping"})
    hazel.press("Roll")
    for face in ("18", "2"):
        hazel.fill({"Type the face": face})
        hazel.press("Enter")
    assert hazel.opened.value.chronicle[-1].result.startswith("21,") and not hazel.dialog

    table.order(faunae.Lose(Counter.HP, str(fiver.opened.character.left(Counter.HP))), fiver)
    if fiver.dialog:
        fiver.back()
    assert "At 0 hit points" in fiver.reads()
    give_money(hazel, 2)
    assert (hazel.opened.character.money, fiver.opened.character.money) == (1, 2)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_random_taps_break_nothing_and_a_replay_of_them_does_nothing(table, game, seed):
    random, is_machines = Random(seed), game == "machines"
    character = hero().but(money=9) if is_machines else Animal(money=9)
    phones = [table.seat(name, character, game=game) for name in ("Ann", "Bram")]
    check = faunae.Attempt((Characteristic.AGILITY,))
    if is_machines:
        check = commands.MakeCheck(Check(Ability.FOCUS))
    for step in range(120):
        phone = random.choice(phones)
        if step % 40 == 20:
            table.campaign.run(AskPlayers("the check", {phone.character_id: check}))
            table.campaign.run(NextTurn())
            table.settle()
        tap_at_random(phone, random)
        shown = phone.in_view
        if step % 10 == 0:
            phone.connect()
            assert phone.in_view == shown
        assert not phone.waiting

    played = [(phone.opened.character, phone.opened.value.chronicle) for phone in phones]
    assert any(len(chronicle) > 2 for _, chronicle in played)
    table.crash()
    for phone in phones:
        phone.waiting = list(phone.tapped)
        phone.connect()
    assert [(each.opened.character, each.opened.value.chronicle) for each in phones] == played


def test_two_phones_oppose_each_other_and_each_rolls_their_own_die(table):
    hazel, fiver = (table.seat(name, Animal(), game="faunae") for name in ("Hazel", "Fiver"))
    hazel.press("Set up a check")
    hazel.fill({"Against": "Fiver"})
    hazel.press("Roll")
    table.settle()
    assert fiver.dialog.is_unasked
    fiver.press("Agility")
    for _ in range(3):
        table.settle()
    assert hazel.opened.value.rolls and fiver.opened.value.rolls
    assert not table.campaign.value.outbox


def test_a_phone_asks_another_for_help(table):
    ann, bram = table.seat("Ann"), table.seat("Bram")
    set_next_rolls(table.workspace, 2, 2)
    ann.press("Set up a check")
    ann.fill({"Helpers and groups": True, "Bram": "Follows"})
    ann.press("Ask")
    table.settle()
    assert bram.dialog.is_unasked and "Ann" in bram.reads()
    bram.press("Follow")
    for _ in range(3):
        table.settle()
    assert bram.opened.value.chronicle[-1].title.startswith("Followed Ann")
