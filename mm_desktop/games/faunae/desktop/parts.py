"""The Faunae sheet, put together."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.actions_panel import WithActions
from mm_desktop.desktop.sheet.page import SheetParts, gear_tab
from mm_desktop.desktop.widgets.layout import as_widget, row
from mm_desktop.games.faunae.desktop.controller import Controller
from mm_desktop.games.faunae.desktop.sheet import SheetTab
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.commands import AnyCommand
from mm_desktop.games.faunae.views import actions
from mm_desktop.views.tour import TourStep

_TOUR = (
    TourStep(
        "Characteristics",
        "Click a number to roll it",
        "High is good. Click the name instead to set the check up first. − and + change the "
        "characteristic itself.",
    ),
    TourStep(
        "Counters",
        "Hurt and out of breath",
        "Click a bar to lose or regain several points, or − and + for one at a time.",
    ),
    TourStep(
        "Pages of the sheet",
        "The rest of you",
        "These pages hold what you carry, who you are, and all that has happened to you.",
    ),
)


def _controls(controller: Controller) -> QWidget:
    return as_widget(row(*map(controller.button, (actions.hit_action(), actions.species_action()))))


def _sheet_tab(controller: Controller) -> QWidget:
    return WithActions(SheetTab(controller), controller)


SHEET_PARTS: SheetParts[Character, AnyCommand] = SheetParts(
    controls=_controls,
    tabs=(("Sheet", _sheet_tab), ("Gear", gear_tab)),
    keys=(
        ("Enter", "On a characteristic: roll it"),
        ("− and +", "On a characteristic or a counter: change it by 1"),
    ),
    tour=_TOUR,
)
