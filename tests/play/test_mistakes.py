"""Moving past an open failure, and judging a roll again."""

from random import Random

import pytest

from mm_desktop.engine.flow import Answer, Roll, resolve
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, Extended, OwnWords
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Pool
from mm_desktop.games.machines.rules.targets import weapon_check
from mm_desktop.play.open_character import QuestionWaiting
from mm_desktop.storage.document import decode
from mm_desktop.storage.orders import Order, as_data
from mm_desktop.storage.stored import encode
from mm_desktop.views.chronicle import was_undone
from mm_desktop.views.open_form import OpenForm
from tests.json_front_end import FrontEnd
from tests.making import BRAMBLE, decline_all, document, hero, sample, set_next_rolls
from tests.random_play import random_check
from tests.rules.machines.test_checks import SWORD

PUSH = commands.MakeCheck(Check(Ability.PHYSIQUE))
PAY = commands.ChangeMoney(5)
SHY = hero(afflictions={"avoidant": 3}, words=OwnWords(strangers=("Tam",)))
TALK = commands.MakeCheck(Check(Ability.INFLUENCE, stranger="Tam"))


@pytest.fixture
def rolled(workspace):
    def roll(character, command, *faces):
        opened = workspace.library.add(document(character))
        set_next_rolls(workspace, *faces)
        opened.run(command)
        return opened

    return roll


def order(opened, name, command):
    fields = {"id": name, "name": name, "to": opened.value.id, "command": as_data(command)}
    return Order(game="machines", sequence=1, **fields)


def rejudge(opened, fields):
    run, command_id = opened.waiting or opened.last, opened.latest_id
    front = FrontEnd(lambda: run.before, lambda command, _: opened.rejudge(command_id, command))
    front.check_form = OpenForm(opened.presenter.rejudge_form(run), lambda: run.before)
    front.fill(fields)
    front.press("Judge it again")


@pytest.mark.parametrize(
    ("command", "result"),
    [(PUSH, "15, Failed by 9"), (PUSH.but(opponent=commands.Opponent(6, 6)), "15, Lost")],
)
def test_doing_something_else_accepts_a_failure(rolled, command, result):
    opened = rolled(hero(), command, 15, 3)
    opened.run(PAY)
    assert opened.value.chronicle[-2].result == result and opened.character == hero(money=5)


def test_a_refused_command_leaves_the_failure_open(rolled):
    opened = rolled(hero(), PUSH, 15)
    with pytest.raises(Refused, match="full"):
        opened.run(commands.RegainPoint(Pool.POWER))
    assert opened.failure_is_open


def test_a_question_that_accepting_raises_comes_first_and_the_command_runs_once(rolled, workspace):
    opened = rolled(SHY, TALK, 15, 15)
    workspace.roller.real_dice = True
    opened.run(PAY)
    assert opened.prompt.dice == "2d3" and not opened.character.money
    assert decode(encode(opened.value)).pending.then.command == PAY
    with pytest.raises(QuestionWaiting):
        opened.run(PAY)
    question = opened.question_id
    for _ in range(2):
        opened.answer(question, (1, 1))
    for step in (opened.undo, opened.undo, opened.redo, opened.redo):
        step()
    assert (opened.character.money, opened.character.points.stress) == (5, 2)


def test_a_command_that_had_to_wait_is_never_dropped_silently(rolled, workspace):
    opened = rolled(SHY, TALK, 15, 15)
    workspace.roller.real_dice = True
    opened.run(commands.RegainPoint(Pool.POWER))
    opened.withdraw()
    assert opened.notice.startswith("Not done: Got back: Power point")
    opened.redo()
    opened.answer(opened.question_id, (1, 1))
    assert opened.notice.endswith("The Power pool is full.")


def test_an_order_accepts_an_open_failure_but_not_one_from_its_own_batch(rolled, workspace):
    opened = rolled(hero(), PUSH, 15, 16)
    orders = [order(opened, "check", PUSH), order(opened, "pay", PAY)]
    for _ in range(2):
        opened.receive(orders)
    assert opened.prompt.result.number == "16" and not opened.character.money
    decline_all(opened)
    for _ in range(2):
        opened.receive(orders)
    assert opened.character.money == 5


