"""Opens the game's forms, each of which is imported when first wanted and not at the start."""

from importlib import import_module

from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.text import Action


def opening(seat: Seat, module: str, form: str, *arguments: object) -> Action:
    def run() -> None:
        seat.require_free()
        getattr(import_module(f"mm_desktop.ui.machines.{module}"), form)(seat, *arguments)

    return run
