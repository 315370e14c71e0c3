"""What calling a hazard does."""

from typing import assert_never

from mm_desktop.campaign import rolls, scene_rules
from mm_desktop.campaign.calls import gather_results
from mm_desktop.campaign.change import CampaignChange
from mm_desktop.campaign.hazard_commands import CallHazard, CloseCall, HazardCommand
from mm_desktop.campaign.hazards import checked, summary
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.campaign.state import NOBODY_YET
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused, without


def perform(change: CampaignChange[C, K], command: HazardCommand) -> None:
    match command:
        case CallHazard():
            _call(change, command)
        case CloseCall(call_id):
            change.label = "closing the results"
            change.campaign = change.campaign.but(calls=without(change.campaign.calls, call_id))
        case _:
            assert_never(command)


def _call(change: CampaignChange[C, K], command: CallHazard) -> None:
    hazard, presenter = checked(command.hazard), change.game.gm_presenter
    members = change.state.in_play
    if not members:
        raise Refused(NOBODY_YET)
    if command.targets is not None:
        members = [each for each in members if each.id in command.targets]
    if command.keep:
        scene_rules.perform(change, KeepPiece(hazard))
    orders = {each.id: presenter.hazards.command(hazard, each.character) for each in members}
    rolls.ask_players(change, f"calling {hazard.name}", orders, hazard.name)
    gather_results(change, hazard.name, summary(presenter, hazard), presenter.hazards.track(hazard))
