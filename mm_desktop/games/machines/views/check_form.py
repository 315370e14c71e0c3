"""The dice panel's form: a check with its target and odds, and what one click rolls."""

from functools import partial
from typing import NamedTuple

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.tables import SEVERE
from mm_desktop.games.machines.rules.targets import (
    target_of,
    weapon_check,
    with_options,
)
from mm_desktop.games.machines.views import features, prices, saved_check_forms
from mm_desktop.games.machines.views.cards import cannot_act
from mm_desktop.games.machines.views.check_fields import THEIR_DICE, check_fields, helper_fields
from mm_desktop.games.machines.views.labels import progress_of
from mm_desktop.games.machines.views.rows import explained
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.actions import HINT, ROLL
from mm_desktop.views.english import numeral, one_line, percent
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK

_AS_BUTTONS = 4
_EDGES = {1: "advantage", 0: "", -1: "disadvantage"}
_SHORTCUT = "shortcut "


class _Shortcut(NamedTuple):
    """Something that one click rolls or uses."""

    key: str
    name: str
    command: commands.AnyCommand
    help: str = ""


def shortcut_key(entry_id: str) -> str:
    """The key of the button for a weapon, a power, a favourite or an extended check."""
    return _SHORTCUT + entry_id


def check_form(form: SheetForm, character: Character) -> None:
    just_rolled = any(key == ROLL or key.startswith(_SHORTCUT) for key in form.pressed)
    declared = check_fields(form, [character], just_rolled=just_rolled)
    extras = form.group("fields", key="extras")
    outlook = form.group("stack", key="outlook")
    rolling = form.row(shares=(1, 0), key="rolling")
    roll_button = rolling.group("stack")
    more = rolling.group("menu", name="More")
    if more.checkbox("Helpers and groups", reset=just_rolled):
        declared = declared._replace(options=helper_fields(extras, declared.options))
    check = declared.check_for(character)
    opposed = more.checkbox("Oppose someone", reset=just_rolled)
    command = commands.MakeCheck(check, _opponent_fields(extras) if opposed else None)
    explanation = _target(outlook, character, command)
    roll_button.button(
        ROLL, command, style="primary", help=explanation, enabled=not character.removed
    )
    if character.removed:
        return
    shortcuts = _shortcuts(character, declared.options, command.opponent)
    _more(more, character, check, shortcuts[_AS_BUTTONS:])
    form.slow(HINT, partial(_hint, character, command))
    form.slow("shortcuts", partial(_shortcut_buttons, character, shortcuts[:_AS_BUTTONS]))


def _opponent_fields(section: SheetSection) -> commands.Opponent:
    tie = "The higher margin wins; on a tie, the higher score."
    score = section.number("Their ability", 6, 0, 49, help=tie)
    bonuses = section.number("Their bonuses", 0, -49, 49)
    return commands.Opponent(score + bonuses, score, section.choice("Their dice", THEIR_DICE))


def _target(section: SheetSection, character: Character, command: commands.MakeCheck) -> str:
    """Show the number to roll under, and the odds. Returns the number's explanation."""
    target = target_of(character, command.check)
    edge, parts = _EDGES[target.edge], explained(character, target.parts)
    explanation = f"Target {numeral(target.number)}: {parts}"
    explanation += f", with {edge}." if edge else "."
    goal = f"Roll {min(19, target.number)} or under" if target.number > 1 else "Only a 1 passes"
    line = section.row(shares=(1, 0))
    line.note(goal, "large", wrap=False, help=explanation, topic="checks")
    line.note(edge, "small", Tone.ACCENT, wrap=False)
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


def _shortcuts(
    character: Character, options: Check, opponent: commands.Opponent | None
) -> list[_Shortcut]:
    """Each check among them is rolled with the options that are set in the form."""
    found = []
    for task in character.extended:
        if not task.over:
            roll = commands.RollExtended(task.id, with_options(task.check.plain(), options))
            found.append(
                _Shortcut(shortcut_key(task.id), task.name, roll, f"So far: {progress_of(task)}.")
            )
    for saved in character.favourites:
        check = commands.MakeCheck(with_options(saved.check, options), opponent)
        found.append(_Shortcut(shortcut_key(saved.id), saved.name, check))
    for each in character.features:
        cost = features.cost(each)
        about = f"Costs {cost}. {each.text}" if cost else each.text
        if each.weapon and each.active:
            check = commands.MakeCheck(with_options(weapon_check(each), options), opponent)
            found.append(_Shortcut(shortcut_key(each.id), each.name, check, about))
        elif cost and each.active:
            found.append(_Shortcut(f"use {each.id}", each.name, commands.UsePower(each.id), about))
    return found


def _shortcut_buttons(
    character: Character, shortcuts: list[_Shortcut], section: SheetSection
) -> None:
    if not shortcuts:
        return
    tiles = section.tiles(2)
    for key, name, command, about in shortcuts:
        label = f"Use {one_line(name, 16)}"
        try:
            if not isinstance(command, commands.UsePower):
                check = prices.as_check(character, command)
                label = f"{one_line(name, 15)} · {percent(prices.pass_chance(character, check))}"
                about = f"{prices.odds_and_price(character, check)} {about}"
        except Refused as refusal:
            about = str(refusal)
        tiles.button(label, command, style="small", help=f"{name}. {about}", key=key)


def _more(menu: SheetSection, character: Character, check: Check, others: list[_Shortcut]) -> None:
    """Fill the More menu, which also takes the shortcuts that have no button."""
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
    overflow = menu.group("stack", key="overflow")
    for key, name, command, _ in others:
        overflow.button(name, command, key=key)
