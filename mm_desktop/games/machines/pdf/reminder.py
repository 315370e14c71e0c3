"""The rules at the foot of a printed sheet, as they stand under that character's house rules."""

from mm_desktop.games.machines.rules.character import HouseRules

_PLAY = (
    "Missed by no more than the ability’s damage score? Succeed for 1d3 points, without soak. More "
    "points than the ability: succumb, and add them all to the score. Refreshing a track adds half "
    "its points, rounded up, to its score."
)


def reminder(house: HouseRules) -> str:
    """A paragraph on harm, which ends with what is not the game's text."""
    others = "refreshes every other track"
    if house.succumb == "own":
        others = "leaves the other tracks alone"
    again = "only the first time" if house.recross == "once" else "each time"
    return (
        f"{_PLAY} Rulings: A 20 cannot be bought. Succumbing {others}. A level spills and afflicts "
        f"{again} it is reached. Points to spend and nightmares round {house.halves}."
    )
