"""The forms for checks that are kept on the sheet: favourites and extended checks."""

from mm_desktop.engine.values import with_id
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check, Extended
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.check_fields import Places, helper_fields, option_fields
from mm_desktop.games.machines.views.labels import check_name, difficulty_name, progress_of
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.storage.disk import new_id


def _described(character: Character, check: Check) -> str:
    return f"{check_name(character, check)}, {difficulty_name(check.difficulty)}"


def extended_form(check: Check, form: SheetForm, character: Character) -> None:
    intro = (
        f"It is {_described(character, check)}. Each roll may have its own difficulty and options."
    )
    form.describe("Extended check", intro, topic="contests")
    task = Extended(
        new_id(),
        form.text("The task", placeholder="such as Pick the vault"),
        check,
        form.number("Success needed", 10, 1, 999),
        form.number("Failure that ends it", 8, 1, 999),
        form.number("Rolls allowed (0 for any)", 0, 0, 999),
    )
    form.submit("Start", commands.StartExtended(task))


def favourite_form(check: Check, form: SheetForm, character: Character) -> None:
    intro = f"{_described(character, check)}. One click will roll it."
    form.describe("A favourite check", intro, topic="contests")
    name = form.text("Name", check_name(character, check)[:100])
    form.focus("Name", select=True)
    form.submit("Save", commands.AddFavourite(new_id(), name, check))


def tidy_form(form: SheetForm, character: Character) -> None:
    """The form that removes favourites and extended checks."""
    intro = "Untick those that you no longer want."
    form.describe("Favourites and extended checks", intro, topic="contests")
    saved = {e.id: f"{e.name[:30]}: {_described(character, e.check)}" for e in character.favourites}
    saved |= {e.id: f"{e.name[:30]}: {progress_of(e)}" for e in character.extended}
    if not saved:
        form.note("There are none yet.")
    dropped = tuple(key for key, name in saved.items() if not form.checkbox(name, True, key=key))
    form.submit("Save", commands.ForgetChecks(dropped))


def extended_roll_form(task_id: str, form: SheetForm, character: Character) -> None:
    """One roll of an extended check, with its own difficulty and options."""
    task = with_id(character.extended, task_id)
    intro = f"{check_name(character, task.check)}. So far: {progress_of(task)}."
    form.describe(task.name, intro, topic="contests")
    check = option_fields(Places.labelled(form), [character], task.check.plain())
    if form.checkbox("Helpers and groups"):
        check = helper_fields(form.group("fields", key="helpers"), check)

    def odds(section: SheetSection) -> None:
        section.note(prices.odds_and_price(character, commands.MakeCheck(check)), "small")

    form.slow("odds", odds, "Odds")
    form.submit("Roll", commands.RollExtended(task_id, check))
