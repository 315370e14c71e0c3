"""What a browser is shown until it has a character: those that nobody has, and the wizard."""

from functools import partial

from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.play import phone_characters, phone_seats
from mm_desktop.play.member import Member
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.taps import LastTap
from mm_desktop.views.blocks import Block, Buttons, Panel, Row, Text
from mm_desktop.views.english import one_line
from mm_desktop.views.forms import Button
from mm_desktop.views.marks import Tone
from mm_desktop.web.making import Making
from mm_desktop.web.messages import Header, Tab, Tap
from mm_desktop.web.role import Role

_TAKE = "take "


class Lobby(Role):
    """One device's way to a character. It starts in the wizard if one is half made."""

    def __init__(self, campaign: OpenCampaign, device_id: str) -> None:
        super().__init__()
        self.campaign, self.device_id = campaign, device_id
        self._making: Making | None = None
        draft = phone_characters.unfinished(campaign, device_id)
        is_begun = draft and (draft.name or draft.inheritance)
        if draft and is_begun and phone_characters.may_make(campaign, device_id):
            self._make(draft.game)

    def close(self) -> None:
        self._leave_wizard()

    def header(self) -> Header:
        if self._making:
            return self._making.header()
        return Header(one_line(self.campaign.value.name, 60), "Who will you play?")

    def tabs(self) -> list[Tab]:
        """Each step is a page of its own, so that it is shown from its top."""
        return [Tab(self._making.key, "New character") if self._making else Tab("join", "Join")]

    def page(self, key: str) -> list[Block]:
        return self._making.blocks() if self._making else self._choices()

    def take(self, tap: Tap, record: LastTap) -> None:
        if not tap.form and tap.press.startswith(_TAKE):
            # Someone may have been quicker. The seat says so better than a missing button would.
            phone_seats.take(self.campaign, self.device_id, tap.press.removeprefix(_TAKE))
            self.campaign.save_soon()
        elif self._making:
            self._making.take(tap)
        else:
            self.controls.take(tap)

    def _choices(self) -> list[Block]:
        removed = game_named(self.campaign.game).presenter.removed
        unclaimed = phone_seats.unclaimed(self.campaign)
        gone = [each for each in unclaimed if removed(each.character)]
        rows: list[Block] = [_row(each, "Play") for each in unclaimed if each not in gone]
        if not rows:
            text = "Nobody is free. If yours is on another phone, ask the GM to free its seat."
            if not self.campaign.names:
                text = "The party is empty so far."
            rows = [Text(text, tone=Tone.QUIET, key="nobody")]
        blocks: list[Block] = [
            Panel(rows, "Take a character", key="take"),
            Panel(self._ways_to_make(), "Or make your own", key="make"),
        ]
        if gone:
            rows = [_row(each, "Open") for each in gone]
            blocks.append(Panel(rows, "Out of play", folded=True, key="gone"))
        return blocks

    def _ways_to_make(self) -> list[Block]:
        campaign, button = self.campaign, self.controls.button
        if not phone_characters.may_make(campaign, self.device_id):
            return [Text(phone_characters.AT_THE_LIMIT, tone=Tone.QUIET, key="limit")]
        draft = phone_characters.unfinished(campaign, self.device_id)
        if draft and draft.name:
            names = {draft.game: f"Go on with {one_line(draft.name, 40)}"}
        elif game := phone_characters.game_of(campaign):
            names = {game: "Make a new character"}
        else:
            names = {key: f"Make a {title} character" for key, title in GAMES.items()}
        buttons = [
            button(f"make {key}", name, partial(self._make, key)) for key, name in names.items()
        ]
        about = "They join the party, and live on the GM’s laptop. You can take a copy home."
        return [Text(about, tone=Tone.QUIET, key="about"), Buttons(buttons, "stack", key="make")]

    def _make(self, game: str) -> None:
        draft = phone_characters.open_draft(self.campaign, self.device_id, game)
        finish = partial(phone_characters.finish, self.campaign, self.device_id, draft)
        workspace = self.campaign.workspace
        self._making = Making(draft, workspace, self.controls, self._leave_wizard, finish)

    def _leave_wizard(self) -> None:
        self.controls.close_all()
        if making := self._making:
            self._making = None
            self.campaign.workspace.files.release(making.draft)


def _row(member: Member, verb: str) -> Row:
    presenter, character = game_named(member.document.game).presenter, member.character
    name, player = one_line(member.name, 60), one_line(member.document.profile.player, 40)
    facts = [presenter.subtitle(character)]
    if player:
        facts.append(f"{player}’s character")
    button = Button("primary", key=_TAKE + member.id, name=verb)
    opens = Button(key=button.key, name=name)
    return Row(name, " · ".join(filter(None, facts)), button=button, opens=opens, key=member.id)
