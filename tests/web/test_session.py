"""A phone's session: what it is shown, and what its taps do."""

import pytest

from mm_desktop.campaign.commands import AddFoes, AskPlayers, MakeAttack, NextTurn
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.play import phone_seats
from mm_desktop.play.requests import settle, waiting_requests
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.views.actions import Action
from mm_desktop.views.blocks import Chances
from mm_desktop.web.controls import Controls
from mm_desktop.web.live_form import STALE
from mm_desktop.web.messages import MAX_BYTES, Tap
from tests.making import hero, set_next_rolls
from tests.phones import PhoneTable, screens_since, words_in

FOCUS = commands.MakeCheck(Check(Ability.FOCUS))


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


def focus(phone):
    """A tap on the tile that rolls Focus."""
    tile = next(each for each in phone.page[0].tiles if each.label == "Focus")
    return phone.new_tap(tile.button.key)


def ask(table, phone, command=FOCUS, why=""):
    table.campaign.run(AskPlayers("the check", {phone.character_id: command}, why))
    table.settle()


def open_damage(phone, amount):
    phone.turn("Damage")
    phone.press("Take or heal Wounds")
    phone.fill({"Amount": amount})


def can_undo(phone):
    return next(each for each in phone.screen.header.buttons if each.name == "Undo").enabled


def test_a_roll_shows_its_result_first_and_its_forecasts_after(table):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 19)
    seen, tap = len(phone.received), focus(phone)
    phone.send(tap)
    (first,) = screens_since(phone, seen)
    assert "19" in words_in(first.result) and "Reroll with Fate" in words_in(first.result)
    assert first.done < tap.number and first.tabs is None and first.game is None
    table.settle()
    assert phone.screen.done == tap.number
    assert all(option.price in phone.reads() for option in phone.opened.prompt.options)


def test_only_the_page_in_view_is_sent_and_nothing_while_nothing_changes(table):
    phone = table.seat("Ann")
    seen = len(phone.received)
    table.campaign.announce()
    table.settle()
    assert len(phone.received) == seen
    table.order(commands.Hit(Track.WOUNDS, "1"), phone)
    assert {key for each in screens_since(phone, seen) for key in each.pages} <= {"act"}
    assert "From the GM" in words_in(phone.screen.notices)


def test_a_resent_tap_acts_once_even_over_a_crash(table):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 2)
    tap = focus(phone)
    for _ in range(2):
        phone.tap(tap)
    table.crash()
    phone.waiting = [tap]
    phone.connect()
    assert len(phone.opened.value.rolls) == 1 and not phone.waiting and not phone.messages


def test_a_tap_is_not_done_until_it_is_saved_and_one_that_a_crash_lost_is_run_again(table):
    phone = table.seat("Ann")
    phone.opened.file.holds.add("a slow disk")
    phone.tap(focus(phone))
    phone.press("Dice")
    assert len(phone.opened.value.rolls) == 1 and len(phone.waiting) == 2
    table.crash()
    assert not phone.opened.value.rolls
    phone.connect()
    assert len(phone.opened.value.rolls) == 1 and not phone.waiting


@pytest.mark.parametrize(("apart", "rolls"), [(5, 1), (250, 1), (600, 3)])
def test_a_double_tap_acts_once(table, apart, rolls):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 2, 2, 2)
    first = focus(phone)
    others = [focus(phone).but(at=first.at + apart * times) for times in (1, 2)]
    for tap in (first, *others):
        phone.tap(tap)
    assert len(phone.opened.value.rolls) == rolls and not phone.messages and not phone.waiting


def test_a_late_answer_does_not_answer_the_next_question(table):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 19, 19, 19)
    phone.tap(focus(phone))
    late = phone.tap_on("Reroll with Fate")
    phone.opened.run(FOCUS)
    phone.tap(late)
    assert phone.messages == [STALE] and phone.opened.character.spent.fate == 0


def test_a_roll_is_refused_if_its_options_are_no_longer_those_that_were_seen(table):
    phone = table.seat("Ann")
    phone.press("Set up a check")
    phone.fill({"Modifier": "3"})
    phone.back()
    seen_with_three = focus(phone)
    table.crash()
    phone.connect()
    phone.tap(seen_with_three)
    assert phone.messages == [STALE] and not phone.opened.value.rolls


