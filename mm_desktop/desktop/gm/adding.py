"""The ways to add characters to the party."""

from functools import partial
from pathlib import Path

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.widgets.dialogs import ask_files, ask_folder, inform
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.window import Window
from mm_desktop.engine.values import Refused
from mm_desktop.play.campaign_library import add_files, candidates, watch_folder
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.views.party_choice import library_form


def add_party_items(window: Window, campaign: OpenCampaign) -> list[MenuItem]:
    watch = partial(watch_folder, campaign)
    return [
        MenuItem("Add from my library…", partial(_choose, window, campaign)),
        MenuItem("Add files or PDFs…", partial(_browse, window)),
        MenuItem(
            "Watch a folder…", partial(ask_folder, window, "Choose the table’s folder", watch)
        ),
    ]


def add_to_party(window: Window, campaign: OpenCampaign, files: list[Path]) -> None:
    """Add the characters in these files, and say what could not be used."""
    if files and (problems := add_files(campaign, files)):
        inform(window, "Not every file was used", "\n\n".join(problems))


def _browse(window: Window) -> None:
    ask_files(window, "Add characters", "Characters (*.mmchar *.pdf)", window.dropped)


def _choose(window: Window, campaign: OpenCampaign) -> None:
    found = candidates(campaign)
    if not found:
        text = "Your library has no other character who could join this party."
        inform(window, "Nobody to add", text, MenuItem("Choose a file…", partial(_browse, window)))
        return

    def add(paths: tuple[str, ...], _: str) -> None:
        if not paths:
            raise Refused("Tick at least one name.")
        if len({each.game for each in found if each.path in paths}) > 1:
            raise Refused("A party plays one game. Tick characters of only one.")
        window.dropped([Path(path) for path in paths])

    FormDialog(window, library_form, lambda: found, add)
