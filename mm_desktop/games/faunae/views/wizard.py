"""The steps that make a fable animal. Its choices are the character itself."""

from functools import partial

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Item, Skill
from mm_desktop.games.faunae.rules.edits import edited
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Characteristic, Counter, grade_of
from mm_desktop.games.faunae.views import rows
from mm_desktop.games.faunae.views.gear_actions import as_item
from mm_desktop.games.faunae.views.sheet_forms import skill_fields
from mm_desktop.views.english import signed
from mm_desktop.views.gear import facts, gear_title, row_of
from mm_desktop.views.gear_presenter import gear_fields, new_gear_fields
from mm_desktop.views.marks import Tone
from mm_desktop.views.wizard import KEEP, DraftState, NewCharacter, StepForm, Wizard, WizardStep
from mm_desktop.views.wizard_steps import STORY_STEP, inherited_note, taken_row


def _species_step(form: StepForm[Character], draft: DraftState[Character]) -> None:
    character = draft.choices
    panel = form.group("stack", name="Species", framed=True)
    species = panel.text("Species", character.species, placeholder="such as Badger")
    panel = form.group("stack", name="Vision", framed=True)
    vision = panel.choice("Vision", rows.VISIONS, character.vision)
    form.submit(KEEP, character.but(species=species, vision=vision))
    form.focus("Species")


def _characteristics_step(form: StepForm[Character], draft: DraftState[Character]) -> None:
    panel, values = form.group("fields", framed=True), {}
    tiles = panel.tiles(2)
    for each in CHARACTERISTICS:
        row = tiles.row(shares=(0, 1))
        values[each] = row.number(each.title(), draft.choices.value(each))
        about = row.group("stack")
        about.note(each.title(), "strong")
        about.note(f"{grade_of(values[each]).title()} · {rows.ABOUT[each][1]}", "muted")
    character = draft.choices.but(characteristics=draft.choices.characteristics.updated(values))
    derived = [rows.explain(character, Characteristic.AIM)]
    derived += [rows.explain_counter(character, counter) for counter in Counter]
    panel.note("\n".join(derived), "small", Tone.ACCENT)
    form.submit(KEEP, character)
    form.focus(CHARACTERISTICS[0].title())


def _skill_form(
    held: Skill | None, form: StepForm[Character], draft: DraftState[Character]
) -> None:
    character = draft.choices
    if held:
        form.alternative("Remove", edited(character, commands.RemoveSkill(held.id)), checked=False)
    try:
        character = edited(character, commands.SaveSkill(skill_fields(form, held)))
    except Refused as refusal:
        form.refuse(str(refusal))
    form.submit("Save", character)


def _skills_step(form: StepForm[Character], draft: DraftState[Character]) -> None:
    panel = form.group("fields", name="Special skills", framed=True)
    for skill in draft.choices.skills:
        row = panel.row(key=skill.id)
        row.note(f"{skill.name} {signed(skill.value)}")
        row.button("Edit…", form=partial(_skill_form, skill), style="small", key=skill.id)
    panel.row(key="adding").button("Add a skill…", form=partial(_skill_form, None))


def _item_form(held: Item | None, form: StepForm[Character], draft: DraftState[Character]) -> None:
    form.describe("Gear", size=(540, 0))
    character = draft.choices
    row = gear_fields(form, row_of(held, held.text)) if held else new_gear_fields(form)
    try:
        character = edited(character, commands.SaveItem(as_item(row)))
    except Refused as refusal:
        form.refuse(str(refusal))
    form.submit("Save", character)


def _gear_step(form: StepForm[Character], draft: DraftState[Character]) -> None:
    purse = form.group("fields", framed=True, key="purse")
    character = draft.choices.but(money=purse.number("Money", draft.choices.money, 0, MAX_MONEY))
    panel = form.group("fields", framed=True, key="taken")
    for item in character.gear:
        about = " · ".join(filter(None, (facts(item), item.text)))
        removed = edited(character, commands.RemoveItem(item.id))
        taken_row(panel, item.id, gear_title(item), about, partial(_item_form, item), removed)
    panel.row(key="adding").button("Add gear…", form=partial(_item_form, None))
    inherited = draft.with_inheritance(Character())
    inherited_note(form, inherited.gear, inherited.money)
    form.submit(KEEP, character)


WIZARD: Wizard[Character, commands.AnyCommand, Character] = Wizard(
    steps=(
        WizardStep(
            "Species",
            "This sheet does not have the game’s species pages, so type yours in.",
            _species_step,
            topic="missing",
        ),
        WizardStep(
            "Characteristics",
            "Type the values that you and your GM have agreed. Most adults have 1 to 8.",
            _characteristics_step,
            topic="characteristics",
        ),
        WizardStep(
            "Special skills",
            "Add any that you start with.",
            _skills_step,
            topic="checks",
            optional=True,
        ),
        WizardStep("Gear", "What do you set out with? Ask your GM.", _gear_step, optional=True),
        STORY_STEP,
    ),
    create=lambda draft: NewCharacter(draft.name, draft.choices),
)
