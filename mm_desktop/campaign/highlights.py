"""Noting, for the recap, what one of the GM's commands has finished, beaten or shown."""

from typing import Any

from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.engine.highlights import Highlight
from mm_desktop.storage.handouts import Share


def note(change: CampaignChange[Any, Any]) -> None:
    """It compares the campaign before and after, so no command has to remember to do this."""
    _note_scenes(change)
    _note_foes(change)
    _note_handouts(change)


def _note_scenes(change: CampaignChange[Any, Any]) -> None:
    was_done = {each.id: each.done for each in change.state.campaign.adventure.scenes}
    for scene in change.campaign.adventure.scenes:
        if scene.done == was_done.get(scene.id, scene.done):
            continue
        if scene.done:
            text, told = f"Scene played: {scene.name}", scene.name
        else:
            text, told = f"Scene still to come: {scene.name}", ""
        change.log.append(NewLogLine(text, highlights=(Highlight("scene", told, about=scene.id),)))


def _note_foes(change: CampaignChange[Any, Any]) -> None:
    was_out = {each.id: each.out for each in change.state.campaign.encounter.foes}
    for foe in change.encounter.foes:
        if foe.out == was_out.get(foe.id, foe.out) or (foe.out and foe.hidden):
            continue
        told = (foe.copy_of or foe.name) if foe.out else ""
        highlights = (Highlight("foe", told, about=foe.id),)
        if places := [at for at, line in enumerate(change.log) if line.foe == foe.id]:
            change.log[places[-1]] = change.log[places[-1]]._replace(highlights=highlights)
        else:
            text = f"{foe.name} drops out" if foe.out else f"{foe.name} is back in the fight"
            change.log.append(NewLogLine(text, True, foe.id, highlights))


def _new_shares(change: CampaignChange[Any, Any]) -> tuple[Share, ...]:
    return change.campaign.given[len(change.state.campaign.given) :]


def _note_handouts(change: CampaignChange[Any, Any]) -> None:
    """Only one that everybody has seen. The command's own line carries the highlight."""
    campaign, seen = change.campaign, set()
    if campaign.on_display != change.state.campaign.on_display:
        seen.add(campaign.on_display)
    for piece in {each.piece for each in _new_shares(change)}:
        holders = {each.to for each in campaign.given if each.piece == piece}
        if all(each.id in holders for each in change.state.in_play):
            seen.add(piece)
    for handout in campaign.adventure.handouts:
        if handout.id in seen and change.log:
            shown = Highlight("handout", handout.name, about=handout.id)
            change.log[-1] = change.log[-1]._replace(highlights=(shown,))
