"""What the GM's log and the players' display show. `players_view` leaves out every secret."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from mm_desktop.campaign import encounter
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.campaign import Shown
from mm_desktop.storage.stored import now
from mm_desktop.views.presenter import UNSEEN

PUBLIC_ROLLS = 6


class LogRow(NamedTuple):
    """One line of the GM's log."""

    when: datetime
    text: str


class Turn(NamedTuple):
    """One name in the turn order that the players see."""

    name: str
    current: bool
    out: bool


class PlayersView(NamedTuple):
    """Everything that the players' display shows."""

    title: str
    game: str
    round: int
    turns: list[Turn]
    rolls: list[str]
    shown: Shown
    party: list[tuple[str, bytes, Any]]
    """Each name and portrait, with its character unless only names are shown."""


def campaign_log(opened: OpenCampaign, limit: int) -> list[LogRow]:
    """The GM's own lines and the party's chronicles together, the latest first."""
    rows = [
        LogRow(line.when, f"{line.text} (undone)" if line.undone else line.text)
        for line in opened.value.log[-limit:]
    ]
    for member in opened.party.members:
        for entry in member.document.chronicle[-limit // 4 :]:
            title = f"{entry.title} ({entry.cause})" if entry.cause else entry.title
            lines = [entry.result, *entry.detail.splitlines()[:8]]
            result = " · ".join(line for line in lines if line and line != entry.title)
            text = f"{member.name}: {title} · {result}" if result else f"{member.name}: {title}"
            rows.append(LogRow(entry.when, text))
    return sorted(rows, reverse=True)[:limit]


def players_view(opened: OpenCampaign) -> PlayersView:
    """What the players may see of a campaign now."""
    campaign, members = opened.value, opened.party.members
    current, names = campaign.encounter, {member.id: member.name for member in members}
    foes, names_hidden_foe = encounter.foes_by_id(current), encounter.hidden_foe_test(current)
    turns = []
    for place in encounter.turn_order(current, names):
        foe = foes.get(place.id)
        if not (foe and foe.hidden):
            name = foe.name if foe else names[place.id]
            turns.append(Turn(name, place.id == current.public_turn, bool(foe and foe.out)))
    # Secret lines are dropped first, so that they cannot push public ones off the list.
    hidden = {foe.id for foe in current.foes if foe.hidden}
    lines = [
        (line.when, line.text)
        for line in campaign.log
        if line.public and not line.undone and line.foe not in hidden
    ]
    lines = lines[-PUBLIC_ROLLS:]
    for member in members:
        checks = (
            entry
            for entry in member.document.chronicle[-200:]
            if entry.result and UNSEEN not in entry.tags
        )
        lines += [
            (entry.when, f"{member.name}: {entry.title} · {entry.result}") for entry in checks
        ]
    tonight = now() - timedelta(hours=12)
    rolls = [text for when, text in sorted(lines, reverse=True)[:PUBLIC_ROLLS] if when > tonight]
    party = [
        (each.name, each.document.portrait, None if campaign.shown == "names" else each.character)
        for each in members
    ]
    return PlayersView(
        campaign.name,
        opened.game,
        current.public_round,
        turns if current.public_round else [],
        [text for text in rolls if not names_hidden_foe(text)],
        campaign.shown,
        party,
    )
