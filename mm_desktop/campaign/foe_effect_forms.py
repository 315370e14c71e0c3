"""A foe's effects in words, and the forms that start, edit and end them."""

from functools import partial
from typing import Any

from mm_desktop.campaign.fight_commands import EndFoeEffect, StartFoeEffect
from mm_desktop.campaign.presenter import AnyGmAction, GmForm
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.effects import Lasts
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import with_id
from mm_desktop.storage.fight import FoeEffect
from mm_desktop.storage.foes import Foe
from mm_desktop.views.actions import Action
from mm_desktop.views.effect_forms import MOST, NAME, effect_fields, new_effect_fields
from mm_desktop.views.effects import EffectPresenter, ModifierWords
from mm_desktop.views.english import one_line, signed
from mm_desktop.views.form_builder import S, Section, T

_SIZE = (620, 0)


def _modifiers(effect: FoeEffect) -> list[ModifierWords]:
    amounts = (("checks", effect.checks), ("soak", effect.soak))
    return [ModifierWords(f"{what} {signed(by)}", by > 0) for what, by in amounts if by]


def _modifier_fields(section: Section[S, T], was: FoeEffect, reset: bool) -> FoeEffect:
    fields, better = section.group("fields"), "More than 0 helps the foe, and less hinders it."
    return was.but(
        checks=fields.number(
            "Checks and attacks", was.checks, -MOST, MOST, help=better, reset=reset
        ),
        soak=fields.number("Soak", was.soak, -MOST, MOST, help=better, reset=reset),
    )


FOE_EFFECTS: EffectPresenter[Foe, Any, FoeEffect] = EffectPresenter(
    new=FoeEffect,
    held=lambda foe: foe.effects,
    recent=lambda foe: (),
    modifiers=_modifiers,
    modifier_fields=_modifier_fields,
    start=StartFoeEffect,
    end=EndFoeEffect,
    price=lambda foe, command, who: "",
    bearer="foe",
    ends=(Lasts.TURNS, Lasts.ENCOUNTER),
)


def effects_line(foe: Foe) -> str:
    """All of a foe's effects, for its row. Empty if it has none."""
    return "; ".join(FOE_EFFECTS.line(each, 24) for each in foe.effects)


def _add_form(foe_id: str, form: GmForm[C, K], state: CampaignState[C]) -> None:
    form.describe("Put an effect on foes", "Only you see it.", size=_SIZE)
    effect = new_effect_fields(FOE_EFFECTS, form, state.campaign.recent_foe_effects)
    ticks = form.tiles(2, "Who", key="who")
    foes = tuple(
        foe.id
        for foe in state.campaign.encounter.foes
        if foe.id == foe_id or not foe.out
        if ticks.checkbox(one_line(foe.name, 26), foe.id == foe_id, key=foe.id)
    )
    form.submit("Put it on", StartFoeEffect(effect, foes))


def _edit_form(foe_id: str, effect_id: str, form: GmForm[C, K], state: CampaignState[C]) -> None:
    foe = form.original.foe(foe_id)
    was = with_id(foe.effects, effect_id)
    form.describe(f"{one_line(was.name, 40)}, on {one_line(foe.name, 40)}", size=_SIZE)
    effect = effect_fields(FOE_EFFECTS, form, was.but(name=form.text(NAME, was.name)))
    form.submit("Save", StartFoeEffect(effect, (foe_id,)))
    form.alternative("End it", EndFoeEffect(effect_id, foe_id), checked=False)


def foe_effect_actions(foe: Foe) -> list[AnyGmAction]:
    """Putting an effect on a foe, and editing or ending each that it is under."""
    found: list[AnyGmAction] = [Action("Put an effect on…", form=partial(_add_form, foe.id))]
    for effect in foe.effects:
        label = f"Edit or end {one_line(effect.name, 30)}…"
        found.append(Action(label, form=partial(_edit_form, foe.id, effect.id)))
    return found
