"""Opens the game's forms, each of which is imported when first wanted and not at the start."""

from importlib import import_module

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.text import Callback


def opening(
    controller: CharacterController, module: str, form: str, *arguments: object
) -> Callback:
    def run() -> None:
        controller.require_free()
        getattr(import_module(f"mm_desktop.games.machines.desktop.{module}"), form)(controller, *arguments)

    return run
