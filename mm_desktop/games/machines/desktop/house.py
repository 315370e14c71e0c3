"""The four house rules."""

from collections.abc import Callable
from typing import Any

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import HouseRules
from mm_desktop.games.machines.views.names import HOUSE_RULES

INTRO = "The rules can be read two ways in four places. A change never rewrites the past."


def ask_house_rules(form: FormDialog, house: HouseRules) -> Callable[[], commands.SetHouseRules]:
    form.setProperty("topic", "house")
    pickers: dict[str, ComboBox[Any]] = {
        key: form.field(label, ComboBox(label, options.items()).choose(getattr(house, key)))
        for key, (label, options) in HOUSE_RULES.items()
    }
    return lambda: commands.SetHouseRules(
        HouseRules(**{key: each.value for key, each in pickers.items()})
    )


def house_rules(controller: CharacterController) -> None:
    form = FormDialog(controller.host, "House rules", INTRO, 520)
    command = ask_house_rules(form, controller.character.house)
    form.ask("Save", lambda: controller.run(command()))
