"""What the table's log and the players' display show. Nothing secret passes `players_view`."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from mm_desktop.campaign import encounter
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.campaign import Shown
from mm_desktop.storage.stored import now
from mm_desktop.views.presenter import UNSEEN

PUBLIC_ROLLS = 6


class LogRow(NamedTuple):
    when: datetime
    text: str


class Turn(NamedTuple):
    name: str
    current: bool
    out: bool


class PlayersView(NamedTuple):
    title: str
    game: str
    round: int
    turns: list[Turn]
    rolls: list[str]
    shown: Shown
    party: list[tuple[str, bytes, Any]]
    """Each name and portrait, with its character unless only names are shown."""


def table_log(table: OpenCampaign, limit: int) -> list[LogRow]:
    """The GM's own lines and the party's chronicles together, the latest first."""
    told = [
        LogRow(line.when, line.text + " (undone)" * line.undone)
        for line in table.value.log[-limit:]
    ]
    for member in table.party.members:
        for entry in member.document.chronicle[-limit // 4 :]:
            cause = f" ({entry.cause})" * bool(entry.cause)
            lines = [entry.result, *entry.detail.splitlines()[:8]]
            result = " · ".join(line for line in lines if line and line != entry.title)
            told.append(
                LogRow(
                    entry.when,
                    f"{member.name}: {entry.title}{cause}" + f" · {result}" * bool(result),
                )
            )
    return sorted(told, reverse=True)[:limit]


def players_view(table: OpenCampaign) -> PlayersView:
    campaign, members = table.value, table.party.members
    scene, names = campaign.encounter, {member.id: member.name for member in members}
    turns = []
    for place in encounter.places(scene, names):
        foe = encounter.foe_of(scene, place.id)
        if not (foe and foe.hidden):
            name = foe.name if foe else names[place.id]
            turns.append(Turn(name, place.id == scene.public_turn, bool(foe and foe.out)))
    # Secret lines are dropped first, so that they cannot push public ones off the list.
    hidden = {foe.id for foe in scene.foes if foe.hidden}
    lines = [
        (x.when, x.text) for x in campaign.log if x.public and not x.undone and x.foe not in hidden
    ]
    lines = lines[-PUBLIC_ROLLS:]
    for member in members:
        checks = (e for e in member.document.chronicle[-200:] if e.result and UNSEEN not in e.tags)
        lines += [(e.when, f"{member.name}: {e.title} · {e.result}") for e in checks]
    tonight = now() - timedelta(hours=12)
    rolls = [text for when, text in sorted(lines, reverse=True)[:PUBLIC_ROLLS] if when > tonight]
    party = [
        (each.name, each.document.portrait, None if campaign.shown == "names" else each.character)
        for each in members
    ]
    return PlayersView(
        campaign.name,
        table.game,
        scene.public_round,
        turns if scene.public_round else [],
        [text for text in rolls if not encounter.names_hidden_foe(scene, text)],
        campaign.shown,
        party,
    )
