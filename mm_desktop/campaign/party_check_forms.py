"""The forms that start the party's extended check, and change its next round."""

from collections.abc import Callable, Sequence
from functools import partial

from mm_desktop.campaign import forms
from mm_desktop.campaign.fight_commands import CallRound, StartPartyCheck
from mm_desktop.campaign.presenter import GmAction, GmForm, PartyCheckRule
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.flow import C, K
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.party_check import PartyCheck
from mm_desktop.views.actions import Action


def _checks(
    rule: PartyCheckRule[C, K],
    form: GmForm[C, K],
    state: CampaignState[C],
    ticked: Sequence[str] | None = None,
) -> dict[str, K]:
    """The fields of the check and of who rolls it, and each one's command."""
    fields = form.group("fields", key="check")
    members = forms.members_among(state, forms.target_fields(form, state, ticked))
    check_for: Callable[[C], K] = rule.fields(fields, [each.character for each in members])
    return {each.id: check_for(each.character) for each in members}


def _start_form(rule: PartyCheckRule[C, K], form: GmForm[C, K], state: CampaignState[C]) -> None:
    forms.describe_order(form, state, "Extended check", rule.explanation, 560)
    task = PartyCheck(
        new_id(),
        form.text("The task", placeholder="such as Drain the lift; the players read it"),
        form.number("Success needed", rule.successes_needed, 1, 999),
        form.number("Failure that ends it", rule.failures_allowed, 1, 999),
        form.number("Rounds allowed (0 for any)", 0, 0, 999),
    )
    everyone = [each.id for each in state.in_play]
    form.submit("Call round 1", StartPartyCheck(task, _checks(rule, form, state, everyone)))


def round_form(rule: PartyCheckRule[C, K], form: GmForm[C, K], state: CampaignState[C]) -> None:
    forms.describe_order(form, state, "The next round", rule.explanation)
    task = state.campaign.party_check
    ticked = [roll.member for roll in task.latest] if task else None
    form.submit("Call it", CallRound(_checks(rule, form, state, ticked)))


def party_check_action(rule: PartyCheckRule[C, K]) -> GmAction[C, K]:
    return Action("Extended check…", form=partial(_start_form, rule))
