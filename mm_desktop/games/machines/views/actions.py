"""What a player may do from the sheet, and the notices that say when."""

from functools import partial
from typing import NamedTuple

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.features import Kind
from mm_desktop.games.machines.rules.tables import ABILITIES, PRIMARY, Ability, Pool, Track
from mm_desktop.games.machines.views import cards, features, growth_forms
from mm_desktop.games.machines.views.buy_form import abilities_form
from mm_desktop.games.machines.views.card_actions import affliction_actions
from mm_desktop.games.machines.views.check_fields import ABILITY, LUCK
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.hit_form import hit_form
from mm_desktop.games.machines.views.house_form import house_rules_form
from mm_desktop.games.machines.views.labels import SMALL_USES, progress_of
from mm_desktop.games.machines.views.names import POOL_USES, SUCCUMBING_STATES
from mm_desktop.games.machines.views.override_form import override_form
from mm_desktop.games.machines.views.rest_form import rest_form
from mm_desktop.games.machines.views.resting import refresh_cost
from mm_desktop.games.machines.views.rows import explain_pool
from mm_desktop.games.machines.views.saved_check_forms import extended_roll_form
from mm_desktop.games.machines.views.sheet_types import SheetAction, SheetForm
from mm_desktop.views.actions import ROLL, Action, Notice
from mm_desktop.views.effect_forms import add_action
from mm_desktop.views.form_fields import option_key
from mm_desktop.views.forms import FormInput
from mm_desktop.views.marks import Tone
from mm_desktop.views.paper_action import paper_action


class PoolActions(NamedTuple):
    """What can be done with one pool of points."""

    spend: SheetAction
    """Does what a point is for."""
    cross_off: SheetAction
    regain: SheetAction
    refill: SheetAction


def powers_form(form: SheetForm, character: Character) -> None:
    form.describe("Use a power", explain_pool(character, Pool.POWER), topic="abilities")
    for power in character.features:
        if power.at_hand and (power.power_cost or power.kind is Kind.POWER):
            row = form.row(key=power.id)
            row.note(f"{power.name}: {features.effects(power)}")
            row.button("Use", commands.UsePower(power.id), key=power.id)
    form.submit("Spend a point on another power", commands.UsePool(Pool.POWER))


def pool_actions(pool: Pool) -> PoolActions:
    spend: SheetAction = Action(f"Spend a point: {POOL_USES[pool]}")
    if pool in (Pool.FOCUS, Pool.KNOWLEDGE):
        spend = spend.but(form=partial(rest_form, False))
    elif pool is Pool.FATE:
        spend = Action("Trust the next check to luck", check=FormInput({LUCK: True}))
    elif pool is Pool.POWER:
        spend = spend.but(form=powers_form)
    else:
        spend = spend.but(command=commands.UsePool(pool))
    return PoolActions(
        spend,
        Action("Cross a point off", command=commands.CrossOffPoint(pool)),
        Action("Get a point back", command=commands.RegainPoint(pool)),
        Action("Get all points back", command=commands.RefillPool(pool)),
    )


def ability_action(ability: Ability, roll: bool = True) -> SheetAction:
    """Put an ability in the check form, and roll it unless told not to."""
    entries = FormInput({ABILITY: option_key(ability)}, ROLL if roll else "")
    return Action(f"Roll {ability.title()}", check=entries)


def hit_action(amount: str = "") -> SheetAction:
    """Opens the form that takes or heals damage, with an amount filled in."""
    return Action("Take damage or heal…", "Ctrl+I", inline=True, form=partial(hit_form, amount))


def track_hit_action(track: Track) -> SheetAction:
    form = partial(hit_form, "", track=track)
    return Action(f"Take or heal {track.title()}…", inline=True, form=form)


def refresh_action(character: Character, track: Track) -> SheetAction:
    if character.removed or not character.points[track]:
        return Action(f"Refresh {track.title()}", enabled=False)
    cost = refresh_cost(character, track)
    return Action(f"Refresh now: {cost}", command=commands.Refresh((track,)))


