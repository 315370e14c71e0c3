"""The GM asks, and the player plays."""

import pytest

from mm_desktop.campaign.commands import AddFoes, AskPlayers, MakeAttack, OpposedCheck
from mm_desktop.engine.passing import Companion
from mm_desktop.engine.requests import AS_ASKED, Request
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal, Skill
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.contest import first_steps
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import PAIRED, Ability, Track
from mm_desktop.games.machines.views.check_fields import BY_SCORE, LUCK
from mm_desktop.games.registry import game_named
from mm_desktop.play.requests import settle, waiting_requests
from mm_desktop.play.stand_ins import hand_back, play_for_owner
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.table import messages
from mm_desktop.views.forms import ChoiceField, Note, parts_in
from mm_desktop.views.open_form import OpenForm
from tests.making import hero, set_next_rolls, workspace_at

FOCUS = commands.MakeCheck(Check(Ability.FOCUS))


def ask(table, command, why=""):
    table.campaign.run(AskPlayers("the check", dict.fromkeys(table.campaign.names, command), why))
    table.settle()


def settle_all(table):
    settle(table.campaign, waiting_requests(table.campaign))


def form_of(opened):
    define = opened.presenter.request_form(opened.character, opened.waiting.command)
    return define and OpenForm(define, lambda: opened.character)


def choose(opened, entries, button="Roll"):
    form = form_of(opened)
    form.enter(entries)
    opened.take_up(opened.question_id, form.outcome(button).command)


def test_a_called_check_waits_for_the_player_s_choice_even_over_a_restart(table, way):
    ilse = table.player(way, character=hero(fate=5))
    ask(table, FOCUS, "The floor gives way")
    assert ilse.request == Request("Ashfall", "The floor gives way") and not ilse.value.rolls
    assert table.member(ilse).presence == "deciding"
    assert ilse.prompt.options[0].price.startswith("Target 6: 6 Focus. 30% pass")
    again = workspace_at(table.root / "Ilse").library.open(ilse.path)
    assert (again.request, again.question_id) == (ilse.request, table.member(ilse).question_id)
    notes = [part.text for part in parts_in(form_of(ilse).shown.body) if isinstance(part, Note)]
    assert any(text.startswith("25% pass") for text in notes)
    set_next_rolls(table.laptops[0], 4)
    choose(ilse, {LUCK: True})
    table.settle()
    assert ilse.character.spent.fate == 1
    assert ilse.value.chronicle[-1].cause == "The floor gives way"
    (result,) = table.campaign.results.values()
    assert "4, Passed" in result and not table.campaign.value.outbox


def test_with_nothing_to_choose_the_player_still_rolls_their_own_die(table):
    ilse = table.player("network", character=hero(fate=0))
    ilse.roller.real_dice = True
    ask(table, FOCUS)
    question = ilse.question_id
    assert form_of(ilse) is None
    for _ in range(2):
        table.host.send_to(ilse.value.id, messages.Answer(question, AS_ASKED))
    table.settle()
    assert ilse.prompt.dice == "1d20" and not waiting_requests(table.campaign)
    ilse.answer(ilse.question_id, (3,))
    assert ilse.value.chronicle[-1].result.startswith("3, Passed")


def test_a_rest_offers_the_plan_for_the_character_as_it_then_is(table, way):
    ilse = table.player(way)
    ilse.run(commands.Hit(Track.WOUNDS, "4", ignore_soak=True))
    table.campaign.run(AskPlayers("the rest", {ilse.value.id: commands.PlannedRest()}))
    table.settle()
    assert "Focus on Wounds" in ilse.prompt.options[0].price
    assert form_of(ilse).outcome("Rest").command == plan_rest(ilse.character, False)
    choose(ilse, {"Focus on Wounds": 0, "Refresh Wounds": True}, "Rest")
    assert (ilse.character.points.wounds, ilse.character.scores.wounds) == (0, 2)


def test_a_faunae_player_brings_their_own_skill(table, way):
    animal = Animal(skills=(Skill("climb", "Climbing", 3),))
    fox = table.player(way, character=animal, game="faunae")
    ask(table, faunae.Attempt((Characteristic.AGILITY,)))
    field = next(p for p in parts_in(form_of(fox).shown.body) if isinstance(p, ChoiceField))
    choose(fox, {field.key: field.options[1].key})
    table.settle()
    (result,) = table.campaign.results.values()
    assert "Climbing" in result
    ask(table, faunae.Rest())
    assert form_of(fox) is None and fox.prompt.options[0].label == "Rest"


