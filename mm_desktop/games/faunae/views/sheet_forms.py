"""The forms of a Faunae sheet."""

from functools import partial

from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Immunity, Skill
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.tables import RESISTED, SECRET, Characteristic, Counter
from mm_desktop.games.faunae.views import checks, rows
from mm_desktop.games.faunae.views.action_rows import action_rows, against, is_row
from mm_desktop.games.faunae.views.attempt_fields import attempt_fields
from mm_desktop.games.faunae.views.sheet_types import SheetForm, SheetSection
from mm_desktop.storage.disk import new_id
from mm_desktop.views.actions import ROLL
from mm_desktop.views.dice import cause_with, refuse_other_kind, split_amount
from mm_desktop.views.english import signed
from mm_desktop.views.form_builder import FormBuilder, S, T


def check_form(form: SheetForm, character: Character) -> None:
    just_rolled = any(key == ROLL or is_row(key) for key in form.pressed)
    attempt = attempt_fields(
        form, character, character.hidings, companions=form.companions, just_rolled=just_rolled
    ).attempt
    form.rows(partial(action_rows, character, attempt))
    explanation = f"{checks.explain_bonus(character, attempt)}."
    goal = f"d{attempt.die} {signed(bonus_of(character, attempt))} to meet {against(attempt)}"
    form.group("stack", key="goal").note(goal, "large", help=explanation, topic="checks")
    if not (character.dead or (attempt.opponent and attempt.opponent.who)):
        form.slow("odds", partial(_odds, character, attempt))
    if attempt.action in SECRET:
        form.button("The GM rolls this in secret", style="primary", enabled=False, key=ROLL)
    else:
        form.button(ROLL, attempt, style="primary", help=explanation, enabled=not character.dead)


def _odds(character: Character, attempt: commands.Attempt, section: SheetSection) -> None:
    section.odds(checks.outcome_shares(character, attempt), chart=True)
    section.odds(checks.shares(character, attempt))


def species_form(form: SheetForm, character: Character) -> None:
    form.describe("Species and vision", size=(580, 0))
    species = form.text("Species", character.species)
    vision = form.choice("Vision", rows.VISIONS, character.vision)
    form.submit("Save", commands.SetSpecies(species, vision))


def counter_form(counter: Counter, amount: str, form: SheetForm, character: Character) -> None:
    """The form that loses or regains hit points or movement points."""
    form.describe(rows.COUNTERS[counter], rows.explain_counter(character, counter))
    amount, label = split_amount(form.text("Amount", amount, placeholder="4 or 1d6"))
    cause = cause_with(form.text("Cause", placeholder="if you like"), label)
    refuse_other_kind(form, label, counter.upper(), map(str.upper, Counter))
    form.submit("Lose", commands.Lose(counter, amount), cause)
    form.alternative("Regain", commands.Regain(counter, amount), cause)
    form.alternative("Regain all", commands.Regain(counter), cause)


def skill_fields(form: FormBuilder[S, T], held: Skill | None) -> Skill:
    form.describe("Special skill", "One skill may be added to a check.")
    was = held or Skill(new_id(), "")
    name, value = form.text("Name", was.name), form.number("Value", was.value, -99)
    options: dict[Characteristic | None, str] = {None: "Whatever is chosen in the dice panel"}
    options |= {each: each.title() for each in Characteristic}
    return Skill(was.id, name, value, form.choice("Usually with", options, was.characteristic))


def skill_form(held: Skill | None, form: SheetForm, character: Character) -> None:
    form.submit("Save", commands.SaveSkill(skill_fields(form, held)))
    if held:
        form.alternative("Remove", commands.RemoveSkill(held.id), checked=False)


def immunity_form(form: SheetForm, character: Character) -> None:
    intro = "A natural 20 that resists a disease or a poison records one by itself."
    form.describe("Immunity", intro)
    to = form.choice("Kind", {each: each.title() for each in RESISTED})
    form.submit("Add", commands.AddImmunity(Immunity(to, form.text("Name"))))
