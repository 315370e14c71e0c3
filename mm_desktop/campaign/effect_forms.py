"""The GM's forms that put an effect on characters and take it off, and the cue that lists them."""

from collections.abc import Mapping, Sequence
from functools import partial

from mm_desktop.campaign import forms
from mm_desktop.campaign.commands import CampaignCommand, GiveOrders
from mm_desktop.campaign.presenter import Cue, GmAction, GmForm
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.effects import E, tidied
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused, same_name
from mm_desktop.views.actions import Action
from mm_desktop.views.effect_forms import WIDTH, new_effect_fields
from mm_desktop.views.effects import EffectPresenter
from mm_desktop.views.english import THEY, listed, one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.marks import Tone


def _one_of_each(effects: Sequence[E]) -> list[E]:
    found: list[E] = []
    for effect in effects:
        if not any(same_name(effect.name, each.name) for each in found):
            found.append(effect)
    return found


def _prices(
    effects: EffectPresenter[C, K, E],
    state: CampaignState[C],
    orders: Mapping[str, K],
    section: Section[CampaignState[C], CampaignCommand[K]],
) -> None:
    lines = [
        f"{one_line(each.name, 30)}: {price}"
        for each in forms.members_among(state, list(orders))[: forms.MOST_FORECASTS]
        if (price := effects.price(each.character, orders[each.id], THEY))
    ]
    section.note("\n".join(lines), "small", Tone.WARNING)


def put_on_form(
    effects: EffectPresenter[C, K, E], form: GmForm[C, K], state: CampaignState[C]
) -> None:
    if not state.in_play:
        raise Refused("There is nobody to put an effect on. Add characters from the Party menu.")
    form.describe("Put an effect on", "The players see it on their sheets.", size=(WIDTH, 560))
    used = [each for member in state.in_play for each in effects.recent(member.character)]
    # Ids are only unique on one sheet.
    recent = [each.but(id=str(at)) for at, each in enumerate(_one_of_each(used))]
    effect = new_effect_fields(effects, form, recent)
    try:
        effect = tidied(effect)
    except Refused as refusal:
        form.refuse(str(refusal))
        effect = effect.but(name="An effect")
    orders = dict.fromkeys(forms.target_fields(form, state), effects.start(effect))
    form.slow("outlook", partial(_prices, effects, state, orders))
    form.submit("Put it on", GiveOrders("the effect", orders))


def take_off_form(
    effects: EffectPresenter[C, K, E], form: GmForm[C, K], state: CampaignState[C]
) -> None:
    held = [(member, each) for member in state.in_play for each in effects.held(member.character)]
    if not held:
        raise Refused("Nobody is under an effect.")
    forms.describe_order(form, state, "Take an effect off")
    names = {each.name: each.name for each in _one_of_each([effect for _, effect in held])}
    name = form.choice("Effect", names)
    bearers = [(member, each) for member, each in held if same_name(each.name, name)]
    form.note(listed(one_line(member.name, 30) for member, _ in bearers), label="It is on")
    ticked = forms.target_fields(form, state)
    orders = {member.id: effects.end(each.id) for member, each in bearers if member.id in ticked}
    if not orders:
        form.refuse(f"Nobody who is ticked is under {one_line(name, 60)}.")
    form.slow("outlook", partial(_prices, effects, state, orders))
    form.submit("Take it off", GiveOrders("ending the effect", orders))


def effect_actions(effects: EffectPresenter[C, K, E]) -> list[GmAction[C, K]]:
    return [
        Action("Put an effect on…", form=partial(put_on_form, effects)),
        Action("Take an effect off…", form=partial(take_off_form, effects)),
    ]


def effect_cues(effects: EffectPresenter[C, K, E], name: str, character: C) -> list[Cue]:
    """One cue with all of a character's effects, if they have any."""
    lines = [one_line(effects.line(each, 40), 160) for each in effects.held(character)]
    return [Cue(f"Effects on {name}", "; ".join(lines))] if lines else []
