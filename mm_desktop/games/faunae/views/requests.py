"""A check or a rest that the GM asks for: its odds, and the player's own choices."""

from functools import partial

from mm_desktop.engine.dice import parse
from mm_desktop.engine.forecast import chance_of, forecast
from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.commands import AnyCommand, Attempt, Dodge
from mm_desktop.games.faunae.rules.contest import DODGE, Resisted
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.views import checks
from mm_desktop.games.faunae.views.attempt_fields import skill_options
from mm_desktop.games.faunae.views.risks import price
from mm_desktop.games.faunae.views.sheet_types import SheetForm
from mm_desktop.views.actions import ROLL
from mm_desktop.views.dice import written
from mm_desktop.views.english import listed, numeral, one_line, percent, signed
from mm_desktop.views.form_builder import FormOf
from mm_desktop.views.prompts import Option


def request_option(character: Character, command: AnyCommand) -> Option:
    """Doing just what is asked for, and what would come of it."""
    if isinstance(command, Attempt):
        goal = "their roll" if command.opponent else numeral(command.difficulty)
        roll = f"d{command.die} {signed(bonus_of(character, command))} against {goal}."
        return Option(
            AS_ASKED,
            ROLL,
            f"{roll} {_odds(character, command)} {price(character, command)}".strip(),
        )
    if isinstance(command, Dodge):
        return Option(AS_ASKED, ROLL, _dodge_price(character, command))
    ending = listed(one_line(each.name, 40) for each in character.effects if each.ends_with_rest)
    return Option(AS_ASKED, "Rest", f"It ends {ending or 'no effect'}, and heals nothing.")


def request_form(character: Character, command: AnyCommand) -> FormOf[Character, AnyCommand] | None:
    """The form in which the player brings a special skill to a check, if they have one."""
    if isinstance(command, Attempt) and character.skills:
        return partial(_form, command)
    if isinstance(command, Dodge) and character.skills:
        return partial(_dodge_form, command)
    return None


def _odds(character: Character, attempt: Attempt) -> str:
    if not checks.odds(character, attempt):
        return "Immune: no die is needed."
    shares = checks.shares(character, attempt)
    return ", ".join(f"{percent(each.chance)} {each.label}" for each in shares) + "."


def _form(asked: Attempt, form: SheetForm, character: Character) -> None:
    intro = "The GM has set the check. Add a special skill if one bears on it."
    form.describe(checks.attempt_name(character, asked), intro, topic="checks")
    attempt = asked.but(skill=form.choice("Special skill", skill_options(character), asked.skill))
    form.note(checks.explain_bonus(character, attempt), "strong")
    if checks.odds(character, attempt):
        form.odds(checks.shares(character, attempt))
    else:
        form.note(_odds(character, attempt))
    if attempt.stakes:
        form.slow("price", lambda section: section.note(price(character, attempt), "muted"))
    form.submit(ROLL, attempt)


def _dodge_price(character: Character, dodge: Dodge) -> str:
    bonus = signed(bonus_of(character, DODGE.but(skill=dodge.skill)))
    endings = forecast(perform, character, dodge, until=lambda event: isinstance(event, Resisted))
    hit = chance_of(endings, lambda ending: ending.all(Resisted)[0].attempted.succeeded)
    loss = f"{written(parse(dodge.loss.amount))} {dodge.loss.counter.upper()}"
    roll = f"Agility: d20 {bonus} must beat {numeral(dodge.attack.total)}."
    return f"{roll} {percent(1 - hit)} dodge, {percent(hit)} lose {loss}."


def _dodge_form(asked: Dodge, form: SheetForm, character: Character) -> None:
    form.describe("Dodge", "Add a special skill if one bears on it.", topic="checks")
    dodge = asked.but(skill=form.choice("Special skill", skill_options(character), asked.skill))
    form.note(_dodge_price(character, dodge), "strong")
    form.submit(ROLL, dodge)
