"""The dice panel's form: a check with its target and odds, whose options the actions share."""

from functools import partial

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.tables import PAIRED, SEVERE
from mm_desktop.games.machines.rules.targets import (
    highest_pass,
    target_of,
)
from mm_desktop.games.machines.views import prices, saved_check_forms
from mm_desktop.games.machines.views.action_rows import (
    EDGES,
    action_rows,
    explain_target,
    is_rolled,
)
from mm_desktop.games.machines.views.cards import cannot_act
from mm_desktop.games.machines.views.check_fields import (
    THEIR_DICE,
    Places,
    check_fields,
    helper_fields,
)
from mm_desktop.games.machines.views.company import company_fields
from mm_desktop.games.machines.views.effects import edge_reasons
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.actions import HINT, OUTLOOK, ROLL
from mm_desktop.views.english import percent
from mm_desktop.views.marks import Tone
from mm_desktop.views.passing import rival_field
from mm_desktop.views.results import HOW_FORECASTS_WORK


def check_form(form: SheetForm, character: Character) -> None:
    just_rolled = any(key == ROLL or is_rolled(key) for key in form.pressed)
    first_row, places = form.tiles(2, key="what"), Places.compact(form)
    declared = check_fields(form, [character], just_rolled=just_rolled, places=(first_row, places))
    extras = form.group("fields", key="extras")
    outlook = form.group("stack", key=OUTLOOK)
    assert places.menu
    more = places.menu.group("stack", key="others")
    asking, opponent = commands.Asking(), None
    if more.checkbox("Helpers and groups", reset=just_rolled):
        asking = company_fields(extras, form.companions)
        if not form.companions or extras.checkbox("Others, from outside the party"):
            declared = declared._replace(options=helper_fields(extras, declared.options))
    check = declared.check_for(character)
    if more.checkbox("Oppose someone", reset=just_rolled):
        asking = asking.but(rival=rival_field(extras, form.companions))
        opponent = None if asking.rival else _opponent_fields(extras)
    command = commands.MakeCheck(check, opponent, None if asking == commands.Asking() else asking)
    explanation = _target(outlook, character, command)
    name = ROLL
    if asking.helpers or asking.followers:
        name = "Ask them, then roll"
        outlook.note("These odds are without them.", "muted")
    elif asking.rival:
        outlook.note("These odds are unopposed. They choose and roll for themselves.", "muted")
    enabled = not character.removed
    form.button(name, command, style="primary", help=explanation, enabled=enabled, key=ROLL)
    form.rows(partial(action_rows, character, command.but(check=declared.options)))
    if character.removed:
        return
    _more(more, character, check)
    form.slow(HINT, partial(_hint, character, command))


def _opponent_fields(section: SheetSection) -> commands.Opponent:
    tie = "The higher margin wins; on a tie, the higher score."
    score = section.number("Their ability", 6, 0, 49, help=tie)
    bonuses = section.number("Their bonuses", 0, -49, 49)
    return commands.Opponent(score + bonuses, score, section.choice("Their dice", THEIR_DICE))


def _target(section: SheetSection, character: Character, command: commands.MakeCheck) -> str:
    """Show the number to roll under, and the odds. Returns the number's explanation."""
    target = target_of(character, command.check)
    edge, explanation = EDGES[target.edge], explain_target(character, target)
    reasons = edge_reasons(character, command.check)
    explanation = f"{explanation} {reasons}".strip()
    highest = highest_pass(target.number)
    goal = f"Roll {highest} or under" if highest > 1 else "Only a 1 passes"
    line = section.row(shares=(1, 0))
    line.note(goal, "large", wrap=False, help=explanation, topic="checks")
    line.note(edge, "small", Tone.ACCENT, wrap=False)
    section.note(reasons, "muted")
    if command.check.luck:
        section.note("Against Fate, for a Fate point.", "small", Tone.ACCENT)
    elif command.check.damage_check:
        track = PAIRED[command.check.ability].title()
        section.note(f"Against your {track} score.", "small", Tone.ACCENT)
    try:
        section.odds(prices.shares(character, command))
    except Refused as refusal:
        section.note(str(refusal), "small", Tone.WARNING)
    return explanation


def _hint(character: Character, command: commands.MakeCheck, section: SheetSection) -> None:
    """Add any warning about the check: its risks, or a better way to roll it."""
    warning = cannot_act(character)
    text = "\n".join(
        filter(None, (warning, prices.check_hint(character, command.check, command.opponent)))
    )
    if text:
        tone = Tone.WARNING if warning else None
        section.note(text, "muted", tone, help=HOW_FORECASTS_WORK, topic="bargains")


def _more(menu: SheetSection, character: Character, check: Check) -> None:
    """Fill the More menu with the other kinds of check."""
    menu.button("Start an extended check…", form=partial(saved_check_forms.extended_form, check))

    def luck(section: SheetSection) -> None:
        chance = percent(prices.pass_chance(character, commands.FateCheck()))
        name = "Fate check, called by the GM"
        section.button(f"{name} · {chance}", commands.FateCheck(), key=name)

    menu.slow("luck", luck)
    if character.afflictions.dissociation:
        menu.button("Try to recall, choosing how to roll", commands.Recall(ask=True))
    if character.afflictions.depersonalisation == SEVERE:
        menu.button("Resist a risk, choosing how to roll", commands.ResistRisk(ask=True))
    saved = menu.group("stack", key="saved")
    favourite = partial(saved_check_forms.favourite_form, check)
    saved.button("Save this check as a favourite…", form=favourite)
    saved.button("Favourites and extended checks…", form=saved_check_forms.tidy_form)
