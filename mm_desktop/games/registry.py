"""The one registry of games.

A game is a subpackage, named by its key, in each layer. Each is imported when first needed, so
a player of one game never waits for another to load.
"""

from importlib import import_module
from typing import Any

GAMES = {"machines": "Machines and Magic", "faunae": "Faunae"}
DEFAULT_GAME = "machines"


def part_of(game: str, layer: str, module: str = "game") -> Any:
    """What a game supplies to a layer: the `GAME` of `mm_desktop.<layer>.<game>.<module>`."""
    if game not in GAMES:
        raise LookupError(f"There is no game called {game!r}.")
    place = {
        "rules": "rules.perform",
        "presentation": "views.presenter",
        "running": "views.gm_presenter",
        "tables": "reference",
        "drawing": "theme",
        "pdf": "pdf.sheet",
        "ui": "desktop.parts",
        "table": "desktop.board",
        "wizard": "desktop.wizard",
        "packs": "desktop.packs",
    }[layer if module == "game" else module]
    return import_module(f"mm_desktop.games.{game}.{place}").GAME
