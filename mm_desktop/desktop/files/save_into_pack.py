"""Saving an entry of a sheet into a content pack."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.games.registry import game_named
from mm_desktop.play import pack_library
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.english import one_line
from mm_desktop.views.packs import ChosenPack, choose_pack_form

SAVE_INTO_PACK = "Save into a pack…"


def ask_for_pack(parent: QWidget, workspace: Workspace, game: str, entry: object) -> None:
    """Ask which pack an entry should go into, and save it there."""
    presenter = game_named(game).pack_presenter
    assert presenter  # Only a game with packs offers this.
    own = [pack for pack in pack_library.own_packs(workspace).values() if pack.game == game]

    def save(chosen: ChosenPack, _: str) -> None:
        name = pack_library.save_into_pack(workspace, game, entry, chosen)
        show_message(parent, f"Saved into “{one_line(name, 60)}”, under File › Content packs.")

    FormDialog(parent, partial(choose_pack_form, presenter, entry), lambda: own, save)
