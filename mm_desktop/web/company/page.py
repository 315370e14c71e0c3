"""A phone's Table page. All that it says of others comes from the `PlayersView`."""

from mm_desktop.campaign.party_check import PartyProgress
from mm_desktop.play import phone_seats
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.players_view import players_view
from mm_desktop.table import role_views
from mm_desktop.table.messages import PUBLIC_ROLLS
from mm_desktop.views.blocks import Block, Box, Buttons, Meter, Panel, Row, Text
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.my_table import MyTable, TurnRow
from mm_desktop.web.company.handouts import PhoneHandouts
from mm_desktop.web.company.parts import roll_rows, turn_rows
from mm_desktop.web.company.reference import search_button
from mm_desktop.web.company.whispers import PhoneWhispers
from mm_desktop.web.controls import Controls
from mm_desktop.web.files import Files

_MOST_BOXES = 20


class TablePage:
    """The turn order, the rolls, the party, and what passes between one player and the GM."""

    def __init__(
        self, campaign: OpenCampaign, opened: AnyOpenCharacter, controls: Controls, files: Files
    ) -> None:
        self._campaign, self._opened, self._controls = campaign, opened, controls
        self._whispers = PhoneWhispers(campaign.value.id, opened, controls)
        self._handouts = PhoneHandouts(opened, controls, files)

    def news(self) -> int:
        return len(self._whispers.unread) + len(self._handouts.new)

    def notices(self) -> list[Block]:
        return [*self._whispers.notices(), *self._handouts.notices()]

    def blocks(self) -> list[Block]:
        check = self._campaign.party_check
        rules = search_button(self._controls, self._campaign.game)
        return [
            *self._turn_order(),
            *([_party_check(check)] if check else []),
            self._whispers.panel(),
            *self._handouts.panels(),
            self._rolls(),
            self._party(),
            Panel([Buttons([rules], key="search")], "Rules", key="rules"),
        ]

    def _turn_order(self) -> list[Block]:
        campaign, own_id = self._campaign.value, self._opened.value.id
        fight = campaign.encounter
        places = tuple(
            TurnRow(place.name, place.id == fight.public_turn, place.id == own_id, place.out)
            for place in role_views.seen_turn_order(campaign, self._campaign.names)
        )
        if not places:
            return []
        table = MyTable(round=fight.public_round, turn_order=places)
        if table.is_my_turn:
            title = f"Round {table.round} · your turn"
            return [Panel(turn_rows(places), title, Tone.ACCENT, key="turns")]
        return [Panel(turn_rows(places), table.whose_turn, key="turns")]

    def _rolls(self) -> Panel:
        rows = roll_rows(role_views.public_rolls(self._campaign.value, PUBLIC_ROLLS))
        nothing = Text("What anyone rolls in the open shows here.", style="muted", key="none")
        return Panel(rows or [nothing], "Rolls", key="rolls")

    def _party(self) -> Panel:
        campaign, rows = self._campaign, []
        seen = players_view(campaign).party
        for at, member in enumerate(campaign.party.members):
            name, _, character = seen[at]
            status = "" if character is None else self._opened.presenter.status(character)[0]
            if campaign.value.shown == "everything":
                status += f" · {self._opened.presenter.brief(character)}"
            remark = "away" if phone_seats.presence(campaign, member) == "away" else ""
            if member.opened is self._opened:
                remark = "you"
            rows.append(Row(one_line(name, 60), status, remark, key=f"member {at}"))
        return Panel(rows, "The party", key="party")


def _party_check(check: PartyProgress) -> Panel:
    meters = [
        _progress("Success", check.successes, check.task.successes_needed, Tone.GOOD),
        _progress("Failure", check.failures, check.task.failures_allowed, Tone.BAD),
    ]
    return Panel(meters, check.title, key="party check")


def _progress(title: str, count: int, target: int, tone: Tone) -> Meter:
    total = min(target, _MOST_BOXES)
    boxes = [Box((at + 1) * target <= count * total) for at in range(total)]
    words = f"{title} {count} of {target}"
    return Meter(title, str(count), words, boxes, note=f"of {target}", tone=tone, key=title)
