"""The dice panel's form: a check with its target and odds, and what one click rolls."""

from functools import partial
from typing import NamedTuple

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.tables import RANK_BONUS
from mm_desktop.games.machines.rules.targets import difficulty_of, target_of, weapon_check
from mm_desktop.games.machines.views import features, prices, saved_check_forms
from mm_desktop.games.machines.views.cards import cannot_act
from mm_desktop.games.machines.views.check_fields import check_fields
from mm_desktop.games.machines.views.labels import difficulty_name, progress_of
from mm_desktop.games.machines.views.rows import explained
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.actions import HINT, ROLL
from mm_desktop.views.english import numeral, one_line, percent
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK

_AS_BUTTONS = 4
_EDGES = {1: "advantage", 0: "", -1: "disadvantage"}
_ATTACK = "attack "


class _Shortcut(NamedTuple):
    """Something that one click rolls or uses."""

    key: str
    name: str
    command: commands.AnyCommand
    help: str = ""


def attack_key(weapon: Feature) -> str:
    """The key of the button that attacks with a weapon."""
    return _ATTACK + weapon.id


def check_form(form: SheetForm, character: Character) -> None:
    just_rolled = any(key == ROLL or key.startswith(_ATTACK) for key in form.pressed)
    check = check_fields(form, character, just_rolled=just_rolled)
    extras = form.group("fields", key="extras")
    outlook = form.group("stack", key="outlook")
    rolling = form.row(shares=(1, 0), key="rolling")
    roll_button = rolling.group("stack")
    more = rolling.group("menu", name="More")
    if more.checkbox("Helpers and groups", reset=just_rolled):
        check = _helper_fields(extras, check)
    opposed = more.checkbox("Oppose someone", reset=just_rolled)
    command = commands.MakeCheck(check, _opponent_fields(extras) if opposed else None)
    explanation = _target(outlook, character, command)
    roll_button.button(
        ROLL, command, style="primary", help=explanation, enabled=not character.removed
    )
    if character.removed:
        return
    shortcuts = _shortcuts(character, command)
    _more(more, character, check, shortcuts[_AS_BUTTONS:])
    form.slow(HINT, partial(_hint, character, check))
    form.slow("shortcuts", partial(_shortcut_buttons, character, shortcuts[:_AS_BUTTONS]))


def _helper_fields(section: SheetSection, check: Check) -> Check:
    bonuses = {0: "No training lent"}
    bonuses |= {n: f"Lends training, +{n}" for n in range(1, max(RANK_BONUS.values()) + 1)}
    trained, untrained = "Each makes it a step easier.", "Each makes it a step harder."
    check = check.but(
        helper_advantage=section.checkbox("A helper gives me advantage", topic="contests"),
        helper_bonus=section.choice("A helper’s training", bonuses, label=""),
        trained_followers=section.number("Trained followers", help=trained),
        untrained_followers=section.number("Untrained followers", help=untrained),
    )
    if check.trained_followers or check.untrained_followers:
        section.note(f"The group makes it {difficulty_name(difficulty_of(check))}.", "muted")
    return check


def _opponent_fields(section: SheetSection) -> commands.Opponent:
    tie = "The higher margin wins; on a tie, the higher score."
    score = section.number("Their ability", 6, 0, 49, help=tie)
    return commands.Opponent(score + section.number("Their bonuses", 0, -49, 49), score)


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
    if not character.removed:
        section.odds(prices.shares(prices.endings_of(character, command)))
    return explanation


def _hint(character: Character, check: Check, section: SheetSection) -> None:
    """Add any warning about the check: its risks, or a better way to roll it."""
    warning = cannot_act(character)
    text = "\n".join(filter(None, (warning, prices.check_hint(character, check))))
    if text:
        tone = Tone.WARNING if warning else None
        section.note(text, "muted", tone, help=HOW_FORECASTS_WORK, topic="bargains")


def _shortcuts(character: Character, declared: commands.MakeCheck) -> list[_Shortcut]:
    """The extended checks, favourites, weapons and powers that one click can use."""
    found = [
        _Shortcut(e.id, e.name, commands.RollExtended(e.id), f"So far: {progress_of(e)}.")
        for e in character.extended
        if not e.over
    ]
    found += [_Shortcut(e.id, e.name, commands.MakeCheck(e.check)) for e in character.favourites]
    for each in character.features:
        if each.weapon and each.active:
            own = weapon_check(each)
            check = declared.check.but(
                ability=own.ability, affinity=own.affinity, proficiency=None, weapon=own.weapon
            )
            attack = declared.but(check=check)
            found.append(_Shortcut(attack_key(each), each.name, attack, "With the options above."))
    for each in character.features:
        if features.cost(each) and each.active:
            about = f"Costs {features.cost(each)}. {each.text}"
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
                endings = prices.endings_of(character, prices.as_check(character, command))
                label = f"{one_line(name, 15)} · {percent(prices.pass_chance(endings))}"
                about = f"{prices.odds_and_price(character, endings)} {about}"
        except Refused as refusal:
            about = str(refusal)
        tiles.button(label, command, style="small", help=f"{name}. {about}", key=key)


def _more(menu: SheetSection, character: Character, check: Check, others: list[_Shortcut]) -> None:
    """Fill the More menu, which also takes the shortcuts that have no button."""
    menu.button("Start an extended check…", form=partial(saved_check_forms.extended_form, check))

    def luck(section: SheetSection) -> None:
        chance = percent(prices.pass_chance(prices.endings_of(character, commands.FateCheck())))
        called, instead = "Fate check, called by the GM", "Spend Fate to trust to luck instead"
        section.button(f"{called} · {chance}", commands.FateCheck(), key=called)
        section.button(f"{instead} · {chance}", commands.FateCheck(True), key=instead)

    menu.slow("luck", luck)
    saved = menu.group("stack")
    favourite = partial(saved_check_forms.favourite_form, check)
    saved.button("Save this check as a favourite…", form=favourite)
    saved.button("Favourites and extended checks…", form=saved_check_forms.tidy_form)
    overflow = menu.group("stack")
    for key, name, command, _ in others:
        overflow.button(name, command, key=key)