def track_actions(character: Character, track: Track) -> list[SheetAction]:
    """The menu of one row of the sheet."""
    spend, *others = pool_actions(Pool(PRIMARY[track]))
    return [
        ability_action(PRIMARY[track]),
        ability_action(PRIMARY[track], roll=False).but(label="Set up the check without rolling"),
        track_hit_action(track),
        refresh_action(character, track),
        spend.but(starts_group=True),
        *others,
    ]


def time_actions() -> list[SheetAction]:
    """The next turn, and the two rests."""
    turn = "Refills Reaction and Influence, and asks for any rolls due."
    return [
        Action("Next turn", "Ctrl+T", turn, starts_group=True, command=commands.NextTurn()),
        Action("Short rest", "Ctrl+R", form=partial(rest_form, False)),
        Action("Long rest", "Ctrl+Shift+R", form=partial(rest_form, True)),
    ]


def experience_actions() -> list[SheetAction]:
    return [
        Action("Gain experience…", form=growth_forms.experience_form),
        Action("Rank…", form=growth_forms.rank_form),
        Action("Raise an ability…", form=growth_forms.improve_form),
        Action("Lower a score…", form=growth_forms.reduce_form),
    ]


def character_actions(character: Character) -> list[SheetAction]:
    """The Character menu."""
    rolls = [
        ability_action(ability).but(label=ability.title(), shortcut=f"Ctrl+{number}")
        for number, ability in enumerate(ABILITIES, 1)
    ]
    uses: list[SheetAction] = [
        Action(f"{pool.title()}: {POOL_USES[pool]}", command=commands.UsePool(pool))
        for pool in SMALL_USES
    ]
    return [
        Action("Roll the check", "Ctrl+Return Ctrl+Enter", check=FormInput({}, ROLL)),
        Action("Roll an ability", within=rolls),
        hit_action(),
        Action("Spend a point", within=uses),
        *affliction_actions(character),
        add_action(EFFECTS),
        *time_actions(),
        Action("The encounter ends", command=commands.EndEncounter()),
        Action("Refill Fate", command=commands.RefillPool(Pool.FATE)),
        Action("Experience", within=experience_actions(), starts_group=True),
        Action("Abilities and Fate…", form=abilities_form),
        Action(
            "Ask me before an affliction’s check",
            checked=character.asks_first,
            command=commands.AskFirst(not character.asks_first),
        ),
        Action("House rules…", form=house_rules_form),
        Action("Override any number, or set soak…", "Ctrl+Shift+O", form=override_form),
        paper_action("machines"),
    ]


def notices(character: Character) -> list[Notice[SheetAction]]:
    """A notice for each state that needs attention, with the actions that deal with it."""
    restore: SheetAction = Action("Restore", command=commands.Restore())
    found: list[Notice[SheetAction]] = []
    for track in character.causes:
        text = f"{cards.succumbing_advice(track)} So far, {cards.low_rolls(character)}."
        roll: SheetAction = Action("Roll now", command=commands.SuccumbingRoll(track))
        found.append(Notice(SUCCUMBING_STATES[track], text, Tone.BAD, [roll, restore]))
    if character.stabilised:
        text = (
            "No more rolls, but no actions until an ally, a rest or the encounter’s end "
            "restores you."
        )
        found.append(Notice("Stabilised", text, Tone.WARNING, [restore]))
    if character.persona_in_control:
        back: SheetAction = Action("I am back", command=commands.RegainControl())
        text = f"{cards.persona_name(character)} is in control until the GM says."
        found.append(Notice("Not yourself", text, Tone.AFFLICTION, [back]))
    if character.out_of_body:
        text = f"{cards.out_of_body(character)}. The GM plays you; coming back costs 3d3 Stress."
        found.append(Notice("Adrift", text, Tone.AFFLICTION))
    for task in character.extended[-2:]:
        if not task.over:
            roll = Action("Roll…", form=partial(extended_roll_form, task.id))
            found.append(
                Notice(task.name, f"{progress_of(task).capitalize()}.", Tone.ACCENT, [roll])
            )
    return found