def test_a_late_gift_gives_nothing_else_in_place_of_gear_that_has_gone(table):
    rope, lamp = Feature("rope", Kind.GEAR, "Rope"), Feature("lamp", Kind.GEAR, "Lamp")
    ann = table.seat("Ann", hero().but(money=10, features=(rope, lamp)))
    table.seat("Bram")
    ann.turn("Gear")
    ann.press("Give")
    ann.fill({"What": "Rope"})
    tap = ann.tap_on("Give")
    left = ann.opened.character.but(features=(lamp,))
    ann.opened.change("losing the rope", ann.opened.value.but(character=left))
    ann.tap(tap)
    assert len(ann.messages) == 1 and ann.opened.character == left


def test_a_form_takes_no_late_tap_once_a_choice_has_changed_by_itself():
    names, made = ["Rope", "Lamp"], []

    def drop(form, held):
        form.submit("Drop", form.choice("What", {name: name for name in held}))

    controls = Controls()
    controls.open_form(drop, lambda: tuple(names), lambda name, _: made.append(name))
    late = Tap(1, controls.dialogs()[0].blocks[0].key, press="Drop")
    names.remove("Rope")
    controls.start_drawing()
    redrawn = controls.dialogs()[0].blocks[0]
    with pytest.raises(Refused, match="has changed"):
        controls.take(late)
    controls.take(late.but(form=redrawn.key))
    assert made == ["Lamp"]


def test_an_order_that_waits_behind_a_question_runs_as_soon_as_that_is_answered(table):
    phone = table.seat("Ann")
    ask(table, phone)
    table.order(commands.Hit(Track.FATIGUE, "1"), phone)
    assert phone.opened.character.points[Track.FATIGUE] == 0
    set_next_rolls(table.workspace, 2)
    phone.press("Roll as asked")
    assert phone.opened.character.points[Track.FATIGUE] == 1


def test_a_reload_brings_back_the_open_form_and_what_was_typed(table):
    phone = table.seat("Ann")
    open_damage(phone, "2d3+1")
    before = phone.screen.dialogs
    phone.connect()
    assert phone.screen.dialogs == before and "2d3+1" in phone.reads()


def test_undo_takes_back_only_the_player_s_own_step(table):
    phone = table.seat("Ann")
    assert not can_undo(phone)
    open_damage(phone, "2")
    phone.press("Take it")
    late = phone.tap_on("Undo")
    table.order(commands.Hit(Track.FATIGUE, "1"), phone)
    assert not can_undo(phone)
    phone.tap(late)
    assert phone.messages == [STALE] and phone.opened.character.points[Track.FATIGUE] == 1
    table.campaign.undo()
    table.settle()
    phone.press("Undo")
    assert phone.opened.character.points[Track.WOUNDS] == 0 and not can_undo(phone)
    phone.opened.run(commands.Hit(Track.WOUNDS, "1"))  # On the GM's laptop.
    table.settle()
    assert not can_undo(phone)


def test_a_request_waits_for_the_player_s_choice_and_is_not_theirs_to_undo(table):
    phone = table.seat("Ann", hero(fate=5))
    ask(table, phone, why="The floor gives way")
    assert phone.dialog.is_unasked and "The floor gives way" in phone.reads()
    (bar,) = [each for each in phone.dialog.blocks if isinstance(each, Chances)]
    assert bar.shares[0].chance == 0.3 and "Target 6" in phone.reads()
    set_next_rolls(table.workspace, 4)
    phone.press("Choose how")
    phone.fill({"Luck": True})
    phone.press("Roll")
    assert phone.opened.character.spent.fate == 1 and not phone.dialog and not can_undo(phone)
    assert "4, Passed" in "".join(table.campaign.results.values())


def test_the_gm_settles_for_a_phone_that_is_away(table):
    phone = table.seat("Ann", hero(fate=5))
    ask(table, phone)
    phone.press("Choose how")
    late = phone.tap_on("Roll")
    phone.drop()
    settle(table.campaign, waiting_requests(table.campaign))
    phone.waiting.append(late)
    phone.connect()
    assert len(phone.opened.value.rolls) == 1 and phone.messages == [STALE]
    assert not phone.dialog


def test_the_player_chooses_whether_to_parry(table):
    phone = table.seat("Ann")
    bite = Attack("Bite", "2", rating=10)
    table.campaign.run(AddFoes(Foe("hound", "Hound", attacks=(bite,))))
    set_next_rolls(table.workspace, 8, 2)
    (hound,) = table.campaign.value.encounter.foes
    table.campaign.run(MakeAttack(hound.id, bite, (phone.character_id,)))
    table.settle()
    assert "Hound: Bite" in phone.reads() and "Take the hit" in phone.reads()
    phone.press("Parry")
    character = phone.opened.character
    assert (character.points.wounds, character.spent.reaction) == (0, 1)


