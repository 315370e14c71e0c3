"""An open character: commands, questions, undo, and the library that it is in."""

import json
import random
import shutil

import pytest

from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.passing import Giving, Receiving
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.games.registry import game_named
from mm_desktop.play import pack_library
from mm_desktop.play.library import ImportRequired
from mm_desktop.play.open_character import QuestionWaiting
from mm_desktop.play.open_file import MAX_UNDO
from mm_desktop.storage.document import MAX_ROLLS, decode
from mm_desktop.storage.stored import encode
from tests.making import ODO, document, hero, journal, journal_text, sample, workspace_at
from tests.random_play import random_answer, random_character, random_command

CASCADE = commands.Hit(Track.WOUNDS, "12")


def undoable_part(opened):
    """The character's file without the fields that undo leaves alone."""
    return opened.value.but(rolls=(), saved=None, versions={})


@pytest.mark.parametrize("seed", range(25))
def test_a_random_player(tmp_path, seed):
    chance, workspace = random.Random(seed), workspace_at(tmp_path)
    workspace.roller.real_dice = True
    opened, presenter = (
        workspace.library.add(document(random_character(chance))),
        game_named("machines").presenter,
    )
    first = undoable_part(opened)
    for _ in range(40):
        before, command = undoable_part(opened), random_command(chance, opened.character)
        if isinstance(command, Giving | Receiving | commands.StartingDamage):
            continue  # These cannot be undone.
        try:
            opened.run(command, "something")
        except Refused:
            assert undoable_part(opened) == before
            continue
        for _ in range(300):
            if not opened.waiting:
                break
            reloaded = decode(encode(opened.value)).progress()
            assert (reloaded.character, reloaded.question.key) == (
                opened.character,
                opened.question.key,
            )
            assert presenter.prompt(opened.waiting).heading
            opened.answer(opened.question_id, random_answer(chance, opened.question))
        assert not opened.waiting, "the command never ended"
    last = undoable_part(opened)
    while opened.done:
        opened.undo()
    assert undoable_part(opened) == first
    while opened.undone:
        opened.redo()
    assert undoable_part(opened) == last


def test_a_cascade_is_one_named_step_and_redo_never_rolls_again(workspace):
    opened = workspace.library.add(document())
    before = undoable_part(opened)
    opened.run(CASCADE)
    opened.answer(opened.question_id, "roll")
    opened.roll_the_rest()
    after, rolls = undoable_part(opened), opened.value.rolls
    assert [step.label for step in opened.done] == ["Damage: 12 Wounds"]
    opened.undo()
    assert (undoable_part(opened), opened.value.rolls) == (before, rolls)
    opened.redo()
    assert (undoable_part(opened), opened.value.rolls) == (after, rolls)


def test_undoing_an_advance_restores_everything(workspace):
    opened = workspace.library.add(document())
    opened.run(commands.GainExperience(10))
    before = undoable_part(opened)
    opened.run(commands.Improve(Ability.POWER, 10))
    opened.undo()
    assert undoable_part(opened) == before


def test_while_a_question_waits_notes_change_and_commands_do_not(workspace):
    opened = workspace.library.add(document())
    opened.run(CASCADE)
    assert opened.character.scores.wounds == 12
    opened.change("typing", opened.value.but(journal=journal("Ouch")))
    with pytest.raises(QuestionWaiting):
        opened.run(commands.NextTurn())
    opened.withdraw()
    assert (opened.character, journal_text(opened.value)) == (hero(), "Ouch")


def test_notes_typed_during_a_cascade_outlast_its_undo(workspace):
    opened = workspace.library.add(document())
    opened.run(CASCADE)
    opened.change("typing", opened.value.but(journal=journal("Ouch")))
    opened.roll_the_rest()
    opened.undo()
    assert (opened.character, journal_text(opened.value), opened.waiting) == (hero(), "Ouch", None)


def test_a_question_survives_a_restart(workspace, restart):
    opened = workspace.library.add(document())
    opened.run(CASCADE)
    opened.answer(opened.question_id, "roll")
    workspace.files.save()
    again = restart().library.open(opened.path)
    assert (again.character, again.question.key) == (opened.character, "affliction")
    again.undo()
    assert again.character == hero()


def test_saved_answers_that_no_longer_fit_are_asked_again(workspace, restart):
    opened = workspace.library.add(document())
    opened.run(CASCADE)
    opened.answer(opened.question_id, "roll")
    workspace.files.save()
    data = json.loads(opened.path.read_bytes())
    data["pending"]["answers"][0]["value"] = "haggle"
    opened.path.write_text(json.dumps(data))
    again = restart().library.open(opened.path)
    assert (again.question.about.number, again.character.afflictions) == (1, hero().afflictions)


def test_undo_and_the_roll_log_have_caps(workspace):
    opened = workspace.library.add(document())
    for number in range(MAX_UNDO + 5):
        opened.rename(f"Name {number}")
        opened.log_dice(parse_labelled("d6"), (1,))
    assert (len(opened.done), len(opened.value.rolls)) == (MAX_UNDO, MAX_ROLLS)


def test_a_sample_and_a_duplicate_are_new_characters(workspace):
    with pytest.raises(ImportRequired) as raised:
        workspace.library.open(ODO)
    mine = workspace.library.import_copy(raised.value.documents[0])
    twin = workspace.library.duplicate(mine.value)
    assert len({sample(ODO).id, mine.value.id, twin.value.id}) == 3
    assert mine.character == twin.character == sample(ODO).character


def test_two_of_one_name_never_collide(workspace):
    one = document(name="x" * 500)
    assert (
        len({workspace.library.add(each).path for each in (one, one, document(name="x" * 500))})
        == 3
    )


def test_a_character_opens_whole_without_its_pack(workspace, restart):
    pack = pack_library.install_pack(
        workspace, pack_library.packs_for(workspace, "machines")[0].but(id="ours")
    )
    opened = workspace.library.add(document(hero(features=pack.value.entries)))
    shutil.rmtree(workspace.folders.packs)
    assert restart().library.open(opened.path).character.features == pack.value.entries


def test_an_unexpected_error_leaves_the_character_as_it_was(workspace):
    opened = workspace.library.add(document())
    before = opened.value
    opened.presenter = opened.presenter.but(receipt=lambda run: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        opened.run(commands.Hit(Track.FEAR, "2"))
    assert opened.value is before and not opened.done
