"""Connects the GM's widgets to an open campaign."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from mm_desktop.campaign.commands import CampaignCommand
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter
from mm_desktop.campaign.state import CampaignState
from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.free_dice import roll_or_ask
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.live import FileController
from mm_desktop.desktop.widgets.menus import MenuItem, item_for, items_for
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.games.registry import game_named
from mm_desktop.play.member import Member
from mm_desktop.play.open_campaign import DiceNeeded, OpenCampaign


class CampaignController(FileController[OpenCampaign]):
    """Carries out the GM's actions, asks for real dice, and shows what comes of them."""

    sent = Signal()
    """A command has been run, so characters may have questions."""
    selected: Sequence[str] = ()
    """The ids of those selected on the board."""
    selected_foe: str | None = None
    """The id of the one that the GM has selected in the turn order."""

    @property
    def members(self) -> list[Member]:
        return self.opened.party.members

    @property
    def presenter(self) -> AnyGmPresenter:
        return game_named(self.opened.game).gm_presenter

    def state(self) -> CampaignState[Any]:
        return self.opened.state(self.selected)

    def perform(self, action: AnyGmAction, undo_key: str = "") -> None:
        if action.command is not None:
            self.run(action.command, key=undo_key)
        elif action.form:
            FormDialog(self.host, action.form, self.state, lambda command, _: self.run(command))

    def run(
        self, command: CampaignCommand[Any], faces: Sequence[tuple[int, ...]] = (), key: str = ""
    ) -> None:
        """Run a command, asking for real dice if it needs them. Commands with one `key` undo
        together.
        """
        try:
            change = self.opened.run(command, faces, key)
        except DiceNeeded as needed:

            def run_with(thrown: tuple[int, ...]) -> None:
                self.run(command, (*faces, thrown), key)

            roll_or_ask(self.host, self.workspace.roller, needed.dice, needed.rolled_for, run_with)
            return
        self.sent.emit()
        if change.message:
            show_message(self.host, change.message)
        if change.secret_results:
            text = "\n\n".join(change.secret_results)
            # Once the form that asked for them has closed.
            soon(self, partial(inform, self.host, "For your eyes only", text))

    def go_to_scene(self, scene_id: str) -> None:
        """Make a scene the current one. That is remembered, but is nothing to undo."""
        self.opened.record(self.opened.value.but(current_scene=scene_id))

    def menu_item(self, action: AnyGmAction) -> MenuItem:
        return item_for(action, self.perform)

    def menu_items(self, actions: Iterable[AnyGmAction]) -> list[MenuItem | None]:
        return items_for(actions, self.perform)
