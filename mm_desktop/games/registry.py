"""The list of games. Any layer may ask it for one by the key that files store."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mm_desktop.games.api import AnyGame

GAMES = {"machines": "Machines and Magic", "faunae": "Faunae"}
"""Each game's title, by its key."""
DEFAULT_GAME = "machines"


@cache
def game_named(key: str) -> "AnyGame":
    """The game with this key. It is imported now, so nobody waits for a game they do not play."""
    if key == "machines":
        from mm_desktop.games.machines.game import Machines

        return Machines()
    if key == "faunae":
        from mm_desktop.games.faunae.game import Faunae

        return Faunae()
    raise LookupError(f"There is no game called {key!r}.")
