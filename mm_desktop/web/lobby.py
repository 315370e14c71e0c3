"""What a browser is shown until it has a character."""

from functools import partial

from mm_desktop.play import phone_seats
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.views.blocks import Block, Buttons
from mm_desktop.web.messages import Header, Tab
from mm_desktop.web.role import Role


class Lobby(Role):
    """Offers the characters that nobody has."""

    def __init__(self, campaign: OpenCampaign, device_id: str) -> None:
        super().__init__()
        self.campaign, self.device_id = campaign, device_id

    def header(self) -> Header:
        return Header(self.campaign.value.name, "Who are you playing?")

    def tabs(self) -> list[Tab]:
        return [Tab("join", "Join")]

    def page(self, key: str) -> list[Block]:
        take = partial(phone_seats.take, self.campaign, self.device_id)
        buttons = [
            self.controls.button(f"take {each.id}", each.name, partial(take, each.id))
            for each in phone_seats.unclaimed(self.campaign)
        ]
        return [Buttons(buttons, "stack", key="characters")]
