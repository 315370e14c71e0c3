"""The rules at the foot of a printed sheet, as they stand under that character's house rules."""

from mm_desktop.games.machines.rules.character import HouseRules
from mm_desktop.games.machines.rules.tables import Pool
from mm_desktop.games.machines.views.names import POOL_USES
from mm_desktop.games.machines.views.rows import refills

_PLAY = (
    "Roll a d20 at or under ability + training + difficulty; 1 passes, 20 fails. Missed by no more "
    "than the score? Succeed for 1d3 points, without soak. More points than the ability: succumb, "
    "and add them all to the score. Refreshing a track adds half its points, rounded up, to its "
    "score."
)
_RULINGS = (
    "A long rest refills all that a short one does. A 20 cannot be bought. Soak applies unless "
    "ruled out. Afflictions ignore damage that afflictions deal; the unconscious skip their checks "
    "and rituals. A rehearsal lasts until the next long rest, and leaves the check at +0, doubling."
)


def reminder(house: HouseRules) -> list[str]:
    """A paragraph each for checks and harm, for the pools, and for what is not the game's text."""
    return [_PLAY, _pools(), _rulings(house)]


def _pools() -> str:
    uses: dict[str, list[str]] = {}
    for pool in Pool:
        uses.setdefault(refills(pool), []).append(f"{pool.title()} ({POOL_USES[pool]})")
    return " ".join(f"Refill {when}: {', '.join(pools)}." for when, pools in uses.items())


def _rulings(house: HouseRules) -> str:
    others = "refreshes every other track"
    if house.succumb == "own":
        others = "leaves the other tracks alone"
    again = "only the first time" if house.recross == "once" else "each time"
    return (
        f"Rulings: Succumbing {others}. A level spills and afflicts {again} it is reached. "
        f"Points to spend and nightmares round {house.halves}. {_RULINGS}"
    )
