"""The four house rules."""

from collections.abc import Callable
from typing import Any

from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import HouseRules
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.controls import Picker
from mm_desktop.ui.kit.dialogs import Form

INTRO = "The rules can be read two ways in four places. A change never rewrites the past."
_SWITCHES = {
    "halves": ("Halves round", {"down": "Down", "up": "Up"}),
    "affinity": ("An affinity adds", {"table": "+2, +4 or +6, by rank", "rank": "The rank itself"}),
    "succumb": ("Succumbing refreshes", {"all": "All tracks", "own": "Only those that overflow"}),
    "recross": (
        "A level reached again",
        {"once": "Does not spill or afflict again", "again": "Spills and afflicts again"},
    ),
}


def ask_house_rules(form: Form, house: HouseRules) -> Callable[[], do.SetHouseRules]:
    form.setProperty("topic", "house")
    pickers: dict[str, Picker[Any]] = {
        key: form.field(label, Picker(label, options.items()).choose(getattr(house, key)))
        for key, (label, options) in _SWITCHES.items()
    }
    return lambda: do.SetHouseRules(
        HouseRules(**{key: each.value for key, each in pickers.items()})
    )


def house_rules(seat: Seat) -> None:
    form = Form(seat.host, "House rules", INTRO, 520)
    command = ask_house_rules(form, seat.character.house)
    form.ask("Save", lambda: seat.do(command()))
