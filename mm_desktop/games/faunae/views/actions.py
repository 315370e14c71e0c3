"""What a player may do from the sheet, and the notices that say when."""

from functools import partial

from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Skill
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.faunae.views import house_form, rows, sheet_forms
from mm_desktop.games.faunae.views.attempt_fields import USING
from mm_desktop.games.faunae.views.effects import EFFECTS
from mm_desktop.games.faunae.views.gear_actions import GEAR
from mm_desktop.games.faunae.views.sheet_types import SheetAction
from mm_desktop.views.actions import ROLL, Action, Notice
from mm_desktop.views.effect_forms import add_action
from mm_desktop.views.english import numeral
from mm_desktop.views.form_fields import option_key
from mm_desktop.views.forms import FormInput
from mm_desktop.views.marks import Tone
from mm_desktop.views.paper_action import paper_action


def characteristic_action(characteristic: Characteristic, roll: bool) -> SheetAction:
    """Put a characteristic in the check form, and roll it if asked."""
    entries = FormInput({USING: option_key(characteristic)}, ROLL if roll else "")
    return Action(f"Roll {characteristic.title()}", check=entries)


def characteristic_step(characteristic: Characteristic, by: int) -> SheetAction:
    """The + or − button of a characteristic."""
    return Action(
        "+" if by > 0 else "−",
        help=f"{characteristic.title()} {'up' if by > 0 else 'down'} by 1",
        enabled=characteristic is not Characteristic.AIM,
        command=commands.ChangeCharacteristic(characteristic, by),
    )


def counter_step(counter: Counter, by: int) -> SheetAction:
    """The + or − button of hit points or movement points."""
    name = rows.COUNTERS[counter]
    if by > 0:
        return Action("+", help=f"{name} up by 1", command=commands.Regain(counter, "1"))
    return Action("−", help=f"{name} down by 1", command=commands.Lose(counter, "1"))


def counter_action(counter: Counter, amount: str = "") -> SheetAction:
    return Action(
        f"{rows.COUNTERS[counter]}…", form=partial(sheet_forms.counter_form, counter, amount)
    )


def hit_action(amount: str = "") -> SheetAction:
    return counter_action(Counter.HP, amount).but(label="Hurt or heal…")


def next_turn_action() -> SheetAction:
    turn = "Counts a turn off your effects."
    return Action("Next turn", "Ctrl+T", turn, command=commands.NextTurn())


def rest_action() -> SheetAction:
    return Action("Rest", "Ctrl+R", "Ends effects. It heals nothing.", command=commands.Rest())


def species_action() -> SheetAction:
    return Action("Species…", form=sheet_forms.species_form)


def skill_action(held: Skill | None = None) -> SheetAction:
    return Action("Edit…" if held else "Add…", form=partial(sheet_forms.skill_form, held))


def immunity_action() -> SheetAction:
    return Action("Add…", form=sheet_forms.immunity_form)


def remembered(character: Character) -> list[tuple[str, str, SheetAction]]:
    """Each immunity and each thing hidden: its name, a line on it, and how to forget it."""
    found: list[tuple[str, str, SheetAction]] = []
    for immunity in character.immunities:
        forget: SheetAction = Action("Forget", command=commands.ForgetImmunity(immunity))
        found.append((immunity.name, f"Immune to this {immunity.to}", forget))
    for hiding in character.hidings:
        forget = Action("Forget", command=commands.ForgetHiding(hiding.name))
        found.append(
            (rows.hiding_name(hiding), f"Hidden: a Search must meet {hiding.value}", forget)
        )
    return found


def character_actions(character: Character) -> list[SheetAction]:
    """The Character menu."""
    return [
        Action("Roll the check", "Ctrl+Return Ctrl+Enter", check=FormInput({}, ROLL)),
        counter_action(Counter.HP).but(shortcut="Ctrl+I"),
        counter_action(Counter.MP).but(shortcut="Ctrl+Shift+I"),
        add_action(EFFECTS).but(starts_group=True),
        next_turn_action(),
        Action("The encounter ends", command=commands.EndEncounter()),
        rest_action(),
        species_action().but(label="Species and vision…", starts_group=True),
        skill_action().but(label="Add a special skill…"),
        GEAR.add_action().but(label="Add gear…"),
        Action("House rule…", form=house_form.house_rule_form, starts_group=True),
        paper_action("faunae"),
    ]


def notices(character: Character) -> list[Notice[SheetAction]]:
    found: list[Notice[SheetAction]] = []
    if (left := character.left(Counter.HP)) <= 0:
        text = "That alone kills no one. The GM says what it means."
        if left < 0:
            text += f" Regain {-left} to be back at 0."
        found.append(Notice(f"At {numeral(left)} hit points", text, Tone.WARNING))
    if character.exact_estimate:
        dismiss: SheetAction = Action("Noted", command=commands.ForgetEstimate())
        text = "You can rely on the figure that the GM gives you."
        found.append(Notice(rows.EXACT_ESTIMATE, text, Tone.GOOD, [dismiss]))
    return found