def test_judging_again_refunds_the_price_and_is_one_undo_step(rolled):
    opened = rolled(hero(scores={"wounds": 2}, affinities=(Affinity.WEAPON,)), PUSH, 8, 3)
    opened.answer(opened.question_id, "partial")
    before = opened.value
    rejudge(opened, {"Training": "Weapon"})
    old, new = opened.value.chronicle[-2:]
    assert (old.result, old.figures) == ("8, Passed at a price, then judged again", {})
    assert (new.title, new.result) == ("Judged again: Weapon (Physique) check", "8, Passed exactly")
    assert opened.value.rolls[-1].title.startswith("Judged again")
    assert not opened.character.points.wounds
    opened.undo()
    assert opened.value.but(rolls=before.rolls) == before
    assert [was_undone(opened.value, roll) for roll in opened.value.rolls] == [False, False, True]


def test_damage_is_rolled_once_however_often_the_verdict_changes(rolled):
    blade = SWORD.weapon.but(damage=SWORD.weapon.damage.but(amount="1d6"))
    armed = hero(features=(SWORD.but(power_cost=1, weapon=blade),))
    opened = rolled(armed, commands.MakeCheck(weapon_check(SWORD)), 6, 5)
    rejudge(opened, {"Difficulty": "Hard"})
    assert opened.prompt.heading == "Failed by 4"
    rejudge(opened, {"Modifier": 5})
    assert opened.value.chronicle[-1].result == "6, Passed by 1: 5 Wounds"
    assert opened.character.spent.power == 1


@pytest.mark.parametrize(("modifier", "number", "fate"), [(1, "7", 1), (4, "10", 0)])
def test_a_reroll_stands_unless_the_first_die_now_passes(rolled, modifier, number, fate):
    opened = rolled(hero(), PUSH, 10, 7)
    opened.answer(opened.question_id, "reroll")
    rejudge(opened, {"Modifier": modifier})
    assert opened.value.chronicle[-1].result == f"{number}, Passed exactly"
    assert opened.character.spent.fate == fate


def test_gaining_advantage_keeps_the_first_die(rolled):
    opened = rolled(hero(0), PUSH, 9, 17, 17)
    rejudge(opened, {"Difficulty": "Very Easy"})
    assert opened.value.rolls[-1].result == "(not 17) 9, passed by 3"


def test_an_extended_roll_counts_once(rolled):
    task = Extended("t", "The vault", PUSH.check, 10, 8)
    opened = rolled(hero(0, extended=(task,)), commands.RollExtended("t"), 8)
    rejudge(opened, {"Modifier": 5})
    assert opened.character.extended == (task.but(successes=3, rolls=1),)


@pytest.mark.parametrize("since", [lambda opened: opened.undo(), lambda opened: opened.run(PAY)])
def test_only_the_latest_roll_is_judged_again(rolled, since):
    opened = rolled(hero(), PUSH, 3)
    command_id = opened.latest_id
    since(opened)
    with pytest.raises(Refused, match="since that roll"):
        opened.rejudge(command_id, PUSH)


@pytest.mark.parametrize("seed", range(25))
def test_judging_again_gives_what_the_right_check_would_have(rolled, workspace, seed):
    random, character = Random(seed), hero(scores={"wounds": 2, "stress": 2}, features=(SWORD,))
    opened = rolled(character, PAY)
    before, check, face = opened.character, random_check(random), random.randint(1, 20)
    workspace.roller.throw = lambda dice: tuple(min(face, sides) for sides in dice.sides)
    right = commands.MakeCheck(check.but(modifier=random.randint(-5, 5)))
    opened.run(commands.MakeCheck(check))
    if not opened.failure_is_open:
        decline_all(opened)
    opened.rejudge(opened.latest_id, right)
    decline_all(opened)
    progress = resolve(opened.rules.perform, before, right)
    while question := progress.question:
        is_roll = isinstance(question, Roll)
        value = workspace.roller.throw(question.dice) if is_roll else question.declined
        answers = (*progress.answers, Answer(question.key, value))
        progress = resolve(opened.rules.perform, before, right, answers)
    assert opened.character == progress.character


def test_a_faunae_hiding_follows_the_new_total(workspace):
    opened = workspace.library.add(sample(BRAMBLE))
    rows = OpenForm(opened.presenter.check_form, lambda: opened.character).rows()
    set_next_rolls(workspace, 20, 7)
    opened.run(next(row.command for row in rows if row.name == "Hide"))
    first = opened.character.hidings
    rejudge(opened, {"Modifier": 3})
    assert opened.character.hidings == (*first[:-1], first[-1].but(value=first[-1].value + 3))
