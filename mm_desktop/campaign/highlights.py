"""Noting, for the recap, the scenes and the foes that one of the GM's commands has finished."""

from typing import Any

from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.engine.highlights import Highlight


def note(change: CampaignChange[Any, Any]) -> None:
    """It compares the campaign before and after, so no command has to remember to do this."""
    _note_scenes(change)
    _note_foes(change)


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
