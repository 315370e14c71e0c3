"""What the character's pages are made from."""

from dataclasses import dataclass
from typing import Any

from mm_desktop.games.registry import game_named
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.workspace import Workspace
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
