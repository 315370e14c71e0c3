"""What the GM may do in any game."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from mm_desktop.campaign import commands, foe_forms, forms
from mm_desktop.campaign.attack_form import attack_form
from mm_desktop.campaign.foe_effect_forms import foe_effect_actions
from mm_desktop.campaign.hazards import on_the_spot_action
from mm_desktop.campaign.presenter import (
    RULES_DIFFER,
    AnyGmAction,
    AnyGmPresenter,
    Cue,
    HitDefaults,
)
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.dice import LabelledDice
from mm_desktop.storage.campaign import Campaign, Shown
from mm_desktop.storage.foes import Foe
from mm_desktop.views.actions import Action

_SHOWN: dict[Shown, str] = {
    "names": "Names only",
    "condition": "Names and condition",
    "everything": "The whole board",
}
RENAME: AnyGmAction = Action("Rename…", "F2", form=forms.rename_form)
NEXT_TURN: AnyGmAction = Action("Next turn", "Ctrl+T", command=commands.NextTurn())
END_ENCOUNTER: AnyGmAction = Action("End the encounter", command=commands.EndEncounter())
BRING_BACK: AnyGmAction = Action("Bring back those removed", command=commands.BringBackRemoved())


def hit_action(presenter: AnyGmPresenter, defaults: HitDefaults | None = None) -> AnyGmAction:
    return Action(
        "Deal damage…", "Ctrl+I", form=partial(presenter.hit_form, defaults or HitDefaults())
    )


def gifts_action(presenter: AnyGmPresenter) -> AnyGmAction:
    return Action("Give, heal or override", within=presenter.gift_actions)


def check_actions(presenter: AnyGmPresenter) -> list[AnyGmAction]:
    return [on_the_spot_action(presenter), *presenter.check_actions]


def party_actions(presenter: AnyGmPresenter) -> list[AnyGmAction]:
    """All that can be sent to the party."""
    first, *others = presenter.other_actions
    hit = hit_action(presenter).but(starts_group=True)
    gifts = gifts_action(presenter)
    return [hit, *check_actions(presenter), first.but(starts_group=True), *others, gifts]


def dice_action(roll: LabelledDice, faces: tuple[int, ...], public: bool) -> AnyGmAction:
    return Action("Roll", command=commands.LogDice(str(roll), faces, public))


def removal_action(ids: Sequence[str]) -> AnyGmAction:
    return Action("Remove from the party", command=commands.RemoveFromParty(tuple(ids)))


def display_action(campaign: Campaign) -> AnyGmAction:
    choices: list[AnyGmAction] = [
        Action(label, checked=campaign.shown == shown, command=commands.ShowPlayers(shown))
        for shown, label in _SHOWN.items()
    ]
    return Action("The players see", within=choices)


def add_foes_action(presenter: AnyGmPresenter) -> AnyGmAction:
    return Action("Add foes…", "Ctrl+F", form=partial(foe_forms.add_form, presenter))


def move_action(moved_id: str, at: int, to: int) -> AnyGmAction:
    return Action("Move up" if to < at else "Move down", command=commands.MoveInOrder(moved_id, to))


class FoeActions(NamedTuple):
    """What can be done with one foe."""

    check: AnyGmAction
    attack: AnyGmAction
    hit: AnyGmAction
    card: AnyGmAction
    others: list[AnyGmAction]


def foe_actions(presenter: AnyGmPresenter, foe: Foe) -> FoeActions:
    unrolled = HitDefaults(cause=foe.name, source=foe.id)
    return FoeActions(
        Action("Check", command=commands.RollForFoe(foe.id)),
        Action("Attack…", form=partial(attack_form, presenter, foe.id, 0)),
        hit_action(presenter, HitDefaults(target=foe.id)).but(label="Hurt it…"),
        foe_forms.card_action(presenter, foe).but(starts_group=True),
        [
            Action("Edit…", form=partial(foe_forms.edit_form, presenter, foe.id)),
            hit_action(presenter, unrolled).but(label="Deal damage with no roll…", shortcut=""),
            *foe_effect_actions(foe),
            Action("Copy", command=commands.AddFoes(foe)),
            Action(
                "Reveal" if foe.hidden else "Hide", command=commands.HideFoe(foe.id, not foe.hidden)
            ),
            Action(
                "Bring back" if foe.out else "Drop out",
                command=commands.DropOutFoe(foe.id, not foe.out),
            ),
            Action("Remove", command=commands.RemoveFoe(foe.id)),
        ],
    )


def open_cues(presenter: AnyGmPresenter, state: CampaignState[Any]) -> list[Cue]:
    """The cues that the GM has not dealt with."""
    campaign, house = state.campaign, state.campaign.house
    cues = [cue for cue in presenter.cues(state.members) if cue.entry not in campaign.handled]
    if house and any(order.command == house.command for order in campaign.outbox):
        return [cue for cue in cues if cue.title != RULES_DIFFER]  # They are on their way.
    return cues


def cue_actions(presenter: AnyGmPresenter, cue: Cue) -> list[AnyGmAction]:
    """Taking up a cue's offer, and dismissing it."""
    if cue.offer is None:
        return []
    defaults = HitDefaults(cause=cue.title, command=cue.offer, source=cue.source, entry=cue.entry)
    return [
        hit_action(presenter, defaults).but(label="Choose who…"),
        Action("Nobody is near", command=commands.DismissCue(cue.entry)),
    ]