def test_real_dice_are_each_phone_s_own_choice(table):
    ann, bram = table.seat("Ann"), table.seat("Bram")
    ann.press("Dice")
    ann.press("Roll my own dice")
    assert not table.workspace.roller.real_dice
    table.crash()
    table.workspace.roller.real_dice = True
    for phone in (ann, bram):
        phone.connect()
        phone.tap(focus(phone))
    assert len(bram.opened.value.rolls) == 1 and not ann.opened.value.rolls
    ann.fill({"Type the face": "21"})
    ann.press("Enter")
    assert "21" in ann.messages[0] and not ann.opened.value.rolls
    ann.fill({"Type the face": " 3 "})
    ann.press("Enter")
    assert ann.opened.value.chronicle[-1].result.startswith("3, Passed") and not ann.dialog


def test_any_dice_can_be_rolled_and_taken_as_damage(table):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 1, 2)
    phone.press("Dice")
    phone.press("Any dice")
    phone.fill({"Dice": "2d3+1"})
    phone.press("Roll")
    assert "1 + 2 + 1 = 4" in phone.reads()
    phone.press("Take it as damage")
    phone.press("Take it")
    assert phone.opened.character.points[Track.WOUNDS] == 4


def test_a_roll_is_judged_again_with_its_dice(table):
    phone = table.seat("Ann")
    set_next_rolls(table.workspace, 8)
    phone.tap(focus(phone))
    phone.press("Forgot a modifier?")
    phone.fill({"Modifier": "2"})
    phone.press("Judge it again")
    assert phone.opened.value.chronicle[-1].result.startswith("8, Passed")


def test_the_header_says_whose_turn_it_is(table):
    ann, bram = table.seat("Ann"), table.seat("Bram")
    badges = []
    for _ in range(2):
        table.campaign.run(NextTurn())
        table.settle()
        badges.append((ann.screen.header.badge, bram.screen.header.badge))
    assert sorted(badges) == [("", "Your turn"), ("Your turn", "")]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff",
        b"[" * 5_000,
        b'{"kind": "Join", "sheet": {}}',
        b'{"kind": "Tap", "number": 0}',
        b'{"kind": "Tap", "number": 9, "entries": {"a": [1]}}',
        b'{"kind": "Tap", "number": 9, "press": "nothing"}',
        b'{"kind": "Look", "visit": "../x"}',
        b'{"kind": "Turn", "page": "%s"}' % (b"x" * MAX_BYTES),
    ],
    ids=range(9),
)
def test_a_bad_message_is_refused_and_changes_nothing(table, content):
    phone = table.seat("Ann")
    before = phone.opened.value, table.campaign.value
    phone.send(content)
    assert len(phone.messages) == 1 and (phone.opened.value, table.campaign.value) == before


def test_a_phone_acts_only_as_its_own_character(table):
    ann, bram = table.seat("Ann"), table.seat("Bram")
    open_damage(ann, "2")
    theirs = ann.tap_on("Take it")
    bram.tap(bram.new_tap(theirs.press, theirs.form))
    opened = ann.opened
    phone_seats.free(table.campaign, ann.character_id)
    ann.tap(theirs)
    assert bram.messages == ann.messages == [STALE]
    assert opened.character.points[Track.WOUNDS] == 0 and not opened.has_player


def test_closing_the_table_gives_the_characters_back_to_the_gm(table):
    opened = table.seat("Ann").opened
    assert opened.has_player
    table.table.close()
    assert not opened.has_player


def test_an_action_that_is_added_to_a_game_appears_and_works(table):
    opened = table.add("Ann")
    own = opened.presenter.actions

    def stub_a_toe(form, _character):
        form.describe("A stubbed toe")
        form.submit("Ouch", commands.Hit(Track.WOUNDS, str(form.number("How hard", 1))))

    added = Action("Stub a toe…", form=stub_a_toe)
    opened.presenter = opened.presenter.but(actions=lambda character: [*own(character), added])
    phone = table.phone()
    phone.press("Ann")
    phone.turn("Story")
    phone.press("Stub a toe")
    phone.fill({"How hard": 3})
    phone.press("Ouch")
    assert opened.character.points[Track.WOUNDS] == 3