@pytest.mark.parametrize("delivered", [True, False])
def test_the_gm_settles_a_request_past_the_orders_that_wait_behind_it(table, way, delivered):
    ilse = table.player(way)
    set_next_rolls(table.laptops[0], 15)
    ilse.roller.real_dice = True
    table.campaign.run(AskPlayers("the check", {ilse.value.id: FOCUS}))
    table.order(commands.GainExperience(2))
    if delivered:
        table.settle()
    settle_all(table)
    assert not waiting_requests(table.campaign)
    table.settle()
    assert ilse.value.chronicle[-2].result.startswith("15, Fail")
    assert ilse.character.experience == 2 and not (ilse.waiting or table.campaign.value.outbox)


def test_settling_too_late_leaves_the_player_s_roll_and_its_offers_alone(table, way):
    ilse = table.player(way)
    ask(table, FOCUS)
    set_next_rolls(table.laptops[0], 15)
    settle_all(table)
    ilse.answer(ilse.question_id, AS_ASKED)
    offer = ilse.question_id
    table.settle()
    assert ilse.failure_is_open and ilse.question_id == offer


def test_the_gm_s_own_characters_are_asked_only_if_a_player_has_them_open(table):
    ann, bo = table.local(), table.local("Bo")
    bo.has_window = True
    set_next_rolls(table.workspace, 2, 3)
    ask(table, FOCUS)
    assert ann.value.chronicle[-1].result.startswith("2, Passed") and bo.request
    settle_all(table)
    assert bo.value.chronicle[-1].result.startswith("3, Passed")


def test_undo_takes_a_request_back_and_redo_asks_again(table, way):
    ilse = table.player(way)
    ask(table, FOCUS)
    table.campaign.undo()
    table.settle()
    assert not (ilse.waiting or waiting_requests(table.campaign))
    table.campaign.redo()
    table.settle()
    assert ilse.request and waiting_requests(table.campaign)


def test_the_gm_s_log_says_that_a_player_has_turned_a_request_down(table, way):
    ilse = table.player(way)
    ask(table, FOCUS)
    ilse.undo()
    table.settle()
    line = table.campaign.value.log[-1]
    assert (line.text, line.undone_by) == ("Ilse: Focus check", "Ilse")
    assert not (ilse.waiting or table.campaign.value.outbox)


def test_a_request_that_the_rules_refuse_is_not_put_to_the_player(table):
    ilse = table.player("network", character=hero(fate=0))
    ask(table, commands.MakeCheck(Check(Ability.FOCUS, luck=True)))
    assert not ilse.waiting and table.campaign.notice.startswith("Not done for Ilse")


def test_a_request_that_the_gm_left_open_for_an_absent_player_is_still_theirs(table):
    ilse = table.player("network")
    ask(table, FOCUS)
    table.network.lines["Ilse"].drop()
    play_for_owner(table.campaign, ilse.value.id)
    hand_back(table.campaign, ilse.value.id)
    table.network.lines["Ilse"].connect()
    table.settle()
    assert ilse.request and not ilse.value.rolls


def test_a_contest_s_finish_charges_for_the_way_that_the_player_chose(table, way):
    ilse = table.player(way, character=hero(fate=0, scores={PAIRED[Ability.FOCUS]: 3}))
    odo = table.player(way, "Odo", hero(fate=0))
    sides = [commands.ContestSide(e.value.id, e.value.name, FOCUS.check) for e in (ilse, odo)]
    steps = {step.own.id: step for step in first_steps(*sides)}
    table.campaign.run(OpposedCheck(*steps, steps))
    table.settle()
    set_next_rolls(table.laptops[0], 1)
    set_next_rolls(table.laptops[1], 19)
    choose(ilse, {BY_SCORE: True})
    settle_all(table)
    table.settle()
    table.settle()
    assert any("Ilse wins" in line.text for line in table.campaign.value.log)
    assert ilse.last.command.stage == "finish" and ilse.last.command.own.check.damage_check
    assert ilse.character.points != odo.character.points


@pytest.mark.parametrize("fate", [0, 4], ids=["finished", "with its offers open"])
@pytest.mark.parametrize("seen", [True, False])
def test_the_gm_hears_the_new_verdict_of_a_check_that_is_judged_again(table, way, fate, seen):
    ilse = table.player(way, character=hero(fate=fate))
    ask(table, FOCUS)
    set_next_rolls(table.laptops[0], 8)
    ilse.answer(ilse.question_id, AS_ASKED)
    if seen:
        table.settle()
        table.campaign.results.clear()
    ilse.rejudge(ilse.latest_id, commands.MakeCheck(Check(Ability.FOCUS, modifier=3)))
    table.settle()
    (result,) = table.campaign.results.values()
    assert "Judged again" in result and result.endswith("8, Passed by 1")
    old, new = (line.public_text for line in table.campaign.value.log[-2:])
    assert old.endswith("then judged again") and new == result


