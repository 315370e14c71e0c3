"""The form that judges the die just rolled again, with a modifier that was forgotten."""

from functools import partial

from mm_desktop.engine.flow import Rolled
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand, Run
from mm_desktop.games.machines.rules.company import check_of
from mm_desktop.games.machines.rules.targets import outcome_of, target_of, weapon_check
from mm_desktop.games.machines.views import rolls
from mm_desktop.games.machines.views.action_rows import explain_target
from mm_desktop.games.machines.views.check_fields import (
    TRAINING,
    Places,
    Training,
    difficulty_fields,
    trainings,
)
from mm_desktop.games.machines.views.labels import check_name
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.views.actions import JUDGE_AGAIN, JUDGE_AGAIN_INTRO
from mm_desktop.views.form_builder import FormOf

_Declared = commands.MakeCheck | commands.RollExtended


def rejudge_form(run: Run) -> FormOf[Character, AnyCommand] | None:
    """None unless the run has rolled a check of its own that a modifier could change."""
    command: _Declared
    match run.command:
        case commands.MakeCheck() if run.command.asking:
            return None
        case commands.MakeCheck() | commands.RollExtended():
            command, check = run.command, check_of(run.before, run.command)
        case commands.UsePower(feature_id) if run.before.feature(feature_id).weapon:
            check = weapon_check(run.before.feature(feature_id))
            command = commands.MakeCheck(check)
        case _:
            return None
    dice = (each for each in run.progress.events if isinstance(each, Rolled))
    own_dice = [each for each in dice if each.purpose == "check" and not each.about.demanded_by]
    return partial(_form, command, check, own_dice) if own_dice and not check.luck else None


def _form(
    command: _Declared, was: Check, dice: list[Rolled], form: SheetForm, character: Character
) -> None:
    form.describe(JUDGE_AGAIN, JUDGE_AGAIN_INTRO, topic="checks")
    options: dict[Training | None, str] = {None: f"As rolled: {check_name(character, was)}"}
    options.update(trainings([character], every_affinity=False).items())
    training = form.choice(TRAINING, options)
    check = difficulty_fields(Places.labelled(form), was)
    if training:
        trained = training.check_for(character, was.ability)
        check = check.but(
            affinity=trained.affinity,
            proficiency=trained.proficiency,
            weapon=trained.weapon or was.weapon,
        )
    target, old_target = target_of(character, check), target_of(character, was)
    outlook = form.group("stack", key="outlook")
    outlook.note(explain_target(character, target), "muted")
    if abs(target.edge) > abs(old_target.edge):
        outlook.note(f"It takes a second d20, beside your {dice[0].total}.")
    elif target.edge == old_target.edge and len(dice) == 1:
        roll = dice[0].total
        verdict, tone = rolls.verdict(outcome_of(roll, target.number), roll, target.number)
        outlook.note(f"{roll}: {verdict}", "large", tone)
    elif len(dice) > 1:
        outlook.note("Your first roll is judged first. If it now passes, the Fate comes back.")
    elif not target.edge:
        outlook.note(f"Only your first d20 counts, which is {dice[0].faces[0]}.")
    form.focus("Modifier")
    form.submit(JUDGE_AGAIN, None if check == was else command.but(check=check))
