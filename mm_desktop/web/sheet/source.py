"""What the character's pages are made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from mm_desktop.games.registry import game_named
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.blocks import Block, Text
from mm_desktop.views.english import numeral
from mm_desktop.views.form_builder import FormBuilder
from mm_desktop.views.forms import Button
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.phone_parts import PhoneParts
from mm_desktop.web.live_form import LiveForm
from mm_desktop.web.offers import CharacterOffers

_FIND, _MOST_FOUND = "Find", 12


@dataclass(frozen=True)
class Sheet:
    """An open character, and the means to offer its actions on one phone."""

    workspace: Workspace
    opened: AnyOpenCharacter
    check_form: OpenForm[Any, Any]
    """The phone's own check form, whose options the actions are rolled with."""
    offers: CharacterOffers

    @property
    def parts(self) -> PhoneParts[Any, Any]:
        return game_named(self.opened.value.game).phone_parts

    def pack_entries(self) -> list[tuple[Any, str]]:
        return offered_entries(self.workspace, self.opened.value.game)

    def search_button(
        self,
        title: str,
        name: str,
        hint: str,
        found: Callable[[str], Sequence[Callable[[], Block]]],
    ) -> Button:
        """Opens a field to type in. Under it are the first of the lines that `found` can make."""
        controls = self.offers.controls

        def field(form: FormBuilder[None, None], _: None) -> None:
            form.text(_FIND, placeholder=hint)

        def blocks(live: LiveForm) -> list[Block]:
            shown: list[Block] = [controls.form(live)]
            if not (query := str(live.values[_FIND]).strip()):
                return shown
            lines = found(query)
            shown += [make() for make in lines[:_MOST_FOUND]]
            if not lines:
                shown.append(Text("Nothing matches", style="muted", key="rest"))
            elif len(lines) > _MOST_FOUND:
                rest = f"And {numeral(len(lines) - _MOST_FOUND)} more. Go on typing."
                shown.append(Text(rest, style="muted", key="rest"))
            return shown

        def start() -> None:
            live = LiveForm(field, lambda: None, lambda _: None)
            controls.open_dialog(title, partial(blocks, live))

        return controls.button(f"search: {title}", name, start)
