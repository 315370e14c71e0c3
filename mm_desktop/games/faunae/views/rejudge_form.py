"""The form that judges the die just rolled again, with a modifier that was forgotten."""

from functools import partial

from mm_desktop.engine.flow import CommandRun, resolve
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import Attempted
from mm_desktop.games.faunae.rules.commands import AnyCommand, Attempt, Run
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.views import checks
from mm_desktop.games.faunae.views.attempt_fields import skill_options
from mm_desktop.games.faunae.views.sheet_types import SheetForm
from mm_desktop.views.actions import JUDGE_AGAIN, JUDGE_AGAIN_INTRO
from mm_desktop.views.form_builder import FormOf


def rejudge_form(run: Run) -> FormOf[Character, AnyCommand] | None:
    """None unless the run has rolled a check."""
    if not isinstance(run.command, Attempt):
        return None
    rolled = (each for each in run.progress.events if isinstance(each, Attempted))
    return next((partial(_form, run, each.attempt) for each in rolled), None)


def _form(run: Run, was: Attempt, form: SheetForm, character: Character) -> None:
    form.describe(JUDGE_AGAIN, JUDGE_AGAIN_INTRO, topic="checks")
    attempt = was.but(
        skill=form.choice("Special skill", skill_options(character), was.skill),
        modifier=form.number("Modifier", was.modifier, -99),
    )
    if was.opponent:
        bonus = form.number("Their bonus", was.opponent.bonus, -99, 999)
        attempt = attempt.but(opponent=was.opponent.but(bonus=bonus))
    else:
        attempt = attempt.but(difficulty=form.number("Difficulty", was.difficulty, -99, 999))
    progress = resolve(perform, character, attempt, run.progress.answers)
    if result := checks.result(CommandRun(character, attempt, progress)):
        form.note(f"{result.number}: {result.headline}", "large", result.tone)
    form.focus("Modifier")
    form.submit(JUDGE_AGAIN, None if attempt == was else attempt)
