"""The four house rules."""

from collections.abc import Callable
from typing import Any

from mm_desktop.presentation.machines.names import HOUSE_RULES
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import HouseRules
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Picker

INTRO = "The rules can be read two ways in four places. A change never rewrites the past."


def ask_house_rules(form: Form, house: HouseRules) -> Callable[[], do.SetHouseRules]:
    form.setProperty("topic", "house")
    pickers: dict[str, Picker[Any]] = {
        key: form.field(label, Picker(label, options.items()).choose(getattr(house, key)))
        for key, (label, options) in HOUSE_RULES.items()
    }
    return lambda: do.SetHouseRules(
        HouseRules(**{key: each.value for key, each in pickers.items()})
    )


def house_rules(seat: Seat) -> None:
    form = Form(seat.host, "House rules", INTRO, 520)
    command = ask_house_rules(form, seat.character.house)
    form.ask("Save", lambda: seat.do(command()))
