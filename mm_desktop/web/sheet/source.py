"""What the character's pages are made from."""

from dataclasses import dataclass
from typing import Any

from mm_desktop.engine.gear import Gear
from mm_desktop.engine.values import with_id
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.actions import Action
from mm_desktop.views.blocks import Offers
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.phone_parts import PhoneParts


@dataclass(frozen=True)
class Sheet:
    """An open character, and the means to offer its actions on one phone."""

    workspace: Workspace
    opened: AnyOpenCharacter
    check_form: OpenForm[Any, Any]
    """The phone's own check form, whose options the actions are rolled with."""
    offers: Offers[Any, Any]

    @property
    def parts(self) -> PhoneParts[Any, Any]:
        return game_named(self.opened.value.game).phone_parts

    def pack_entries(self) -> list[tuple[Any, str]]:
        return offered_entries(self.workspace, self.opened.value.game)

    def gear_actions(self, gear_id: str) -> tuple[Gear, list[Action[Any, Any]]]:
        """Some gear, with all that may be done with it. Each label says what a tap will do."""
        presenter = self.opened.presenter.gear()
        gear = with_id(presenter.gear(self.opened.character), gear_id)
        offered = presenter.actions(gear)
        on_its_row = filter(None, (offered.fewer, offered.more, offered.own.equip))
        actions = [each.but(label=each.help or each.label, help="") for each in on_its_row]
        actions += offered.menu()
        if companions := self.opened.post.companions:
            actions.insert(-1, presenter.give_action(companions, gear))
        return gear, actions
