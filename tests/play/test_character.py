import json
import random
import shutil

import pytest

from mm_desktop.play import shelf
from mm_desktop.play.character import Waiting
from mm_desktop.play.desk import NotOurs
from mm_desktop.play.open_file import MAX_UNDO
from mm_desktop.presentation.telling import telling_of
from mm_desktop.rules.dice import parse
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.tables import Ability, Track
from mm_desktop.rules.values import Refused
from mm_desktop.storage.document import MAX_ROLLS, decode
from mm_desktop.storage.stored import encode
from tests.making import ODO, desk_at, document, hero, sample
from tests.random_play import random_answer, random_character, random_command

CASCADE = do.Hit(Track.WOUNDS, "12")


def sheet(opened):
    """All that undo covers."""
    return opened.value.but(rolls=(), saved=None, versions={})


@pytest.mark.parametrize("seed", range(25))
def test_a_random_player(tmp_path, seed):
    dice, desk = random.Random(seed), desk_at(tmp_path)
    desk.cup.real_dice = True
    opened, telling = desk.add(document(random_character(dice))), telling_of("machines")
    first = sheet(opened)
    for _ in range(40):
        before = sheet(opened)
        try:
            opened.do(random_command(dice, opened.character), "something")
        except Refused:
            assert sheet(opened) == before
            continue
        for _ in range(300):
            if not opened.waiting:
                break
            reloaded = decode(encode(opened.value)).progress()
            assert (reloaded.character, reloaded.question.key) == (
                opened.character,
                opened.question.key,
            )
            assert telling.prompt(opened.waiting).heading
            opened.answer(random_answer(dice, opened.question))
        assert not opened.waiting, "the command never ended"
    last = sheet(opened)
    while opened.done:
        opened.undo()
    assert sheet(opened) == first
    while opened.undone:
        opened.redo()
    assert sheet(opened) == last


def test_a_cascade_is_one_named_step_and_redo_never_rolls_again(desk):
    opened = desk.add(document())
    before = sheet(opened)
    opened.do(CASCADE)
    opened.answer("roll")
    opened.roll_the_rest()
    after, rolls = sheet(opened), opened.value.rolls
    assert [step.label for step in opened.done] == ["Hit: 12 Wounds"]
    opened.undo()
    assert (sheet(opened), opened.value.rolls) == (before, rolls)
    opened.redo()
    assert (sheet(opened), opened.value.rolls) == (after, rolls)


def test_undoing_an_advance_restores_everything(desk):
    opened = desk.add(document())
    opened.do(do.GainExperience(10))
    before = sheet(opened)
    opened.do(do.Improve(Ability.POWER, 10))
    opened.undo()
    assert sheet(opened) == before


def test_while_a_question_waits_notes_change_and_commands_do_not(desk):
    opened = desk.add(document())
    opened.do(CASCADE)
    assert opened.character.scores.wounds == 12
    opened.change("typing", notes="Ouch")
    with pytest.raises(Waiting):
        opened.do(do.NextTurn())
    opened.withdraw()
    assert (opened.character, opened.value.notes) == (hero(), "Ouch")


def test_notes_typed_during_a_cascade_outlast_its_undo(desk):
    opened = desk.add(document())
    opened.do(CASCADE)
    opened.change("typing", notes="Ouch")
    opened.roll_the_rest()
    opened.undo()
    assert (opened.character, opened.value.notes, opened.waiting) == (hero(), "Ouch", None)


def test_a_question_survives_a_restart(desk, restart):
    opened = desk.add(document())
    opened.do(CASCADE)
    opened.answer("roll")
    desk.save()
    again = restart().open_character(opened.path)
    assert (again.character, again.question.key) == (opened.character, "affliction")
    again.undo()
    assert again.character == hero()


def test_saved_answers_that_no_longer_fit_are_asked_again(desk, restart):
    opened = desk.add(document())
    opened.do(CASCADE)
    opened.answer("roll")
    desk.save()
    data = json.loads(opened.path.read_bytes())
    data["pending"]["answers"][0]["value"] = "haggle"
    opened.path.write_text(json.dumps(data))
    again = restart().open_character(opened.path)
    assert (again.question.about.number, again.character.afflictions) == (1, hero().afflictions)


def test_undo_and_the_roll_log_have_caps(desk):
    opened = desk.add(document())
    for number in range(MAX_UNDO + 5):
        opened.rename(f"Name {number}")
        opened.log_dice(parse("d6"), (1,))
    assert (len(opened.done), len(opened.value.rolls)) == (MAX_UNDO, MAX_ROLLS)


def test_a_sample_and_a_duplicate_are_new_characters(desk):
    with pytest.raises(NotOurs) as raised:
        desk.open_character(ODO)
    mine = desk.adopt(raised.value.documents[0])
    twin = desk.duplicate(mine.value)
    assert len({sample(ODO).id, mine.value.id, twin.value.id}) == 3
    assert mine.character == twin.character == sample(ODO).character


def test_two_of_one_name_never_collide(desk):
    one = document(name="x" * 500)
    assert len({desk.add(each).path for each in (one, one, document(name="x" * 500))}) == 3


def test_a_character_opens_whole_without_its_pack(desk, restart):
    pack = shelf.shelve(desk, shelf.packs_for(desk, "machines")[0].but(id="ours"))
    opened = desk.add(document(hero(features=pack.value.entries)))
    shutil.rmtree(desk.folders.packs)
    assert restart().open_character(opened.path).character.features == pack.value.entries


def test_an_unexpected_error_leaves_the_character_as_it_was(desk):
    opened = desk.add(document())
    before = opened.value
    opened.telling = opened.telling.but(receipt=lambda run: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        opened.do(do.Hit(Track.FEAR, "2"))
    assert opened.value is before and not opened.done
