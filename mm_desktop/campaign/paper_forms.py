"""The GM's “Update from paper”, for a player who has played on a printed sheet."""

from typing import Any

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.campaign.presenter import GmForm
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused
from mm_desktop.views import paper_form
from mm_desktop.views.english import one_line
from mm_desktop.views.paper_reading import Reading


def update_order(whose: str, command: Any) -> GiveOrders[Any]:
    return GiveOrders("the update from paper", {whose: command})


def update_form(parts: paper_form.ScreenParts[C, K], form: GmForm[C, K]) -> None:
    state: CampaignState[C] = form.original
    if not state.members:
        raise Refused("There is nobody at the table yet. Add characters from the Party menu.")
    form.describe(paper_form.TITLE, paper_form.intro_for(Reading()), size=paper_form.SIZE)
    names = {each.id: one_line(each.name, 26) for each in state.members}
    whose = form.choice("Whose", names, next(iter(state.selected), None))
    # Each sheet has fields of its own, or one's numbers would count as changes to the next.
    scope = f"{list(names).index(whose) + 1}. {names[whose]}"
    sheet = form.group("fields", key=whose, scope=scope)
    command = paper_form.sheet_fields(sheet, parts, state.member(whose).character, Reading())
    form.submit(paper_form.UPDATE, update_order(whose, command))
