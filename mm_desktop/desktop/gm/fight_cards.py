"""Draws the cards for players' damage and the party's extended check."""

from functools import partial

from mm_desktop.campaign.fight_cards import FightCard
from mm_desktop.campaign.presenter import AnyGmAction
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.menus import pop_up
from mm_desktop.desktop.widgets.text import Label, set_help


class FightCardPanel(Panel):
    """Its buttons are kept from one card to the next, so that the keyboard stays where it is."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(role="raised")
        self.controller = controller
        self.title, self.text = Label(role="bold", wrap=True), Label(role="muted", wrap=True)
        self.buttons = [SingleClickButton("", role=role) for role in ("small", "link", "link")]
        self.links = [SingleClickButton("", role="link") for _ in range(4)]
        links = (row(link, None) for link in self.links)
        buttons = row(*self.buttons, None, gap=2)
        self.setLayout(column(self.title, self.text, buttons, *links, gap=2, margin=(10, 6)))

    def display(self, card: FightCard) -> None:
        self.title.display(card.title, card.tone)
        self.text.display(card.text)
        for buttons, actions in ((self.buttons, card.actions), (self.links, card.links)):
            for at, button in enumerate(buttons):
                if at < len(actions):
                    self._offer(button, actions[at])
                button.setVisible(at < len(actions))

    def _offer(self, button: SingleClickButton, action: AnyGmAction) -> None:
        button.set_label(f"{action.label}…" if action.within else action.label)
        button.setEnabled(action.enabled)
        set_help(button, action.help)
        button.action = partial(self._perform, button, action)

    def _perform(self, button: SingleClickButton, action: AnyGmAction) -> None:
        if action.within:
            corner = button.mapToGlobal(button.rect().bottomLeft())
            pop_up(button, corner, self.controller.menu_items(action.within))
        else:
            self.controller.perform(action)
