"""The sheet of Machines and Magic, put together."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.actions_panel import WithActions
from mm_desktop.desktop.sheet.page import SheetParts, gear_tab
from mm_desktop.desktop.widgets.layout import as_widget, column, start_focus_at
from mm_desktop.games.machines.desktop.afflictions import AfflictionCards
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.desktop.controls import HeaderControls
from mm_desktop.games.machines.desktop.tracks import (
    ABILITY,
    LEVELS,
    POINTS,
    SCORE,
    TABLE_NAME,
    TracksPanel,
)
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.views.tour import TourStep

_TOUR = (
    TourStep(
        TABLE_NAME,
        "Click an ability to roll it",
        "Low is good: a d20 passes if it is no higher than your target. The dots are points to "
        "spend. Point at them to see what they buy.",
        range(ABILITY, POINTS),
    ),
    TourStep(
        TABLE_NAME,
        "When you are hurt",
        "Click Take and type a number or dice. You see the price first. Damage fills these boxes, "
        "and if it overflows them, you succumb.",
        range(POINTS, SCORE),
    ),
    TourStep(
        TABLE_NAME,
        "Harm that lasts",
        "Succumbing, or refreshing in a rest, turns damage into score. The outlined box is the "
        "next threshold, and the words under it say what it will cost.",
        range(SCORE, LEVELS + 1),
    ),
)


def _sheet_tab(controller: Controller) -> QWidget:
    tracks, afflictions = TracksPanel(controller), AfflictionCards(controller)
    page = as_widget(column((WithActions(tracks, controller), 1), afflictions, (None, 0), gap=8))
    afflictions.catch_up()  # Its cards are far quicker to make before they are in a window.
    start_focus_at(page, tracks)
    return page


def _training_tab(controller: Controller) -> QWidget:
    from mm_desktop.games.machines.desktop.training import TrainingTab

    return TrainingTab(controller)


SHEET_PARTS: SheetParts[Character, AnyCommand] = SheetParts(
    controls=HeaderControls,
    tabs=(("Sheet", _sheet_tab), ("Gear", gear_tab), ("Training", _training_tab)),
    keys=(
        ("Enter", "On an ability: roll it"),
        ("Enter", "On the points to spend: use one"),
        ("− and +", "In any row: cross a point to spend off, or get one back"),
        ("a number, or d", "In any row: take damage"),
        ("Esc", "Cancel that damage"),
    ),
    tour=_TOUR,
)
