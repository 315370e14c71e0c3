"""What the GM's log and the players' display show. `players_view` leaves out every secret."""

from datetime import datetime
from typing import Any, NamedTuple

from mm_desktop.campaign.foes import picture_on_display
from mm_desktop.games.registry import game_named
from mm_desktop.play.member import Member
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.campaign import MAX_LOG, LogLine, Shown
from mm_desktop.storage.handouts import Handout
from mm_desktop.table import role_views
from mm_desktop.table.messages import PUBLIC_ROLLS
from mm_desktop.views.campaign_log import said_once, wording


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
    handout: Handout | None = None
    """It takes the place of the party and the rolls."""


def campaign_log(opened: OpenCampaign, limit: int) -> list[LogRow]:
    """The GM's own lines and the party's deeds together, the latest first."""
    sheets = [member.with_open_roll for member in opened.party.members]
    lines = opened.chronicles.with_history(opened.value, sheets, limit)
    once = said_once(lines[::-1], opened.names)
    return [LogRow(line.when, wording(line)) for line in reversed(once)]


def whole_log(opened: OpenCampaign) -> list[LogLine]:
    """Every line, with what the party did before joining, the earliest first."""
    sheets = [member.with_open_roll for member in opened.party.members]
    return opened.chronicles.with_history(opened.value, sheets, MAX_LOG)[::-1]


def players_view(opened: OpenCampaign) -> PlayersView:
    """What the players may see of a campaign now."""
    campaign, members = opened.value, opened.party.members
    current = campaign.encounter
    turns = [
        Turn(place.name, place.id == current.public_turn, place.out)
        for place in role_views.seen_turn_order(campaign, opened.names)
    ]
    party = [(e.name, e.document.portrait, _seen_of(e, campaign.shown)) for e in members]
    shown = (each for each in campaign.adventure.handouts if each.id == campaign.on_display)
    return PlayersView(
        campaign.name,
        opened.game,
        current.public_round,
        turns,
        role_views.public_rolls(campaign, PUBLIC_ROLLS, opened.party_check),
        campaign.shown,
        party,
        next(shown, None) or picture_on_display(campaign),
    )


def _seen_of(member: Member, shown: Shown) -> Any:
    """A character without its player's own words, or None if only names are shown."""
    if shown == "names":
        return None
    return game_named(member.document.game).presenter.for_anyone(member.character)
