"""The GM's “Update from paper”, for a player who has played on a printed sheet."""

from typing import Any

from mm_desktop.campaign import forms
from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.campaign.presenter import GmForm
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.flow import C, K
from mm_desktop.views import paper_form
from mm_desktop.views.paper_reading import Reading


def update_order(whose: str, command: Any) -> GiveOrders[Any]:
    return GiveOrders("the update from paper", {whose: command})


def update_form(parts: paper_form.ScreenParts[C, K], form: GmForm[C, K]) -> None:
    state: CampaignState[C] = form.original
    form.describe(paper_form.TITLE, paper_form.intro_for(Reading()), size=paper_form.SIZE)
    names = forms.member_names(state)
    whose = form.choice("Whose", names, next(iter(state.selected), None))
    sheet = form.group("fields", key=whose, scope=forms.sheet_scope(names, whose))
    command = paper_form.sheet_fields(sheet, parts, state.member(whose).character, Reading())
    form.submit(paper_form.UPDATE, update_order(whose, command))
