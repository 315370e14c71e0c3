"""The wizard's steps for powers and for gear."""

from functools import partial

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.values import Refused, replaced, require_name, without
from mm_desktop.games.machines.rules import creation
from mm_desktop.games.machines.rules.belongings import stacked
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.creation import Choices
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views import features, pack_picker
from mm_desktop.games.machines.views.feature_forms import blank, checked_feature_fields
from mm_desktop.games.machines.views.gear_actions import as_feature
from mm_desktop.views.english import numeral
from mm_desktop.views.gear import facts
from mm_desktop.views.gear_presenter import new_gear_fields
from mm_desktop.views.wizard import KEEP, DraftState, StepForm
from mm_desktop.views.wizard_steps import inherited_note, taken_row

POWER_KINDS = (Kind.TRAIT, Kind.TALENT, Kind.FEAT, Kind.POWER)
_FROM_A_PACK = "From a pack…"


def _submit_with(
    form: StepForm[Choices], verb: str, choices: Choices, new: tuple[Feature, ...]
) -> None:
    """Add the main button, which adds new features to the choices."""
    try:
        for each in new:
            require_name(each.name)
        choices = choices.but(features=stacked(choices.features, new))
    except Refused as refusal:
        form.refuse(str(refusal))
    form.submit(verb, choices if new else None)


def _pack_form(
    kinds: tuple[Kind, ...], form: StepForm[Choices], draft: DraftState[Choices]
) -> None:
    form.describe("From a pack", pack_picker.TICK_ADVICE, size=pack_picker.PICKER_SIZE)
    offered = pack_picker.of_kinds(draft.pack_entries, kinds)
    held = (*draft.choices.features, *inherited(draft).features)
    chosen = pack_picker.picker_fields(form, offered, held, several=True)
    if Kind.GEAR in kinds:
        form.note(pack_picker.totals_text(chosen), "muted")
    _submit_with(form, "Take", draft.choices, chosen)


def _entry_form(was: Feature, form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    now, held = checked_feature_fields(form, was), draft.choices.features
    if now.kind in (Kind.RACE, Kind.CLASS):
        form.refuse(f"Choose a {now.kind} in the step “Race and class”.")
    form.submit("Save", draft.choices.but(features=replaced(held, now)))


def _plain_gear_form(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    form.describe("New gear", size=(540, 0))
    _submit_with(form, "Add", draft.choices, (as_feature(new_gear_fields(form)),))


def _list(form: StepForm[Choices], choices: Choices, kinds: tuple[Kind, ...]) -> None:
    panel = form.group("fields", framed=True, key="taken")
    taken = [each for each in choices.features if each.kind in kinds]
    for each in taken:
        first = facts(each) if each.kind is Kind.GEAR else each.kind.title()
        about = " · ".join(filter(None, (first, features.effects(each), each.known_text)))
        removed = choices.but(features=without(choices.features, each.id))
        taken_row(panel, each.id, features.title(each), about, partial(_entry_form, each), removed)
    if not taken:
        panel.note("None so far. You can add them on the sheet at any time.", "muted")


def powers_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    adding = form.row(key="adding")
    adding.button(_FROM_A_PACK, form=partial(_pack_form, POWER_KINDS))
    for kind in POWER_KINDS:
        adding.button(f"New {kind}…", form=partial(_entry_form, blank(kind)))
    _list(form, draft.choices, POWER_KINDS)


def gear_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    purse = form.group("fields", framed=True, key="purse").row("Money")
    choices = draft.choices.but(
        money=purse.number("Money", draft.choices.money, 0, MAX_MONEY),
        pays_for_gear=purse.checkbox("Pay for the gear out of it", draft.choices.pays_for_gear),
    )
    purse.note(_purse_text(draft.but(choices=choices)), "muted")
    adding = form.row(key="adding")
    adding.button(_FROM_A_PACK, form=partial(_pack_form, (Kind.GEAR,)))
    adding.button("Plain gear…", form=_plain_gear_form)
    adding.button("Weapon or armour…", form=partial(_entry_form, blank(Kind.GEAR)))
    _list(form, choices, (Kind.GEAR,))
    left_to_them = inherited(draft)
    inherited_note(form, left_to_them.gear, left_to_them.money)
    form.submit(KEEP, choices)


def inherited(draft: DraftState[Choices]) -> Character:
    """A character who has nothing but what this one inherits."""
    return draft.with_inheritance(creation.preview(Choices()))


def _purse_text(draft: DraftState[Choices]) -> str:
    character = creation.preview(draft.choices)
    left = draft.with_inheritance(character).money
    if not character.gear:
        return ""
    worth = pack_picker.totals_text(character.gear)
    if draft.choices.pays_for_gear and left >= 0:
        return f"{worth}. That leaves {numeral(left)}."
    return f"{worth}."


def gear_problem(draft: DraftState[Choices]) -> str:
    try:
        creation.require_gear_paid(draft.choices, inherited(draft).money)
    except Refused as refusal:
        return str(refusal)
    return ""
