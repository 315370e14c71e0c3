"""Starting, ending and counting down the effects on foes."""

from mm_desktop.campaign import encounter
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.fight_commands import EndFoeEffect, StartFoeEffect
from mm_desktop.campaign.rolls import require_targets
from mm_desktop.engine.effects import after_a_turn, remembering, tidied, with_effect
from mm_desktop.engine.flow import C, K
from mm_desktop.storage.fight import FoeEffect
from mm_desktop.storage.foes import Foe


def start_effect(change: CampaignChange[C, K], command: StartFoeEffect) -> None:
    require_targets(command.foes)
    effect, foes = tidied(command.effect), [change.state.foe(each) for each in command.foes]
    recent = remembering(change.campaign.recent_foe_effects, foes[0].effects, effect)
    change.campaign = change.campaign.but(recent_foe_effects=recent)
    for foe in foes:
        affected = foe.but(effects=with_effect(foe.effects, effect))
        change.set_encounter("the effect", encounter.with_foe(change.encounter, affected))
        change.log.append(NewLogLine(f"{foe.name} is under {effect.name}", foe=foe.id))


def end_effect(change: CampaignChange[C, K], command: EndFoeEffect) -> None:
    foe, change.label = change.state.foe(command.foe), "ending the effect"
    _keep_only(change, foe, tuple(each for each in foe.effects if each.id != command.effect))


def count_off_turn(change: CampaignChange[C, K]) -> None:
    """If the turn that has just started is a foe's, count it off that foe's effects."""
    foe = encounter.foe_of(change.encounter, change.encounter.turn)
    if foe and foe.effects:
        _keep_only(change, foe, after_a_turn(foe.effects))


def _keep_only(change: CampaignChange[C, K], foe: Foe, effects: tuple[FoeEffect, ...]) -> None:
    kept = {each.id for each in effects}
    for effect in foe.effects:
        if effect.id not in kept:
            change.log.append(NewLogLine(f"{effect.name} ends for {foe.name}", foe=foe.id))
    change.set_encounter(
        change.label, encounter.with_foe(change.encounter, foe.but(effects=effects))
    )
