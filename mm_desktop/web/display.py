"""The players' display in a browser. It is made from a `PlayersView`, so it has no secrets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import json

from mm_desktop.games.registry import game_named
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.players_view import PlayersView, players_view
from mm_desktop.table.network.host import Host
from mm_desktop.views.blocks import Block, Panel, Picture, Text
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.my_table import TurnRow
from mm_desktop.web.company.parts import handout_blocks, roll_rows, turn_rows
from mm_desktop.web.files import Files
from mm_desktop.web.messages import Header, Screen

_PORTRAIT_SIDE = 320


class Displays:
    """Keeps every display at an open table current, until the table closes."""

    def __init__(self, campaign: OpenCampaign, host: Host) -> None:
        self._campaign, self._host = campaign, host
        self._sent: dict[str, Screen] = {}
        self._is_due = False
        host.display_connected = self._connected
        host.watchers.append(self._follow_host)
        campaign.listeners.append(self._update_soon)

    def _connected(self, device_id: str) -> None:
        self._sent.pop(device_id, None)
        self._update_soon()

    def _follow_host(self) -> None:
        if not self._host.is_open:
            self._host.watchers.remove(self._follow_host)
            self._campaign.listeners.remove(self._update_soon)

    def _update_soon(self) -> None:
        """One command can change every member. The display is worked out once, after them all."""
        if self._host.connected_displays and not self._is_due:
            self._is_due = True
            self._campaign.workspace.network.inbox.post(self._update)

    def _update(self) -> None:
        self._is_due = False
        for device_id in self._host.connected_displays:
            screen = display_screen(
                self._campaign, Files(self._host.links, device_id, lambda: True)
            )
            if screen != self._sent.get(device_id):
                self._sent[device_id] = screen
                self._host.send(device_id, json.encode(screen))


def display_screen(campaign: OpenCampaign, files: Files) -> Screen:
    """The whole display. Its `pages` are the parts of one screen, and an empty one is hidden."""
    view, now = players_view(campaign), partial(players_view, campaign)
    turns = [TurnRow(each.name, each.current, is_out=each.out) for each in view.turns]
    pages: dict[str, Sequence[Block]] = {
        "turns": turn_rows(turns),
        "party": [],
        "rolls": [],
        "handout": [],
    }
    if handout := view.handout:
        shown = files.only_while(lambda: now().handout == handout)
        title = Text(handout.name, style="heading", key="title")
        pages["handout"] = [title, *handout_blocks(handout, shown, campaign.workspace.pictures)]
    else:
        pages["rolls"] = roll_rows(view.rolls[: 6 if len(view.party) <= 4 else 3])
        pages["party"] = [
            Panel(_member(view, *member, _while_in_party(files, member[1], now)), key=str(at))
            for at, member in enumerate(view.party)
        ]
    header = Header(view.title, badge=f"Round {view.round}" if view.round else "")
    return Screen(0, game=view.game, header=header, pages=pages)


def _while_in_party(files: Files, portrait: bytes, now: Callable[[], PlayersView]) -> Files:
    return files.only_while(lambda: any(each == portrait for _, each, _ in now().party))


def _member(
    view: PlayersView, name: str, portrait: bytes, character: Any, files: Files
) -> list[Block]:
    """A face, then a name with as much as the GM shows."""
    face: Block = Text(name[:1].upper(), style="figure", key="face")
    if url := files.portrait(portrait, _PORTRAIT_SIDE):
        face = Picture(url, f"Portrait of {name}", key="face")
    who: list[Block] = [Text(one_line(name, 60), style="large", key="name")]
    numbers: list[Block] = []
    if character is not None:
        game = game_named(view.game)
        status, tone = game.presenter.status(character)
        who.append(Text(status, tone=tone, key="status"))
        if view.shown == "everything":
            glance = game.glance(character)
            who += [
                Text(one_line(line, 120), style="small", tone=Tone.QUIET, key=f"line {at}")
                for at, line in enumerate(glance.lines)
                if line
            ]
            numbers = [Panel(glance.meters, key="numbers")]
    return [face, Panel(who, key="who"), *numbers]
