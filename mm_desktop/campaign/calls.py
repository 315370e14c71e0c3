"""Keeping track of what the GM has called, so that a card can gather its results."""

from collections.abc import Mapping

from mm_desktop.campaign.change import CampaignChange
from mm_desktop.engine.flow import C, K
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.hazards import Call
from mm_desktop.views.english import listed, one_line

_CALLS_KEPT = 3


def gather_results(
    change: CampaignChange[C, K],
    name: str,
    about: str,
    track: str = "",
    attack_rolls: Mapping[str, str] | None = None,
) -> None:
    """Have the GM's card show what comes of this change's orders."""
    campaign = change.campaign
    change.order_ids = {member_id: new_id() for member_id in change.orders}
    call = Call(
        new_id(),
        one_line(name, 200),
        about,
        track,
        change.order_ids,
        dict(attack_rolls or {}),
        campaign.scene.id if campaign.scene else None,
    )
    change.campaign = campaign.but(calls=(*campaign.calls, call)[-_CALLS_KEPT:])


def gather_answers(change: CampaignChange[C, K]) -> None:
    """The same for a plain request. It goes by its reason, or else by what is asked for."""
    labels = (
        change.game.presenter.label(change.state.member(member_id).character, command)
        for member_id, command in change.orders.items()
    )
    asked = one_line(listed(dict.fromkeys(labels)), 200)
    gather_results(change, change.cause or asked, asked if change.cause else "")
