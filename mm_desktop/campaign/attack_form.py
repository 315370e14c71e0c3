"""The form in which the GM aims a foe's attack, with each target's price."""

from functools import partial
from typing import Any

from mm_desktop.campaign import attacks, commands, forms
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter, GmForm
from mm_desktop.campaign.price import MOST_PRICED, price_section
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.values import Refused
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import written
from mm_desktop.views.english import one_line
from mm_desktop.views.forms import ChoiceStyle

_MOST_TOGGLES = 4


def damage_text(presenter: AnyGmPresenter, attack: Attack) -> str:
    """Such as `1d6 Wounds`."""
    rules = presenter.attacks
    return f"{written(parse_labelled(attack.damage).dice)} {rules.tracks[rules.track_of(attack)]}"


def attack_text(presenter: AnyGmPresenter, foe: Foe, attack: Attack) -> str:
    """An attack's check and damage, in a line."""
    parts = [f"Score {effective(foe, attack.rating).rating} to hit", damage_text(presenter, attack)]
    if presenter.attacks.has_parry_and_soak:
        if not attack.can_be_parried:
            parts.append("no parry")
        if attack.ignore_soak:
            parts.append("no soak")
    return " · ".join(parts)


def attack_actions(presenter: AnyGmPresenter, foe: Foe) -> list[AnyGmAction]:
    """An action for each of a foe's attacks, in their order."""
    return [
        Action(one_line(attack.name, 40), form=partial(attack_form, presenter, foe.id, at))
        for at, attack in enumerate(foe.attacks)
    ]


def attack_form(
    presenter: AnyGmPresenter,
    foe_id: str,
    first: int,
    form: GmForm[Any, Any],
    state: CampaignState[Any],
) -> None:
    """`first` is the place of the attack that it starts with."""
    foe = state.foe(foe_id)
    if not foe.attacks:
        raise Refused(f"{foe.name[:60]} has no attack yet. Give it one under More › Edit.")
    if not state.in_play:
        raise Refused("There is nobody to attack. Add characters from the Party menu.")
    form.describe(f"{one_line(foe.name, 40)} attacks", size=(720, 0))
    names = {at: one_line(each.name, 24) for at, each in enumerate(foe.attacks)}
    style: ChoiceStyle = "toggles" if len(names) <= _MOST_TOGGLES else "menu"
    attack = foe.attacks[form.choice("Attack", names, first, style=style)]
    form.note(attack_text(presenter, foe, attack), "strong", label="Roll")
    form.note(f"“{attacks.public_cause(foe, attack)}”", "muted", label="Players read")
    only = [each.id for each in state.in_play] if len(state.in_play) == 1 else ()
    targets = forms.target_fields(form, state, state.selected or only)
    # The GM chooses by the prices, so all are shown that there is room for.
    priced = forms.members_among(state, targets) if len(state.in_play) > MOST_PRICED else []
    command_for = attacks.threat(presenter, foe, attack).command_for
    price_section(form, presenter, priced or state.in_play, command_for)
    form.note(_about_the_defence(presenter, foe, attack), "muted")
    form.submit("Roll to hit", commands.MakeAttack(foe.id, attack, targets))


def _about_the_defence(presenter: AnyGmPresenter, foe: Foe, attack: Attack) -> str:
    if not presenter.attacks.has_parry_and_soak:
        who = "You roll it for them, in secret." if foe.hidden else "Each player rolls their own."
        return f"The chances count a dodge with Agility and no skill. {who}"
    if foe.hidden:
        return "Nobody can parry a hidden foe. Reveal it first, if they should."
    if attack.can_be_parried:
        return "The chances count no parry. Whoever is hit and has a Reaction point is offered one."
    return ""