def test_a_check_that_is_judged_again_and_then_rerolled_gives_its_last_verdict(table, way):
    ilse = table.player(way)
    ask(table, FOCUS)
    set_next_rolls(table.laptops[0], 15, 2)
    ilse.answer(ilse.question_id, AS_ASKED)
    ilse.rejudge(ilse.latest_id, commands.MakeCheck(Check(Ability.FOCUS, modifier=3)))
    table.settle()
    assert not table.campaign.results
    ilse.answer(ilse.question_id, "reroll")
    table.settle()
    (result,) = table.campaign.results.values()
    assert result.endswith("2, Passed by 7") and table.campaign.value.log[-1].public_text == result


def submitted(table, label):
    """Send one of the GM's forms as it opens."""
    actions = game_named(table.campaign.game).gm_presenter.check_actions
    form = OpenForm(next(e.form for e in actions if e.label == label), table.campaign.state)
    table.campaign.run(form.outcome("Roll").command)
    table.settle()


@pytest.mark.parametrize("game", ["machines", "faunae"])
def test_both_sides_of_the_gm_s_opposed_check_are_asked(table, way, game):
    character = Animal() if game == "faunae" else hero(fate=0)
    sides = [table.player(way, name, character, game=game) for name in ("Ilse", "Odo")]
    submitted(table, "Opposed check…")
    assert all(each.request and "%" in each.prompt.options[0].price for each in sides)
    for laptop, face in zip(table.laptops, (4, 17), strict=True):
        set_next_rolls(laptop, face)
    sides[0].answer(sides[0].question_id, AS_ASKED)
    table.settle()
    assert [order.to for order in waiting_requests(table.campaign)] == [sides[1].value.id]
    settle_all(table)
    table.settle()
    winner = "Odo" if game == "faunae" else "Ilse"
    assert any(f"{winner} wins" in line.text for line in table.campaign.value.log)


def test_a_group_check_asks_its_leader_and_reaches_the_follower(table, way):
    ilse, odo = (table.player(way, name) for name in ("Ilse", "Odo"))
    submitted(table, "Group check…")
    assert ilse.request and not odo.request
    set_next_rolls(table.laptops[0], 2)
    choose(ilse, {LUCK: True})
    table.settle()
    table.settle()
    assert ilse.character.spent.fate == 1 and "Ilse" in odo.value.chronicle[-1].title


def test_a_fate_check_is_one_click(table):
    ilse = table.player("network")
    submitted(table, "Fate check…")
    assert form_of(ilse) is None and ilse.prompt.options[0].price.startswith("20% pass")


def test_only_the_player_who_is_asked_is_sent_the_reason(table):
    ilse, _ = (table.player("network", name) for name in ("Ilse", "Odo"))
    table.campaign.run(AskPlayers("the check", {ilse.value.id: FOCUS}, "A voice in your head"))
    table.settle()
    settle_all(table)
    table.settle()
    to_ilse, to_odo = (b"".join(table.network.heard[name]) for name in ("Ilse", "Odo"))
    assert b"A voice" in to_ilse and b"A voice" not in to_odo and b"Focus check" in to_odo


def test_each_of_two_attacks_is_answered_once_and_undone_alone(table, way):
    ilse, bite = table.player(way, character=hero(0)), Attack("Bite", "2")
    table.campaign.run(AddFoes(Foe("h", "Hound", attacks=(bite,)), 2))
    set_next_rolls(table.campaign.workspace, 8, 8)
    for foe in table.campaign.value.encounter.foes:
        table.campaign.run(MakeAttack(foe.id, bite, (ilse.value.id,)))
    table.settle()
    set_next_rolls(table.laptops[0], 2)
    for number, answer in ((1, "parry"), (2, AS_ASKED)):
        assert ilse.request.why == f"Hound {number}: Bite"
        question = ilse.question_id
        for _ in range(2):
            ilse.answer(question, answer)
            table.settle()
    assert (ilse.character.points.wounds, ilse.character.spent.reaction) == (2, 1)
    table.campaign.undo()
    table.settle()
    assert (ilse.character.points.wounds, ilse.character.spent.reaction) == (0, 1)


@pytest.mark.parametrize(
    "command",
    [
        FOCUS,
        commands.JoinCheck(sender=Companion("odo", "Odo"), then=FOCUS, helps=False),
        commands.Challenged(
            sender=Companion("odo", "Odo"), theirs=commands.ContestSide("odo", "Odo", FOCUS.check)
        ),
    ],
)
@pytest.mark.parametrize("stabilised", [False, True])
def test_whoever_cannot_act_is_warned_of_a_check_and_may_make_it(table, command, stabilised):
    ilse = table.player("network", character=hero(stabilised=stabilised))
    if command is FOCUS:
        ask(table, command)
    else:
        ilse.run(command)
    assert ("only if the GM allows it" in ilse.prompt.text) == stabilised
    assert ilse.prompt.options
