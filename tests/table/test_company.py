"""Helpers, followers and opponents take part from their own sheets."""

import pytest

from mm_desktop.engine.flow import NO
from mm_desktop.games.faunae.rules.character import Character as Animal, Skill
from mm_desktop.games.faunae.views import gm_forms as faunae_forms
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.tables import Affinity, Pool
from mm_desktop.games.machines.views import gm_forms
from mm_desktop.games.machines.views.check_fields import Training
from mm_desktop.views.actions import ROLL
from mm_desktop.views.form_fields import option_key
from mm_desktop.views.open_form import OpenForm
from tests.making import hero
from tests.table.test_hand_overs import seat, settle

ARMED = {"Training": option_key(Training(Affinity.WEAPON))}


def trained():
    return hero().but(affinities=(Affinity.WEAPON,))


def untrained():
    return hero().but(affinities=())


def roll(opened, *steps):
    form = OpenForm(
        opened.presenter.check_form,
        lambda: opened.character,
        companions=lambda: opened.post.companions,
    )
    for entries in steps:
        form.enter(entries)
    opened.run(form.outcome(ROLL).command)


def gm_submits(table, define, *steps):
    form = OpenForm(define, table.campaign.state)
    for entries in steps:
        form.enter(entries)
    table.campaign.run(form.outcome("Roll").command)


def answer(opened, value):
    assert value in [option.value for option in opened.prompt.options]
    opened.answer(opened.question_id, value)


def play_out(table, *characters):
    """Everyone lets every result stand."""
    for _ in range(6):
        table.settle()
        for opened in characters:
            while opened.question:
                opened.answer(opened.question_id, opened.prompt.safe_option)
    assert not table.campaign.value.outbox


def last(opened):
    return opened.value.chronicle[-1]


@pytest.fixture(params=["network", "folder", "local"])
def three(request, table):
    people = {"Ilse": trained(), "Bram": trained(), "Odo": untrained()}
    return [seat(table, request.param, *each) for each in people.items()]


def ask(leader, **parts):
    ids = {each.name: each.id for each in leader.post.companions}
    picks = {f"part of {ids[name]}": part for name, part in parts.items()}
    roll(leader, ARMED, {"Helpers and groups": True}, picks)


def test_a_helper_and_a_follower_choose_and_share_the_outcome(table, three):
    ilse, bram, odo = three
    ask(ilse, Bram="helps", Odo="follows")
    settle(table)
    assert "step harder" in odo.prompt.options[0].price
    answer(bram, "advantage")
    settle(table)
    assert last(ilse).title.startswith("Asked Bram and Odo")
    answer(odo, "follow")
    play_out(table, *three)
    assert last(ilse).title == "Weapon (Physique) check, leading 1, helped"
    die, verdict = last(ilse).result.split(", ")
    word = "failed" if "ail" in verdict else "passed"
    assert last(bram).title.startswith(f"Helped Ilse: Physique check, {word} (rolled {die},")
    assert last(odo).title.startswith(f"Followed Ilse: Physique check, {word}")
    ilse.undo()
    settle(table)
    assert last(bram).title.startswith("Asked to help Ilse")


def test_the_untrained_cannot_help_and_anyone_may_stay_out(table, three):
    ilse, bram, odo = three
    ask(ilse, Bram="follows", Odo="helps")
    settle(table)
    assert not odo.question and last(odo).detail == "Lacks the training to help"
    answer(bram, NO)
    play_out(table, *three)
    assert last(ilse).title == "Weapon (Physique) check"
    assert "Odo lacks the training to help" in last(ilse).detail
    assert last(bram).detail == "Stays out of it"


def test_undoing_the_asking_takes_the_question_away_and_nothing_is_rolled(table, three):
    ilse, bram, odo = three
    ask(ilse, Bram="helps", Odo="follows")
    settle(table)
    answer(bram, "lend")
    ilse.undo()
    settle(table)
    assert not odo.question and not table.campaign.value.outbox
    assert not any(each.title.startswith(("Asked", "Weapon")) for each in ilse.value.chronicle)


def test_the_leader_still_rolls_if_the_question_is_undone(table, three):
    ilse, bram, _ = three
    ask(ilse, Bram="helps")
    settle(table)
    bram.withdraw()
    play_out(table, *three)
    assert last(ilse).title == "Weapon (Physique) check"


def test_an_opponent_chooses_rolls_and_pays_on_their_own_sheet(table, three):
    ilse, bram, _ = three
    fate = derived.pool_left(bram.character, Pool.FATE)
    roll(ilse, {"Oppose someone": True}, {"Opponent": bram.value.id})
    settle(table)
    for choice in ("focus", "untrained", "luck"):
        answer(bram, choice)
    play_out(table, *three)
    assert derived.pool_left(bram.character, Pool.FATE) == fate - 1
    assert (last(ilse).title, last(bram).title) == (
        "Against Bram: Physique",
        "Against Ilse: Focus (by luck)",
    )
    verdicts = {last(each).result.split(", ")[1] for each in (ilse, bram)}
    assert verdicts in ({"Won", "Lost"}, {"Nothing changes"})


def test_the_gms_group_check_reaches_the_followers_and_so_does_its_undo(table, three):
    ilse, bram, odo = three
    gm_submits(table, gm_forms.group_check_form, {"Leader": ilse.value.id}, ARMED)
    play_out(table, *three)
    assert all(last(each).title.startswith("Followed Ilse") for each in (bram, odo))
    table.campaign.undo()
    play_out(table, *three)
    assert not any("Followed" in each.title for each in bram.value.chronicle)


def test_the_gms_helped_check_reaches_the_helper(table, three):
    ilse, bram, _ = three
    form = OpenForm(
        lambda form, state: gm_forms.called_check_form(False, form, state),
        lambda: table.campaign.state([ilse.value.id]),
    )
    form.enter(ARMED | {"Helpers and groups": True})
    form.enter({f"help of {bram.value.id}": "lend"})
    table.campaign.run(form.outcome("Roll").command)
    play_out(table, *three)
    assert last(ilse).title.endswith("helped") and last(bram).title.startswith("Helped Ilse")


@pytest.mark.parametrize("by_gm", [False, True])
def test_fable_animals_each_roll_their_own_die(table, way, by_gm):
    animal = Animal(skills=(Skill("grip", "Grip", 3),))
    fox, hare = (table.player(way, name, animal, game="faunae") for name in ("Fox", "Hare"))
    if by_gm:
        sides = {"Starts it": fox.value.id, "Opposes": hare.value.id}
        gm_submits(table, faunae_forms.opposed_form, sides)
    else:
        roll(fox, {"Against": option_key(fox.post.companions[0])})
        settle(table)
        answer(hare, "agility")
        answer(hare, "with grip")
    play_out(table, fox, hare)
    ours, theirs = (each.value.chronicle[-2].figures for each in (fox, hare))
    assert theirs["bonus"] == (1 if by_gm else 4)
    totals = [each["bonus"] + each["die"] + each["extra"] for each in (ours, theirs)]
    assert last(fox).title.startswith("STR check against Hare")
    assert last(hare).result.endswith("Lost" if totals[0] >= totals[1] else "Won")
